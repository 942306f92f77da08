objects:
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-29T06:22:36Z"
    labels:
      kubernetes.io/hostname: new-0
    name: new-0
    resourceVersion: "516"
    uid: d7aa553d-bb3c-4d8f-8d8f-fbc35b8bf2ec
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
      kubernetes.io/hostname: new-1
    name: new-1
    resourceVersion: "517"
    uid: f247b0d6-4e3e-4c60-a330-3c51b34451d3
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
      kubernetes.io/hostname: new-2
    name: new-2
    resourceVersion: "518"
    uid: 68e465ea-9a4c-4a18-8561-de25d0ea3257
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
      kubernetes.io/hostname: new-3
    name: new-3
    resourceVersion: "519"
    uid: 7e373ca4-30ab-486f-a614-2631ade4f25c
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
    creationTimestamp: "2026-12-29T06:22:35Z"
    labels:
      kubernetes.io/hostname: worker-a
    name: worker-a
    resourceVersion: "473"
    uid: 6f4afa6a-cede-4dfa-968f-eedd4698f674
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
    creationTimestamp: "2026-12-29T06:22:35Z"
    labels:
      kubernetes.io/hostname: worker-b
    name: worker-b
    resourceVersion: "474"
    uid: e549048c-3cbc-4ed6-954c-89663cde934c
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
    creationTimestamp: "2026-12-29T06:22:35Z"
    labels:
      kubernetes.io/hostname: worker-c
    name: worker-c
    resourceVersion: "475"
    uid: 461d34e8-189e-4158-a8e4-a723285e446a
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
    creationTimestamp: "2026-12-29T06:22:35Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: healthy
    namespace: apps
    resourceVersion: "482"
    uid: cbca770f-cafc-46e2-8819-1df274429b9e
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
    creationTimestamp: "2026-12-29T06:22:35Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: provisioning
    namespace: apps
    resourceVersion: "480"
    uid: fdfb8756-553f-42d5-9996-a76e53714f64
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
    creationTimestamp: "2026-12-29T06:22:35Z"
    finalizers:
    - kubernetes.io/pv-protection
    name: pv-healthy
    resourceVersion: "484"
    uid: 0529ca2c-bb0f-403c-a1be-e1c2fc5ea07d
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
      uid: cbca770f-cafc-46e2-8819-1df274429b9e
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
    lastPhaseTransitionTime: "2026-12-29T06:22:35Z"
    phase: Bound
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-29T06:22:35Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 3f411902-9783-4b4d-aa52-dd97268692a5
      batch.kubernetes.io/job-name: healthy
      controller-uid: 3f411902-9783-4b4d-aa52-dd97268692a5
      job-name: healthy
    name: healthy
    namespace: apps
    resourceVersion: "476"
    uid: 3f411902-9783-4b4d-aa52-dd97268692a5
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 3f411902-9783-4b4d-aa52-dd97268692a5
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 3f411902-9783-4b4d-aa52-dd97268692a5
          batch.kubernetes.io/job-name: healthy
          controller-uid: 3f411902-9783-4b4d-aa52-dd97268692a5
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
    creationTimestamp: "2026-12-29T06:22:35Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 4150bdd6-55ac-4741-8126-82d7985064d7
      batch.kubernetes.io/job-name: kept
      controller-uid: 4150bdd6-55ac-4741-8126-82d7985064d7
      job-name: kept
    name: kept
    namespace: apps
    resourceVersion: "479"
    uid: 4150bdd6-55ac-4741-8126-82d7985064d7
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 4150bdd6-55ac-4741-8126-82d7985064d7
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 4150bdd6-55ac-4741-8126-82d7985064d7
          batch.kubernetes.io/job-name: kept
          controller-uid: 4150bdd6-55ac-4741-8126-82d7985064d7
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
    creationTimestamp: "2026-12-29T06:22:35Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: b765b14c-1b30-472a-b8a4-d04ef6ae713d
      batch.kubernetes.io/job-name: stranded
      controller-uid: b765b14c-1b30-472a-b8a4-d04ef6ae713d
      job-name: stranded
    name: stranded
    namespace: apps
    resourceVersion: "486"
    uid: b765b14c-1b30-472a-b8a4-d04ef6ae713d
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: b765b14c-1b30-472a-b8a4-d04ef6ae713d
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: b765b14c-1b30-472a-b8a4-d04ef6ae713d
          batch.kubernetes.io/job-name: stranded
          controller-uid: b765b14c-1b30-472a-b8a4-d04ef6ae713d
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
    creationTimestamp: "2026-12-29T06:22:35Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 056f74ac-925c-49da-851a-aa2bc91f15c7
      batch.kubernetes.io/job-name: stranded
      controller-uid: 056f74ac-925c-49da-851a-aa2bc91f15c7
      job-name: stranded
    name: stranded
    namespace: broker
    resourceVersion: "488"
    uid: 056f74ac-925c-49da-851a-aa2bc91f15c7
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 056f74ac-925c-49da-851a-aa2bc91f15c7
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 056f74ac-925c-49da-851a-aa2bc91f15c7
          batch.kubernetes.io/job-name: stranded
          controller-uid: 056f74ac-925c-49da-851a-aa2bc91f15c7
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
    creationTimestamp: "2026-12-29T06:22:35Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 8e2d5a83-54dc-4d79-a14e-163be87f0f59
      batch.kubernetes.io/job-name: stranded
      controller-uid: 8e2d5a83-54dc-4d79-a14e-163be87f0f59
      job-name: stranded
    name: stranded
    namespace: cache
    resourceVersion: "490"
    uid: 8e2d5a83-54dc-4d79-a14e-163be87f0f59
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 8e2d5a83-54dc-4d79-a14e-163be87f0f59
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 8e2d5a83-54dc-4d79-a14e-163be87f0f59
          batch.kubernetes.io/job-name: stranded
          controller-uid: 8e2d5a83-54dc-4d79-a14e-163be87f0f59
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
    creationTimestamp: "2026-12-29T06:22:35Z"
    generation: 1
    labels:
      task: volumeUnpublish
    name: healthy
    namespace: storage
    resourceVersion: "477"
    uid: 086a5650-7872-4f3b-aed5-bc94ccba9bdc
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 086a5650-7872-4f3b-aed5-bc94ccba9bdc
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 086a5650-7872-4f3b-aed5-bc94ccba9bdc
          batch.kubernetes.io/job-name: healthy
          controller-uid: 086a5650-7872-4f3b-aed5-bc94ccba9bdc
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
    creationTimestamp: "2026-12-29T06:22:35Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 8503e050-c115-4dc2-8d5e-6b4961f96b89
      batch.kubernetes.io/job-name: stranded
      controller-uid: 8503e050-c115-4dc2-8d5e-6b4961f96b89
      job-name: stranded
    name: stranded
    namespace: storage
    resourceVersion: "492"
    uid: 8503e050-c115-4dc2-8d5e-6b4961f96b89
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 8503e050-c115-4dc2-8d5e-6b4961f96b89
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 8503e050-c115-4dc2-8d5e-6b4961f96b89
          batch.kubernetes.io/job-name: stranded
          controller-uid: 8503e050-c115-4dc2-8d5e-6b4961f96b89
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
    creationTimestamp: "2026-12-29T06:22:35Z"
    generation: 1
    name: healthy
    namespace: apps
    resourceVersion: "478"
    uid: f55cd6f2-344b-4dd4-99ea-48212742fcaa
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
    creationTimestamp: "2026-12-29T06:22:35Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-nodes
    namespace: orphan-reaper
    resourceVersion: "496"
    uid: 39de148c-6aac-429a-94f5-99cf3432c9fe
