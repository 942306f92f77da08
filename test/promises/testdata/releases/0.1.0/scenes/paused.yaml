objects:
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-26T11:04:59Z"
    labels:
      kubernetes.io/hostname: worker-a
    name: worker-a
    resourceVersion: "403"
    uid: 8e0ebd35-b380-4f9f-9d88-efbfa0e1d902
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
    creationTimestamp: "2026-12-26T11:04:59Z"
    labels:
      kubernetes.io/hostname: worker-b
    name: worker-b
    resourceVersion: "404"
    uid: eaed4b8e-382f-4a9d-b44e-40219b148804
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
    creationTimestamp: "2026-12-26T11:04:59Z"
    labels:
      kubernetes.io/hostname: worker-c
    name: worker-c
    resourceVersion: "405"
    uid: 04bbc375-b8f4-4e5f-a511-1d8845a1d7ac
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
    creationTimestamp: "2026-12-26T11:05:06Z"
    generation: 1
    name: broker
    namespace: broker
    resourceVersion: "517"
    uid: 9c0291f2-318e-4095-95f0-d71a7b5b4259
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
    creationTimestamp: "2026-12-26T11:04:59Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: healthy
    namespace: apps
    resourceVersion: "412"
    uid: a0b30541-b9e0-4d23-b980-6bb88d38066b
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
    creationTimestamp: "2026-12-26T11:04:59Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: provisioning
    namespace: apps
    resourceVersion: "410"
    uid: 2cfeaa44-4deb-4a94-a300-39692a16191a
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
    creationTimestamp: "2026-12-26T11:04:59Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: unbound
    namespace: apps
    resourceVersion: "441"
    uid: 85e7ca24-bbf7-47c2-9832-9a4fcce002f5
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
    creationTimestamp: "2026-12-26T11:04:59Z"
    finalizers:
    - kubernetes.io/pv-protection
    name: pv-healthy
    resourceVersion: "414"
    uid: 66bde9d8-1c5c-4287-923d-6c37863c3584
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
      uid: a0b30541-b9e0-4d23-b980-6bb88d38066b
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
    lastPhaseTransitionTime: "2026-12-26T11:04:59Z"
    phase: Bound
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-26T11:04:59Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 82107b75-1f5c-4436-bdc8-f7acd35a5f45
      batch.kubernetes.io/job-name: healthy
      controller-uid: 82107b75-1f5c-4436-bdc8-f7acd35a5f45
      job-name: healthy
    name: healthy
    namespace: apps
    resourceVersion: "406"
    uid: 82107b75-1f5c-4436-bdc8-f7acd35a5f45
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 82107b75-1f5c-4436-bdc8-f7acd35a5f45
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 82107b75-1f5c-4436-bdc8-f7acd35a5f45
          batch.kubernetes.io/job-name: healthy
          controller-uid: 82107b75-1f5c-4436-bdc8-f7acd35a5f45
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
    creationTimestamp: "2026-12-26T11:04:59Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 6126636a-aaaf-4cb6-b2b6-94b576a3b8e7
      batch.kubernetes.io/job-name: kept
      controller-uid: 6126636a-aaaf-4cb6-b2b6-94b576a3b8e7
      job-name: kept
    name: kept
    namespace: apps
    resourceVersion: "409"
    uid: 6126636a-aaaf-4cb6-b2b6-94b576a3b8e7
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 6126636a-aaaf-4cb6-b2b6-94b576a3b8e7
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 6126636a-aaaf-4cb6-b2b6-94b576a3b8e7
          batch.kubernetes.io/job-name: kept
          controller-uid: 6126636a-aaaf-4cb6-b2b6-94b576a3b8e7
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
    creationTimestamp: "2026-12-26T11:04:59Z"
    generation: 1
    labels:
      task: volumeUnpublish
    name: healthy
    namespace: storage
    resourceVersion: "407"
    uid: 46a21a0e-2c75-45c6-92a7-7b48296978f4
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 46a21a0e-2c75-45c6-92a7-7b48296978f4
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 46a21a0e-2c75-45c6-92a7-7b48296978f4
          batch.kubernetes.io/job-name: healthy
          controller-uid: 46a21a0e-2c75-45c6-92a7-7b48296978f4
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
    creationTimestamp: "2026-12-26T11:05:05Z"
    generation: 1
    name: a
    namespace: approved
    resourceVersion: "494"
    uid: 03501fe5-dfd6-4246-93fb-2563ae48b6ad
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
    creationTimestamp: "2026-12-26T11:05:05Z"
    generation: 1
    name: b
    namespace: approved
    resourceVersion: "495"
    uid: 231e7098-5dcc-41c5-834a-ef97939575af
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
    creationTimestamp: "2026-12-26T11:05:05Z"
    generation: 1
    name: c
    namespace: approved
    resourceVersion: "496"
    uid: 098aae7f-3750-489a-adae-228cfb832287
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
    creationTimestamp: "2026-12-26T11:04:59Z"
    generation: 1
    name: healthy
    namespace: apps
    resourceVersion: "408"
    uid: e3aaca9f-ec5c-4642-9ad1-56a2aeae2f9b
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
    creationTimestamp: "2026-12-26T11:05:06Z"
    generation: 1
    name: broker-0
    namespace: broker
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: StatefulSet
      name: broker
      uid: 9c0291f2-318e-4095-95f0-d71a7b5b4259
    resourceVersion: "518"
    uid: 760e2dfe-c72a-4124-8fef-83fdaa9bc9eb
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
    creationTimestamp: "2026-12-26T11:05:05Z"
    generation: 1
    name: a
    namespace: flood
    resourceVersion: "497"
    uid: c125d6ab-a072-43b7-a00e-360042237ffe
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
    creationTimestamp: "2026-12-26T11:05:05Z"
    generation: 1
    name: b
    namespace: flood
    resourceVersion: "498"
    uid: a962920d-67b5-40a7-ad15-99703e6eef7d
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
  kind: Secret
  metadata:
    annotations:
      orphan-reaper/summary: '{"version":1,"id":"20261226-110500-5xv4fd","time":"2026-12-26T11:05:00.430811474Z","rule":"pinned-pods","action":"delete","resource":"pods","namespace":"apps","name":"c","uid":"8d0d8a9c-7ebb-493a-8a7e-69cb18444cd0","resourceVersion":"423","scope":"apps","lineage":"2f7084b996988d7fcc9927c9","round":1,"approved":true}'
    creationTimestamp: "2026-12-26T11:05:00Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
      orphan-reaper/ledger: record
    name: orphan-reaper-record-20261226-110500-5xv4fd
    namespace: orphan-reaper
    resourceVersion: "450"
    uid: 282e942e-59d9-45e8-a053-f14690022cf6
  stringData:
    record.json: |
      {"version":1,"id":"20261226-110500-5xv4fd","time":"2026-12-26T11:05:00.430811474Z","rule":"pinned-pods","action":"delete","resource":"pods","namespace":"apps","name":"c","uid":"8d0d8a9c-7ebb-493a-8a7e-69cb18444cd0","resourceVersion":"423","scope":"apps","lineage":"2f7084b996988d7fcc9927c9","round":1,"approved":true,"apiVersion":"v1","kind":"Pod","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] object.spec.?nodeName.orValue(\"\") == \"\"","[yes] !owners.exists(o, o.kind == \"Job\" && o.apiVersion.startsWith(\"batch/\"))","[yes] !(object.?status.?phase.orValue(\"\") in [\"Succeeded\", \"Failed\"])","[yes] node old-1 is gone (by kubernetes.io/hostname): no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"],"manifest":{"apiVersion":"v1","kind":"Pod","metadata":{"creationTimestamp":"2026-12-26T11:04:59Z","generation":1,"name":"c","namespace":"apps","resourceVersion":"423","uid":"8d0d8a9c-7ebb-493a-8a7e-69cb18444cd0"},"spec":{"containers":[{"image":"registry.example/app:1","imagePullPolicy":"IfNotPresent","name":"main","resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File"}],"dnsPolicy":"ClusterFirst","enableServiceLinks":true,"nodeSelector":{"kubernetes.io/hostname":"old-1"},"preemptionPolicy":"PreemptLowerPriority","priority":0,"restartPolicy":"Always","schedulerName":"default-scheduler","securityContext":{},"terminationGracePeriodSeconds":30,"tolerations":[{"effect":"NoExecute","key":"node.kubernetes.io/not-ready","operator":"Exists","tolerationSeconds":300},{"effect":"NoExecute","key":"node.kubernetes.io/unreachable","operator":"Exists","tolerationSeconds":300}]},"status":{"phase":"Pending","qosClass":"BestEffort"}}}
  type: orphan-reaper/record
