# An invented cluster, as `kubectl get -o yaml` would print it but shorter. worker-1 has been replaced
# by worker-4.
#   go run ./cmd/orphan-reaper scan -f configs/sample-dump.yaml
apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata: {name: worker-2, uid: node-2, creationTimestamp: "2026-01-05T08:00:00Z", labels: {kubernetes.io/hostname: worker-2}}
- apiVersion: v1
  kind: Node
  metadata: {name: worker-3, uid: node-3, creationTimestamp: "2026-01-05T08:00:00Z", labels: {kubernetes.io/hostname: worker-3}}
- apiVersion: v1
  kind: Node
  metadata: {name: worker-4, uid: node-4, creationTimestamp: "2026-03-02T10:05:00Z", labels: {kubernetes.io/hostname: worker-4}}

# A storage operator's resource cannot finish deleting: it waits for a Job that can never run.
- apiVersion: storage.example.com/v1
  kind: StorageCluster
  metadata:
    name: array
    namespace: storage
    uid: array
    deletionTimestamp: "2026-03-02T10:10:00Z"
    finalizers: [storage.example.com/unpublish]
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: unpublish-vol-1
    namespace: storage
    uid: job-1
    labels: {task: volumeUnpublish}
    ownerReferences: [{apiVersion: storage.example.com/v1, kind: StorageCluster, name: array, uid: array, controller: true}]
  spec: {template: {spec: {nodeName: worker-1, containers: [{name: unpublish}]}}}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: unpublish-vol-2, namespace: storage, uid: job-2, labels: {task: volumeUnpublish}}
  spec: {template: {spec: {nodeName: worker-2, containers: [{name: unpublish}]}}}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: forensics, namespace: storage, uid: job-3, annotations: {orphan-reaper/keep: "true"}}
  spec: {template: {spec: {nodeSelector: {kubernetes.io/hostname: worker-1}, containers: [{name: copy}]}}}

# db-0 cannot be scheduled, because its disk went with worker-1. db-1 is healthy.
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: db, namespace: apps, uid: db}
  spec: {replicas: 2, selector: {matchLabels: {app: db}}}
  status: {replicas: 2, readyReplicas: 1}
- apiVersion: v1
  kind: Pod
  metadata:
    name: db-0
    namespace: apps
    uid: pod-0
    labels: {app: db}
    ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db, uid: db, controller: true}]
  spec: {containers: [{name: db}], volumes: [{name: data, persistentVolumeClaim: {claimName: data-db-0}}]}
  status: {phase: Pending}
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: data-db-0, namespace: apps, uid: claim-0}
  spec: {storageClassName: local-nvme, volumeName: nvme-worker-1}
  status: {phase: Bound}
- apiVersion: v1
  kind: PersistentVolume
  metadata: {name: nvme-worker-1, uid: volume-0, creationTimestamp: "2026-01-05T09:00:00Z"}
  spec:
    storageClassName: local-nvme
    persistentVolumeReclaimPolicy: Delete
    claimRef: {namespace: apps, name: data-db-0, uid: claim-0}
    nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-1]}]}]}}
  status: {phase: Bound}
- apiVersion: v1
  kind: Pod
  metadata:
    name: db-1
    namespace: apps
    uid: pod-1
    labels: {app: db}
    ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db, uid: db, controller: true}]
  spec: {nodeName: worker-2, containers: [{name: db}], volumes: [{name: data, persistentVolumeClaim: {claimName: data-db-1}}]}
  status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: data-db-1, namespace: apps, uid: claim-1}
  spec: {storageClassName: local-nvme, volumeName: nvme-worker-2}
  status: {phase: Bound}
- apiVersion: v1
  kind: PersistentVolume
  metadata: {name: nvme-worker-2, uid: volume-1, creationTimestamp: "2026-01-05T09:00:00Z"}
  spec:
    storageClassName: local-nvme
    persistentVolumeReclaimPolicy: Delete
    claimRef: {namespace: apps, name: data-db-1, uid: claim-1}
    nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-2]}]}]}}
  status: {phase: Bound}

# What a CSI driver knew of the nodes.
- apiVersion: storage.k8s.io/v1
  kind: VolumeAttachment
  metadata: {name: csi-3f9a, uid: attachment-1}
  spec: {attacher: block.csi.example.com, nodeName: worker-1, source: {persistentVolumeName: block-7}}
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata: {name: worker-1, uid: csinode-1}
  spec: {drivers: []}
- apiVersion: storage.k8s.io/v1
  kind: CSIStorageCapacity
  metadata: {name: csisc-x2b4, namespace: storage, uid: capacity-1}
  storageClassName: local-nvme
  nodeTopology: {matchLabels: {kubernetes.io/hostname: worker-4}}

# Kinds that no shipped rule knows, for configs/custom-rule.yaml.
- apiVersion: storage.example.com/v1
  kind: DiskPool
  metadata: {name: fast, namespace: storage, uid: pool-1}
  spec: {disks: [disk-b, disk-d]}
- apiVersion: storage.example.com/v1
  kind: DiskRecord
  metadata: {name: disk-a, namespace: storage, uid: disk-a}
  spec: {nodeName: worker-1}
- apiVersion: storage.example.com/v1
  kind: DiskRecord
  metadata: {name: disk-b, namespace: storage, uid: disk-b}
  spec: {nodeName: worker-1}
- apiVersion: storage.example.com/v1
  kind: DiskRecord
  metadata: {name: disk-c, namespace: storage, uid: disk-c}
  spec: {nodeName: worker-1, retain: true}
- apiVersion: storage.example.com/v1
  kind: DiskRecord
  metadata: {name: disk-d, namespace: storage, uid: disk-d}
  spec: {nodeName: worker-2}
kind: List
