objects:
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-29T06:22:48Z"
    labels:
      kubernetes.io/hostname: worker-a
    name: worker-a
    resourceVersion: "967"
    uid: 3a7b4bc3-d30c-4e6d-bb92-eaa77ac503aa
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
    creationTimestamp: "2026-12-29T06:22:48Z"
    labels:
      kubernetes.io/hostname: worker-b
    name: worker-b
    resourceVersion: "968"
    uid: c8652069-2666-4eb9-a7ba-b747fd2d5a30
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
    creationTimestamp: "2026-12-29T06:22:48Z"
    labels:
      kubernetes.io/hostname: worker-c
    name: worker-c
    resourceVersion: "969"
    uid: ea5e1718-33af-46ba-a632-3e4934ee79f0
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
    creationTimestamp: "2026-12-29T06:22:48Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: healthy
    namespace: apps
    resourceVersion: "976"
    uid: 7498d963-a8f0-40dd-8fed-5539a354d02a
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
    creationTimestamp: "2026-12-29T06:22:48Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: provisioning
    namespace: apps
    resourceVersion: "974"
    uid: 83a3abba-2a85-4694-a45b-e8436303ef69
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
    annotations:
      orphan-reaper/kept-for: old-1
      orphan-reaper/kept-policy: Delete
      orphan-reaper/kept-until: "2027-01-05T06:22:51Z"
    creationTimestamp: "2026-12-29T06:22:48Z"
    finalizers:
    - kubernetes.io/pv-protection
    name: pv-data-cache-0
    resourceVersion: "994"
    uid: ad216e1a-bf71-4c8d-b9f4-3d8e34f17dee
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
      uid: 95e95abd-ecb5-4a07-b027-62b577453e58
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
    persistentVolumeReclaimPolicy: Retain
    storageClassName: local-nvme
    volumeMode: Filesystem
  status:
    lastPhaseTransitionTime: "2026-12-29T06:22:48Z"
    phase: Bound
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    creationTimestamp: "2026-12-29T06:22:48Z"
    finalizers:
    - kubernetes.io/pv-protection
    name: pv-healthy
    resourceVersion: "978"
    uid: 5a387572-357e-49b7-9a89-a29f9bd6809e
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
      uid: 7498d963-a8f0-40dd-8fed-5539a354d02a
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
    lastPhaseTransitionTime: "2026-12-29T06:22:48Z"
    phase: Bound
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-29T06:22:48Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 3fe2e36e-425d-4d3a-9a67-377c42b08973
      batch.kubernetes.io/job-name: counting
      controller-uid: 3fe2e36e-425d-4d3a-9a67-377c42b08973
      job-name: counting
    name: counting
    namespace: apps
    resourceVersion: "979"
    uid: 3fe2e36e-425d-4d3a-9a67-377c42b08973
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 3fe2e36e-425d-4d3a-9a67-377c42b08973
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 3fe2e36e-425d-4d3a-9a67-377c42b08973
          batch.kubernetes.io/job-name: counting
          controller-uid: 3fe2e36e-425d-4d3a-9a67-377c42b08973
          job-name: counting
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
    creationTimestamp: "2026-12-29T06:22:48Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 93953dda-6b10-493e-8d55-9b485db1e6b9
      batch.kubernetes.io/job-name: healthy
      controller-uid: 93953dda-6b10-493e-8d55-9b485db1e6b9
      job-name: healthy
    name: healthy
    namespace: apps
    resourceVersion: "970"
    uid: 93953dda-6b10-493e-8d55-9b485db1e6b9
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 93953dda-6b10-493e-8d55-9b485db1e6b9
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 93953dda-6b10-493e-8d55-9b485db1e6b9
          batch.kubernetes.io/job-name: healthy
          controller-uid: 93953dda-6b10-493e-8d55-9b485db1e6b9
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
    creationTimestamp: "2026-12-29T06:22:48Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 85816f1d-6c15-47e1-93b5-5c5aaa8e1d0d
      batch.kubernetes.io/job-name: kept
      controller-uid: 85816f1d-6c15-47e1-93b5-5c5aaa8e1d0d
      job-name: kept
    name: kept
    namespace: apps
    resourceVersion: "973"
    uid: 85816f1d-6c15-47e1-93b5-5c5aaa8e1d0d
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 85816f1d-6c15-47e1-93b5-5c5aaa8e1d0d
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 85816f1d-6c15-47e1-93b5-5c5aaa8e1d0d
          batch.kubernetes.io/job-name: kept
          controller-uid: 85816f1d-6c15-47e1-93b5-5c5aaa8e1d0d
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
    creationTimestamp: "2026-12-29T06:22:48Z"
    generation: 1
    labels:
      task: volumeUnpublish
    name: healthy
    namespace: storage
    resourceVersion: "971"
    uid: da4779fa-fa82-467a-9b0f-fbef058d70b1
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: da4779fa-fa82-467a-9b0f-fbef058d70b1
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: da4779fa-fa82-467a-9b0f-fbef058d70b1
          batch.kubernetes.io/job-name: healthy
          controller-uid: da4779fa-fa82-467a-9b0f-fbef058d70b1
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
    creationTimestamp: "2026-12-29T06:22:48Z"
    generation: 1
    name: healthy
    namespace: apps
    resourceVersion: "972"
    uid: bd5e33fa-4414-4f0d-9a41-a813d6bd3784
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
  immutable: true
  kind: Secret
  metadata:
    annotations:
      orphan-reaper/summary: '{"version":1,"id":"20261229-062249-pxp642","time":"2026-12-29T06:22:49.998031566Z","rule":"local-claims","action":"delete","resource":"persistentvolumeclaims","namespace":"cache","name":"data-cache-0","uid":"95e95abd-ecb5-4a07-b027-62b577453e58","resourceVersion":"981","scope":"cache","lineage":"af87852f49a078a0c943aae5","round":1,"member":{"workload":["vnUUZYrO4dKv"],"claims":["data-cache-0"],"created":"2026-12-29T06:22:48Z","newest":"2026-12-29T06:22:48Z"},"kept":{"volume":"pv-data-cache-0","uid":"ad216e1a-bf71-4c8d-b9f4-3d8e34f17dee","policy":"Delete","until":"2027-01-05T06:22:51Z"}}'
    creationTimestamp: "2026-12-29T06:22:50Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/claims-of: cache
      orphan-reaper/keep: "true"
      orphan-reaper/ledger: record
    name: orphan-reaper-record-20261229-062249-pxp642
    namespace: orphan-reaper
    resourceVersion: "993"
    uid: 789b88aa-46d6-4627-ae68-6ca59563b823
  stringData:
    record.json: |
      {"version":1,"id":"20261229-062249-pxp642","time":"2026-12-29T06:22:49.998031566Z","rule":"local-claims","action":"delete","resource":"persistentvolumeclaims","namespace":"cache","name":"data-cache-0","uid":"95e95abd-ecb5-4a07-b027-62b577453e58","resourceVersion":"981","scope":"cache","lineage":"af87852f49a078a0c943aae5","round":1,"member":{"workload":["vnUUZYrO4dKv"],"claims":["data-cache-0"],"created":"2026-12-29T06:22:48Z","newest":"2026-12-29T06:22:48Z"},"kept":{"volume":"pv-data-cache-0","uid":"ad216e1a-bf71-4c8d-b9f4-3d8e34f17dee","policy":"Delete","until":"2027-01-05T06:22:51Z"},"apiVersion":"v1","kind":"PersistentVolumeClaim","nodes":["old-1"],"reason":"Node old-1 is gone. Found persistentvolumes: pv-data-cache-0.","evidence":["[yes] object.spec.?volumeName.orValue(\"\") != \"\"","[found] lookup volume: persistentvolumes: pv-data-cache-0","[yes] volume.exists(v, v.spec.?claimRef.?uid.orValue(\"\") == object.metadata.uid)","[yes] node old-1 is gone (by kubernetes.io/hostname): no Node, no fresh Lease","[found] lookup instanceClaims: persistentvolumeclaims: none","[found] lookup instanceVolumes: persistentvolumes: none","[yes] not protected: no orphan-reaper/keep","[found] its workload: 1 of 1 members are lost"],"manifest":{"apiVersion":"v1","kind":"PersistentVolumeClaim","metadata":{"creationTimestamp":"2026-12-29T06:22:48Z","finalizers":["kubernetes.io/pvc-protection"],"name":"data-cache-0","namespace":"cache","resourceVersion":"981","uid":"95e95abd-ecb5-4a07-b027-62b577453e58"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"storageClassName":"local-nvme","volumeMode":"Filesystem","volumeName":"pv-data-cache-0"},"status":{"phase":"Bound"}}}
  type: orphan-reaper/record