- apiVersion: v1
  kind: Secret
  metadata:
    annotations:
      orphan-reaper/summary: '{"version":1,"id":"20261226-110500-kr8hjc","time":"2026-12-26T11:05:00.433018536Z","rule":"local-claims","action":"delete","resource":"persistentvolumeclaims","namespace":"broker","name":"data-broker-0","uid":"39e26cb9-891a-4caf-b070-826461bd0a4e","resourceVersion":"418","scope":"broker","lineage":"f859b361d2944a5e132da093","round":1}'
    creationTimestamp: "2026-12-26T11:05:00Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
      orphan-reaper/ledger: record
    name: orphan-reaper-record-20261226-110500-kr8hjc
    namespace: orphan-reaper
    resourceVersion: "451"
    uid: e066337b-b73f-40f7-8ed7-ad8412754da4
  stringData:
    record.json: |
      {"version":1,"id":"20261226-110500-kr8hjc","time":"2026-12-26T11:05:00.433018536Z","rule":"local-claims","action":"delete","resource":"persistentvolumeclaims","namespace":"broker","name":"data-broker-0","uid":"39e26cb9-891a-4caf-b070-826461bd0a4e","resourceVersion":"418","scope":"broker","lineage":"f859b361d2944a5e132da093","round":1,"apiVersion":"v1","kind":"PersistentVolumeClaim","nodes":["old-1"],"reason":"Node old-1 is gone. Found persistentvolumes: pv-data-broker-0.","evidence":["[yes] object.spec.?volumeName.orValue(\"\") != \"\"","[found] lookup volume: persistentvolumes: pv-data-broker-0","[yes] volume.exists(v, v.spec.?claimRef.?uid.orValue(\"\") == object.metadata.uid)","[yes] node old-1 is gone (by kubernetes.io/hostname): no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"],"manifest":{"apiVersion":"v1","kind":"PersistentVolumeClaim","metadata":{"creationTimestamp":"2026-12-26T11:04:59Z","finalizers":["kubernetes.io/pvc-protection"],"name":"data-broker-0","namespace":"broker","resourceVersion":"418","uid":"39e26cb9-891a-4caf-b070-826461bd0a4e"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"storageClassName":"local-nvme","volumeMode":"Filesystem","volumeName":"pv-data-broker-0"},"status":{"phase":"Bound"}}}
  type: orphan-reaper/record
