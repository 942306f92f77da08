objects:
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-29T06:22:39Z"
    labels:
      kubernetes.io/hostname: worker-a
    name: worker-a
    resourceVersion: "776"
    uid: 49589ec1-7c36-4f1f-bf07-beedfa6d8aca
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
    creationTimestamp: "2026-12-29T06:22:39Z"
    labels:
      kubernetes.io/hostname: worker-b
    name: worker-b
    resourceVersion: "777"
    uid: b78e2b6a-7e99-451d-88b3-7ae08d808d61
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
    creationTimestamp: "2026-12-29T06:22:39Z"
    labels:
      kubernetes.io/hostname: worker-c
    name: worker-c
    resourceVersion: "778"
    uid: d5385aae-b060-4f16-a3ae-cacd0078ad06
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
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    creationTimestamp: "2026-12-29T06:22:47Z"
    generation: 1
    name: broker
    namespace: broker
    resourceVersion: "905"
    uid: cee1c883-cdd3-43db-b6aa-6fec849673d0
  spec:
    persistentVolumeClaimRetentionPolicy:
      whenDeleted: Retain
      whenScaled: Retain
    podManagementPolicy: OrderedReady
    replicas: 1
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: broker
    serviceName: broker
    template:
      metadata:
        labels:
          app: broker
      spec:
        containers:
        - image: registry.example/app:1
          imagePullPolicy: IfNotPresent
          name: main
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
    updateStrategy:
      rollingUpdate:
        partition: 0
      type: RollingUpdate
    volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        name: data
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
  status:
    availableReplicas: 0
    replicas: 0
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    creationTimestamp: "2026-12-29T06:22:39Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: healthy
    namespace: apps
    resourceVersion: "785"
    uid: 278ad6d7-bbb7-4cd2-bc88-c3c1311fc613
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
    creationTimestamp: "2026-12-29T06:22:39Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: provisioning
    namespace: apps
    resourceVersion: "783"
    uid: e7c25ba0-e4ab-420c-af16-e6627ea55769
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
    creationTimestamp: "2026-12-29T06:22:39Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: unbound
    namespace: apps
    resourceVersion: "817"
    uid: 6d2b090e-e52b-4cda-b639-4f51a77e0a19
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
    creationTimestamp: "2026-12-29T06:22:39Z"
    finalizers:
    - kubernetes.io/pv-protection
    name: pv-healthy
    resourceVersion: "787"
    uid: 43a5bd53-c58b-4fa0-8a93-e6c9119534ee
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
      uid: 278ad6d7-bbb7-4cd2-bc88-c3c1311fc613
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
    lastPhaseTransitionTime: "2026-12-29T06:22:39Z"
    phase: Bound
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-29T06:22:39Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 56b23857-ed4a-496d-8509-f759e320c753
      batch.kubernetes.io/job-name: healthy
      controller-uid: 56b23857-ed4a-496d-8509-f759e320c753
      job-name: healthy
    name: healthy
    namespace: apps
    resourceVersion: "779"
    uid: 56b23857-ed4a-496d-8509-f759e320c753
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 56b23857-ed4a-496d-8509-f759e320c753
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 56b23857-ed4a-496d-8509-f759e320c753
          batch.kubernetes.io/job-name: healthy
          controller-uid: 56b23857-ed4a-496d-8509-f759e320c753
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
    creationTimestamp: "2026-12-29T06:22:39Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: b02f992a-7ead-4dc0-bdcf-44598bdfdbc1
      batch.kubernetes.io/job-name: kept
      controller-uid: b02f992a-7ead-4dc0-bdcf-44598bdfdbc1
      job-name: kept
    name: kept
    namespace: apps
    resourceVersion: "782"
    uid: b02f992a-7ead-4dc0-bdcf-44598bdfdbc1
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: b02f992a-7ead-4dc0-bdcf-44598bdfdbc1
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: b02f992a-7ead-4dc0-bdcf-44598bdfdbc1
          batch.kubernetes.io/job-name: kept
          controller-uid: b02f992a-7ead-4dc0-bdcf-44598bdfdbc1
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
    creationTimestamp: "2026-12-29T06:22:39Z"
    generation: 1
    labels:
      task: volumeUnpublish
    name: healthy
    namespace: storage
    resourceVersion: "780"
    uid: d9d57172-c829-489b-86e3-1d90bf509ac3
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: d9d57172-c829-489b-86e3-1d90bf509ac3
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: d9d57172-c829-489b-86e3-1d90bf509ac3
          batch.kubernetes.io/job-name: healthy
          controller-uid: d9d57172-c829-489b-86e3-1d90bf509ac3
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
    creationTimestamp: "2026-12-29T06:22:46Z"
    generation: 1
    name: a
    namespace: approved
    resourceVersion: "878"
    uid: 0f9049cc-014a-41b5-8020-680b5dbafa0c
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
    creationTimestamp: "2026-12-29T06:22:46Z"
    generation: 1
    name: b
    namespace: approved
    resourceVersion: "879"
    uid: 55010ee2-26e1-4440-90a2-6d45ee7b5105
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
    creationTimestamp: "2026-12-29T06:22:46Z"
    generation: 1
    name: c
    namespace: approved
    resourceVersion: "880"
    uid: 35adae85-eeb2-4eef-8316-0f2fb689bfca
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
    creationTimestamp: "2026-12-29T06:22:39Z"
    generation: 1
    name: healthy
    namespace: apps
    resourceVersion: "781"
    uid: ab3859ab-9809-4fb1-9bba-856c8aa31b72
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
    creationTimestamp: "2026-12-29T06:22:47Z"
    generation: 1
    name: broker-0
    namespace: broker
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: StatefulSet
      name: broker
      uid: cee1c883-cdd3-43db-b6aa-6fec849673d0
    resourceVersion: "906"
    uid: 09364631-bb03-4cb8-bc78-3275e63a463a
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
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: data-broker-0
  status:
    phase: Pending
    qosClass: BestEffort
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-29T06:22:46Z"
    generation: 1
    name: a
    namespace: flood
    resourceVersion: "881"
    uid: 2db4125b-cdb4-4dea-9f9d-e8dc00bc4ce8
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
    creationTimestamp: "2026-12-29T06:22:46Z"
    generation: 1
    name: b
    namespace: flood
    resourceVersion: "882"
    uid: a4baa567-7a40-4719-968b-55feda728a99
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
      orphan-reaper/summary: '{"version":1,"id":"20261229-062241-6w2jbs","time":"2026-12-29T06:22:41.151940328Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"backup","uid":"6e1557b1-49ea-4cf7-9a42-e07b4fc94ec9","resourceVersion":"788","scope":"apps","lineage":"5e1eda64b3cbc489fbfcc79d","round":1}'
    creationTimestamp: "2026-12-29T06:22:41Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
      orphan-reaper/ledger: record
    name: orphan-reaper-record-20261229-062241-6w2jbs
    namespace: orphan-reaper
    resourceVersion: "819"
    uid: e712f111-170c-49ad-b6f4-a77468a64eed
  stringData:
    record.json: |
      {"version":1,"id":"20261229-062241-6w2jbs","time":"2026-12-29T06:22:41.151940328Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"backup","uid":"6e1557b1-49ea-4cf7-9a42-e07b4fc94ec9","resourceVersion":"788","scope":"apps","lineage":"5e1eda64b3cbc489fbfcc79d","round":1,"apiVersion":"batch/v1","kind":"Job","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] unfinished","[yes] !object.spec.?suspend.orValue(false)","[yes] node old-1 is gone: no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"],"manifest":{"apiVersion":"batch/v1","kind":"Job","metadata":{"creationTimestamp":"2026-12-29T06:22:39Z","generation":1,"labels":{"team":"storage"},"name":"backup","namespace":"apps","resourceVersion":"788","uid":"6e1557b1-49ea-4cf7-9a42-e07b4fc94ec9"},"spec":{"backoffLimit":6,"completionMode":"NonIndexed","completions":1,"manualSelector":false,"parallelism":1,"podReplacementPolicy":"TerminatingOrFailed","selector":{"matchLabels":{"batch.kubernetes.io/controller-uid":"6e1557b1-49ea-4cf7-9a42-e07b4fc94ec9"}},"suspend":false,"template":{"metadata":{"labels":{"batch.kubernetes.io/controller-uid":"6e1557b1-49ea-4cf7-9a42-e07b4fc94ec9","batch.kubernetes.io/job-name":"backup","controller-uid":"6e1557b1-49ea-4cf7-9a42-e07b4fc94ec9","job-name":"backup"}},"spec":{"containers":[{"image":"registry.example/app:1","imagePullPolicy":"IfNotPresent","name":"main","resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File"}],"dnsPolicy":"ClusterFirst","nodeName":"old-1","restartPolicy":"OnFailure","schedulerName":"default-scheduler","securityContext":{},"terminationGracePeriodSeconds":30}}},"status":{}}}
  type: orphan-reaper/record
