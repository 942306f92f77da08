objects:
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-29T06:22:38Z"
    labels:
      kubernetes.io/hostname: worker-a
    name: worker-a
    resourceVersion: "693"
    uid: d062055e-347b-46ea-8015-aa4e7408420e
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
    creationTimestamp: "2026-12-29T06:22:38Z"
    labels:
      kubernetes.io/hostname: worker-b
    name: worker-b
    resourceVersion: "694"
    uid: ee805e3b-dd61-4a3d-9fdc-d1cd7e615fa8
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
    creationTimestamp: "2026-12-29T06:22:38Z"
    labels:
      kubernetes.io/hostname: worker-c
    name: worker-c
    resourceVersion: "695"
    uid: 8acced42-ddc0-46e8-b8d4-edabef082a6f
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
    creationTimestamp: "2026-12-29T06:22:38Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: healthy
    namespace: apps
    resourceVersion: "702"
    uid: df6e6ab9-0cef-40b2-a37c-775921cee5e9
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
    creationTimestamp: "2026-12-29T06:22:38Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: provisioning
    namespace: apps
    resourceVersion: "700"
    uid: ff56f5ee-985b-4ebd-a6aa-9bcb1f55b030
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
    creationTimestamp: "2026-12-29T06:22:38Z"
    finalizers:
    - kubernetes.io/pv-protection
    name: pv-healthy
    resourceVersion: "704"
    uid: 8df7e576-ff5a-4632-a217-c67ec92549f2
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
      uid: df6e6ab9-0cef-40b2-a37c-775921cee5e9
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
    lastPhaseTransitionTime: "2026-12-29T06:22:38Z"
    phase: Bound
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-29T06:22:38Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 05ed863d-b7be-4468-9dbb-0e7fbdb5da69
      batch.kubernetes.io/job-name: healthy
      controller-uid: 05ed863d-b7be-4468-9dbb-0e7fbdb5da69
      job-name: healthy
    name: healthy
    namespace: apps
    resourceVersion: "696"
    uid: 05ed863d-b7be-4468-9dbb-0e7fbdb5da69
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 05ed863d-b7be-4468-9dbb-0e7fbdb5da69
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 05ed863d-b7be-4468-9dbb-0e7fbdb5da69
          batch.kubernetes.io/job-name: healthy
          controller-uid: 05ed863d-b7be-4468-9dbb-0e7fbdb5da69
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
    creationTimestamp: "2026-12-29T06:22:38Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 0969b8e8-c8a1-42e0-8895-18e8c13a1da9
      batch.kubernetes.io/job-name: kept
      controller-uid: 0969b8e8-c8a1-42e0-8895-18e8c13a1da9
      job-name: kept
    name: kept
    namespace: apps
    resourceVersion: "699"
    uid: 0969b8e8-c8a1-42e0-8895-18e8c13a1da9
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 0969b8e8-c8a1-42e0-8895-18e8c13a1da9
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 0969b8e8-c8a1-42e0-8895-18e8c13a1da9
          batch.kubernetes.io/job-name: kept
          controller-uid: 0969b8e8-c8a1-42e0-8895-18e8c13a1da9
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
    creationTimestamp: "2026-12-29T06:22:38Z"
    generation: 1
    labels:
      task: volumeUnpublish
    name: healthy
    namespace: storage
    resourceVersion: "697"
    uid: 845e3e3d-5fe2-44fd-90c0-7c00568a67fb
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 845e3e3d-5fe2-44fd-90c0-7c00568a67fb
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 845e3e3d-5fe2-44fd-90c0-7c00568a67fb
          batch.kubernetes.io/job-name: healthy
          controller-uid: 845e3e3d-5fe2-44fd-90c0-7c00568a67fb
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
    creationTimestamp: "2026-12-29T06:22:38Z"
    generation: 1
    name: a
    namespace: approved
    resourceVersion: "705"
    uid: 277f5389-1c5a-4737-a03e-94a995f7408f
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
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-29T06:22:38Z"
    generation: 1
    name: b
    namespace: approved
    resourceVersion: "706"
    uid: 92422034-803d-49cf-9b32-63c83b6cda75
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
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-29T06:22:38Z"
    generation: 1
    name: c
    namespace: approved
    resourceVersion: "707"
    uid: 2d8b97ae-06af-447b-a36a-f97945bcee1b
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
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-29T06:22:38Z"
    generation: 1
    name: healthy
    namespace: apps
    resourceVersion: "698"
    uid: 6547abf0-3f9d-4c6c-81e4-2a33df0e43fb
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
    creationTimestamp: "2026-12-29T06:22:38Z"
    generation: 1
    name: a
    namespace: flood
    resourceVersion: "708"
    uid: 8d197180-8545-4f36-b71d-c1348984ed59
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
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-29T06:22:38Z"
    generation: 1
    name: b
    namespace: flood
    resourceVersion: "709"
    uid: 25ba01a8-974a-424b-bfb2-cc4355a27a3b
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
  data:
    content.json: |
      {"version":1,"content":{"entries":[{"time":"2026-12-29T06:22:39.558223605Z","command":"resume","user":"admin","namespace":"approved","detail":"Approved 3 of the findings of pinned-pods in the namespace approved."}]}}
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-29T06:22:39Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-journal
    namespace: orphan-reaper
    resourceVersion: "731"
    uid: a0136a49-e7d1-4e40-835f-6e54fef38f67
