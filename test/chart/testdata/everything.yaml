config:
  mode: enforce
  packs: [nifi, medik8s, karpenter]
  namespaces: {exclude: [my-excluded]}
  nodeWitnesses: [{resource: machines.cluster.x-k8s.io, name: object.spec.node, kubeconfig: /etc/orphan-reaper-witness/value}]
witnessSecret: my-witness-secret
image: {registry: my-registry.example, repository: my-repository, tag: my-tag, pullPolicy: Always}
imagePullSecrets: [{name: my-pull-secret}]
nameOverride: my-name
fullnameOverride: my-full-name
commonLabels: {team: my-team}
deploymentAnnotations: {note: my-deployment-note}
# The second must not change what selects the pods.
podLabels: {tier: my-pod-label, app.kubernetes.io/name: other}
podAnnotations: {note: my-pod-note}
replicas: 3
revisionHistoryLimit: 1
updateStrategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}
podDisruptionBudget: {maxUnavailable: 50%}
resources: {limits: {cpu: 1, memory: 1Gi}}
priorityClassName: my-priority
nodeSelector: {pool: my-pool}
tolerations: [{key: my-taint, operator: Exists}]
affinity:
  nodeAffinity:
    requiredDuringSchedulingIgnoredDuringExecution:
      nodeSelectorTerms: [{matchExpressions: [{key: my-node-label, operator: Exists}]}]
topologySpreadConstraints: [{maxSkew: 1, topologyKey: my-zone, whenUnsatisfiable: ScheduleAnyway}]
podSecurityContext: {runAsUser: 1000680000}
securityContext: {seccompProfile: {type: Localhost, localhostProfile: my-profile}}
containerPort: 9090
livenessProbe: {httpGet: {httpHeaders: [{name: Probe, value: my-liveness}]}}
readinessProbe: {httpGet: {httpHeaders: [{name: Probe, value: my-readiness}]}}
log: {level: debug, format: console}
extraArgs: [--context=my-context, --leader-elect-lease-duration=30s]
extraEnv: [{name: NOTE, value: my-variable}]
extraVolumes: [{name: extra, secret: {secretName: my-secret}}]
extraVolumeMounts: [{name: extra, mountPath: /my-mount}]
serviceAccount: {name: my-account, annotations: {note: my-account-note}}
service: {port: 9091, labels: {tier: my-service-label}, annotations: {note: my-service-note}}
networkPolicy:
  enabled: true
  ingress: [{from: [{namespaceSelector: {matchLabels: {name: my-monitoring}}}]}]
serviceMonitor:
  enabled: true
  labels: {release: my-monitor-label}
  relabelings: [{targetLabel: cluster, replacement: my-cluster}]
  metricRelabelings: [{sourceLabels: [__name__], regex: my-dropped, action: drop}]
prometheusRule:
  enabled: true
  labels: {release: my-rule-label}
  alertLabels: {route: my-route}
  runbookUrl: https://my-wiki.example/alerts
  overrides: {OrphanReaperDown: {labels: {severity: my-severity}}}
grafanaDashboard:
  enabled: true
  namespace: my-grafana
  labels: {tier: my-dashboard-label}
  annotations: {folder: my-folder}