- apiVersion: v1
  immutable: true
  kind: Secret
  metadata:
    annotations:
      orphan-reaper/summary: '{"version":1,"id":"20261229-062241-gp85hx","time":"2026-12-29T06:22:41.132256621Z","rule":"selected-node","action":"remove-annotation","resource":"persistentvolumeclaims","namespace":"apps","name":"unbound","uid":"6d2b090e-e52b-4cda-b639-4f51a77e0a19","resourceVersion":"789","scope":"apps","lineage":"3750d28d421e91a943dd92f9","round":1}'
    creationTimestamp: "2026-12-29T06:22:41Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
      orphan-reaper/ledger: record
    name: orphan-reaper-record-20261229-062241-gp85hx
    namespace: orphan-reaper
    resourceVersion: "815"
    uid: f810f7fe-5e64-4ae6-b2dc-146a2eca54e4
  stringData:
    record.json: |
      {"version":1,"id":"20261229-062241-gp85hx","time":"2026-12-29T06:22:41.132256621Z","rule":"selected-node","action":"remove-annotation","resource":"persistentvolumeclaims","namespace":"apps","name":"unbound","uid":"6d2b090e-e52b-4cda-b639-4f51a77e0a19","resourceVersion":"789","scope":"apps","lineage":"3750d28d421e91a943dd92f9","round":1,"apiVersion":"v1","kind":"PersistentVolumeClaim","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] object.spec.?volumeName.orValue(\"\") == \"\"","[yes] !has(object.metadata.deletionTimestamp)","[yes] node old-1 is gone: no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"],"removed":["volume.kubernetes.io/selected-node"],"manifest":{"apiVersion":"v1","kind":"PersistentVolumeClaim","metadata":{"annotations":{"volume.kubernetes.io/selected-node":"old-1"},"creationTimestamp":"2026-12-29T06:22:39Z","finalizers":["kubernetes.io/pvc-protection"],"name":"unbound","namespace":"apps","resourceVersion":"789","uid":"6d2b090e-e52b-4cda-b639-4f51a77e0a19"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"storageClassName":"local-nvme","volumeMode":"Filesystem"},"status":{"phase":"Pending"}}}
  type: orphan-reaper/record