- apiVersion: v1
  data:
    content.json: |
      {"version":1,"content":[]}
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-29T06:22:39Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-nodes
    namespace: orphan-reaper
    resourceVersion: "723"
    uid: c089a7cd-a4e2-4479-9ebf-184a4afd8b44
- apiVersion: v1
  data:
    state.json: '{"version":1,"holds":[{"reason":"namespace","rule":"pinned-pods","namespace":"flood","since":"2026-12-29T06:22:39Z","detail":"3
      findings and recent actions were more than maxActions (2)"}],"held":[{"rule":"pinned-pods","namespace":"flood","count":2,"examples":["a","b"],"ids":["NRMHzVK3G9k","3S8hHn5B1VQ"]}],"approved":["euSpitJKoeQ","_IlETbxCwoQ","FwkFk4M6cLE"],"nodes":["amXiN65ExCg","BILErqGvOX4","CH4Gaa9rYRc"]}'
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-29T06:22:39Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-state
    namespace: orphan-reaper
    resourceVersion: "730"
    uid: 8fa97f99-af34-4736-b6d5-f93107544af8
- apiVersion: v1
  data:
    content.json: |
      {"version":1,"content":{"at":"2026-12-29T06:22:39.169628767Z","release":"devel","leader":"vm_jnw6v5k6","config":"bW9kZTogZW5mb3JjZQpncmFjZTogMXMKcnVsZXM6CiAgcGlubmVkLXBvZHM6IHttYXhBY3Rpb25zOiAyfQogIGxvY2FsLWNsYWltczoge21vZGU6IGVuZm9yY2UsIGdyYWNlOiAxcywgc3RvcmFnZUNsYXNzZXM6IFtsb2NhbC1udm1lXX0KICBsb2NhbC1jbGFpbXMtcG9kczoge2dyYWNlOiAxc30KICBsb2NhbC12b2x1bWVzOiB7bW9kZTogZW5mb3JjZSwgZ3JhY2U6IDFzLCBzdG9yYWdlQ2xhc3NlczogW2xvY2FsLW52bWVdfQo=","enforced":["csi-nodes","local-claims","local-claims-pods","local-volumes","node-leases","pinned-jobs","pinned-pods","selected-node","storage-capacity","unpublish-jobs","volume-attachments"],"counts":{"held":6,"reported":1},"findings":[{"id":"euSpitJKoeQ","rule":"pinned-pods","resource":"pods","kind":"Pod","namespace":"approved","name":"a","scope":"approved","state":"held","due":"2026-12-29T06:22:40Z","reason":"Node old-1 is gone. The brake holds it: 3 findings and recent actions were more than maxActions (2).","holds":["namespace"]},{"id":"NRMHzVK3G9k","rule":"pinned-pods","resource":"pods","kind":"Pod","namespace":"flood","name":"a","scope":"flood","state":"held","due":"2026-12-29T06:22:40Z","reason":"Node old-1 is gone. The brake holds it: 3 findings and recent actions were more than maxActions (2).","holds":["namespace"]},{"id":"_IlETbxCwoQ","rule":"pinned-pods","resource":"pods","kind":"Pod","namespace":"approved","name":"b","scope":"approved","state":"held","due":"2026-12-29T06:22:40Z","reason":"Node old-1 is gone. The brake holds it: 3 findings and recent actions were more than maxActions (2).","holds":["namespace"]},{"id":"3S8hHn5B1VQ","rule":"pinned-pods","resource":"pods","kind":"Pod","namespace":"flood","name":"b","scope":"flood","state":"held","due":"2026-12-29T06:22:40Z","reason":"Node old-1 is gone. The brake holds it: 3 findings and recent actions were more than maxActions (2).","holds":["namespace"]},{"id":"FwkFk4M6cLE","rule":"pinned-pods","resource":"pods","kind":"Pod","namespace":"approved","name":"c","scope":"approved","state":"held","due":"2026-12-29T06:22:40Z","reason":"Node old-1 is gone. The brake holds it: 3 findings and recent actions were more than maxActions (2).","holds":["namespace"]},{"id":"oI1OOpNGHGQ","rule":"pinned-pods","resource":"pods","kind":"Pod","namespace":"flood","name":"c","scope":"flood","state":"held","due":"2026-12-29T06:22:40Z","reason":"Node old-1 is gone. The brake holds it: 3 findings and recent actions were more than maxActions (2).","holds":["namespace"]},{"id":"MeLMj4Hi69k","rule":"pinned-jobs","resource":"jobs.batch","kind":"Job","namespace":"apps","name":"kept","scope":"apps","state":"reported","reason":"Node old-1 is gone. It is protected by orphan-reaper/keep on the object itself."}]}}
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-29T06:22:39Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-status
    namespace: orphan-reaper
    resourceVersion: "722"
    uid: d1ddce8b-51a9-4ee6-904f-69b0a6d0d194
