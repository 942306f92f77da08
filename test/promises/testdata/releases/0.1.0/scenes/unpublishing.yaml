objects:
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-26T11:04:56Z"
    labels:
      kubernetes.io/hostname: worker-a
    name: worker-a
    resourceVersion: "271"
    uid: 437e1661-c64d-4032-b7fd-305e6119be1b
  spec: {}
  status:
    allocatable:
      cpu: "8"
      memory: 32Gi
      pods: "110"
    capacity:
      cpu: "8"
      memory: 32Gi
      pods: "110"
    conditions:
    - lastHeartbeatTime: null
      lastTransitionTime: null
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: ""
      bootID: ""
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: ""
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-26T11:04:56Z"
    labels:
      kubernetes.io/hostname: worker-b
    name: worker-b
    resourceVersion: "272"
    uid: 2df8ff27-9ac8-4748-9ffb-01f69de6bd3d
  spec: {}
  status:
    allocatable:
      cpu: "8"
      memory: 32Gi
      pods: "110"
    capacity:
      cpu: "8"
      memory: 32Gi
      pods: "110"
    conditions:
    - lastHeartbeatTime: null
      lastTransitionTime: null
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: ""
      bootID: ""
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: ""
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-26T11:04:56Z"
    labels:
      kubernetes.io/hostname: worker-c
    name: worker-c
    resourceVersion: "273"
    uid: 196c7f55-a2c1-4882-958f-cc0c6a04e004
  spec: {}
  status:
    allocatable:
      cpu: "8"
      memory: 32Gi
      pods: "110"
    capacity:
      cpu: "8"
      memory: 32Gi
      pods: "110"
    conditions:
    - lastHeartbeatTime: null
      lastTransitionTime: null
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: ""
      bootID: ""
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: ""
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    creationTimestamp: "2026-12-26T11:04:56Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: healthy
    namespace: apps
    resourceVersion: "280"
    uid: 4e5eaf3c-235b-469b-9b22-27e7400ba34e
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 1Gi
    storageClassName: local-nvme
    volumeMode: Filesystem
    volumeName: pv-healthy
  status:
    phase: Bound
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    annotations:
      volume.kubernetes.io/selected-node: worker-a
    creationTimestamp: "2026-12-26T11:04:56Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: provisioning
    namespace: apps
    resourceVersion: "278"
    uid: 47d3b6d1-0f66-4e08-973a-9c744e140167
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 1Gi
    storageClassName: local-nvme
    volumeMode: Filesystem
  status:
    phase: Pending
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    creationTimestamp: "2026-12-26T11:04:56Z"
    finalizers:
    - kubernetes.io/pv-protection
    name: pv-healthy
    resourceVersion: "282"
    uid: ab78ad10-53ae-478d-a7ad-e7c6aaa05a5a
  spec:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 1Gi
    claimRef:
      apiVersion: v1
      kind: PersistentVolumeClaim
      name: healthy
      namespace: apps
      uid: 4e5eaf3c-235b-469b-9b22-27e7400ba34e
    local:
      path: /mnt/pv-healthy
    nodeAffinity:
      required:
        nodeSelectorTerms:
        - matchExpressions:
          - key: kubernetes.io/hostname
            operator: In
            values:
            - worker-a
    persistentVolumeReclaimPolicy: Delete
    storageClassName: local-nvme
    volumeMode: Filesystem
  status:
    lastPhaseTransitionTime: "2026-12-26T11:04:56Z"
    phase: Bound
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-26T11:04:56Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: e9321bd4-32e4-4709-baec-a5d08090d18a
      batch.kubernetes.io/job-name: healthy
      controller-uid: e9321bd4-32e4-4709-baec-a5d08090d18a
      job-name: healthy
    name: healthy
    namespace: apps
    resourceVersion: "274"
    uid: e9321bd4-32e4-4709-baec-a5d08090d18a
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: e9321bd4-32e4-4709-baec-a5d08090d18a
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: e9321bd4-32e4-4709-baec-a5d08090d18a
          batch.kubernetes.io/job-name: healthy
          controller-uid: e9321bd4-32e4-4709-baec-a5d08090d18a
          job-name: healthy
      spec:
        containers:
        - image: registry.example/app:1
          imagePullPolicy: IfNotPresent
          name: main
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        nodeName: worker-a
        restartPolicy: OnFailure
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      orphan-reaper/keep: "true"
    creationTimestamp: "2026-12-26T11:04:56Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: bd05015f-2fd9-4d15-ad3a-320b904d8ff0
      batch.kubernetes.io/job-name: kept
      controller-uid: bd05015f-2fd9-4d15-ad3a-320b904d8ff0
      job-name: kept
    name: kept
    namespace: apps
    resourceVersion: "277"
    uid: bd05015f-2fd9-4d15-ad3a-320b904d8ff0
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: bd05015f-2fd9-4d15-ad3a-320b904d8ff0
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: bd05015f-2fd9-4d15-ad3a-320b904d8ff0
          batch.kubernetes.io/job-name: kept
          controller-uid: bd05015f-2fd9-4d15-ad3a-320b904d8ff0
          job-name: kept
      spec:
        containers:
        - image: registry.example/app:1
          imagePullPolicy: IfNotPresent
          name: main
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        nodeName: old-1
        restartPolicy: OnFailure
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-26T11:04:57Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: bf822cea-576c-4744-ad7a-7fc435864dd6
      batch.kubernetes.io/job-name: orphan
      controller-uid: bf822cea-576c-4744-ad7a-7fc435864dd6
      job-name: orphan
    name: orphan
    namespace: apps
    resourceVersion: "293"
    uid: bf822cea-576c-4744-ad7a-7fc435864dd6
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: bf822cea-576c-4744-ad7a-7fc435864dd6
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: bf822cea-576c-4744-ad7a-7fc435864dd6
          batch.kubernetes.io/job-name: orphan
          controller-uid: bf822cea-576c-4744-ad7a-7fc435864dd6
          job-name: orphan
      spec:
        containers:
        - image: registry.example/app:1
          imagePullPolicy: IfNotPresent
          name: main
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        nodeName: old-1
        restartPolicy: OnFailure
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-26T11:04:56Z"
    generation: 1
    labels:
      task: volumeUnpublish
    name: healthy
    namespace: storage
    resourceVersion: "275"
    uid: 50cab7a3-b3a7-4548-b78c-50b77cf99426
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 50cab7a3-b3a7-4548-b78c-50b77cf99426
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 50cab7a3-b3a7-4548-b78c-50b77cf99426
          batch.kubernetes.io/job-name: healthy
          controller-uid: 50cab7a3-b3a7-4548-b78c-50b77cf99426
          job-name: healthy
      spec:
        containers:
        - image: registry.example/app:1
          imagePullPolicy: IfNotPresent
          name: main
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        nodeName: worker-a
        restartPolicy: OnFailure
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-26T11:04:56Z"
    generation: 1
    name: healthy
    namespace: apps
    resourceVersion: "276"
    uid: 9634e1db-fe10-4573-945b-bc375c45772e
  spec:
    containers:
    - image: registry.example/app:1
      imagePullPolicy: IfNotPresent
      name: main
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeSelector:
      kubernetes.io/hostname: worker-a
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
  status:
    phase: Pending
    qosClass: BestEffort
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-26T11:04:57Z"
    generation: 1
    name: orphan
    namespace: apps
    resourceVersion: "294"
    uid: ce1e4ace-dcb2-4464-aa8a-06a6f7835875
  spec:
    containers:
    - image: registry.example/app:1
      imagePullPolicy: IfNotPresent
      name: main
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeSelector:
      kubernetes.io/hostname: old-1
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
  status:
    phase: Pending
    qosClass: BestEffort