- apiVersion: v1
  immutable: true
  kind: Secret
  metadata:
    annotations:
      orphan-reaper/summary: '{"version":1,"id":"20261229-062241-hz5krq","time":"2026-12-29T06:22:41.13894836Z","rule":"pinned-pods","action":"delete","resource":"pods","namespace":"apps","name":"a","uid":"6bf40464-f699-46d8-9329-e7374fda9e83","resourceVersion":"794","scope":"apps","lineage":"2fdbba2bcbdfbb9271b02a1a","round":1,"approved":true}'
    creationTimestamp: "2026-12-29T06:22:41Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
      orphan-reaper/ledger: record
    name: orphan-reaper-record-20261229-062241-hz5krq
    namespace: orphan-reaper
    resourceVersion: "816"
    uid: 523f32cf-c873-4af6-bbf4-80f7c37134ff
  stringData:
    record.json: |
      {"version":1,"id":"20261229-062241-hz5krq","time":"2026-12-29T06:22:41.13894836Z","rule":"pinned-pods","action":"delete","resource":"pods","namespace":"apps","name":"a","uid":"6bf40464-f699-46d8-9329-e7374fda9e83","resourceVersion":"794","scope":"apps","lineage":"2fdbba2bcbdfbb9271b02a1a","round":1,"approved":true,"apiVersion":"v1","kind":"Pod","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] object.spec.?nodeName.orValue(\"\") == \"\"","[yes] !owners.exists(o, o.kind == \"Job\" && o.apiVersion.startsWith(\"batch/\"))","[yes] !(object.?status.?phase.orValue(\"\") in [\"Succeeded\", \"Failed\"])","[yes] node old-1 is gone (by kubernetes.io/hostname): no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"],"manifest":{"apiVersion":"v1","kind":"Pod","metadata":{"creationTimestamp":"2026-12-29T06:22:39Z","generation":1,"name":"a","namespace":"apps","resourceVersion":"794","uid":"6bf40464-f699-46d8-9329-e7374fda9e83"},"spec":{"containers":[{"image":"registry.example/app:1","imagePullPolicy":"IfNotPresent","name":"main","resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File"}],"dnsPolicy":"ClusterFirst","enableServiceLinks":true,"nodeSelector":{"kubernetes.io/hostname":"old-1"},"preemptionPolicy":"PreemptLowerPriority","priority":0,"restartPolicy":"Always","schedulerName":"default-scheduler","securityContext":{},"terminationGracePeriodSeconds":30,"tolerations":[{"effect":"NoExecute","key":"node.kubernetes.io/not-ready","operator":"Exists","tolerationSeconds":300},{"effect":"NoExecute","key":"node.kubernetes.io/unreachable","operator":"Exists","tolerationSeconds":300}]},"status":{"phase":"Pending","qosClass":"BestEffort"}}}
  type: orphan-reaper/record
- apiVersion: v1
  immutable: true
  kind: Secret
  metadata:
    annotations:
      orphan-reaper/summary: '{"version":1,"id":"20261229-062241-kzrzt4","time":"2026-12-29T06:22:41.239974663Z","rule":"local-claims","action":"delete","resource":"persistentvolumeclaims","namespace":"broker","name":"data-broker-0","uid":"cdcd4d30-6e34-4456-b34f-ef26c377156c","resourceVersion":"791","scope":"broker","lineage":"f859b361d2944a5e132da093","round":1,"member":{"workload":["RnsP10goeHVC"],"claims":["data-broker-0"],"created":"2026-12-29T06:22:39Z","newest":"2026-12-29T06:22:39Z"}}'
    creationTimestamp: "2026-12-29T06:22:41Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/claims-of: broker
      orphan-reaper/keep: "true"
      orphan-reaper/ledger: record
    name: orphan-reaper-record-20261229-062241-kzrzt4
    namespace: orphan-reaper
    resourceVersion: "835"
    uid: 213a3367-198d-4a07-b188-9886b118f7e2
  stringData:
    record.json: |
      {"version":1,"id":"20261229-062241-kzrzt4","time":"2026-12-29T06:22:41.239974663Z","rule":"local-claims","action":"delete","resource":"persistentvolumeclaims","namespace":"broker","name":"data-broker-0","uid":"cdcd4d30-6e34-4456-b34f-ef26c377156c","resourceVersion":"791","scope":"broker","lineage":"f859b361d2944a5e132da093","round":1,"member":{"workload":["RnsP10goeHVC"],"claims":["data-broker-0"],"created":"2026-12-29T06:22:39Z","newest":"2026-12-29T06:22:39Z"},"apiVersion":"v1","kind":"PersistentVolumeClaim","nodes":["old-1"],"reason":"Node old-1 is gone. Found persistentvolumes: pv-data-broker-0.","evidence":["[yes] object.spec.?volumeName.orValue(\"\") != \"\"","[found] lookup volume: persistentvolumes: pv-data-broker-0","[yes] volume.exists(v, v.spec.?claimRef.?uid.orValue(\"\") == object.metadata.uid)","[yes] node old-1 is gone (by kubernetes.io/hostname): no Node, no fresh Lease","[found] lookup instanceClaims: persistentvolumeclaims: none","[found] lookup instanceVolumes: persistentvolumes: none","[yes] not protected: no orphan-reaper/keep","[found] its workload: 1 of 1 members are lost"],"manifest":{"apiVersion":"v1","kind":"PersistentVolumeClaim","metadata":{"creationTimestamp":"2026-12-29T06:22:39Z","finalizers":["kubernetes.io/pvc-protection"],"name":"data-broker-0","namespace":"broker","resourceVersion":"791","uid":"cdcd4d30-6e34-4456-b34f-ef26c377156c"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"storageClassName":"local-nvme","volumeMode":"Filesystem","volumeName":"pv-data-broker-0"},"status":{"phase":"Bound"}}}
  type: orphan-reaper/record
- apiVersion: v1
  immutable: true
  kind: Secret
  metadata:
    annotations:
      orphan-reaper/summary: '{"version":1,"id":"20261229-062241-rv2hn9","time":"2026-12-29T06:22:41.235837181Z","rule":"pinned-pods","action":"delete","resource":"pods","namespace":"apps","name":"c","uid":"09b97054-13af-413c-9caa-db7c1b2d323c","resourceVersion":"796","scope":"apps","lineage":"2f7084b996988d7fcc9927c9","round":1,"approved":true}'
    creationTimestamp: "2026-12-29T06:22:41Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
      orphan-reaper/ledger: record
    name: orphan-reaper-record-20261229-062241-rv2hn9
    namespace: orphan-reaper
    resourceVersion: "830"
    uid: 672be936-45f5-4d73-8e61-809d7e671041
  stringData:
    record.json: |
      {"version":1,"id":"20261229-062241-rv2hn9","time":"2026-12-29T06:22:41.235837181Z","rule":"pinned-pods","action":"delete","resource":"pods","namespace":"apps","name":"c","uid":"09b97054-13af-413c-9caa-db7c1b2d323c","resourceVersion":"796","scope":"apps","lineage":"2f7084b996988d7fcc9927c9","round":1,"approved":true,"apiVersion":"v1","kind":"Pod","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] object.spec.?nodeName.orValue(\"\") == \"\"","[yes] !owners.exists(o, o.kind == \"Job\" && o.apiVersion.startsWith(\"batch/\"))","[yes] !(object.?status.?phase.orValue(\"\") in [\"Succeeded\", \"Failed\"])","[yes] node old-1 is gone (by kubernetes.io/hostname): no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"],"manifest":{"apiVersion":"v1","kind":"Pod","metadata":{"creationTimestamp":"2026-12-29T06:22:39Z","generation":1,"name":"c","namespace":"apps","resourceVersion":"796","uid":"09b97054-13af-413c-9caa-db7c1b2d323c"},"spec":{"containers":[{"image":"registry.example/app:1","imagePullPolicy":"IfNotPresent","name":"main","resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File"}],"dnsPolicy":"ClusterFirst","enableServiceLinks":true,"nodeSelector":{"kubernetes.io/hostname":"old-1"},"preemptionPolicy":"PreemptLowerPriority","priority":0,"restartPolicy":"Always","schedulerName":"default-scheduler","securityContext":{},"terminationGracePeriodSeconds":30,"tolerations":[{"effect":"NoExecute","key":"node.kubernetes.io/not-ready","operator":"Exists","tolerationSeconds":300},{"effect":"NoExecute","key":"node.kubernetes.io/unreachable","operator":"Exists","tolerationSeconds":300}]},"status":{"phase":"Pending","qosClass":"BestEffort"}}}
  type: orphan-reaper/record
