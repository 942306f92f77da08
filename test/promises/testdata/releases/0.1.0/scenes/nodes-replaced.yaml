objects:
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-26T11:05:08Z"
    labels:
      kubernetes.io/hostname: new-0
    name: new-0
    resourceVersion: "680"
    uid: 73a0a2a7-9667-4b59-8ed2-ae50fab0e4b3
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
    creationTimestamp: "2026-12-26T11:05:08Z"
    labels:
      kubernetes.io/hostname: new-1
    name: new-1
    resourceVersion: "681"
    uid: 825c9f4e-febd-4688-8b94-8ec517298995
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
    creationTimestamp: "2026-12-26T11:05:08Z"
    labels:
      kubernetes.io/hostname: new-2
    name: new-2
    resourceVersion: "682"
    uid: 38b39d8f-4715-4607-864b-38900e1a8b9d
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
    creationTimestamp: "2026-12-26T11:05:08Z"
    labels:
      kubernetes.io/hostname: new-3
    name: new-3
    resourceVersion: "683"
    uid: 3f79b77e-5099-401e-aa46-9fc59b723963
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
    creationTimestamp: "2026-12-26T11:05:07Z"
    labels:
      kubernetes.io/hostname: worker-a
    name: worker-a
    resourceVersion: "642"
    uid: fb4f99f1-26cc-4662-a64b-005bcd33e05d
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
    creationTimestamp: "2026-12-26T11:05:07Z"
    labels:
      kubernetes.io/hostname: worker-b
    name: worker-b
    resourceVersion: "643"
    uid: b8c00433-536a-461d-ac3c-f5e710414089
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
    creationTimestamp: "2026-12-26T11:05:07Z"
    labels:
      kubernetes.io/hostname: worker-c
    name: worker-c
    resourceVersion: "644"
    uid: b49939d5-a709-48ce-9204-8df16748181f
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
    creationTimestamp: "2026-12-26T11:05:07Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: healthy
    namespace: apps
    resourceVersion: "651"
    uid: 331cb98e-210a-43d1-9a68-676a9cf3e429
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
    creationTimestamp: "2026-12-26T11:05:07Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: provisioning
    namespace: apps
    resourceVersion: "649"
    uid: 971eb68f-572b-4f0d-8082-bff299167c98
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
    creationTimestamp: "2026-12-26T11:05:07Z"
    finalizers:
    - kubernetes.io/pv-protection
    name: pv-healthy
    resourceVersion: "653"
    uid: e904eaff-e5d9-43a9-bd6e-b3a3839b8c49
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
      uid: 331cb98e-210a-43d1-9a68-676a9cf3e429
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
    lastPhaseTransitionTime: "2026-12-26T11:05:07Z"
    phase: Bound
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-26T11:05:07Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 8f8e30c5-cc9f-459b-ab5b-52f687cd3676
      batch.kubernetes.io/job-name: healthy
      controller-uid: 8f8e30c5-cc9f-459b-ab5b-52f687cd3676
      job-name: healthy
    name: healthy
    namespace: apps
    resourceVersion: "645"
    uid: 8f8e30c5-cc9f-459b-ab5b-52f687cd3676
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 8f8e30c5-cc9f-459b-ab5b-52f687cd3676
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 8f8e30c5-cc9f-459b-ab5b-52f687cd3676
          batch.kubernetes.io/job-name: healthy
          controller-uid: 8f8e30c5-cc9f-459b-ab5b-52f687cd3676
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
    creationTimestamp: "2026-12-26T11:05:07Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 49551ef4-3cc9-4075-a2c3-2a4618eff461
      batch.kubernetes.io/job-name: kept
      controller-uid: 49551ef4-3cc9-4075-a2c3-2a4618eff461
      job-name: kept
    name: kept
    namespace: apps
    resourceVersion: "648"
    uid: 49551ef4-3cc9-4075-a2c3-2a4618eff461
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 49551ef4-3cc9-4075-a2c3-2a4618eff461
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 49551ef4-3cc9-4075-a2c3-2a4618eff461
          batch.kubernetes.io/job-name: kept
          controller-uid: 49551ef4-3cc9-4075-a2c3-2a4618eff461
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
    creationTimestamp: "2026-12-26T11:05:07Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 52d9f58e-32ce-488b-8cfb-eec9beda1a49
      batch.kubernetes.io/job-name: stranded
      controller-uid: 52d9f58e-32ce-488b-8cfb-eec9beda1a49
      job-name: stranded
    name: stranded
    namespace: apps
    resourceVersion: "655"
    uid: 52d9f58e-32ce-488b-8cfb-eec9beda1a49
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 52d9f58e-32ce-488b-8cfb-eec9beda1a49
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 52d9f58e-32ce-488b-8cfb-eec9beda1a49
          batch.kubernetes.io/job-name: stranded
          controller-uid: 52d9f58e-32ce-488b-8cfb-eec9beda1a49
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
    creationTimestamp: "2026-12-26T11:05:07Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: e77d0f69-cab2-4b15-a947-b9054fdf1893
      batch.kubernetes.io/job-name: stranded
      controller-uid: e77d0f69-cab2-4b15-a947-b9054fdf1893
      job-name: stranded
    name: stranded
    namespace: broker
    resourceVersion: "657"
    uid: e77d0f69-cab2-4b15-a947-b9054fdf1893
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: e77d0f69-cab2-4b15-a947-b9054fdf1893
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: e77d0f69-cab2-4b15-a947-b9054fdf1893
          batch.kubernetes.io/job-name: stranded
          controller-uid: e77d0f69-cab2-4b15-a947-b9054fdf1893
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
    creationTimestamp: "2026-12-26T11:05:07Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: a9cd90e8-4b9c-4636-ba38-1f430bc34fa7
      batch.kubernetes.io/job-name: stranded
      controller-uid: a9cd90e8-4b9c-4636-ba38-1f430bc34fa7
      job-name: stranded
    name: stranded
    namespace: cache
    resourceVersion: "659"
    uid: a9cd90e8-4b9c-4636-ba38-1f430bc34fa7
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: a9cd90e8-4b9c-4636-ba38-1f430bc34fa7
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: a9cd90e8-4b9c-4636-ba38-1f430bc34fa7
          batch.kubernetes.io/job-name: stranded
          controller-uid: a9cd90e8-4b9c-4636-ba38-1f430bc34fa7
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
    creationTimestamp: "2026-12-26T11:05:07Z"
    generation: 1
    labels:
      task: volumeUnpublish
    name: healthy
    namespace: storage
    resourceVersion: "646"
    uid: 9e750f65-d2cf-46e3-a0fc-97831bedf628
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 9e750f65-d2cf-46e3-a0fc-97831bedf628
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 9e750f65-d2cf-46e3-a0fc-97831bedf628
          batch.kubernetes.io/job-name: healthy
          controller-uid: 9e750f65-d2cf-46e3-a0fc-97831bedf628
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
    creationTimestamp: "2026-12-26T11:05:07Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 6f6f0d4d-c89c-49e5-8eed-0d6479827f58
      batch.kubernetes.io/job-name: stranded
      controller-uid: 6f6f0d4d-c89c-49e5-8eed-0d6479827f58
      job-name: stranded
    name: stranded
    namespace: storage
    resourceVersion: "661"
    uid: 6f6f0d4d-c89c-49e5-8eed-0d6479827f58
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 6f6f0d4d-c89c-49e5-8eed-0d6479827f58
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 6f6f0d4d-c89c-49e5-8eed-0d6479827f58
          batch.kubernetes.io/job-name: stranded
          controller-uid: 6f6f0d4d-c89c-49e5-8eed-0d6479827f58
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
    creationTimestamp: "2026-12-26T11:05:07Z"
    generation: 1
    name: healthy
    namespace: apps
    resourceVersion: "647"
    uid: fe8c25f8-489b-4a6d-bf9f-3ab5052d4082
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
    state.json: '{"version":1,"holds":[{"reason":"node_loss","since":"2026-12-26T11:05:08Z","detail":"4
      of 7 nodes were gone, more than maxNodeLoss (50%)"}],"held":[{"rule":"pinned-jobs","namespace":"apps","count":1,"examples":["stranded"],"ids":["r4CIvKJVO9w"]},{"rule":"pinned-jobs","namespace":"broker","count":1,"examples":["stranded"],"ids":["Sm2oS_dWnuQ"]},{"rule":"pinned-jobs","namespace":"cache","count":1,"examples":["stranded"],"ids":["Apjf-JWaIbY"]},{"rule":"pinned-jobs","namespace":"storage","count":1,"examples":["stranded"],"ids":["zQySEwgSXT4"]}],"nodes":["3JLHAPFg150","amXiN65ExCg","BILErqGvOX4","CH4Gaa9rYRc","5S9C_LqBc5I","xeQi_oEEsTU","XfnJo1F4k2c"]}'
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-26T11:05:07Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-state
    namespace: orphan-reaper
    resourceVersion: "673"
    uid: e436a5ba-6fb7-41e8-97f7-1b970bdbce3a
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata:
    creationTimestamp: "2026-12-26T11:05:07Z"
    name: orphan-reaper
    namespace: orphan-reaper
    resourceVersion: "679"
    uid: dba6efe3-bebd-43af-98a3-9b138d816e90
  spec:
    acquireTime: "2026-12-26T11:05:08.221855Z"
    holderIdentity: ""
    leaseDurationSeconds: 1
    leaseTransitions: 1
    renewTime: "2026-12-26T11:05:08.221855Z"
taken: "2026-12-26T11:05:08Z"