- apiVersion: v1
  data:
    content.json: |
      {"version":1,"content":{"at":"2026-12-29T06:22:39.409999012Z","timers":[{"id":"3S8hHn5B1VQ","rule":"pinned-pods","lineage":"9939c4c48fa69814966b879e","since":"2026-12-29T06:22:39.073Z","served":336000000},{"id":"FwkFk4M6cLE","rule":"pinned-pods","lineage":"a2b2f706b62015d64304bac8","since":"2026-12-29T06:22:39.073Z","served":336000000},{"id":"NRMHzVK3G9k","rule":"pinned-pods","lineage":"e6b4a1d9fb0aaa629f34fa68","since":"2026-12-29T06:22:39.073Z","served":336000000},{"id":"_IlETbxCwoQ","rule":"pinned-pods","lineage":"dfb53afef983557421819784","since":"2026-12-29T06:22:39.073Z","served":336000000},{"id":"euSpitJKoeQ","rule":"pinned-pods","lineage":"96543aab7299c7ac44681450","since":"2026-12-29T06:22:39.073Z","served":336000000}]}}
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-29T06:22:39Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-timers
    namespace: orphan-reaper
    resourceVersion: "728"
    uid: f5f62a63-4763-4cb7-97ac-8ab855ff8538
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata:
    creationTimestamp: "2026-12-29T06:22:39Z"
    name: orphan-reaper
    namespace: orphan-reaper
    resourceVersion: "729"
    uid: 42a75466-5226-411b-9324-847248ae9a3f
  spec:
    acquireTime: "2026-12-29T06:22:39.427626Z"
    holderIdentity: ""
    leaseDurationSeconds: 1
    leaseTransitions: 0
    renewTime: "2026-12-29T06:22:39.427626Z"
taken: "2026-12-29T06:22:39Z"
