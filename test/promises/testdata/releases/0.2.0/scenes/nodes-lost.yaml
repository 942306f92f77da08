objects:
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-29T06:22:34Z"
    labels:
      kubernetes.io/hostname: worker-a
    name: worker-a
    resourceVersion: "404"
    uid: e931b072-48b3-4a95-9c8c-fbde2ae7316e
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
    creationTimestamp: "2026-12-29T06:22:34Z"
    labels:
      kubernetes.io/hostname: worker-b
    name: worker-b
    resourceVersion: "405"
    uid: 15450b1e-4e9d-4dc6-812c-a912ab4fdee4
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
    creationTimestamp: "2026-12-29T06:22:34Z"
    labels:
      kubernetes.io/hostname: worker-c
    name: worker-c
    resourceVersion: "406"
    uid: 52b8896e-6456-4b1b-8677-809292b2c432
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
    creationTimestamp: "2026-12-29T06:22:34Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: healthy
    namespace: apps
    resourceVersion: "413"
    uid: e2cc48fd-1adf-40e0-8798-e09764007f16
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
    creationTimestamp: "2026-12-29T06:22:34Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: provisioning
    namespace: apps
    resourceVersion: "411"
    uid: 835b78f4-1cea-41f1-b8da-a5c9da4ffc33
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
    creationTimestamp: "2026-12-29T06:22:34Z"
    finalizers:
    - kubernetes.io/pv-protection
    name: pv-healthy
    resourceVersion: "415"
    uid: 49971625-8c5b-45cf-95be-95630242e049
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
      uid: e2cc48fd-1adf-40e0-8798-e09764007f16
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
    lastPhaseTransitionTime: "2026-12-29T06:22:34Z"
    phase: Bound
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-29T06:22:34Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 98bfcb27-4eab-4820-8c89-312749b7a7ab
      batch.kubernetes.io/job-name: healthy
      controller-uid: 98bfcb27-4eab-4820-8c89-312749b7a7ab
      job-name: healthy
    name: healthy
    namespace: apps
    resourceVersion: "407"
    uid: 98bfcb27-4eab-4820-8c89-312749b7a7ab
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 98bfcb27-4eab-4820-8c89-312749b7a7ab
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 98bfcb27-4eab-4820-8c89-312749b7a7ab
          batch.kubernetes.io/job-name: healthy
          controller-uid: 98bfcb27-4eab-4820-8c89-312749b7a7ab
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
    creationTimestamp: "2026-12-29T06:22:34Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 5e321370-ac55-43ef-8676-9841b1ceb825
      batch.kubernetes.io/job-name: kept
      controller-uid: 5e321370-ac55-43ef-8676-9841b1ceb825
      job-name: kept
    name: kept
    namespace: apps
    resourceVersion: "410"
    uid: 5e321370-ac55-43ef-8676-9841b1ceb825
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 5e321370-ac55-43ef-8676-9841b1ceb825
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 5e321370-ac55-43ef-8676-9841b1ceb825
          batch.kubernetes.io/job-name: kept
          controller-uid: 5e321370-ac55-43ef-8676-9841b1ceb825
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
    creationTimestamp: "2026-12-29T06:22:34Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: d91b5954-8d24-48c1-adeb-cb7d53126fcb
      batch.kubernetes.io/job-name: stranded
      controller-uid: d91b5954-8d24-48c1-adeb-cb7d53126fcb
      job-name: stranded
    name: stranded
    namespace: apps
    resourceVersion: "417"
    uid: d91b5954-8d24-48c1-adeb-cb7d53126fcb
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: d91b5954-8d24-48c1-adeb-cb7d53126fcb
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: d91b5954-8d24-48c1-adeb-cb7d53126fcb
          batch.kubernetes.io/job-name: stranded
          controller-uid: d91b5954-8d24-48c1-adeb-cb7d53126fcb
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
    creationTimestamp: "2026-12-29T06:22:34Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: d4390a40-d7d4-46b7-b5ce-46fcb37f335a
      batch.kubernetes.io/job-name: stranded
      controller-uid: d4390a40-d7d4-46b7-b5ce-46fcb37f335a
      job-name: stranded
    name: stranded
    namespace: broker
    resourceVersion: "419"
    uid: d4390a40-d7d4-46b7-b5ce-46fcb37f335a
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: d4390a40-d7d4-46b7-b5ce-46fcb37f335a
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: d4390a40-d7d4-46b7-b5ce-46fcb37f335a
          batch.kubernetes.io/job-name: stranded
          controller-uid: d4390a40-d7d4-46b7-b5ce-46fcb37f335a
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
    creationTimestamp: "2026-12-29T06:22:34Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: abd3d801-7a75-4c3c-a769-f95173f7335c
      batch.kubernetes.io/job-name: stranded
      controller-uid: abd3d801-7a75-4c3c-a769-f95173f7335c
      job-name: stranded
    name: stranded
    namespace: cache
    resourceVersion: "421"
    uid: abd3d801-7a75-4c3c-a769-f95173f7335c
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: abd3d801-7a75-4c3c-a769-f95173f7335c
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: abd3d801-7a75-4c3c-a769-f95173f7335c
          batch.kubernetes.io/job-name: stranded
          controller-uid: abd3d801-7a75-4c3c-a769-f95173f7335c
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
    creationTimestamp: "2026-12-29T06:22:34Z"
    generation: 1
    labels:
      task: volumeUnpublish
    name: healthy
    namespace: storage
    resourceVersion: "408"
    uid: 3beb54e6-84c3-4db6-8b90-413bcd0a9848
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 3beb54e6-84c3-4db6-8b90-413bcd0a9848
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 3beb54e6-84c3-4db6-8b90-413bcd0a9848
          batch.kubernetes.io/job-name: healthy
          controller-uid: 3beb54e6-84c3-4db6-8b90-413bcd0a9848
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
    creationTimestamp: "2026-12-29T06:22:34Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 05deb1d6-301e-4567-a7bb-c2515eac27af
      batch.kubernetes.io/job-name: stranded
      controller-uid: 05deb1d6-301e-4567-a7bb-c2515eac27af
      job-name: stranded
    name: stranded
    namespace: storage
    resourceVersion: "423"
    uid: 05deb1d6-301e-4567-a7bb-c2515eac27af
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 05deb1d6-301e-4567-a7bb-c2515eac27af
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 05deb1d6-301e-4567-a7bb-c2515eac27af
          batch.kubernetes.io/job-name: stranded
          controller-uid: 05deb1d6-301e-4567-a7bb-c2515eac27af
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
    creationTimestamp: "2026-12-29T06:22:34Z"
    generation: 1
    name: healthy
    namespace: apps
    resourceVersion: "409"
    uid: bf92c752-1689-4df4-bf6d-9dcac3b5699e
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
    content.json: |
      {"version":1,"content":[]}
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-29T06:22:34Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-nodes
    namespace: orphan-reaper
    resourceVersion: "428"
    uid: 274df4f8-c11a-4fe4-9582-1f3fc144f514
- apiVersion: v1
  data:
    state.json: '{"version":1,"nodes":["xeQi_oEEsTU","XfnJo1F4k2c","3JLHAPFg150","amXiN65ExCg","BILErqGvOX4","CH4Gaa9rYRc","5S9C_LqBc5I"]}'
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-29T06:22:34Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-state
    namespace: orphan-reaper
    resourceVersion: "426"
    uid: eb1464c0-d712-4f43-8369-6fee155adde8
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata:
    creationTimestamp: "2026-12-29T06:22:34Z"
    name: orphan-reaper
    namespace: orphan-reaper
    resourceVersion: "429"
    uid: e1156630-fdd8-49cd-a722-684510d2f9a4
  spec:
    acquireTime: "2026-12-29T06:22:34.661654Z"
    holderIdentity: ""
    leaseDurationSeconds: 1
    leaseTransitions: 0
    renewTime: "2026-12-29T06:22:34.661654Z"
taken: "2026-12-29T06:22:34Z"