- apiVersion: v1
  immutable: true
  kind: Secret
  metadata:
    annotations:
      orphan-reaper/summary: '{"version":1,"id":"20261229-062241-t79xnb","time":"2026-12-29T06:22:41.152256939Z","rule":"pinned-pods","action":"delete","resource":"pods","namespace":"apps","name":"b","uid":"af6602e3-eddc-4ab4-8594-67184409d1f5","resourceVersion":"795","scope":"apps","lineage":"99a884031e51b08b6754f27f","round":1,"approved":true}'
    creationTimestamp: "2026-12-29T06:22:41Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
      orphan-reaper/ledger: record
    name: orphan-reaper-record-20261229-062241-t79xnb
    namespace: orphan-reaper
    resourceVersion: "818"
    uid: d9e4dd98-4312-45d8-a940-b6acc666640a
  stringData:
    record.json: |
      {"version":1,"id":"20261229-062241-t79xnb","time":"2026-12-29T06:22:41.152256939Z","rule":"pinned-pods","action":"delete","resource":"pods","namespace":"apps","name":"b","uid":"af6602e3-eddc-4ab4-8594-67184409d1f5","resourceVersion":"795","scope":"apps","lineage":"99a884031e51b08b6754f27f","round":1,"approved":true,"apiVersion":"v1","kind":"Pod","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] object.spec.?nodeName.orValue(\"\") == \"\"","[yes] !owners.exists(o, o.kind == \"Job\" && o.apiVersion.startsWith(\"batch/\"))","[yes] !(object.?status.?phase.orValue(\"\") in [\"Succeeded\", \"Failed\"])","[yes] node old-1 is gone (by kubernetes.io/hostname): no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"],"manifest":{"apiVersion":"v1","kind":"Pod","metadata":{"creationTimestamp":"2026-12-29T06:22:39Z","generation":1,"name":"b","namespace":"apps","resourceVersion":"795","uid":"af6602e3-eddc-4ab4-8594-67184409d1f5"},"spec":{"containers":[{"image":"registry.example/app:1","imagePullPolicy":"IfNotPresent","name":"main","resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File"}],"dnsPolicy":"ClusterFirst","enableServiceLinks":true,"nodeSelector":{"kubernetes.io/hostname":"old-1"},"preemptionPolicy":"PreemptLowerPriority","priority":0,"restartPolicy":"Always","schedulerName":"default-scheduler","securityContext":{},"terminationGracePeriodSeconds":30,"tolerations":[{"effect":"NoExecute","key":"node.kubernetes.io/not-ready","operator":"Exists","tolerationSeconds":300},{"effect":"NoExecute","key":"node.kubernetes.io/unreachable","operator":"Exists","tolerationSeconds":300}]},"status":{"phase":"Pending","qosClass":"BestEffort"}}}
  type: orphan-reaper/record
- apiVersion: v1
  immutable: true
  kind: Secret
  metadata:
    annotations:
      orphan-reaper/summary: '{"version":1,"id":"20261229-062242-c4fsd5","time":"2026-12-29T06:22:42.42785117Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"three-rounds","uid":"591c5bad-617e-46a6-a784-d9cb651bad29","resourceVersion":"842","scope":"apps","lineage":"ec0273a93079aa1c566ddc87","round":1}'
    creationTimestamp: "2026-12-29T06:22:42Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
      orphan-reaper/ledger: record
    name: orphan-reaper-record-20261229-062242-c4fsd5
    namespace: orphan-reaper
    resourceVersion: "846"
    uid: 0de1c3f8-3606-4436-9fb1-d798d34b5b4f
  stringData:
    record.json: |
      {"version":1,"id":"20261229-062242-c4fsd5","time":"2026-12-29T06:22:42.42785117Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"three-rounds","uid":"591c5bad-617e-46a6-a784-d9cb651bad29","resourceVersion":"842","scope":"apps","lineage":"ec0273a93079aa1c566ddc87","round":1,"apiVersion":"batch/v1","kind":"Job","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] unfinished","[yes] !object.spec.?suspend.orValue(false)","[yes] node old-1 is gone: no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"],"manifest":{"apiVersion":"batch/v1","kind":"Job","metadata":{"creationTimestamp":"2026-12-29T06:22:41Z","generation":1,"labels":{"batch.kubernetes.io/controller-uid":"591c5bad-617e-46a6-a784-d9cb651bad29","batch.kubernetes.io/job-name":"three-rounds","controller-uid":"591c5bad-617e-46a6-a784-d9cb651bad29","job-name":"three-rounds"},"name":"three-rounds","namespace":"apps","resourceVersion":"842","uid":"591c5bad-617e-46a6-a784-d9cb651bad29"},"spec":{"backoffLimit":6,"completionMode":"NonIndexed","completions":1,"manualSelector":false,"parallelism":1,"podReplacementPolicy":"TerminatingOrFailed","selector":{"matchLabels":{"batch.kubernetes.io/controller-uid":"591c5bad-617e-46a6-a784-d9cb651bad29"}},"suspend":false,"template":{"metadata":{"labels":{"batch.kubernetes.io/controller-uid":"591c5bad-617e-46a6-a784-d9cb651bad29","batch.kubernetes.io/job-name":"three-rounds","controller-uid":"591c5bad-617e-46a6-a784-d9cb651bad29","job-name":"three-rounds"}},"spec":{"containers":[{"image":"registry.example/app:1","imagePullPolicy":"IfNotPresent","name":"main","resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File"}],"dnsPolicy":"ClusterFirst","nodeName":"old-1","restartPolicy":"OnFailure","schedulerName":"default-scheduler","securityContext":{},"terminationGracePeriodSeconds":30}}},"status":{}}}
  type: orphan-reaper/record
