objects:
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-26T11:05:06Z"
    labels:
      kubernetes.io/hostname: worker-a
    name: worker-a
    resourceVersion: "575"
    uid: 16780363-63ba-4fce-9f3e-9ddd2603587d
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
    creationTimestamp: "2026-12-26T11:05:06Z"
    labels:
      kubernetes.io/hostname: worker-b
    name: worker-b
    resourceVersion: "576"
    uid: c7c9c0ec-766d-436c-b7bc-f42b5a0c6cee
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
    creationTimestamp: "2026-12-26T11:05:06Z"
    labels:
      kubernetes.io/hostname: worker-c
    name: worker-c
    resourceVersion: "577"
    uid: d6014200-a58d-4dd3-8a1f-7d38512b3d9b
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
    creationTimestamp: "2026-12-26T11:05:06Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: healthy
    namespace: apps
    resourceVersion: "584"
    uid: fc57b9af-2779-4f13-95c2-ca3a6ccfca1d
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
    creationTimestamp: "2026-12-26T11:05:06Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: provisioning
    namespace: apps
    resourceVersion: "582"
    uid: 2eeaf466-019d-41db-aca5-c3df75e6bdfe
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
    creationTimestamp: "2026-12-26T11:05:06Z"
    finalizers:
    - kubernetes.io/pv-protection
    name: pv-healthy
    resourceVersion: "586"
    uid: f953e3ea-cf05-4d59-8f04-55ddb8db156a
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
      uid: fc57b9af-2779-4f13-95c2-ca3a6ccfca1d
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
    lastPhaseTransitionTime: "2026-12-26T11:05:06Z"
    phase: Bound
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-26T11:05:06Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 17b7e660-c398-4f8a-b08c-bbca0bce4630
      batch.kubernetes.io/job-name: healthy
      controller-uid: 17b7e660-c398-4f8a-b08c-bbca0bce4630
      job-name: healthy
    name: healthy
    namespace: apps
    resourceVersion: "578"
    uid: 17b7e660-c398-4f8a-b08c-bbca0bce4630
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 17b7e660-c398-4f8a-b08c-bbca0bce4630
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 17b7e660-c398-4f8a-b08c-bbca0bce4630
          batch.kubernetes.io/job-name: healthy
          controller-uid: 17b7e660-c398-4f8a-b08c-bbca0bce4630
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
    creationTimestamp: "2026-12-26T11:05:06Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 63ec8970-a1b7-4a36-8164-a8524a1f92ca
      batch.kubernetes.io/job-name: kept
      controller-uid: 63ec8970-a1b7-4a36-8164-a8524a1f92ca
      job-name: kept
    name: kept
    namespace: apps
    resourceVersion: "581"
    uid: 63ec8970-a1b7-4a36-8164-a8524a1f92ca
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 63ec8970-a1b7-4a36-8164-a8524a1f92ca
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 63ec8970-a1b7-4a36-8164-a8524a1f92ca
          batch.kubernetes.io/job-name: kept
          controller-uid: 63ec8970-a1b7-4a36-8164-a8524a1f92ca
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
    creationTimestamp: "2026-12-26T11:05:06Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 1542b343-efc2-42a5-86f4-4112745b6c93
      batch.kubernetes.io/job-name: stranded
      controller-uid: 1542b343-efc2-42a5-86f4-4112745b6c93
      job-name: stranded
    name: stranded
    namespace: apps
    resourceVersion: "588"
    uid: 1542b343-efc2-42a5-86f4-4112745b6c93
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 1542b343-efc2-42a5-86f4-4112745b6c93
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 1542b343-efc2-42a5-86f4-4112745b6c93
          batch.kubernetes.io/job-name: stranded
          controller-uid: 1542b343-efc2-42a5-86f4-4112745b6c93
          job-name: stranded
      spec:
        containers:
        - image: registry.example/app:1
          imagePullPolicy: IfNotPresent
          name: main
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        nodeName: lost-0
        restartPolicy: OnFailure
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-26T11:05:06Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 4df19d4e-9cff-4df0-81b6-438b8683521f
      batch.kubernetes.io/job-name: stranded
      controller-uid: 4df19d4e-9cff-4df0-81b6-438b8683521f
      job-name: stranded
    name: stranded
    namespace: broker
    resourceVersion: "590"
    uid: 4df19d4e-9cff-4df0-81b6-438b8683521f
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 4df19d4e-9cff-4df0-81b6-438b8683521f
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 4df19d4e-9cff-4df0-81b6-438b8683521f
          batch.kubernetes.io/job-name: stranded
          controller-uid: 4df19d4e-9cff-4df0-81b6-438b8683521f
          job-name: stranded
      spec:
        containers:
        - image: registry.example/app:1
          imagePullPolicy: IfNotPresent
          name: main
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        nodeName: lost-1
        restartPolicy: OnFailure
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-26T11:05:06Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: e49af5df-ca90-4447-b603-42eddd4c86cf
      batch.kubernetes.io/job-name: stranded
      controller-uid: e49af5df-ca90-4447-b603-42eddd4c86cf
      job-name: stranded
    name: stranded
    namespace: cache
    resourceVersion: "592"
    uid: e49af5df-ca90-4447-b603-42eddd4c86cf
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: e49af5df-ca90-4447-b603-42eddd4c86cf
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: e49af5df-ca90-4447-b603-42eddd4c86cf
          batch.kubernetes.io/job-name: stranded
          controller-uid: e49af5df-ca90-4447-b603-42eddd4c86cf
          job-name: stranded
      spec:
        containers:
        - image: registry.example/app:1
          imagePullPolicy: IfNotPresent
          name: main
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        nodeName: lost-2
        restartPolicy: OnFailure
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-26T11:05:06Z"
    generation: 1
    labels:
      task: volumeUnpublish
    name: healthy
    namespace: storage
    resourceVersion: "579"
    uid: 7b1a0b75-1d4b-4dc2-b1d3-489a2d623c85
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 7b1a0b75-1d4b-4dc2-b1d3-489a2d623c85
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 7b1a0b75-1d4b-4dc2-b1d3-489a2d623c85
          batch.kubernetes.io/job-name: healthy
          controller-uid: 7b1a0b75-1d4b-4dc2-b1d3-489a2d623c85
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
    creationTimestamp: "2026-12-26T11:05:06Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 506eee05-572f-43fb-b7fc-ba1a007bfacd
      batch.kubernetes.io/job-name: stranded
      controller-uid: 506eee05-572f-43fb-b7fc-ba1a007bfacd
      job-name: stranded
    name: stranded
    namespace: storage
    resourceVersion: "594"
    uid: 506eee05-572f-43fb-b7fc-ba1a007bfacd
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 506eee05-572f-43fb-b7fc-ba1a007bfacd
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 506eee05-572f-43fb-b7fc-ba1a007bfacd
          batch.kubernetes.io/job-name: stranded
          controller-uid: 506eee05-572f-43fb-b7fc-ba1a007bfacd
          job-name: stranded
      spec:
        containers:
        - image: registry.example/app:1
          imagePullPolicy: IfNotPresent
          name: main
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        nodeName: lost-3
        restartPolicy: OnFailure
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-26T11:05:06Z"
    generation: 1
    name: healthy
    namespace: apps
    resourceVersion: "580"
    uid: f0405968-37c5-447f-b646-15be244a10f9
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
  data:
    state.json: '{"version":1,"nodes":["5S9C_LqBc5I","xeQi_oEEsTU","XfnJo1F4k2c","3JLHAPFg150","amXiN65ExCg","BILErqGvOX4","CH4Gaa9rYRc"]}'
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-26T11:05:07Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-state
    namespace: orphan-reaper
    resourceVersion: "598"
    uid: 42e1ca6e-5dd0-4939-a530-5e15626e59b9
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata:
    creationTimestamp: "2026-12-26T11:05:07Z"
    name: orphan-reaper
    namespace: orphan-reaper
    resourceVersion: "599"
    uid: 9ed45e98-a241-4a32-85fe-fbe937b1432d
  spec:
    acquireTime: "2026-12-26T11:05:07.200501Z"
    holderIdentity: ""
    leaseDurationSeconds: 1
    leaseTransitions: 0
    renewTime: "2026-12-26T11:05:07.200501Z"
taken: "2026-12-26T11:05:07Z"
