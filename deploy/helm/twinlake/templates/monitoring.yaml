{{- $monitoring := .Values.monitoring }}
{{- if $monitoring.serviceMonitor }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- merge (include "twinlake.metadata" (list . "metrics") | fromYaml) (dict "labels" $monitoring.labels) | toYaml | nindent 2 }}
spec:
  selector:
    matchLabels:
      {{- include "twinlake.instance" . | nindent 6 }}
  endpoints:
    - port: http
      # The Operator's own label `endpoint` would replace that of the webhook metrics.
      honorLabels: true
      interval: {{ $monitoring.interval }}
      authorization:
        credentials:
          name: {{ .Values.auth.existingSecret | quote }}
          key: {{ required "monitoring.serviceMonitor needs auth.keys.viewer" .Values.auth.keys.viewer | quote }}
{{- end }}
{{- if $monitoring.alerts }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- merge (include "twinlake.metadata" (list . "alerts") | fromYaml) (dict "labels" $monitoring.labels) | toYaml | nindent 2 }}
spec:
  {{- .Files.Get "monitoring/alerts.yaml" | replace `namespace=~".*"` (printf `namespace="%s"` .Release.Namespace) | nindent 2 }}
{{- end }}
{{- if $monitoring.dashboard }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- merge (include "twinlake.metadata" (list . "dashboard") | fromYaml) (dict "labels" (dict "grafana_dashboard" "1")) | toYaml | nindent 2 }}
data:
  twinlake.json: |
    {{- .Files.Get "monitoring/dashboard.json" | nindent 4 }}
{{- end }}