- apiVersion: v1
  immutable: true
  kind: Secret
  metadata:
    annotations:
      orphan-reaper/summary: '{"version":1,"id":"20261229-062243-brpqc5","time":"2026-12-29T06:22:43.568614788Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"three-rounds","uid":"9300d2ac-0a55-4a94-b0af-ac52ecfbc6ae","resourceVersion":"849","scope":"apps","lineage":"ec0273a93079aa1c566ddc87","round":2}'
    creationTimestamp: "2026-12-29T06:22:43Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
      orphan-reaper/ledger: record
    name: orphan-reaper-record-20261229-062243-brpqc5
    namespace: orphan-reaper
    resourceVersion: "852"
    uid: f909369f-2e78-41f7-a918-d6aed372e74a
  stringData:
    record.json: |
      {"version":1,"id":"20261229-062243-brpqc5","time":"2026-12-29T06:22:43.568614788Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"three-rounds","uid":"9300d2ac-0a55-4a94-b0af-ac52ecfbc6ae","resourceVersion":"849","scope":"apps","lineage":"ec0273a93079aa1c566ddc87","round":2,"apiVersion":"batch/v1","kind":"Job","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] unfinished","[yes] !object.spec.?suspend.orValue(false)","[yes] node old-1 is gone: no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"],"manifest":{"apiVersion":"batch/v1","kind":"Job","metadata":{"creationTimestamp":"2026-12-29T06:22:42Z","generation":1,"labels":{"batch.kubernetes.io/controller-uid":"9300d2ac-0a55-4a94-b0af-ac52ecfbc6ae","batch.kubernetes.io/job-name":"three-rounds","controller-uid":"9300d2ac-0a55-4a94-b0af-ac52ecfbc6ae","job-name":"three-rounds"},"name":"three-rounds","namespace":"apps","resourceVersion":"849","uid":"9300d2ac-0a55-4a94-b0af-ac52ecfbc6ae"},"spec":{"backoffLimit":6,"completionMode":"NonIndexed","completions":1,"manualSelector":false,"parallelism":1,"podReplacementPolicy":"TerminatingOrFailed","selector":{"matchLabels":{"batch.kubernetes.io/controller-uid":"9300d2ac-0a55-4a94-b0af-ac52ecfbc6ae"}},"suspend":false,"template":{"metadata":{"labels":{"batch.kubernetes.io/controller-uid":"9300d2ac-0a55-4a94-b0af-ac52ecfbc6ae","batch.kubernetes.io/job-name":"three-rounds","controller-uid":"9300d2ac-0a55-4a94-b0af-ac52ecfbc6ae","job-name":"three-rounds"}},"spec":{"containers":[{"image":"registry.example/app:1","imagePullPolicy":"IfNotPresent","name":"main","resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File"}],"dnsPolicy":"ClusterFirst","nodeName":"old-1","restartPolicy":"OnFailure","schedulerName":"default-scheduler","securityContext":{},"terminationGracePeriodSeconds":30}}},"status":{}}}
  type: orphan-reaper/record
- apiVersion: v1
  immutable: true
  kind: Secret
  metadata:
    annotations:
      orphan-reaper/summary: '{"version":1,"id":"20261229-062244-hddksq","time":"2026-12-29T06:22:44.650795782Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"three-rounds","uid":"b95c755c-2e13-49e6-865a-b629f97dff9e","resourceVersion":"855","scope":"apps","lineage":"ec0273a93079aa1c566ddc87","round":3}'
    creationTimestamp: "2026-12-29T06:22:44Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
      orphan-reaper/ledger: record
    name: orphan-reaper-record-20261229-062244-hddksq
    namespace: orphan-reaper
    resourceVersion: "859"
    uid: 63b20708-c5a5-4e66-8ecd-56a91731b064
  stringData:
    record.json: |
      {"version":1,"id":"20261229-062244-hddksq","time":"2026-12-29T06:22:44.650795782Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"three-rounds","uid":"b95c755c-2e13-49e6-865a-b629f97dff9e","resourceVersion":"855","scope":"apps","lineage":"ec0273a93079aa1c566ddc87","round":3,"apiVersion":"batch/v1","kind":"Job","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] unfinished","[yes] !object.spec.?suspend.orValue(false)","[yes] node old-1 is gone: no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"],"manifest":{"apiVersion":"batch/v1","kind":"Job","metadata":{"creationTimestamp":"2026-12-29T06:22:43Z","generation":1,"labels":{"batch.kubernetes.io/controller-uid":"b95c755c-2e13-49e6-865a-b629f97dff9e","batch.kubernetes.io/job-name":"three-rounds","controller-uid":"b95c755c-2e13-49e6-865a-b629f97dff9e","job-name":"three-rounds"},"name":"three-rounds","namespace":"apps","resourceVersion":"855","uid":"b95c755c-2e13-49e6-865a-b629f97dff9e"},"spec":{"backoffLimit":6,"completionMode":"NonIndexed","completions":1,"manualSelector":false,"parallelism":1,"podReplacementPolicy":"TerminatingOrFailed","selector":{"matchLabels":{"batch.kubernetes.io/controller-uid":"b95c755c-2e13-49e6-865a-b629f97dff9e"}},"suspend":false,"template":{"metadata":{"labels":{"batch.kubernetes.io/controller-uid":"b95c755c-2e13-49e6-865a-b629f97dff9e","batch.kubernetes.io/job-name":"three-rounds","controller-uid":"b95c755c-2e13-49e6-865a-b629f97dff9e","job-name":"three-rounds"}},"spec":{"containers":[{"image":"registry.example/app:1","imagePullPolicy":"IfNotPresent","name":"main","resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File"}],"dnsPolicy":"ClusterFirst","nodeName":"old-1","restartPolicy":"OnFailure","schedulerName":"default-scheduler","securityContext":{},"terminationGracePeriodSeconds":30}}},"status":{}}}
  type: orphan-reaper/record