- apiVersion: v1
  data:
    content.json: |
      {"version":1,"content":{"ended":"2026-12-29T06:22:50Z","entries":[{"time":"2026-12-29T06:22:50.206546477Z","command":"pause","user":"admin","reason":"recorded","detail":"Paused all actions."},{"time":"2026-12-29T06:22:50.372539569Z","command":"unpause","user":"admin","detail":"Ended the pause."}]}}
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-29T06:22:50Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-journal
    namespace: orphan-reaper
    resourceVersion: "1005"
    uid: 0e369f33-5f2b-424e-ae2b-d80da0713381
- apiVersion: v1
  data:
    content.json: |
      {"version":1,"content":[]}
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-29T06:22:49Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-nodes
    namespace: orphan-reaper
    resourceVersion: "992"
    uid: ebd2b2b8-153d-4ef8-a6ba-c21af67ea0a2
- apiVersion: v1
  data:
    state.json: '{"version":1,"nodes":["amXiN65ExCg","BILErqGvOX4","CH4Gaa9rYRc"]}'
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-29T06:22:48Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-state
    namespace: orphan-reaper
    resourceVersion: "1004"
    uid: 21853130-4442-4d08-8dfe-b473cb0bed26
- apiVersion: v1
  data:
    content.json: |
      {"version":1,"content":{"at":"2026-12-29T06:22:49.026152129Z","release":"devel","leader":"vm_h9n76x8s","config":"bW9kZTogZW5mb3JjZQpncmFjZTogMXMKcnVsZXM6CiAgcGlubmVkLWpvYnM6IHtncmFjZTogMWh9CiAgbG9jYWwtY2xhaW1zOiB7bW9kZTogZW5mb3JjZSwgZ3JhY2U6IDFzLCBzdG9yYWdlQ2xhc3NlczogW2xvY2FsLW52bWVdLCBrZWVwVm9sdW1lczogN2R9Cg==","enforced":["csi-nodes","kept-volumes","kept-volumes-bound","local-claims","local-claims-pods","node-leases","pinned-jobs","pinned-pods","selected-node","storage-capacity","unpublish-jobs","volume-attachments"],"counts":{"reported":1,"waiting":2},"findings":[{"id":"lT5pwe7cLPA","rule":"pinned-jobs","resource":"jobs.batch","kind":"Job","namespace":"apps","name":"counting","scope":"apps","state":"waiting","due":"2026-12-29T07:22:48Z","reason":"Node old-1 is gone. Unless that changes, the action is delete, after a grace of 1h0m0s."},{"id":"cLhwWNQbfMA","rule":"local-claims","resource":"persistentvolumeclaims","kind":"PersistentVolumeClaim","namespace":"cache","name":"data-cache-0","scope":"cache","state":"waiting","due":"2026-12-29T06:22:49Z","reason":"Node old-1 is gone. Found persistentvolumes: pv-data-cache-0. Unless that changes, the action is delete, after a grace of 1s.","member":"data-cache-0","lost":1},{"id":"DuZcld9_FZg","rule":"pinned-jobs","resource":"jobs.batch","kind":"Job","namespace":"apps","name":"kept","scope":"apps","state":"reported","reason":"Node old-1 is gone. It is protected by orphan-reaper/keep on the object itself."}]}}
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-29T06:22:49Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-status
    namespace: orphan-reaper
    resourceVersion: "991"
    uid: 70d7aaae-17af-483f-88d7-d8388a930c4d
- apiVersion: v1
  data:
    content.json: |
      {"version":1,"content":{"at":"2026-12-29T06:22:52.018716733Z","timers":[{"id":"lT5pwe7cLPA","rule":"pinned-jobs","lineage":"7acaf302b99c4d8b430ce753","since":"2026-12-29T06:22:48.962Z","served":3056000000}]}}
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-29T06:22:49Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-timers
    namespace: orphan-reaper
    resourceVersion: "1008"
    uid: 7da973f9-4254-4d9b-b252-6eced7e8f01a
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata:
    creationTimestamp: "2026-12-29T06:22:48Z"
    name: orphan-reaper
    namespace: orphan-reaper
    resourceVersion: "1009"
    uid: 71eccb3c-e771-4a0e-828c-c08e93ab49b8
  spec:
    acquireTime: "2026-12-29T06:22:52.059833Z"
    holderIdentity: ""
    leaseDurationSeconds: 1
    leaseTransitions: 0
    renewTime: "2026-12-29T06:22:52.059833Z"
taken: "2026-12-29T06:22:52Z"
