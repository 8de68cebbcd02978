image:
  # Required: where you pushed the image of deploy/Dockerfile.
  repository: ''
  # The default is the chart's appVersion.
  tag: ''
  pullPolicy: IfNotPresent
  pullSecrets: []

kafka:
  # Required, as HOST:PORT. Topics, TLS and SASL go under config.kafka.
  brokers: []

# A Secret of yours with PostgreSQL's URL.
database:
  existingSecret: twinlake
  key: database-url

# A Secret of yours with a token for each of these roles. An empty key leaves that role without one.
auth:
  existingSecret: twinlake
  keys:
    admin: admin-token
    ingest: ingest-token
    viewer: viewer-token

# Twinlake's configuration file. Write a secret as '${NAME}', and supply NAME through env or envFrom.
config:
  log:
    level: info

# These go to every container, as in a Pod's spec.
env: []
envFrom: []
volumes: []
volumeMounts: []
podAnnotations: {}
podLabels: {}
nodeSelector: {}
tolerations: []
affinity: {}
priorityClassName: ''

# Set both to null where the platform assigns them, as OpenShift does.
runAsUser: 1000
runAsGroup: 1000

serviceAccount:
  create: true
  # The default is the release's own.
  name: ''
  # Such as the cloud role with which the verifier reads the lake.
  annotations: {}

terminationGracePeriodSeconds: 40

# heapMiB is the most that Node's heap may take. Keep it at three quarters of the memory limit or less.
# Autoscaling needs KEDA for ingest and the notifier, where its target is the consumer lag for each
# replica. For the API and the verifier it is a percentage of the CPU request.
ingest:
  replicas: 2
  heapMiB: 768
  resources:
    requests: { cpu: 100m, memory: 256Mi }
    limits: { memory: 1536Mi }
  autoscaling: { enabled: false, minReplicas: 2, maxReplicas: 6, target: 5000 }

# One is active, and the others stand by.
detector:
  replicas: 2
  heapMiB: 1536
  resources:
    requests: { cpu: 500m, memory: 1Gi }
    limits: { memory: 2Gi }

verifier:
  replicas: 1
  heapMiB: 768
  # DuckDB takes up to verify.budget.memory beside the heap, and spills to /tmp beyond that.
  resources:
    requests: { cpu: 500m, memory: 1Gi }
    limits: { memory: 4Gi }
  autoscaling: { enabled: false, minReplicas: 1, maxReplicas: 4, target: 150 }

notifier:
  replicas: 1
  heapMiB: 768
  resources:
    requests: { cpu: 100m, memory: 256Mi }
    limits: { memory: 1Gi }
  autoscaling: { enabled: false, minReplicas: 1, maxReplicas: 3, target: 1000 }

api:
  replicas: 2
  heapMiB: 768
  resources:
    requests: { cpu: 100m, memory: 256Mi }
    limits: { memory: 1Gi }
  autoscaling: { enabled: false, minReplicas: 2, maxReplicas: 6, target: 300 }

# It checks the configuration and migrates the database, before any pod is replaced.
migration:
  enabled: true
  heapMiB: 384
  resources:
    requests: { cpu: 100m, memory: 256Mi }
    limits: { memory: 512Mi }

keda:
  # A TriggerAuthentication of yours, if Kafka asks for TLS or SASL.
  authenticationRef: ''

ingress:
  enabled: false
  className: ''
  host: ''
  tlsSecret: ''
  annotations: {}

disruptionBudgets:
  enabled: true

networkPolicy:
  enabled: true
  # Who may call ingest, the API and the notifier, as a NetworkPolicy's peers. Empty is anyone.
  from: []
  # Who may reach every service, for its metrics. The port is the same, so narrow both or neither.
  metricsFrom:
    - namespaceSelector: {}
  # Rules that limit where the services may connect, besides DNS. Empty is no limit.
  egress: []

monitoring:
  # These two need the Prometheus Operator. The first scrapes with the viewer's token.
  serviceMonitor: false
  alerts: false
  interval: 30s
  # The labels by which your Prometheus selects them.
  labels: {}
  # A ConfigMap for Grafana's sidecar.
  dashboard: false
