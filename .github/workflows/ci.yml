name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    runs-on: ubuntu-latest
    # As root on Debian, the tests install Java, PostgreSQL and Chromium themselves.
    container: node:20-bookworm
    timeout-minutes: 40
    env:
      # The sample lakes lie beside a checkout, and are not part of it.
      WITHOUT_SAMPLE_LAKES: 'true'
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: apt-get update && apt-get install -y python3-venv
      - run: .ci/run