- apiVersion: v1
  kind: Secret
  metadata:
    annotations:
      orphan-reaper/summary: '{"version":1,"id":"20261226-110500-mcck4n","time":"2026-12-26T11:05:00.328998264Z","rule":"selected-node","action":"remove-annotation","resource":"persistentvolumeclaims","namespace":"apps","name":"unbound","uid":"85e7ca24-bbf7-47c2-9832-9a4fcce002f5","resourceVersion":"416","scope":"apps","lineage":"3750d28d421e91a943dd92f9","round":1}'
    creationTimestamp: "2026-12-26T11:05:00Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
      orphan-reaper/ledger: record
    name: orphan-reaper-record-20261226-110500-mcck4n
    namespace: orphan-reaper
    resourceVersion: "438"
    uid: efc0e819-b40e-4ff0-be64-ecb1dfed2ff7
  stringData:
    record.json: |
      {"version":1,"id":"20261226-110500-mcck4n","time":"2026-12-26T11:05:00.328998264Z","rule":"selected-node","action":"remove-annotation","resource":"persistentvolumeclaims","namespace":"apps","name":"unbound","uid":"85e7ca24-bbf7-47c2-9832-9a4fcce002f5","resourceVersion":"416","scope":"apps","lineage":"3750d28d421e91a943dd92f9","round":1,"apiVersion":"v1","kind":"PersistentVolumeClaim","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] object.spec.?volumeName.orValue(\"\") == \"\"","[yes] !has(object.metadata.deletionTimestamp)","[yes] node old-1 is gone: no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"],"removed":["volume.kubernetes.io/selected-node"],"manifest":{"apiVersion":"v1","kind":"PersistentVolumeClaim","metadata":{"annotations":{"volume.kubernetes.io/selected-node":"old-1"},"creationTimestamp":"2026-12-26T11:04:59Z","finalizers":["kubernetes.io/pvc-protection"],"name":"unbound","namespace":"apps","resourceVersion":"416","uid":"85e7ca24-bbf7-47c2-9832-9a4fcce002f5"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"storageClassName":"local-nvme","volumeMode":"Filesystem"},"status":{"phase":"Pending"}}}
  type: orphan-reaper/record
