{{- with .Values.ingress }}
{{- if .enabled }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "twinlake.metadata" (list $ "ingress") | nindent 2 }}
  annotations:
    {{- toYaml .annotations | nindent 4 }}
spec:
  {{- with .className }}
  ingressClassName: {{ . | quote }}
  {{- end }}
  {{- if .tlsSecret }}
  tls:
    - { hosts: [{{ .host | quote }}], secretName: {{ .tlsSecret | quote }} }
  {{- end }}
  rules:
    - host: {{ required "ingress.host is missing" .host | quote }}
      http:
        paths:
          {{- range list (list "/api/v1/lineage" "ingest") (list "/api/v1/slack" "notifier") (list "/" "api") }}
          - path: {{ first . }}
            pathType: Prefix
            backend:
              service:
                name: {{ include "twinlake.name" $ }}-{{ last . }}
                port: { name: http }
          {{- end }}
{{- end }}
{{- end }}
