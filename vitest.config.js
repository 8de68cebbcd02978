import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** Suites that install or start too much for `npm test`. Each has a script of its own. */
const slowSuites = {
  long: [
    'test/console/views.test.ts',
    'test/e2e/*-mozilla.test.ts',
    'test/e2e/{backup,cli-hosting,cli-queries,client,one-shot,schema-change-files,verifier}.test.ts',
    'test/e2e/{client-kafka,kafka-broker,kafka-consuming,notify-cluster,schema-change-kafka}.test.ts',
    'test/e2e/{serve-roles,slack,slack-presses,trail}.test.ts',
  ],
  package: ['test/e2e/package*.test.ts'],
  faults: ['test/e2e/cluster-{faults,detector}.test.ts'],
  chaos: ['test/chaos/{storm,split-commit,full-volume*}.test.ts'],
  soak: ['test/chaos/soak.test.ts'],
  lake: ['test/lake-servers/**/*.test.ts'],
  deploy: ['test/deploy/**/*.test.ts'],
  lakehouse: ['test/lakehouse/**/*.test.ts'],
};
const allTests = [
  '{apps,libs}/*/src/**/*.test.ts',
  'test/{bench,console,e2e,fuzz,lake}/**/*.test.ts',
];

export default defineConfig(({ mode }) => ({
  test: {
    include: slowSuites[mode] ?? allTests,
    exclude: mode in slowSuites ? [] : Object.values(slowSuites).flat(),
    // Most files wait for other processes, so no core is set aside for the runner.
    maxWorkers: Math.min(availableParallelism(), 8),
    // No test may send the AWS SDK anywhere but to a server that the test names.
    env: { AWS_EC2_METADATA_DISABLED: 'true', AWS_ENDPOINT_URL: 'http://127.0.0.1:9' },
    globalSetup: 'test/infra/global-setup.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
