objects:
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-29T06:22:37Z"
    labels:
      kubernetes.io/hostname: worker-a
    name: worker-a
    resourceVersion: "628"
    uid: f20f1e91-a2d2-4f47-bf59-3af3deb49d6c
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
    creationTimestamp: "2026-12-29T06:22:37Z"
    labels:
      kubernetes.io/hostname: worker-b
    name: worker-b
    resourceVersion: "629"
    uid: 22df5330-bc64-4794-bb60-08723f6a0898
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
    creationTimestamp: "2026-12-29T06:22:37Z"
    labels:
      kubernetes.io/hostname: worker-c
    name: worker-c
    resourceVersion: "630"
    uid: 1efc318a-2c87-4399-aee8-3a36e5ce96fa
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
    creationTimestamp: "2026-12-29T06:22:37Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: healthy
    namespace: apps
    resourceVersion: "637"
    uid: 98773def-69ee-4997-9cec-a24facfcd2c3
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
    creationTimestamp: "2026-12-29T06:22:37Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: provisioning
    namespace: apps
    resourceVersion: "635"
    uid: 92de8ac0-3121-46eb-924c-e0af6dc8aa0d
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
    creationTimestamp: "2026-12-29T06:22:37Z"
    finalizers:
    - kubernetes.io/pv-protection
    name: pv-healthy
    resourceVersion: "639"
    uid: 4f9e931c-9482-44d7-b067-0f16fa59c004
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
      uid: 98773def-69ee-4997-9cec-a24facfcd2c3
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
    lastPhaseTransitionTime: "2026-12-29T06:22:37Z"
    phase: Bound
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-29T06:22:37Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 9e93b381-02f1-4b75-a6d9-6a5504d73e46
      batch.kubernetes.io/job-name: healthy
      controller-uid: 9e93b381-02f1-4b75-a6d9-6a5504d73e46
      job-name: healthy
    name: healthy
    namespace: apps
    resourceVersion: "631"
    uid: 9e93b381-02f1-4b75-a6d9-6a5504d73e46
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 9e93b381-02f1-4b75-a6d9-6a5504d73e46
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 9e93b381-02f1-4b75-a6d9-6a5504d73e46
          batch.kubernetes.io/job-name: healthy
          controller-uid: 9e93b381-02f1-4b75-a6d9-6a5504d73e46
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
    creationTimestamp: "2026-12-29T06:22:37Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 467ead57-3406-4557-8ddf-9afb827f7bae
      batch.kubernetes.io/job-name: kept
      controller-uid: 467ead57-3406-4557-8ddf-9afb827f7bae
      job-name: kept
    name: kept
    namespace: apps
    resourceVersion: "634"
    uid: 467ead57-3406-4557-8ddf-9afb827f7bae
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 467ead57-3406-4557-8ddf-9afb827f7bae
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 467ead57-3406-4557-8ddf-9afb827f7bae
          batch.kubernetes.io/job-name: kept
          controller-uid: 467ead57-3406-4557-8ddf-9afb827f7bae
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
      batch.kubernetes.io/controller-uid: b687f547-6754-42a2-a65f-f95c2cb02ade
      batch.kubernetes.io/job-name: orphan
      controller-uid: b687f547-6754-42a2-a65f-f95c2cb02ade
      job-name: orphan
    name: orphan
    namespace: apps
    resourceVersion: "653"
    uid: b687f547-6754-42a2-a65f-f95c2cb02ade
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: b687f547-6754-42a2-a65f-f95c2cb02ade
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: b687f547-6754-42a2-a65f-f95c2cb02ade
          batch.kubernetes.io/job-name: orphan
          controller-uid: b687f547-6754-42a2-a65f-f95c2cb02ade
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
    creationTimestamp: "2026-12-29T06:22:37Z"
    generation: 1
    labels:
      task: volumeUnpublish
    name: healthy
    namespace: storage
    resourceVersion: "632"
    uid: eb7c4f43-2dbf-4bb3-8971-e1429c5f46cc
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: eb7c4f43-2dbf-4bb3-8971-e1429c5f46cc
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: eb7c4f43-2dbf-4bb3-8971-e1429c5f46cc
          batch.kubernetes.io/job-name: healthy
          controller-uid: eb7c4f43-2dbf-4bb3-8971-e1429c5f46cc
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
    creationTimestamp: "2026-12-29T06:22:37Z"
    generation: 1
    name: healthy
    namespace: apps
    resourceVersion: "633"
    uid: 73c08e99-3cce-45a7-a8f5-5a77b0812b76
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
    name: orphan
    namespace: apps
    resourceVersion: "654"
    uid: fc8ae161-00e5-4e31-b1e9-6dd54c58f4af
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
  immutable: true
  kind: Secret
  metadata:
    annotations:
      orphan-reaper/summary: '{"version":1,"id":"20261229-062238-f6299j","time":"2026-12-29T06:22:38.429248856Z","rule":"unpublish-jobs","action":"delete","resource":"jobs.batch","namespace":"storage","name":"unpublish","uid":"833646f1-cae1-4708-96bd-ae82b860c0a8","resourceVersion":"644","scope":"storage","lineage":"8ddd4690957b71e04910e84d","round":1}'
    creationTimestamp: "2026-12-29T06:22:38Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
      orphan-reaper/ledger: record
    name: orphan-reaper-record-20261229-062238-f6299j
    namespace: orphan-reaper
    resourceVersion: "649"
    uid: 7bdab1e7-a114-42ab-97c6-7963db9260f0
  stringData:
    record.json: |
      {"version":1,"id":"20261229-062238-f6299j","time":"2026-12-29T06:22:38.429248856Z","rule":"unpublish-jobs","action":"delete","resource":"jobs.batch","namespace":"storage","name":"unpublish","uid":"833646f1-cae1-4708-96bd-ae82b860c0a8","resourceVersion":"644","scope":"storage","lineage":"8ddd4690957b71e04910e84d","round":1,"apiVersion":"batch/v1","kind":"Job","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] unfinished","[yes] node old-1 is gone: no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"],"manifest":{"apiVersion":"batch/v1","kind":"Job","metadata":{"creationTimestamp":"2026-12-29T06:22:37Z","generation":1,"labels":{"task":"volumeUnpublish"},"name":"unpublish","namespace":"storage","resourceVersion":"644","uid":"833646f1-cae1-4708-96bd-ae82b860c0a8"},"spec":{"backoffLimit":6,"completionMode":"NonIndexed","completions":1,"manualSelector":false,"parallelism":1,"podReplacementPolicy":"TerminatingOrFailed","selector":{"matchLabels":{"batch.kubernetes.io/controller-uid":"833646f1-cae1-4708-96bd-ae82b860c0a8"}},"suspend":false,"template":{"metadata":{"labels":{"batch.kubernetes.io/controller-uid":"833646f1-cae1-4708-96bd-ae82b860c0a8","batch.kubernetes.io/job-name":"unpublish","controller-uid":"833646f1-cae1-4708-96bd-ae82b860c0a8","job-name":"unpublish"}},"spec":{"containers":[{"image":"registry.example/app:1","imagePullPolicy":"IfNotPresent","name":"main","resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File"}],"dnsPolicy":"ClusterFirst","nodeName":"old-1","restartPolicy":"OnFailure","schedulerName":"default-scheduler","securityContext":{},"terminationGracePeriodSeconds":30}}},"status":{}}}
  type: orphan-reaper/record
