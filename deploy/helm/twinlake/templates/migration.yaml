{{- if .Values.migration.enabled }}
# A hook runs before the release's own ConfigMap and ServiceAccount are there.
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "twinlake.metadata" (list . "migration") | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-weight: '-1'
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
data:
  twinlake.yaml: |
    {{- include "twinlake.config" . | nindent 4 }}
---
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "twinlake.metadata" (list . "migration") | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 2
  template:
    metadata:
      labels:
        {{- merge (include "twinlake.selector" (list . "migration") | fromYaml) .Values.podLabels | toYaml | nindent 8 }}
      annotations:
        {{- toYaml .Values.podAnnotations | nindent 8 }}
    spec:
      restartPolicy: Never
      {{- if not .Values.serviceAccount.create }}
      serviceAccountName: {{ include "twinlake.serviceAccount" . }}
      {{- end }}
      {{- include "twinlake.pod" (list . (printf "%s-migration" (include "twinlake.name" .))) | nindent 6 }}
      containers:
        - args: [migrate]
          {{- include "twinlake.container" (list . "migration") | nindent 10 }}
{{- end }}
