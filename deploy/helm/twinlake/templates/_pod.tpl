{{/* What every pod's spec has. It takes (list $ NAME-OF-THE-CONFIGMAP). */}}
{{- define "twinlake.pod" -}}
{{- $values := (first .).Values -}}
automountServiceAccountToken: false
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  {{- with $values.runAsUser }}
  runAsUser: {{ int64 . }}
  {{- end }}
  {{- with $values.runAsGroup }}
  runAsGroup: {{ int64 . }}
  {{- end }}
  seccompProfile: { type: RuntimeDefault }
{{- with $values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ . | quote }}
  {{- end }}
{{- end }}
{{- range $key := list "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
{{- with get $values $key }}
{{ dict $key . | toYaml }}
{{- end }}
{{- end }}
volumes:
  - name: config
    configMap: { name: {{ last . }} }
  - name: tmp
    emptyDir: {}
  {{- with $values.volumes }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}

{{/* What every container has. It takes (list $ COMPONENT). */}}
{{- define "twinlake.container" -}}
{{- $root := first . -}}
{{- $values := $root.Values -}}
{{- $own := get $values (last .) -}}
name: {{ last . }}
image: {{ printf "%s:%s" $values.image.repository ($values.image.tag | default $root.Chart.AppVersion) | quote }}
imagePullPolicy: {{ $values.image.pullPolicy }}
terminationMessagePolicy: FallbackToLogsOnError
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
resources:
  {{- toYaml $own.resources | nindent 2 }}
env:
  - { name: NODE_OPTIONS, value: --max-old-space-size={{ int64 $own.heapMiB }} }
  - { name: TWINLAKE_CONFIG, value: /etc/twinlake/twinlake.yaml }
  - { name: TWINLAKE_KAFKA, value: {{ join "," $values.kafka.brokers | quote }} }
  {{- if ne (last .) "ingest" }}
  - name: TWINLAKE_DATABASE
    valueFrom:
      secretKeyRef: { name: {{ $values.database.existingSecret | quote }}, key: {{ $values.database.key | quote }} }
  {{- end }}
  {{- range $role, $key := $values.auth.keys }}
  {{- if $key }}
  - name: TWINLAKE_{{ upper $role }}_TOKEN
    valueFrom:
      secretKeyRef: { name: {{ $values.auth.existingSecret | quote }}, key: {{ $key | quote }} }
  {{- end }}
  {{- end }}
  {{- with $values.env }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- with $values.envFrom }}
envFrom:
  {{- toYaml . | nindent 2 }}
{{- end }}
volumeMounts:
  - { name: config, mountPath: /etc/twinlake, readOnly: true }
  - { name: tmp, mountPath: /tmp }
  {{- with $values.volumeMounts }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}
