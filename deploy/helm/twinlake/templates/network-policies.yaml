{{- with .Values.networkPolicy }}
{{- if .enabled }}
{{- $policy := . }}
{{- if and .from (eq (toJson .metricsFrom) `[{"namespaceSelector":{}}]`) }}
{{- fail "networkPolicy.from limits nothing while networkPolicy.metricsFrom admits every namespace: both use one port" }}
{{- end }}
{{- range $service := include "twinlake.services" $ | splitList " " }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "twinlake.metadata" (list $ $service) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "twinlake.selector" (list $ $service) | nindent 6 }}
  policyTypes: [Ingress{{ if $policy.egress }}, Egress{{ end }}]
  ingress:
    {{- if has $service (list "ingest" "notifier" "api") }}
    - ports: [{ port: http }]
      from: {{ toJson $policy.from }}
    {{- end }}
    {{- with $policy.metricsFrom }}
    - ports: [{ port: http }]
      from: {{ toJson . }}
    {{- end }}
  {{- with $policy.egress }}
  egress:
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
    {{- toYaml . | nindent 4 }}
  {{- end }}
{{- end }}
{{- end }}
{{- end }}