- apiVersion: v1
  data:
    state.json: '{"version":1,"holds":[{"reason":"node_loss","since":"2026-12-29T06:22:35Z","detail":"4
      of 7 nodes were gone, more than maxNodeLoss (50%)","tippedBy":["apps","broker","cache","storage"]}],"held":[{"rule":"pinned-jobs","namespace":"apps","count":1,"examples":["stranded"],"ids":["CuSTBiXrtFI"]},{"rule":"pinned-jobs","namespace":"broker","count":1,"examples":["stranded"],"ids":["27E4YSKf1WU"]},{"rule":"pinned-jobs","namespace":"cache","count":1,"examples":["stranded"],"ids":["hmTT9pfZiwM"]},{"rule":"pinned-jobs","namespace":"storage","count":1,"examples":["stranded"],"ids":["iG5wpGs5-XI"]}],"nodes":["CH4Gaa9rYRc","5S9C_LqBc5I","xeQi_oEEsTU","XfnJo1F4k2c","3JLHAPFg150","amXiN65ExCg","BILErqGvOX4"]}'
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-29T06:22:35Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-state
    namespace: orphan-reaper
    resourceVersion: "513"
    uid: b3e55c14-eefb-4524-b00b-ef6421cc838d
- apiVersion: v1
  data:
    content.json: |
      {"version":1,"content":{"at":"2026-12-29T06:22:35.859556897Z","release":"devel","leader":"vm_bmsxmfvm","config":"bW9kZTogZW5mb3JjZQpncmFjZTogMXMKcnVsZXM6CiAgcGlubmVkLXBvZHM6IHttYXhBY3Rpb25zOiAyfQogIGxvY2FsLWNsYWltczoge21vZGU6IGVuZm9yY2UsIGdyYWNlOiAxcywgc3RvcmFnZUNsYXNzZXM6IFtsb2NhbC1udm1lXX0KICBsb2NhbC1jbGFpbXMtcG9kczoge2dyYWNlOiAxc30KICBsb2NhbC12b2x1bWVzOiB7bW9kZTogZW5mb3JjZSwgZ3JhY2U6IDFzLCBzdG9yYWdlQ2xhc3NlczogW2xvY2FsLW52bWVdfQo=","enforced":["csi-nodes","local-claims","local-claims-pods","local-volumes","node-leases","pinned-jobs","pinned-pods","selected-node","storage-capacity","unpublish-jobs","volume-attachments"],"counts":{"held":4,"reported":1},"findings":[{"id":"CuSTBiXrtFI","rule":"pinned-jobs","resource":"jobs.batch","kind":"Job","namespace":"apps","name":"stranded","scope":"apps","state":"held","due":"2026-12-29T06:22:36Z","reason":"Node lost-0 is gone. The brake holds it: 4 of 7 nodes were gone, more than maxNodeLoss (50%).","holds":["node_loss"]},{"id":"27E4YSKf1WU","rule":"pinned-jobs","resource":"jobs.batch","kind":"Job","namespace":"broker","name":"stranded","scope":"broker","state":"held","due":"2026-12-29T06:22:36Z","reason":"Node lost-1 is gone. The brake holds it: 4 of 7 nodes were gone, more than maxNodeLoss (50%).","holds":["node_loss"]},{"id":"hmTT9pfZiwM","rule":"pinned-jobs","resource":"jobs.batch","kind":"Job","namespace":"cache","name":"stranded","scope":"cache","state":"held","due":"2026-12-29T06:22:36Z","reason":"Node lost-2 is gone. The brake holds it: 4 of 7 nodes were gone, more than maxNodeLoss (50%).","holds":["node_loss"]},{"id":"iG5wpGs5-XI","rule":"pinned-jobs","resource":"jobs.batch","kind":"Job","namespace":"storage","name":"stranded","scope":"storage","state":"held","due":"2026-12-29T06:22:36Z","reason":"Node lost-3 is gone. The brake holds it: 4 of 7 nodes were gone, more than maxNodeLoss (50%).","holds":["node_loss"]},{"id":"H6eVnKnQLCk","rule":"pinned-jobs","resource":"jobs.batch","kind":"Job","namespace":"apps","name":"kept","scope":"apps","state":"reported","reason":"Node old-1 is gone. It is protected by orphan-reaper/keep on the object itself."}]}}
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-29T06:22:35Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-status
    namespace: orphan-reaper
    resourceVersion: "512"
    uid: cfb06e5d-91dd-4846-adc9-33eae5f7e97f