- apiVersion: v1
  immutable: true
  kind: Secret
  metadata:
    annotations:
      orphan-reaper/summary: '{"version":1,"id":"20261229-062245-5dhskb","time":"2026-12-29T06:22:45.703231224Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"two-rounds","uid":"bd1709f7-3569-4c40-b6d0-d1c33cce875c","resourceVersion":"862","scope":"apps","lineage":"6c724e2e9c0221d9979af2f5","round":1}'
    creationTimestamp: "2026-12-29T06:22:45Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
      orphan-reaper/ledger: record
    name: orphan-reaper-record-20261229-062245-5dhskb
    namespace: orphan-reaper
    resourceVersion: "866"
    uid: 96b1c316-5871-4afe-9708-5ee253af7b90
  stringData:
    record.json: |
      {"version":1,"id":"20261229-062245-5dhskb","time":"2026-12-29T06:22:45.703231224Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"two-rounds","uid":"bd1709f7-3569-4c40-b6d0-d1c33cce875c","resourceVersion":"862","scope":"apps","lineage":"6c724e2e9c0221d9979af2f5","round":1,"apiVersion":"batch/v1","kind":"Job","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] unfinished","[yes] !object.spec.?suspend.orValue(false)","[yes] node old-1 is gone: no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"],"manifest":{"apiVersion":"batch/v1","kind":"Job","metadata":{"creationTimestamp":"2026-12-29T06:22:44Z","generation":1,"labels":{"batch.kubernetes.io/controller-uid":"bd1709f7-3569-4c40-b6d0-d1c33cce875c","batch.kubernetes.io/job-name":"two-rounds","controller-uid":"bd1709f7-3569-4c40-b6d0-d1c33cce875c","job-name":"two-rounds"},"name":"two-rounds","namespace":"apps","resourceVersion":"862","uid":"bd1709f7-3569-4c40-b6d0-d1c33cce875c"},"spec":{"backoffLimit":6,"completionMode":"NonIndexed","completions":1,"manualSelector":false,"parallelism":1,"podReplacementPolicy":"TerminatingOrFailed","selector":{"matchLabels":{"batch.kubernetes.io/controller-uid":"bd1709f7-3569-4c40-b6d0-d1c33cce875c"}},"suspend":false,"template":{"metadata":{"labels":{"batch.kubernetes.io/controller-uid":"bd1709f7-3569-4c40-b6d0-d1c33cce875c","batch.kubernetes.io/job-name":"two-rounds","controller-uid":"bd1709f7-3569-4c40-b6d0-d1c33cce875c","job-name":"two-rounds"}},"spec":{"containers":[{"image":"registry.example/app:1","imagePullPolicy":"IfNotPresent","name":"main","resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File"}],"dnsPolicy":"ClusterFirst","nodeName":"old-1","restartPolicy":"OnFailure","schedulerName":"default-scheduler","securityContext":{},"terminationGracePeriodSeconds":30}}},"status":{}}}
  type: orphan-reaper/record
- apiVersion: v1
  immutable: true
  kind: Secret
  metadata:
    annotations:
      orphan-reaper/summary: '{"version":1,"id":"20261229-062246-cnqg99","time":"2026-12-29T06:22:46.759352416Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"two-rounds","uid":"a8cc0bc9-20f0-4155-a096-59a438fa1a1b","resourceVersion":"869","scope":"apps","lineage":"6c724e2e9c0221d9979af2f5","round":2}'
    creationTimestamp: "2026-12-29T06:22:46Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
      orphan-reaper/ledger: record
    name: orphan-reaper-record-20261229-062246-cnqg99
    namespace: orphan-reaper
    resourceVersion: "873"
    uid: 16919dae-888a-41ac-a923-0372c4ed1038
  stringData:
    record.json: |
      {"version":1,"id":"20261229-062246-cnqg99","time":"2026-12-29T06:22:46.759352416Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"two-rounds","uid":"a8cc0bc9-20f0-4155-a096-59a438fa1a1b","resourceVersion":"869","scope":"apps","lineage":"6c724e2e9c0221d9979af2f5","round":2,"apiVersion":"batch/v1","kind":"Job","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] unfinished","[yes] !object.spec.?suspend.orValue(false)","[yes] node old-1 is gone: no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"],"manifest":{"apiVersion":"batch/v1","kind":"Job","metadata":{"creationTimestamp":"2026-12-29T06:22:45Z","generation":1,"labels":{"batch.kubernetes.io/controller-uid":"a8cc0bc9-20f0-4155-a096-59a438fa1a1b","batch.kubernetes.io/job-name":"two-rounds","controller-uid":"a8cc0bc9-20f0-4155-a096-59a438fa1a1b","job-name":"two-rounds"},"name":"two-rounds","namespace":"apps","resourceVersion":"869","uid":"a8cc0bc9-20f0-4155-a096-59a438fa1a1b"},"spec":{"backoffLimit":6,"completionMode":"NonIndexed","completions":1,"manualSelector":false,"parallelism":1,"podReplacementPolicy":"TerminatingOrFailed","selector":{"matchLabels":{"batch.kubernetes.io/controller-uid":"a8cc0bc9-20f0-4155-a096-59a438fa1a1b"}},"suspend":false,"template":{"metadata":{"labels":{"batch.kubernetes.io/controller-uid":"a8cc0bc9-20f0-4155-a096-59a438fa1a1b","batch.kubernetes.io/job-name":"two-rounds","controller-uid":"a8cc0bc9-20f0-4155-a096-59a438fa1a1b","job-name":"two-rounds"}},"spec":{"containers":[{"image":"registry.example/app:1","imagePullPolicy":"IfNotPresent","name":"main","resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File"}],"dnsPolicy":"ClusterFirst","nodeName":"old-1","restartPolicy":"OnFailure","schedulerName":"default-scheduler","securityContext":{},"terminationGracePeriodSeconds":30}}},"status":{}}}
  type: orphan-reaper/record