- apiVersion: v1
  kind: Secret
  metadata:
    annotations:
      orphan-reaper/summary: '{"version":1,"id":"20261226-110500-snj2fq","time":"2026-12-26T11:05:00.428826752Z","rule":"pinned-pods","action":"delete","resource":"pods","namespace":"apps","name":"b","uid":"7a37fb05-e75e-4b5b-acef-a08bbf655f20","resourceVersion":"422","scope":"apps","lineage":"99a884031e51b08b6754f27f","round":1,"approved":true}'
    creationTimestamp: "2026-12-26T11:05:00Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
      orphan-reaper/ledger: record
    name: orphan-reaper-record-20261226-110500-snj2fq
    namespace: orphan-reaper
    resourceVersion: "449"
    uid: b037668d-260c-43b8-82b2-9e114809df53
  stringData:
    record.json: |
      {"version":1,"id":"20261226-110500-snj2fq","time":"2026-12-26T11:05:00.428826752Z","rule":"pinned-pods","action":"delete","resource":"pods","namespace":"apps","name":"b","uid":"7a37fb05-e75e-4b5b-acef-a08bbf655f20","resourceVersion":"422","scope":"apps","lineage":"99a884031e51b08b6754f27f","round":1,"approved":true,"apiVersion":"v1","kind":"Pod","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] object.spec.?nodeName.orValue(\"\") == \"\"","[yes] !owners.exists(o, o.kind == \"Job\" && o.apiVersion.startsWith(\"batch/\"))","[yes] !(object.?status.?phase.orValue(\"\") in [\"Succeeded\", \"Failed\"])","[yes] node old-1 is gone (by kubernetes.io/hostname): no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"],"manifest":{"apiVersion":"v1","kind":"Pod","metadata":{"creationTimestamp":"2026-12-26T11:04:59Z","generation":1,"name":"b","namespace":"apps","resourceVersion":"422","uid":"7a37fb05-e75e-4b5b-acef-a08bbf655f20"},"spec":{"containers":[{"image":"registry.example/app:1","imagePullPolicy":"IfNotPresent","name":"main","resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File"}],"dnsPolicy":"ClusterFirst","enableServiceLinks":true,"nodeSelector":{"kubernetes.io/hostname":"old-1"},"preemptionPolicy":"PreemptLowerPriority","priority":0,"restartPolicy":"Always","schedulerName":"default-scheduler","securityContext":{},"terminationGracePeriodSeconds":30,"tolerations":[{"effect":"NoExecute","key":"node.kubernetes.io/not-ready","operator":"Exists","tolerationSeconds":300},{"effect":"NoExecute","key":"node.kubernetes.io/unreachable","operator":"Exists","tolerationSeconds":300}]},"status":{"phase":"Pending","qosClass":"BestEffort"}}}
  type: orphan-reaper/record
- apiVersion: v1
  kind: Secret
  metadata:
    annotations:
      orphan-reaper/summary: '{"version":1,"id":"20261226-110500-vw269c","time":"2026-12-26T11:05:00.336866473Z","rule":"pinned-pods","action":"delete","resource":"pods","namespace":"apps","name":"a","uid":"6fe87c8d-87a2-43ef-8e37-d63f11209135","resourceVersion":"421","scope":"apps","lineage":"2fdbba2bcbdfbb9271b02a1a","round":1,"approved":true}'
    creationTimestamp: "2026-12-26T11:05:00Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
      orphan-reaper/ledger: record
    name: orphan-reaper-record-20261226-110500-vw269c
    namespace: orphan-reaper
    resourceVersion: "440"
    uid: a4db6c10-ea7b-4076-81f2-612dc469b288
  stringData:
    record.json: |
      {"version":1,"id":"20261226-110500-vw269c","time":"2026-12-26T11:05:00.336866473Z","rule":"pinned-pods","action":"delete","resource":"pods","namespace":"apps","name":"a","uid":"6fe87c8d-87a2-43ef-8e37-d63f11209135","resourceVersion":"421","scope":"apps","lineage":"2fdbba2bcbdfbb9271b02a1a","round":1,"approved":true,"apiVersion":"v1","kind":"Pod","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] object.spec.?nodeName.orValue(\"\") == \"\"","[yes] !owners.exists(o, o.kind == \"Job\" && o.apiVersion.startsWith(\"batch/\"))","[yes] !(object.?status.?phase.orValue(\"\") in [\"Succeeded\", \"Failed\"])","[yes] node old-1 is gone (by kubernetes.io/hostname): no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"],"manifest":{"apiVersion":"v1","kind":"Pod","metadata":{"creationTimestamp":"2026-12-26T11:04:59Z","generation":1,"name":"a","namespace":"apps","resourceVersion":"421","uid":"6fe87c8d-87a2-43ef-8e37-d63f11209135"},"spec":{"containers":[{"image":"registry.example/app:1","imagePullPolicy":"IfNotPresent","name":"main","resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File"}],"dnsPolicy":"ClusterFirst","enableServiceLinks":true,"nodeSelector":{"kubernetes.io/hostname":"old-1"},"preemptionPolicy":"PreemptLowerPriority","priority":0,"restartPolicy":"Always","schedulerName":"default-scheduler","securityContext":{},"terminationGracePeriodSeconds":30,"tolerations":[{"effect":"NoExecute","key":"node.kubernetes.io/not-ready","operator":"Exists","tolerationSeconds":300},{"effect":"NoExecute","key":"node.kubernetes.io/unreachable","operator":"Exists","tolerationSeconds":300}]},"status":{"phase":"Pending","qosClass":"BestEffort"}}}
  type: orphan-reaper/record
