# Prometheus rules. docs/operations.md says what to do about each.
# The chart narrows each selector of a namespace to the release's own.
groups:
  - name: twinlake
    rules:
      - alert: TwinlakeNoDetector
        # Detectors that run out of memory while they load are active in turn, and never ready.
        expr: >-
          absent(twinlake_detector_active{namespace=~".*"} == 1
          and on (instance) twinlake_ready{namespace=~".*", role="detector"} == 1)
        for: 5m
        labels: { severity: critical }
        annotations: { summary: 'No detector is active, so findings do not change.' }
      - alert: TwinlakeRoleDown
        expr: >-
          label_replace(absent(twinlake_ready{namespace=~".*", role="ingest"} == 1), "role", "ingest", "", "")
          or label_replace(absent(twinlake_ready{namespace=~".*", role="detector"} == 1), "role", "detector", "", "")
          or label_replace(absent(twinlake_ready{namespace=~".*", role="verifier"} == 1), "role", "verifier", "", "")
          or label_replace(absent(twinlake_ready{namespace=~".*", role="notifier"} == 1), "role", "notifier", "", "")
          or label_replace(absent(twinlake_ready{namespace=~".*", role="api"} == 1), "role", "api", "", "")
        for: 10m
        labels: { severity: critical }
        annotations: { summary: 'No replica of {{ $labels.role }} is ready.' }
      - alert: TwinlakeConsumerLag
        expr: max by (topic) (twinlake_consumer_lag{namespace=~".*"}) > 10000
        for: 15m
        labels: { severity: warning }
        annotations: { summary: '{{ $value }} messages wait in {{ $labels.topic }}.' }
      - alert: TwinlakeDetectorBehind
        expr: >-
          max(twinlake_detector_backlog{namespace=~".*"}) > 10000
          or histogram_quantile(0.5, sum by (le) (rate(twinlake_detection_seconds_bucket{namespace=~".*"}[10m]))) > 60
        for: 15m
        labels: { severity: warning }
        annotations: { summary: 'Events take long to become findings.' }
      - alert: TwinlakeNoEvents
        expr: sum(increase(twinlake_lineage_events_total{namespace=~".*", outcome="accepted"}[1d])) == 0
        for: 1d
        labels: { severity: warning }
        annotations:
          {
            summary: 'No event has arrived for a day or more, so new readers of tables are unknown.',
          }
      - alert: TwinlakeDeadLetters
        expr: sum by (topic) (increase(twinlake_dead_letters_total{namespace=~".*"}[1h])) > 0
        labels: { severity: warning }
        annotations: { summary: 'Messages in {{ $labels.topic }} could not be read.' }
      - alert: TwinlakeChecksFailing
        expr: >-
          sum(increase(twinlake_table_looks_total{namespace=~".*", result="failed"}[1h])) > 10
          unless sum(increase(twinlake_table_looks_total{namespace=~".*", result="read"}[1h])) > 0
        for: 30m
        labels: { severity: warning }
        annotations: { summary: 'The verifier cannot read any of the tables that it tries.' }
      - alert: TwinlakeCheckBudgetSpent
        expr: min(twinlake_check_budget_spent{namespace=~".*"}) == 1 and max(twinlake_checks_due{namespace=~".*"}) > 0
        for: 12h
        labels: { severity: info }
        annotations: { summary: 'Checks wait for the daily budget.' }
      - alert: TwinlakeChoreFailing
        expr: >-
          sum by (chore) (increase(twinlake_chore_runs_total{namespace=~".*", outcome="failed"}[30m])) > 0
          unless sum by (chore) (increase(twinlake_chore_runs_total{namespace=~".*", outcome="done"}[30m])) > 0
        for: 30m
        labels: { severity: warning }
        annotations: { summary: 'Every try of "{{ $labels.chore }}" fails.' }
      - alert: TwinlakeMessagesFailing
        expr: >-
          sum by (channel) (increase(twinlake_notice_failures_total{namespace=~".*", fault="passing"}[2h])) > 3
          unless sum by (channel) (increase(twinlake_notices_total{namespace=~".*", outcome="sent"}[2h])) > 0
        for: 30m
        labels: { severity: warning }
        annotations: { summary: 'No message gets through by {{ $labels.channel }}.' }
      - alert: TwinlakeFindingsUnreached
        expr: sum(twinlake_findings_unreached{namespace=~".*"}) > 0
        for: 1d
        labels: { severity: info }
        annotations: { summary: '{{ $value }} findings reach nobody.' }
      - alert: TwinlakeWebhookStuck
        expr: >-
          max by (endpoint) (twinlake_webhook_oldest_seconds{namespace=~".*"}) > 1800
          or max by (endpoint) (twinlake_webhook_disabled{namespace=~".*"}) == 1
        for: 5m
        labels: { severity: warning }
        annotations: { summary: '{{ $labels.endpoint }} does not take its events.' }