- apiVersion: v1
  data:
    content.json: |
      {"version":1,"content":{"pause":{"since":"2026-12-29T06:22:47Z","state":"14254aaf-e078-446d-adb6-da6b58993c2a"},"entries":[{"time":"2026-12-29T06:22:40.259525669Z","command":"resume","user":"admin","namespace":"apps","detail":"Approved 3 of the findings of pinned-pods in the namespace apps."},{"time":"2026-12-29T06:22:47.715191133Z","command":"resume","user":"admin","namespace":"approved","detail":"Approved 3 of the findings of pinned-pods in the namespace approved."},{"time":"2026-12-29T06:22:47.769522105Z","command":"pause","user":"admin","detail":"Paused all actions."}]}}
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-29T06:22:40Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-journal
    namespace: orphan-reaper
    resourceVersion: "904"
    uid: 84652306-de72-457d-9c7a-5a0799ff3c73
- apiVersion: v1
  data:
    content.json: |
      {"version":1,"content":[]}
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-29T06:22:40Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-nodes
    namespace: orphan-reaper
    resourceVersion: "808"
    uid: be44ae5d-5140-4e8a-83d3-b60d2d0da435
- apiVersion: v1
  data:
    state.json: '{"version":1,"paused":"2026-12-29T06:22:47Z","holds":[{"reason":"namespace","rule":"pinned-pods","namespace":"flood","since":"2026-12-29T06:22:47Z","detail":"3
      findings and recent actions were more than maxActions (2)"}],"held":[{"rule":"pinned-pods","namespace":"flood","count":2,"examples":["a","b"],"ids":["W8g2Qngw3dA","ocsoTdnjM6s"]}],"approved":["yzjjd4TAWUU","wuQHYoQ3d6Y","5dAAWeRNXWc"],"nodes":["BILErqGvOX4","CH4Gaa9rYRc","amXiN65ExCg"]}'
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-29T06:22:40Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-state
    namespace: orphan-reaper
    resourceVersion: "903"
    uid: 14254aaf-e078-446d-adb6-da6b58993c2a