- apiVersion: v1
  data:
    content.json: |
      {"version":1,"content":{"at":"2026-12-29T06:22:35.971771644Z","timers":[{"id":"27E4YSKf1WU","rule":"pinned-jobs","lineage":"6ac07e455831cfcefa9bca2a","since":"2026-12-29T06:22:35.798Z","served":173000000},{"id":"CuSTBiXrtFI","rule":"pinned-jobs","lineage":"c934656d85c2efbe8159f781","since":"2026-12-29T06:22:35.798Z","served":173000000},{"id":"hmTT9pfZiwM","rule":"pinned-jobs","lineage":"db9eed01b06ad4006f93dae5","since":"2026-12-29T06:22:35.798Z","served":173000000},{"id":"iG5wpGs5-XI","rule":"pinned-jobs","lineage":"877651b274ed8f04c91a9672","since":"2026-12-29T06:22:35.798Z","served":173000000}]}}
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-29T06:22:35Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-timers
    namespace: orphan-reaper
    resourceVersion: "514"
    uid: 6827df5b-5325-48a0-a5f9-3f5b317d2350
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata:
    creationTimestamp: "2026-12-29T06:22:35Z"
    name: orphan-reaper
    namespace: orphan-reaper
    resourceVersion: "515"
    uid: f3cbf480-84f7-404b-89a2-2f4048e53aa4
  spec:
    acquireTime: "2026-12-29T06:22:35.989657Z"
    holderIdentity: ""
    leaseDurationSeconds: 1
    leaseTransitions: 1
    renewTime: "2026-12-29T06:22:35.989657Z"
taken: "2026-12-29T06:22:36Z"
