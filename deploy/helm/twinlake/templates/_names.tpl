{{/* Short enough for the longest suffix. */}}
{{- define "twinlake.name" -}}
{{- (contains "twinlake" .Release.Name | ternary .Release.Name (printf "%s-twinlake" .Release.Name)) | trunc 53 | trimSuffix "-" -}}
{{- end }}

{{- define "twinlake.services" -}}
ingest detector verifier notifier api
{{- end }}

{{- define "twinlake.instance" -}}
app.kubernetes.io/name: twinlake
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{/* This and the next take (list $ COMPONENT). */}}
{{- define "twinlake.selector" -}}
{{ include "twinlake.instance" (first .) }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "twinlake.metadata" -}}
{{- $root := first . -}}
name: {{ include "twinlake.name" $root }}-{{ last . }}
namespace: {{ $root.Release.Namespace | quote }}
labels:
  {{- include "twinlake.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ $root.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ $root.Release.Service }}
{{- end }}

{{- define "twinlake.serviceAccount" -}}
{{- $own := .Values.serviceAccount.create | ternary (printf "%s-services" (include "twinlake.name" .)) "default" -}}
{{- .Values.serviceAccount.name | default $own -}}
{{- end }}
