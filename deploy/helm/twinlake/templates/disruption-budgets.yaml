{{- if .Values.disruptionBudgets.enabled }}
{{- range $service := include "twinlake.services" . | splitList " " }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "twinlake.metadata" (list $ $service) | nindent 2 }}
spec:
  maxUnavailable: 1
  # During an outage of Kafka no pod is ready, which must not hold up the drain of a node.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "twinlake.selector" (list $ $service) | nindent 6 }}
{{- end }}
{{- end }}
