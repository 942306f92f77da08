{{- define "orphan-reaper.name" -}}
{{- .Values.nameOverride | default .Chart.Name | trunc 63 | trimSuffix "-" -}}
{{- end -}}

{{/* A release's name has at most 53 characters, so cutting at 63 keeps two releases apart. */}}
{{- define "orphan-reaper.fullname" -}}
{{- $name := include "orphan-reaper.name" . -}}
{{- $full := ternary .Release.Name (printf "%s-%s" .Release.Name $name) (contains $name .Release.Name) -}}
{{- .Values.fullnameOverride | default $full | trunc 63 | trimAll "-." -}}
{{- end -}}

{{- define "orphan-reaper.selectorLabels" -}}
app.kubernetes.io/name: {{ include "orphan-reaper.name" . | quote }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{/* Takes a list: the context, and an object's own labels. Nothing overrides what selects the pods. */}}
{{- define "orphan-reaper.labels" -}}
{{- $ := first . -}}
{{- $labels := dict
  "app.kubernetes.io/managed-by" $.Release.Service
  "app.kubernetes.io/version" ($.Chart.AppVersion | replace "+" "_" | trunc 63 | trimAll "-._")
  "helm.sh/chart" (printf "%s-%s" $.Chart.Name $.Chart.Version | replace "+" "_" | trunc 63 | trimAll "-._") -}}
{{- range concat (list $.Values.commonLabels) (rest .) (list (include "orphan-reaper.selectorLabels" $ | fromYaml)) -}}
  {{- range $key, $value := . -}}
    {{- $_ := set $labels $key $value -}}
  {{- end -}}
{{- end -}}
{{- toYaml $labels -}}
{{- end -}}

{{/* Never "default": every other pod of the namespace would get the daemon's permissions. */}}
{{- define "orphan-reaper.serviceAccountName" -}}
{{- if .Values.serviceAccount.create -}}
  {{- .Values.serviceAccount.name | default (include "orphan-reaper.fullname" .) -}}
{{- else -}}
  {{- .Values.serviceAccount.name | required "serviceAccount.name: it is required when serviceAccount.create is false" -}}
{{- end -}}
{{- end -}}

{{/* The default is under localhost, because a bare name would be pulled from Docker Hub. */}}
{{- define "orphan-reaper.image" -}}
{{- $image := .Values.image -}}
{{- $registry := $image.registry | default (ternary "localhost" "" (empty $image.repository)) | trimSuffix "/" -}}
{{- list $registry ($image.repository | default "orphan-reaper") | compact | join "/" -}}
{{- if $image.digest }}@{{ $image.digest }}{{ else }}:{{ $image.tag | default .Chart.AppVersion }}{{ end -}}
{{- end -}}

{{- define "orphan-reaper.config" -}}
{{- .Values.config | default dict | toYaml -}}
{{- end -}}

{{/* Set behind the chart's back, these would not match its RBAC or probes, or would allow two writers. */}}
{{- define "orphan-reaper.checkFlags" -}}
{{- range $flag, $advice := dict
  "mode" "set config.mode, which the RBAC follows"
  "config" "put the config under config, which the RBAC follows"
  "dry-run" "set dryRun, which the RBAC follows"
  "state-namespace" "the state namespace is the release's"
  "listen" "set containerPort"
  "leader-elect" "pods overlap in a rollout, so the election stays on" -}}
  {{- range $.Values.extraArgs -}}
    {{- if eq (splitList "=" . | first) (print "--" $flag) -}}
      {{- fail (printf "extraArgs: --%s is not allowed; %s" $flag $advice) -}}
    {{- end -}}
  {{- end -}}
  {{- range $.Values.extraEnv -}}
    {{- if eq (toString .name) (print "ORPHAN_REAPER_" ($flag | upper | replace "-" "_")) -}}
      {{- fail (printf "extraEnv: %s is not allowed; %s" .name $advice) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- end -}}

{{- define "orphan-reaper.witnessFolder" -}}
/etc/orphan-reaper-witness
{{- end -}}

{{/* A Secret that no witness reads would look like a safeguard, and be none. */}}
{{- define "orphan-reaper.checkWitnesses" -}}
{{- $folder := include "orphan-reaper.witnessFolder" . -}}
{{- $used := false -}}
{{- range $i, $witness := (.Values.config | default dict).nodeWitnesses -}}
  {{- if hasPrefix (print $folder "/") (get ($witness | default dict) "kubeconfig" | toString) -}}
    {{- $used = true -}}
    {{- if not $.Values.witnessSecret -}}
      {{- fail (printf "config.nodeWitnesses[%d].kubeconfig: nothing is mounted at %s; name the Secret in witnessSecret" $i $folder) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- if and .Values.witnessSecret (not $used) -}}
  {{- fail (printf "witnessSecret: no entry of config.nodeWitnesses reads it; give one the kubeconfig %s/KEY, for a key of the Secret" $folder) -}}
{{- end -}}
{{- end -}}

{{/* Unlike a release's name, a Service's has no dots and starts with a letter. */}}
{{- define "orphan-reaper.serviceName" -}}
{{- regexReplaceAll "^([0-9])" (include "orphan-reaper.fullname" . | replace "." "-") "x${1}" | trunc 63 | trimAll "-" -}}
{{- end -}}
