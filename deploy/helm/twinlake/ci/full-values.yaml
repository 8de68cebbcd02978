image:
  repository: registry.example.com/twinlake
  tag: 0.1.0
  pullSecrets: [registry]
kafka:
  brokers: ['kafka-0.kafka:9093', 'kafka-1.kafka:9093']

config:
  horizonFacts: 2000000
  kafka:
    tls: { ca: /etc/kafka/ca.crt }
    sasl: { mechanism: scram-sha-512, username: twinlake, password: '${KAFKA_PASSWORD}' }
    groups: { ingest: twinlake-prod-ingest }
  auth:
    url: https://twinlake.example.com
    oidc:
      issuer: https://login.example.com
      clientId: twinlake
      clientSecret: '${OIDC_SECRET}'
      roles: { admin: [data-platform], viewer: [analysts] }
  catalogs: { main: 'thrift://metastore.lake:9083' }
  verify: { locations: ['s3://lake'] }
  notify:
    url: https://twinlake.example.com
    slack: { botToken: '${SLACK_BOT_TOKEN}', appToken: '${SLACK_APP_TOKEN}' }
    fallbacks: { '*': { slack: C0DATA } }
  traces: { url: 'http://collector.monitoring:4318', sample: 0.1 }
envFrom:
  - secretRef: { name: twinlake-env }
volumes:
  - { name: kafka-ca, secret: { secretName: kafka-ca } }
volumeMounts:
  - { name: kafka-ca, mountPath: /etc/kafka, readOnly: true }
nodeSelector: { kubernetes.io/os: linux }
tolerations:
  - { key: data, operator: Exists }
podLabels: { team: data-platform }
serviceAccount:
  annotations: { eks.amazonaws.com/role-arn: 'arn:aws:iam::123456789012:role/twinlake' }

ingest: { autoscaling: { enabled: true } }
notifier: { autoscaling: { enabled: true } }
verifier: { autoscaling: { enabled: true } }
api: { autoscaling: { enabled: true } }
keda: { authenticationRef: twinlake-kafka }

ingress: { enabled: true, className: traefik, host: twinlake.example.com, tlsSecret: twinlake-tls }
networkPolicy:
  from:
    - namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: traefik } }
  metricsFrom:
    - namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: monitoring } }
  egress:
    - to: [{ namespaceSelector: {} }]
    - ports: [{ port: 443 }]
monitoring: { serviceMonitor: true, alerts: true, dashboard: true, labels: { release: prometheus } }