- apiVersion: v1
  data:
    content.json: |
      {"version":1,"content":{"at":"2026-12-29T06:22:45.261648225Z","release":"devel","leader":"vm_dmwvqzng","config":"bW9kZTogZW5mb3JjZQpncmFjZTogMXMKcnVsZXM6CiAgcGlubmVkLXBvZHM6IHttYXhBY3Rpb25zOiAyfQogIGxvY2FsLWNsYWltczoge21vZGU6IGVuZm9yY2UsIGdyYWNlOiAxcywgc3RvcmFnZUNsYXNzZXM6IFtsb2NhbC1udm1lXX0KICBsb2NhbC1jbGFpbXMtcG9kczoge2dyYWNlOiAxc30KICBsb2NhbC12b2x1bWVzOiB7bW9kZTogZW5mb3JjZSwgZ3JhY2U6IDFzLCBzdG9yYWdlQ2xhc3NlczogW2xvY2FsLW52bWVdfQo=","enforced":["csi-nodes","local-claims","local-claims-pods","local-volumes","node-leases","pinned-jobs","pinned-pods","selected-node","storage-capacity","unpublish-jobs","volume-attachments"],"counts":{"reported":1,"waiting":1},"findings":[{"id":"h6tyYBZyLS4","rule":"pinned-jobs","resource":"jobs.batch","kind":"Job","namespace":"apps","name":"two-rounds","scope":"apps","state":"waiting","due":"2026-12-29T06:22:45Z","reason":"Node old-1 is gone. Unless that changes, the action is delete, after a grace of 1s."},{"id":"daAodJXR5LY","rule":"pinned-jobs","resource":"jobs.batch","kind":"Job","namespace":"apps","name":"kept","scope":"apps","state":"reported","reason":"Node old-1 is gone. It is protected by orphan-reaper/keep on the object itself."}],"actions":[{"version":1,"id":"20261229-062241-gp85hx","time":"2026-12-29T06:22:41.132256621Z","rule":"selected-node","action":"remove-annotation","resource":"persistentvolumeclaims","namespace":"apps","name":"unbound","uid":"6d2b090e-e52b-4cda-b639-4f51a77e0a19","resourceVersion":"789","scope":"apps","lineage":"3750d28d421e91a943dd92f9","round":1,"apiVersion":"v1","kind":"PersistentVolumeClaim","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] object.spec.?volumeName.orValue(\"\") == \"\"","[yes] !has(object.metadata.deletionTimestamp)","[yes] node old-1 is gone: no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"],"removed":["volume.kubernetes.io/selected-node"]},{"version":1,"id":"20261229-062241-hz5krq","time":"2026-12-29T06:22:41.13894836Z","rule":"pinned-pods","action":"delete","resource":"pods","namespace":"apps","name":"a","uid":"6bf40464-f699-46d8-9329-e7374fda9e83","resourceVersion":"794","scope":"apps","lineage":"2fdbba2bcbdfbb9271b02a1a","round":1,"approved":true,"apiVersion":"v1","kind":"Pod","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] object.spec.?nodeName.orValue(\"\") == \"\"","[yes] !owners.exists(o, o.kind == \"Job\" \u0026\u0026 o.apiVersion.startsWith(\"batch/\"))","[yes] !(object.?status.?phase.orValue(\"\") in [\"Succeeded\", \"Failed\"])","[yes] node old-1 is gone (by kubernetes.io/hostname): no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"]},{"version":1,"id":"20261229-062241-6w2jbs","time":"2026-12-29T06:22:41.151940328Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"backup","uid":"6e1557b1-49ea-4cf7-9a42-e07b4fc94ec9","resourceVersion":"788","scope":"apps","lineage":"5e1eda64b3cbc489fbfcc79d","round":1,"apiVersion":"batch/v1","kind":"Job","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] unfinished","[yes] !object.spec.?suspend.orValue(false)","[yes] node old-1 is gone: no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"]},{"version":1,"id":"20261229-062241-t79xnb","time":"2026-12-29T06:22:41.152256939Z","rule":"pinned-pods","action":"delete","resource":"pods","namespace":"apps","name":"b","uid":"af6602e3-eddc-4ab4-8594-67184409d1f5","resourceVersion":"795","scope":"apps","lineage":"99a884031e51b08b6754f27f","round":1,"approved":true,"apiVersion":"v1","kind":"Pod","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] object.spec.?nodeName.orValue(\"\") == \"\"","[yes] !owners.exists(o, o.kind == \"Job\" \u0026\u0026 o.apiVersion.startsWith(\"batch/\"))","[yes] !(object.?status.?phase.orValue(\"\") in [\"Succeeded\", \"Failed\"])","[yes] node old-1 is gone (by kubernetes.io/hostname): no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"]},{"version":1,"id":"20261229-062241-rv2hn9","time":"2026-12-29T06:22:41.235837181Z","rule":"pinned-pods","action":"delete","resource":"pods","namespace":"apps","name":"c","uid":"09b97054-13af-413c-9caa-db7c1b2d323c","resourceVersion":"796","scope":"apps","lineage":"2f7084b996988d7fcc9927c9","round":1,"approved":true,"apiVersion":"v1","kind":"Pod","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] object.spec.?nodeName.orValue(\"\") == \"\"","[yes] !owners.exists(o, o.kind == \"Job\" \u0026\u0026 o.apiVersion.startsWith(\"batch/\"))","[yes] !(object.?status.?phase.orValue(\"\") in [\"Succeeded\", \"Failed\"])","[yes] node old-1 is gone (by kubernetes.io/hostname): no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"]},{"version":1,"id":"20261229-062241-kzrzt4","time":"2026-12-29T06:22:41.239974663Z","rule":"local-claims","action":"delete","resource":"persistentvolumeclaims","namespace":"broker","name":"data-broker-0","uid":"cdcd4d30-6e34-4456-b34f-ef26c377156c","resourceVersion":"791","scope":"broker","lineage":"f859b361d2944a5e132da093","round":1,"member":{"workload":["RnsP10goeHVC"],"claims":["data-broker-0"],"created":"2026-12-29T06:22:39Z","newest":"2026-12-29T06:22:39Z"},"apiVersion":"v1","kind":"PersistentVolumeClaim","nodes":["old-1"],"reason":"Node old-1 is gone. Found persistentvolumes: pv-data-broker-0.","evidence":["[yes] object.spec.?volumeName.orValue(\"\") != \"\"","[found] lookup volume: persistentvolumes: pv-data-broker-0","[yes] volume.exists(v, v.spec.?claimRef.?uid.orValue(\"\") == object.metadata.uid)","[yes] node old-1 is gone (by kubernetes.io/hostname): no Node, no fresh Lease","[found] lookup instanceClaims: persistentvolumeclaims: none","[found] lookup instanceVolumes: persistentvolumes: none","[yes] not protected: no orphan-reaper/keep","[found] its workload: 1 of 1 members are lost"]},{"version":1,"id":"20261229-062242-c4fsd5","time":"2026-12-29T06:22:42.42785117Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"three-rounds","uid":"591c5bad-617e-46a6-a784-d9cb651bad29","resourceVersion":"842","scope":"apps","lineage":"ec0273a93079aa1c566ddc87","round":1,"apiVersion":"batch/v1","kind":"Job","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] unfinished","[yes] !object.spec.?suspend.orValue(false)","[yes] node old-1 is gone: no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"]},{"version":1,"id":"20261229-062243-brpqc5","time":"2026-12-29T06:22:43.568614788Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"three-rounds","uid":"9300d2ac-0a55-4a94-b0af-ac52ecfbc6ae","resourceVersion":"849","scope":"apps","lineage":"ec0273a93079aa1c566ddc87","round":2,"apiVersion":"batch/v1","kind":"Job","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] unfinished","[yes] !object.spec.?suspend.orValue(false)","[yes] node old-1 is gone: no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"]},{"version":1,"id":"20261229-062244-hddksq","time":"2026-12-29T06:22:44.650795782Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"three-rounds","uid":"b95c755c-2e13-49e6-865a-b629f97dff9e","resourceVersion":"855","scope":"apps","lineage":"ec0273a93079aa1c566ddc87","round":3,"apiVersion":"batch/v1","kind":"Job","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] unfinished","[yes] !object.spec.?suspend.orValue(false)","[yes] node old-1 is gone: no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"]}]}}
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-29T06:22:40Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-status
    namespace: orphan-reaper
    resourceVersion: "864"
    uid: cbde9b32-f6d6-4aea-a0fc-76e5f0f6cf36
- apiVersion: v1
  data:
    content.json: |
      {"version":1,"content":{"at":"2026-12-29T06:22:47.57036987Z","timers":[{"id":"5dAAWeRNXWc","rule":"pinned-pods","lineage":"a2b2f706b62015d64304bac8","since":"2026-12-29T06:22:47.262Z","served":308000000},{"id":"W8g2Qngw3dA","rule":"pinned-pods","lineage":"e6b4a1d9fb0aaa629f34fa68","since":"2026-12-29T06:22:47.262Z","served":308000000},{"id":"ocsoTdnjM6s","rule":"pinned-pods","lineage":"9939c4c48fa69814966b879e","since":"2026-12-29T06:22:47.262Z","served":308000000},{"id":"wuQHYoQ3d6Y","rule":"pinned-pods","lineage":"dfb53afef983557421819784","since":"2026-12-29T06:22:47.262Z","served":308000000},{"id":"yzjjd4TAWUU","rule":"pinned-pods","lineage":"96543aab7299c7ac44681450","since":"2026-12-29T06:22:47.262Z","served":308000000}]}}
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-29T06:22:40Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-timers
    namespace: orphan-reaper
    resourceVersion: "899"
    uid: a9f21e7c-6812-4d52-bc3e-0c3cf1af6d48
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata:
    creationTimestamp: "2026-12-29T06:22:40Z"
    name: orphan-reaper
    namespace: orphan-reaper
    resourceVersion: "900"
    uid: 63ad5444-acc9-442e-8b02-d1cffeb6c27b
  spec:
    acquireTime: "2026-12-29T06:22:47.615033Z"
    holderIdentity: ""
    leaseDurationSeconds: 1
    leaseTransitions: 1
    renewTime: "2026-12-29T06:22:47.615033Z"
taken: "2026-12-29T06:22:47Z"
