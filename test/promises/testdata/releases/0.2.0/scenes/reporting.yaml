objects:
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-29T06:22:36Z"
    labels:
      kubernetes.io/hostname: worker-a
    name: worker-a
    resourceVersion: "565"
    uid: bb80d559-a3f6-4852-b62e-204a0151bdec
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
    creationTimestamp: "2026-12-29T06:22:36Z"
    labels:
      kubernetes.io/hostname: worker-b
    name: worker-b
    resourceVersion: "566"
    uid: 328d62b4-1b58-4590-8192-d51a4f864aa8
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
    creationTimestamp: "2026-12-29T06:22:36Z"
    labels:
      kubernetes.io/hostname: worker-c
    name: worker-c
    resourceVersion: "567"
    uid: fde719b3-1c82-4dfd-899f-7a39d474a831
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
    creationTimestamp: "2026-12-29T06:22:36Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: healthy
    namespace: apps
    resourceVersion: "574"
    uid: 8216ba2c-9a56-4063-9430-ec3ef0ec8273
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
    creationTimestamp: "2026-12-29T06:22:36Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: provisioning
    namespace: apps
    resourceVersion: "572"
    uid: 99a81fd0-b0c5-4d63-829e-5171dad4aa88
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
    creationTimestamp: "2026-12-29T06:22:36Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: data-cache-0
    namespace: cache
    resourceVersion: "580"
    uid: a1e79226-c453-43c3-ae57-a2f50585c257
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
    creationTimestamp: "2026-12-29T06:22:36Z"
    finalizers:
    - kubernetes.io/pv-protection
    name: pv-data-cache-0
    resourceVersion: "582"
    uid: 0eb991d7-6712-4752-bb80-26c73b7ae7ad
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
      uid: a1e79226-c453-43c3-ae57-a2f50585c257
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
    lastPhaseTransitionTime: "2026-12-29T06:22:36Z"
    phase: Bound
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    creationTimestamp: "2026-12-29T06:22:36Z"
    finalizers:
    - kubernetes.io/pv-protection
    name: pv-healthy
    resourceVersion: "576"
    uid: a4f6c6b6-9e15-4a96-bbfb-c2e373d7469f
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
      uid: 8216ba2c-9a56-4063-9430-ec3ef0ec8273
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
    lastPhaseTransitionTime: "2026-12-29T06:22:36Z"
    phase: Bound
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-29T06:22:36Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 56328ea3-141e-4d06-b32b-afe1a534dc35
      batch.kubernetes.io/job-name: healthy
      controller-uid: 56328ea3-141e-4d06-b32b-afe1a534dc35
      job-name: healthy
    name: healthy
    namespace: apps
    resourceVersion: "568"
    uid: 56328ea3-141e-4d06-b32b-afe1a534dc35
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 56328ea3-141e-4d06-b32b-afe1a534dc35
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 56328ea3-141e-4d06-b32b-afe1a534dc35
          batch.kubernetes.io/job-name: healthy
          controller-uid: 56328ea3-141e-4d06-b32b-afe1a534dc35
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
    creationTimestamp: "2026-12-29T06:22:36Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: d9859e9e-97cf-4d9b-8cd3-63cf1d4fc8c1
      batch.kubernetes.io/job-name: kept
      controller-uid: d9859e9e-97cf-4d9b-8cd3-63cf1d4fc8c1
      job-name: kept
    name: kept
    namespace: apps
    resourceVersion: "571"
    uid: d9859e9e-97cf-4d9b-8cd3-63cf1d4fc8c1
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: d9859e9e-97cf-4d9b-8cd3-63cf1d4fc8c1
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: d9859e9e-97cf-4d9b-8cd3-63cf1d4fc8c1
          batch.kubernetes.io/job-name: kept
          controller-uid: d9859e9e-97cf-4d9b-8cd3-63cf1d4fc8c1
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
    creationTimestamp: "2026-12-29T06:22:36Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: b70619ce-9372-4a94-8c68-5f0fbe0b41c2
      batch.kubernetes.io/job-name: orphan
      controller-uid: b70619ce-9372-4a94-8c68-5f0fbe0b41c2
      job-name: orphan
    name: orphan
    namespace: apps
    resourceVersion: "577"
    uid: b70619ce-9372-4a94-8c68-5f0fbe0b41c2
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: b70619ce-9372-4a94-8c68-5f0fbe0b41c2
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: b70619ce-9372-4a94-8c68-5f0fbe0b41c2
          batch.kubernetes.io/job-name: orphan
          controller-uid: b70619ce-9372-4a94-8c68-5f0fbe0b41c2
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
    creationTimestamp: "2026-12-29T06:22:36Z"
    generation: 1
    labels:
      task: volumeUnpublish
    name: healthy
    namespace: storage
    resourceVersion: "569"
    uid: 9d5f1ea7-15f2-42ab-b616-e7f320e348c0
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 9d5f1ea7-15f2-42ab-b616-e7f320e348c0
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 9d5f1ea7-15f2-42ab-b616-e7f320e348c0
          batch.kubernetes.io/job-name: healthy
          controller-uid: 9d5f1ea7-15f2-42ab-b616-e7f320e348c0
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
    creationTimestamp: "2026-12-29T06:22:36Z"
    generation: 1
    name: healthy
    namespace: apps
    resourceVersion: "570"
    uid: 7d62b1e8-08f5-4437-b09e-3673fb9caa81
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
    creationTimestamp: "2026-12-29T06:22:36Z"
    generation: 1
    name: orphan
    namespace: apps
    resourceVersion: "578"
    uid: 82cd1bf0-b716-4db7-aef8-5d1f24c92dfd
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
    creationTimestamp: "2026-12-29T06:22:36Z"
    name: orphan-reaper
    namespace: orphan-reaper
    resourceVersion: "589"
    uid: 6b3d7418-5d70-4356-b21d-fdc1696a4e2f
  spec:
    acquireTime: "2026-12-29T06:22:36.771217Z"
    holderIdentity: ""
    leaseDurationSeconds: 1
    leaseTransitions: 0
    renewTime: "2026-12-29T06:22:36.771217Z"
taken: "2026-12-29T06:22:36Z"
