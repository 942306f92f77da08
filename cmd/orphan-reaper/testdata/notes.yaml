# It is noon, by this Lease. Each note has a near miss beside it.
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: up, namespace: kube-node-lease}
spec: {holderIdentity: up, leaseDurationSeconds: 40, renewTime: "2026-03-02T12:00:00.000000Z"}
---
apiVersion: v1
kind: Node
metadata: {name: up, labels: {kubernetes.io/hostname: up}}
status: {conditions: [{type: Ready, status: "True", lastTransitionTime: "2026-03-02T08:00:00Z"}]}
---
apiVersion: v1
kind: Node
metadata: {name: long-down, labels: {kubernetes.io/hostname: long-down}}
status: {conditions: [{type: Ready, status: "Unknown", lastTransitionTime: "2026-03-02T09:00:00Z"}]}
---
apiVersion: v1
kind: Node
metadata: {name: just-down, labels: {kubernetes.io/hostname: just-down}}
status: {conditions: [{type: Ready, status: "Unknown", lastTransitionTime: "2026-03-02T11:55:00Z"}]}
---
apiVersion: v1
kind: Node
metadata: {name: long-down-and-empty, labels: {kubernetes.io/hostname: long-down-and-empty}}
status: {conditions: [{type: Ready, status: "Unknown", lastTransitionTime: "2026-03-02T09:00:00Z"}]}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: on-long-down, uid: on-long-down}
spec:
  persistentVolumeReclaimPolicy: Delete
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [long-down]}]}]}}
  claimRef: {namespace: apps, name: data-db-0, uid: data-db-0}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: on-just-down, uid: on-just-down}
spec:
  persistentVolumeReclaimPolicy: Delete
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [just-down]}]}]}}
status: {phase: Available}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: by-unknown-key, uid: by-unknown-key}
spec:
  persistentVolumeReclaimPolicy: Delete
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: example.com/node, operator: In, values: [old]}]}]}}
status: {phase: Available}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: by-zone, uid: by-zone}
spec:
  persistentVolumeReclaimPolicy: Delete
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [a]}]}]}}
status: {phase: Available}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: by-linstor, uid: by-linstor}
spec:
  persistentVolumeReclaimPolicy: Delete
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: linbit.com/hostname, operator: In, values: [old]}]}]}}
status: {phase: Available}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data-db-0, namespace: apps, uid: data-db-0}
spec: {volumeName: on-long-down}
status: {phase: Bound}
---
apiVersion: v1
kind: Pod
metadata: {name: db-0, namespace: apps, uid: db-0}
spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data-db-0}}]}
status: {phase: Pending}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata: {name: of-a-node, namespace: capi, creationTimestamp: "2026-03-02T08:00:00Z"}
status: {nodeRef: {name: up}}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata: {name: outlived, namespace: capi, creationTimestamp: "2026-03-02T08:00:00Z"}
status: {nodeRef: {name: old}}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata: {name: joining, namespace: capi, creationTimestamp: "2026-03-02T11:55:00Z"}
status: {nodeRef: {name: new}}