- apiVersion: v1
  kind: Secret
  metadata:
    annotations:
      orphan-reaper/summary: '{"version":1,"id":"20261226-110500-zmjn58","time":"2026-12-26T11:05:00.328730617Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"backup","uid":"cbba745f-8d59-4238-b304-36131382dc09","resourceVersion":"415","scope":"apps","lineage":"5e1eda64b3cbc489fbfcc79d","round":1}'
    creationTimestamp: "2026-12-26T11:05:00Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
      orphan-reaper/ledger: record
    name: orphan-reaper-record-20261226-110500-zmjn58
    namespace: orphan-reaper
    resourceVersion: "439"
    uid: 46bf7a97-2444-4147-9f17-6af1eedc7b64
  stringData:
    record.json: |
      {"version":1,"id":"20261226-110500-zmjn58","time":"2026-12-26T11:05:00.328730617Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"backup","uid":"cbba745f-8d59-4238-b304-36131382dc09","resourceVersion":"415","scope":"apps","lineage":"5e1eda64b3cbc489fbfcc79d","round":1,"apiVersion":"batch/v1","kind":"Job","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] unfinished","[yes] !object.spec.?suspend.orValue(false)","[yes] node old-1 is gone: no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"],"manifest":{"apiVersion":"batch/v1","kind":"Job","metadata":{"creationTimestamp":"2026-12-26T11:04:59Z","generation":1,"labels":{"team":"storage"},"name":"backup","namespace":"apps","resourceVersion":"415","uid":"cbba745f-8d59-4238-b304-36131382dc09"},"spec":{"backoffLimit":6,"completionMode":"NonIndexed","completions":1,"manualSelector":false,"parallelism":1,"podReplacementPolicy":"TerminatingOrFailed","selector":{"matchLabels":{"batch.kubernetes.io/controller-uid":"cbba745f-8d59-4238-b304-36131382dc09"}},"suspend":false,"template":{"metadata":{"labels":{"batch.kubernetes.io/controller-uid":"cbba745f-8d59-4238-b304-36131382dc09","batch.kubernetes.io/job-name":"backup","controller-uid":"cbba745f-8d59-4238-b304-36131382dc09","job-name":"backup"}},"spec":{"containers":[{"image":"registry.example/app:1","imagePullPolicy":"IfNotPresent","name":"main","resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File"}],"dnsPolicy":"ClusterFirst","nodeName":"old-1","restartPolicy":"OnFailure","schedulerName":"default-scheduler","securityContext":{},"terminationGracePeriodSeconds":30}}},"status":{}}}
  type: orphan-reaper/record
- apiVersion: v1
  kind: Secret
  metadata:
    annotations:
      orphan-reaper/summary: '{"version":1,"id":"20261226-110501-zpk5jq","time":"2026-12-26T11:05:01.539896546Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"three-rounds","uid":"978b8ce1-4b6f-4909-84f8-7cef0447a185","resourceVersion":"463","scope":"apps","lineage":"ec0273a93079aa1c566ddc87","round":1}'
    creationTimestamp: "2026-12-26T11:05:01Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
      orphan-reaper/ledger: record
    name: orphan-reaper-record-20261226-110501-zpk5jq
    namespace: orphan-reaper
    resourceVersion: "467"
    uid: 28d5be13-41b6-4051-9a43-e9af053f707f
  stringData:
    record.json: |
      {"version":1,"id":"20261226-110501-zpk5jq","time":"2026-12-26T11:05:01.539896546Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"three-rounds","uid":"978b8ce1-4b6f-4909-84f8-7cef0447a185","resourceVersion":"463","scope":"apps","lineage":"ec0273a93079aa1c566ddc87","round":1,"apiVersion":"batch/v1","kind":"Job","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] unfinished","[yes] !object.spec.?suspend.orValue(false)","[yes] node old-1 is gone: no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"],"manifest":{"apiVersion":"batch/v1","kind":"Job","metadata":{"creationTimestamp":"2026-12-26T11:05:00Z","generation":1,"labels":{"batch.kubernetes.io/controller-uid":"978b8ce1-4b6f-4909-84f8-7cef0447a185","batch.kubernetes.io/job-name":"three-rounds","controller-uid":"978b8ce1-4b6f-4909-84f8-7cef0447a185","job-name":"three-rounds"},"name":"three-rounds","namespace":"apps","resourceVersion":"463","uid":"978b8ce1-4b6f-4909-84f8-7cef0447a185"},"spec":{"backoffLimit":6,"completionMode":"NonIndexed","completions":1,"manualSelector":false,"parallelism":1,"podReplacementPolicy":"TerminatingOrFailed","selector":{"matchLabels":{"batch.kubernetes.io/controller-uid":"978b8ce1-4b6f-4909-84f8-7cef0447a185"}},"suspend":false,"template":{"metadata":{"labels":{"batch.kubernetes.io/controller-uid":"978b8ce1-4b6f-4909-84f8-7cef0447a185","batch.kubernetes.io/job-name":"three-rounds","controller-uid":"978b8ce1-4b6f-4909-84f8-7cef0447a185","job-name":"three-rounds"}},"spec":{"containers":[{"image":"registry.example/app:1","imagePullPolicy":"IfNotPresent","name":"main","resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File"}],"dnsPolicy":"ClusterFirst","nodeName":"old-1","restartPolicy":"OnFailure","schedulerName":"default-scheduler","securityContext":{},"terminationGracePeriodSeconds":30}}},"status":{}}}
  type: orphan-reaper/record
