{{- range $service := list "ingest" "verifier" "notifier" "api" }}
{{- with (get $.Values $service).autoscaling }}
{{- if .enabled }}
{{- if gt (int .minReplicas) (int .maxReplicas) }}
{{- fail (printf "%s.autoscaling.minReplicas is above maxReplicas" $service) }}
{{- end }}
---
{{- if has $service (list "ingest" "notifier") }}
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  {{- include "twinlake.metadata" (list $ $service) | nindent 2 }}
spec:
  scaleTargetRef:
    name: {{ include "twinlake.name" $ }}-{{ $service }}
  minReplicaCount: {{ int64 .minReplicas }}
  maxReplicaCount: {{ int64 .maxReplicas }}
  triggers:
    # Without a topic, the lag is that of all the group's topics.
    - type: kafka
      metadata:
        bootstrapServers: {{ join "," $.Values.kafka.brokers | quote }}
        consumerGroup: {{ dig "kafka" "groups" $service (printf "twinlake-%s" $service) $.Values.config | quote }}
        lagThreshold: {{ int64 .target | quote }}
        offsetResetPolicy: earliest
      {{- with $.Values.keda.authenticationRef }}
      authenticationRef: { name: {{ . | quote }} }
      {{- end }}
{{- else }}
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- include "twinlake.metadata" (list $ $service) | nindent 2 }}
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: {{ include "twinlake.name" $ }}-{{ $service }}
  minReplicas: {{ int64 .minReplicas }}
  maxReplicas: {{ int64 .maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: {{ int64 .target }} }
{{- end }}
{{- end }}
{{- end }}
{{- end }}
