{{/* The configuration file, with a token for each of auth.keys. */}}
{{- define "twinlake.config" -}}
{{- $config := deepCopy .Values.config -}}
{{- $auth := $config.auth | default dict -}}
{{- $tokens := $auth.tokens | default list -}}
{{- range $role, $key := .Values.auth.keys -}}
{{- if $key -}}
{{- $tokens = append $tokens (dict "token" (printf "${TWINLAKE_%s_TOKEN}" (upper $role)) "role" $role) -}}
{{- end -}}
{{- end -}}
{{- if not (or $tokens $auth.oidc) -}}
{{- fail "auth.keys are all empty, and config.auth has no tokens and no oidc: the services would listen only on loopback" -}}
{{- end -}}
{{- with .Values.ingress -}}
{{- if and .enabled .host (not .tlsSecret) (not $auth.url) -}}
{{- fail "ingress has no tlsSecret, so set config.auth.url to the address that browsers use: it decides whether cookies are Secure" -}}
{{- end -}}
{{- end -}}
{{- set $config "auth" (set $auth "tokens" $tokens) | toYaml -}}
{{- end }}