- apiVersion: v1
  kind: Secret
  metadata:
    annotations:
      orphan-reaper/summary: '{"version":1,"id":"20261226-110502-kq87l5","time":"2026-12-26T11:05:02.577073509Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"three-rounds","uid":"5e533e6f-fda8-4b97-8a03-76538b42698e","resourceVersion":"470","scope":"apps","lineage":"ec0273a93079aa1c566ddc87","round":2}'
    creationTimestamp: "2026-12-26T11:05:02Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
      orphan-reaper/ledger: record
    name: orphan-reaper-record-20261226-110502-kq87l5
    namespace: orphan-reaper
    resourceVersion: "472"
    uid: ed104051-96a3-4a99-bc87-1e9503b43f5d
  stringData:
    record.json: |
      {"version":1,"id":"20261226-110502-kq87l5","time":"2026-12-26T11:05:02.577073509Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"three-rounds","uid":"5e533e6f-fda8-4b97-8a03-76538b42698e","resourceVersion":"470","scope":"apps","lineage":"ec0273a93079aa1c566ddc87","round":2,"apiVersion":"batch/v1","kind":"Job","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] unfinished","[yes] !object.spec.?suspend.orValue(false)","[yes] node old-1 is gone: no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"],"manifest":{"apiVersion":"batch/v1","kind":"Job","metadata":{"creationTimestamp":"2026-12-26T11:05:01Z","generation":1,"labels":{"batch.kubernetes.io/controller-uid":"5e533e6f-fda8-4b97-8a03-76538b42698e","batch.kubernetes.io/job-name":"three-rounds","controller-uid":"5e533e6f-fda8-4b97-8a03-76538b42698e","job-name":"three-rounds"},"name":"three-rounds","namespace":"apps","resourceVersion":"470","uid":"5e533e6f-fda8-4b97-8a03-76538b42698e"},"spec":{"backoffLimit":6,"completionMode":"NonIndexed","completions":1,"manualSelector":false,"parallelism":1,"podReplacementPolicy":"TerminatingOrFailed","selector":{"matchLabels":{"batch.kubernetes.io/controller-uid":"5e533e6f-fda8-4b97-8a03-76538b42698e"}},"suspend":false,"template":{"metadata":{"labels":{"batch.kubernetes.io/controller-uid":"5e533e6f-fda8-4b97-8a03-76538b42698e","batch.kubernetes.io/job-name":"three-rounds","controller-uid":"5e533e6f-fda8-4b97-8a03-76538b42698e","job-name":"three-rounds"}},"spec":{"containers":[{"image":"registry.example/app:1","imagePullPolicy":"IfNotPresent","name":"main","resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File"}],"dnsPolicy":"ClusterFirst","nodeName":"old-1","restartPolicy":"OnFailure","schedulerName":"default-scheduler","securityContext":{},"terminationGracePeriodSeconds":30}}},"status":{}}}
  type: orphan-reaper/record
