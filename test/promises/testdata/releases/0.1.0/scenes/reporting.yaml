objects:
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-26T11:04:55Z"
    labels:
      kubernetes.io/hostname: worker-a
    name: worker-a
    resourceVersion: "212"
    uid: 221dcd3b-4bf0-4b90-aabe-c6f01597f615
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
    creationTimestamp: "2026-12-26T11:04:55Z"
    labels:
      kubernetes.io/hostname: worker-b
    name: worker-b
    resourceVersion: "213"
    uid: 8c16fcf0-a4fb-4bd3-b335-039fb22c605e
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
    creationTimestamp: "2026-12-26T11:04:55Z"
    labels:
      kubernetes.io/hostname: worker-c
    name: worker-c
    resourceVersion: "214"
    uid: e94c583d-4363-4ff5-b018-8b78eb6ff413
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
    creationTimestamp: "2026-12-26T11:04:55Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: healthy
    namespace: apps
    resourceVersion: "221"
    uid: 5ce1f383-e2e1-4c34-bc7f-defdb498ef5a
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
    creationTimestamp: "2026-12-26T11:04:55Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: provisioning
    namespace: apps
    resourceVersion: "219"
    uid: f4793c7d-003e-4401-8191-a61228a5a232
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
  kind: PersistentVolumeClaim
  metadata:
    creationTimestamp: "2026-12-26T11:04:55Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: data-cache-0
    namespace: cache
    resourceVersion: "227"
    uid: 0c8e9047-12eb-4da7-9560-dc62304084e5
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 1Gi
    storageClassName: local-nvme
    volumeMode: Filesystem
    volumeName: pv-data-cache-0
  status:
    phase: Bound
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    creationTimestamp: "2026-12-26T11:04:55Z"
    finalizers:
    - kubernetes.io/pv-protection
    name: pv-data-cache-0
    resourceVersion: "229"
    uid: 0549b7e4-4b44-4425-b2c3-54e5355cb545
  spec:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 1Gi
    claimRef:
      apiVersion: v1
      kind: PersistentVolumeClaim
      name: data-cache-0
      namespace: cache
      uid: 0c8e9047-12eb-4da7-9560-dc62304084e5
    local:
      path: /mnt/pv-data-cache-0
    nodeAffinity:
      required:
        nodeSelectorTerms:
        - matchExpressions:
          - key: kubernetes.io/hostname
            operator: In
            values:
            - old-1
    persistentVolumeReclaimPolicy: Delete
    storageClassName: local-nvme
    volumeMode: Filesystem
  status:
    lastPhaseTransitionTime: "2026-12-26T11:04:55Z"
    phase: Bound
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    creationTimestamp: "2026-12-26T11:04:55Z"
    finalizers:
    - kubernetes.io/pv-protection
    name: pv-healthy
    resourceVersion: "223"
    uid: c93dabcb-0a3c-4c53-98c9-eabd030e6ceb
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
      uid: 5ce1f383-e2e1-4c34-bc7f-defdb498ef5a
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
    lastPhaseTransitionTime: "2026-12-26T11:04:55Z"
    phase: Bound
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-26T11:04:55Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 714d1b0e-5d88-4b19-885c-7e248cc3769e
      batch.kubernetes.io/job-name: healthy
      controller-uid: 714d1b0e-5d88-4b19-885c-7e248cc3769e
      job-name: healthy
    name: healthy
    namespace: apps
    resourceVersion: "215"
    uid: 714d1b0e-5d88-4b19-885c-7e248cc3769e
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 714d1b0e-5d88-4b19-885c-7e248cc3769e
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 714d1b0e-5d88-4b19-885c-7e248cc3769e
          batch.kubernetes.io/job-name: healthy
          controller-uid: 714d1b0e-5d88-4b19-885c-7e248cc3769e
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
    creationTimestamp: "2026-12-26T11:04:55Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 8b0a65fd-93fc-4e24-86f9-3e11c7784a96
      batch.kubernetes.io/job-name: kept
      controller-uid: 8b0a65fd-93fc-4e24-86f9-3e11c7784a96
      job-name: kept
    name: kept
    namespace: apps
    resourceVersion: "218"
    uid: 8b0a65fd-93fc-4e24-86f9-3e11c7784a96
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 8b0a65fd-93fc-4e24-86f9-3e11c7784a96
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 8b0a65fd-93fc-4e24-86f9-3e11c7784a96
          batch.kubernetes.io/job-name: kept
          controller-uid: 8b0a65fd-93fc-4e24-86f9-3e11c7784a96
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
    creationTimestamp: "2026-12-26T11:04:55Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: cb1aa0e4-f232-4242-a1ca-7b86b7a37128
      batch.kubernetes.io/job-name: orphan
      controller-uid: cb1aa0e4-f232-4242-a1ca-7b86b7a37128
      job-name: orphan
    name: orphan
    namespace: apps
    resourceVersion: "224"
    uid: cb1aa0e4-f232-4242-a1ca-7b86b7a37128
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: cb1aa0e4-f232-4242-a1ca-7b86b7a37128
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: cb1aa0e4-f232-4242-a1ca-7b86b7a37128
          batch.kubernetes.io/job-name: orphan
          controller-uid: cb1aa0e4-f232-4242-a1ca-7b86b7a37128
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
    creationTimestamp: "2026-12-26T11:04:55Z"
    generation: 1
    labels:
      task: volumeUnpublish
    name: healthy
    namespace: storage
    resourceVersion: "216"
    uid: aa041273-e2a9-4faa-abe2-71b467364431
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: aa041273-e2a9-4faa-abe2-71b467364431
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: aa041273-e2a9-4faa-abe2-71b467364431
          batch.kubernetes.io/job-name: healthy
          controller-uid: aa041273-e2a9-4faa-abe2-71b467364431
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
    creationTimestamp: "2026-12-26T11:04:55Z"
    generation: 1
    name: healthy
    namespace: apps
    resourceVersion: "217"
    uid: 69c30928-1ef5-443a-aa6c-480d8eea409d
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
    creationTimestamp: "2026-12-26T11:04:55Z"
    generation: 1
    name: orphan
    namespace: apps
    resourceVersion: "225"
    uid: b16eaf62-1b89-4df8-8960-36d08ec5c01f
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
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata:
    creationTimestamp: "2026-12-26T11:04:55Z"
    name: orphan-reaper
    namespace: orphan-reaper
    resourceVersion: "233"
    uid: 9a804818-2450-4ae7-953a-257f3d42f694
  spec:
    acquireTime: "2026-12-26T11:04:55.983056Z"
    holderIdentity: ""
    leaseDurationSeconds: 1
    leaseTransitions: 0
    renewTime: "2026-12-26T11:04:55.983056Z"
taken: "2026-12-26T11:04:56Z"
