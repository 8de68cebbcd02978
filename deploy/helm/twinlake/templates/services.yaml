{{- range $service := include "twinlake.services" . | splitList " " }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "twinlake.metadata" (list $ $service) | nindent 2 }}
spec:
  selector:
    {{- include "twinlake.selector" (list $ $service) | nindent 4 }}
  ports:
    - { name: http, port: 8080, targetPort: http }
{{- end }}