- apiVersion: v1
  kind: Secret
  metadata:
    annotations:
      orphan-reaper/summary: '{"version":1,"id":"20261226-110503-mbgvlt","time":"2026-12-26T11:05:03.611938128Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"three-rounds","uid":"0f2519e8-a7f8-47aa-aad0-a452f6295977","resourceVersion":"475","scope":"apps","lineage":"ec0273a93079aa1c566ddc87","round":3}'
    creationTimestamp: "2026-12-26T11:05:03Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
      orphan-reaper/ledger: record
    name: orphan-reaper-record-20261226-110503-mbgvlt
    namespace: orphan-reaper
    resourceVersion: "478"
    uid: 32b0a8f0-520b-4184-87ff-01a5cd4f4bf1
  stringData:
    record.json: |
      {"version":1,"id":"20261226-110503-mbgvlt","time":"2026-12-26T11:05:03.611938128Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"three-rounds","uid":"0f2519e8-a7f8-47aa-aad0-a452f6295977","resourceVersion":"475","scope":"apps","lineage":"ec0273a93079aa1c566ddc87","round":3,"apiVersion":"batch/v1","kind":"Job","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] unfinished","[yes] !object.spec.?suspend.orValue(false)","[yes] node old-1 is gone: no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"],"manifest":{"apiVersion":"batch/v1","kind":"Job","metadata":{"creationTimestamp":"2026-12-26T11:05:02Z","generation":1,"labels":{"batch.kubernetes.io/controller-uid":"0f2519e8-a7f8-47aa-aad0-a452f6295977","batch.kubernetes.io/job-name":"three-rounds","controller-uid":"0f2519e8-a7f8-47aa-aad0-a452f6295977","job-name":"three-rounds"},"name":"three-rounds","namespace":"apps","resourceVersion":"475","uid":"0f2519e8-a7f8-47aa-aad0-a452f6295977"},"spec":{"backoffLimit":6,"completionMode":"NonIndexed","completions":1,"manualSelector":false,"parallelism":1,"podReplacementPolicy":"TerminatingOrFailed","selector":{"matchLabels":{"batch.kubernetes.io/controller-uid":"0f2519e8-a7f8-47aa-aad0-a452f6295977"}},"suspend":false,"template":{"metadata":{"labels":{"batch.kubernetes.io/controller-uid":"0f2519e8-a7f8-47aa-aad0-a452f6295977","batch.kubernetes.io/job-name":"three-rounds","controller-uid":"0f2519e8-a7f8-47aa-aad0-a452f6295977","job-name":"three-rounds"}},"spec":{"containers":[{"image":"registry.example/app:1","imagePullPolicy":"IfNotPresent","name":"main","resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File"}],"dnsPolicy":"ClusterFirst","nodeName":"old-1","restartPolicy":"OnFailure","schedulerName":"default-scheduler","securityContext":{},"terminationGracePeriodSeconds":30}}},"status":{}}}
  type: orphan-reaper/record
- apiVersion: v1
  kind: Secret
  metadata:
    annotations:
      orphan-reaper/summary: '{"version":1,"id":"20261226-110504-9b8f9x","time":"2026-12-26T11:05:04.64573145Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"two-rounds","uid":"a46afd93-5cc5-4b1a-803c-25528baafce9","resourceVersion":"481","scope":"apps","lineage":"6c724e2e9c0221d9979af2f5","round":1}'
    creationTimestamp: "2026-12-26T11:05:04Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
      orphan-reaper/ledger: record
    name: orphan-reaper-record-20261226-110504-9b8f9x
    namespace: orphan-reaper
    resourceVersion: "484"
    uid: ed378a1f-aaf3-4be9-8d8d-b95768c10a53
  stringData:
    record.json: |
      {"version":1,"id":"20261226-110504-9b8f9x","time":"2026-12-26T11:05:04.64573145Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"two-rounds","uid":"a46afd93-5cc5-4b1a-803c-25528baafce9","resourceVersion":"481","scope":"apps","lineage":"6c724e2e9c0221d9979af2f5","round":1,"apiVersion":"batch/v1","kind":"Job","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] unfinished","[yes] !object.spec.?suspend.orValue(false)","[yes] node old-1 is gone: no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"],"manifest":{"apiVersion":"batch/v1","kind":"Job","metadata":{"creationTimestamp":"2026-12-26T11:05:03Z","generation":1,"labels":{"batch.kubernetes.io/controller-uid":"a46afd93-5cc5-4b1a-803c-25528baafce9","batch.kubernetes.io/job-name":"two-rounds","controller-uid":"a46afd93-5cc5-4b1a-803c-25528baafce9","job-name":"two-rounds"},"name":"two-rounds","namespace":"apps","resourceVersion":"481","uid":"a46afd93-5cc5-4b1a-803c-25528baafce9"},"spec":{"backoffLimit":6,"completionMode":"NonIndexed","completions":1,"manualSelector":false,"parallelism":1,"podReplacementPolicy":"TerminatingOrFailed","selector":{"matchLabels":{"batch.kubernetes.io/controller-uid":"a46afd93-5cc5-4b1a-803c-25528baafce9"}},"suspend":false,"template":{"metadata":{"labels":{"batch.kubernetes.io/controller-uid":"a46afd93-5cc5-4b1a-803c-25528baafce9","batch.kubernetes.io/job-name":"two-rounds","controller-uid":"a46afd93-5cc5-4b1a-803c-25528baafce9","job-name":"two-rounds"}},"spec":{"containers":[{"image":"registry.example/app:1","imagePullPolicy":"IfNotPresent","name":"main","resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File"}],"dnsPolicy":"ClusterFirst","nodeName":"old-1","restartPolicy":"OnFailure","schedulerName":"default-scheduler","securityContext":{},"terminationGracePeriodSeconds":30}}},"status":{}}}
  type: orphan-reaper/record
