apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "twinlake.metadata" (list . "config") | nindent 2 }}
data:
  twinlake.yaml: |
    {{- include "twinlake.config" . | nindent 4 }}