- apiVersion: v1
  data:
    content.json: |
      {"version":1,"content":[]}
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-29T06:22:37Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-nodes
    namespace: orphan-reaper
    resourceVersion: "647"
    uid: 6040b2a4-2911-409b-a813-c07517f2c7f9
- apiVersion: v1
  data:
    state.json: '{"version":1,"nodes":["amXiN65ExCg","BILErqGvOX4","CH4Gaa9rYRc"]}'
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-29T06:22:37Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-state
    namespace: orphan-reaper
    resourceVersion: "642"
    uid: 03daaafe-6fd2-4883-81ae-4d43f3aad507
- apiVersion: v1
  data:
    content.json: |
      {"version":1,"content":{"at":"2026-12-29T06:22:37.427425677Z","release":"devel","leader":"vm_khrtmjbj","config":"Z3JhY2U6IDFzCnJ1bGVzOgogIHVucHVibGlzaC1qb2JzOiB7bW9kZTogZW5mb3JjZX0KICBwaW5uZWQtcG9kczoge21vZGU6IGRpc2FibGVkfQogIHN0dWNrLXBvZHM6IHttb2RlOiBkaXNhYmxlZH0KICBzZWxlY3RlZC1ub2RlOiB7bW9kZTogZGlzYWJsZWR9CiAgbG9jYWwtY2xhaW1zOiB7bW9kZTogZGlzYWJsZWR9CiAgbG9jYWwtY2xhaW1zLXBvZHM6IHttb2RlOiBkaXNhYmxlZH0KICBsb2NhbC12b2x1bWVzOiB7bW9kZTogZGlzYWJsZWR9CiAgc3R1Y2stdm9sdW1lczoge21vZGU6IGRpc2FibGVkfQogIHJlY3ljbGVkLW5vZGVzOiB7bW9kZTogZGlzYWJsZWR9CiAgdm9sdW1lLWF0dGFjaG1lbnRzOiB7bW9kZTogZGlzYWJsZWR9CiAgc3R1Y2stYXR0YWNobWVudHM6IHttb2RlOiBkaXNhYmxlZH0KICBub2RlLWxlYXNlczoge21vZGU6IGRpc2FibGVkfQogIGNzaS1ub2Rlczoge21vZGU6IGRpc2FibGVkfQogIHN0b3JhZ2UtY2FwYWNpdHk6IHttb2RlOiBkaXNhYmxlZH0K","enforced":["unpublish-jobs"],"counts":{"reported":1,"waiting":1},"findings":[{"id":"P8rHb1cmaiw","rule":"unpublish-jobs","resource":"jobs.batch","kind":"Job","namespace":"storage","name":"unpublish","scope":"storage","state":"waiting","due":"2026-12-29T06:22:38Z","reason":"Node old-1 is gone. Unless that changes, the action is delete, after a grace of 1s."},{"id":"OUXpX8I_MK4","rule":"pinned-jobs","resource":"jobs.batch","kind":"Job","namespace":"apps","name":"kept","scope":"apps","state":"reported","reason":"Node old-1 is gone. It is protected by orphan-reaper/keep on the object itself."}]}}
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-29T06:22:37Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-status
    namespace: orphan-reaper
    resourceVersion: "646"
    uid: d75677ec-8f78-43a0-8ee8-792544e6b7df
- apiVersion: v1
  data:
    content.json: |
      {"version":1,"content":{"at":"2026-12-29T06:22:37.427296025Z","timers":[{"id":"P8rHb1cmaiw","rule":"unpublish-jobs","lineage":"8ddd4690957b71e04910e84d","since":"2026-12-29T06:22:37.415Z","served":11000000}]}}
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-29T06:22:37Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-timers
    namespace: orphan-reaper
    resourceVersion: "648"
    uid: 0756e5c8-5c7d-4646-8d53-d1811ebaa597
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata:
    creationTimestamp: "2026-12-29T06:22:37Z"
    name: orphan-reaper
    namespace: orphan-reaper
    resourceVersion: "652"
    uid: 586d0f03-4104-4e71-a64e-7bccf243b608
  spec:
    acquireTime: "2026-12-29T06:22:38.455236Z"
    holderIdentity: ""
    leaseDurationSeconds: 1
    leaseTransitions: 0
    renewTime: "2026-12-29T06:22:38.455236Z"
taken: "2026-12-29T06:22:38Z"