- apiVersion: v1
  kind: Secret
  metadata:
    annotations:
      orphan-reaper/summary: '{"version":1,"id":"20261226-110505-rdptfs","time":"2026-12-26T11:05:05.684174153Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"two-rounds","uid":"66185181-63f6-4dc9-a4ee-f8899bc7de11","resourceVersion":"487","scope":"apps","lineage":"6c724e2e9c0221d9979af2f5","round":2}'
    creationTimestamp: "2026-12-26T11:05:05Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
      orphan-reaper/ledger: record
    name: orphan-reaper-record-20261226-110505-rdptfs
    namespace: orphan-reaper
    resourceVersion: "490"
    uid: 50de775c-646b-449c-b7c0-66eba949f0a3
  stringData:
    record.json: |
      {"version":1,"id":"20261226-110505-rdptfs","time":"2026-12-26T11:05:05.684174153Z","rule":"pinned-jobs","action":"delete","resource":"jobs.batch","namespace":"apps","name":"two-rounds","uid":"66185181-63f6-4dc9-a4ee-f8899bc7de11","resourceVersion":"487","scope":"apps","lineage":"6c724e2e9c0221d9979af2f5","round":2,"apiVersion":"batch/v1","kind":"Job","nodes":["old-1"],"reason":"Node old-1 is gone.","evidence":["[yes] unfinished","[yes] !object.spec.?suspend.orValue(false)","[yes] node old-1 is gone: no Node, no fresh Lease","[yes] not protected: no orphan-reaper/keep"],"manifest":{"apiVersion":"batch/v1","kind":"Job","metadata":{"creationTimestamp":"2026-12-26T11:05:04Z","generation":1,"labels":{"batch.kubernetes.io/controller-uid":"66185181-63f6-4dc9-a4ee-f8899bc7de11","batch.kubernetes.io/job-name":"two-rounds","controller-uid":"66185181-63f6-4dc9-a4ee-f8899bc7de11","job-name":"two-rounds"},"name":"two-rounds","namespace":"apps","resourceVersion":"487","uid":"66185181-63f6-4dc9-a4ee-f8899bc7de11"},"spec":{"backoffLimit":6,"completionMode":"NonIndexed","completions":1,"manualSelector":false,"parallelism":1,"podReplacementPolicy":"TerminatingOrFailed","selector":{"matchLabels":{"batch.kubernetes.io/controller-uid":"66185181-63f6-4dc9-a4ee-f8899bc7de11"}},"suspend":false,"template":{"metadata":{"labels":{"batch.kubernetes.io/controller-uid":"66185181-63f6-4dc9-a4ee-f8899bc7de11","batch.kubernetes.io/job-name":"two-rounds","controller-uid":"66185181-63f6-4dc9-a4ee-f8899bc7de11","job-name":"two-rounds"}},"spec":{"containers":[{"image":"registry.example/app:1","imagePullPolicy":"IfNotPresent","name":"main","resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File"}],"dnsPolicy":"ClusterFirst","nodeName":"old-1","restartPolicy":"OnFailure","schedulerName":"default-scheduler","securityContext":{},"terminationGracePeriodSeconds":30}}},"status":{}}}
  type: orphan-reaper/record
- apiVersion: v1
  data:
    state.json: '{"version":1,"paused":"2026-12-26T11:05:06Z","holds":[{"reason":"namespace","rule":"pinned-pods","namespace":"flood","since":"2026-12-26T11:05:05Z","detail":"3
      findings and recent actions were more than maxActions (2)"}],"held":[{"rule":"pinned-pods","namespace":"flood","count":2,"examples":["a","b"],"ids":["M1fMUw3QsnY","ZjkUUqawAsk"]}],"approved":["h4XkBxPx-uM","etB-WknsRvc","mjOOdCtgLKY"],"nodes":["BILErqGvOX4","CH4Gaa9rYRc","amXiN65ExCg"]}'
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-26T11:04:59Z"
    labels:
      app.kubernetes.io/managed-by: orphan-reaper
      orphan-reaper/keep: "true"
    name: orphan-reaper-state
    namespace: orphan-reaper
    resourceVersion: "516"
    uid: dcd96d97-5cf0-4a24-bdce-8379d1ed3d5c
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata:
    creationTimestamp: "2026-12-26T11:04:59Z"
    name: orphan-reaper
    namespace: orphan-reaper
    resourceVersion: "514"
    uid: f3544269-973b-4a6d-a26f-e40fa7548651
  spec:
    acquireTime: "2026-12-26T11:05:06.371760Z"
    holderIdentity: ""
    leaseDurationSeconds: 1
    leaseTransitions: 1
    renewTime: "2026-12-26T11:05:06.371760Z"
taken: "2026-12-26T11:05:06Z"