- apiVersion: v1
  kind: Secret
  metadata:
    annotations:
      orphan-reaper/summary: '{"version":1,"id":"20261226-110457-42mx6c","time":"2026-12-26T11:04:57.627523493Z","rule":"unpublish-jobs","action":"delete","resource":"jobs.batch","namespace":"storage","name":"unpublish","uid":"41433a23-a559-4782-a345-3479477ea4b2","resourceVersion":"287","scope":"storage","lineage":"8ddd4690957b71e04910e84d","round":1}'
    creationTimestamp: "2026-12-26T11:04:57Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
      orphan-reaper/ledger: record
    name: orphan-reaper-record-20261226-110457-42mx6c
    namespace: orphan-reaper
    resourceVersion: "289"
    uid: 61529373-cc4a-4f5f-8c0c-ec6961642905
  stringData:
    record.json: |
      {"version":1,"id":"20261226-110457-42mx6c","time":"2026-12-26T11:04:57.627523493Z","rule":"unpublish-jobs","action":"delete","resource":"jobs.batch","namespace":"storage","name":"unpublish","uid":"41433a23-a559-4782-a345-3479477ea4b2","resourceVersion":"287","scope":"storage","lineage":"8ddd4690957b71e04910e84d","round":1,"apiVersion":"batch/v1","kind":"Job","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] unfinished","[yes] node old-1 is gone: no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"],"manifest":{"apiVersion":"batch/v1","kind":"Job","metadata":{"creationTimestamp":"2026-12-26T11:04:56Z","generation":1,"labels":{"task":"volumeUnpublish"},"name":"unpublish","namespace":"storage","resourceVersion":"287","uid":"41433a23-a559-4782-a345-3479477ea4b2"},"spec":{"backoffLimit":6,"completionMode":"NonIndexed","completions":1,"manualSelector":false,"parallelism":1,"podReplacementPolicy":"TerminatingOrFailed","selector":{"matchLabels":{"batch.kubernetes.io/controller-uid":"41433a23-a559-4782-a345-3479477ea4b2"}},"suspend":false,"template":{"metadata":{"labels":{"batch.kubernetes.io/controller-uid":"41433a23-a559-4782-a345-3479477ea4b2","batch.kubernetes.io/job-name":"unpublish","controller-uid":"41433a23-a559-4782-a345-3479477ea4b2","job-name":"unpublish"}},"spec":{"containers":[{"image":"registry.example/app:1","imagePullPolicy":"IfNotPresent","name":"main","resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File"}],"dnsPolicy":"ClusterFirst","nodeName":"old-1","restartPolicy":"OnFailure","schedulerName":"default-scheduler","securityContext":{},"terminationGracePeriodSeconds":30}}},"status":{}}}
  type: orphan-reaper/record
- apiVersion: v1
  data:
    state.json: '{"version":1,"nodes":["amXiN65ExCg","BILErqGvOX4","CH4Gaa9rYRc"]}'
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-26T11:04:56Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-state
    namespace: orphan-reaper
    resourceVersion: "286"
    uid: 76125df1-b5ee-4519-a178-0e97c0f2d080
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata:
    creationTimestamp: "2026-12-26T11:04:56Z"
    name: orphan-reaper
    namespace: orphan-reaper
    resourceVersion: "292"
    uid: c1e532ec-dc86-46a8-80d0-e25fbde223ff
  spec:
    acquireTime: "2026-12-26T11:04:57.646868Z"
    holderIdentity: ""
    leaseDurationSeconds: 1
    leaseTransitions: 0
    renewTime: "2026-12-26T11:04:57.646868Z"
taken: "2026-12-26T11:04:57Z"
