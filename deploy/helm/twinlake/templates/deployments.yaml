{{- range $service := include "twinlake.services" . | splitList " " }}
{{- $own := get $.Values $service }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "twinlake.metadata" (list $ $service) | nindent 2 }}
spec:
  {{- if not (dig "autoscaling" "enabled" false $own) }}
  replicas: {{ int64 $own.replicas }}
  {{- end }}
  # An old pod goes only once a new one is ready. A detector is ready as a standby.
  strategy:
    type: RollingUpdate
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  selector:
    matchLabels:
      {{- include "twinlake.selector" (list $ $service) | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "twinlake.selector" (list $ $service) | fromYaml) $.Values.podLabels | toYaml | nindent 8 }}
      annotations:
        {{- merge (dict "checksum/config" (include "twinlake.config" $ | sha256sum)) $.Values.podAnnotations | toYaml | nindent 8 }}
    spec:
      serviceAccountName: {{ include "twinlake.serviceAccount" $ }}
      terminationGracePeriodSeconds: {{ int64 $.Values.terminationGracePeriodSeconds }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "twinlake.selector" (list $ $service) | nindent 14 }}
      {{- include "twinlake.pod" (list $ (printf "%s-config" (include "twinlake.name" $))) | nindent 6 }}
      containers:
        - args: [serve, --role={{ $service }}, --host=0.0.0.0, --port=8080]
          {{- include "twinlake.container" (list $ $service) | nindent 10 }}
          ports:
            - { name: http, containerPort: 8080 }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 90
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 3
          # It answers during an outage of Kafka or PostgreSQL, which no restart would mend.
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 20
            timeoutSeconds: 15
            failureThreshold: 6
          {{- if has $service (list "ingest" "notifier" "api") }}
          # Proxies take a moment to learn that a pod is going.
          lifecycle:
            preStop:
              sleep: { seconds: 5 }
          {{- end }}
{{- end }}
