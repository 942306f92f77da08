# What configs/custom-rule.yaml should do to each of these invented objects. worker-1 is gone.
#   orphan-reaper test -f configs/tests/disk-records.yaml --config configs/custom-rule.yaml
apiVersion: v1
kind: Node
metadata: {name: worker-2}
---
apiVersion: storage.example.com/v1
kind: DiskPool
metadata: {name: fast, namespace: storage}
spec: {disks: [in-a-pool]}
---
apiVersion: storage.example.com/v1
kind: DiskRecord
metadata: {name: stale, namespace: storage, annotations: {orphan-reaper/expect: delete}}
spec: {nodeName: worker-1}
---
apiVersion: storage.example.com/v1
kind: DiskRecord
metadata: {name: retained, namespace: storage, annotations: {orphan-reaper/expect: report}}
spec: {nodeName: worker-1, retain: true}
---
apiVersion: storage.example.com/v1
kind: DiskRecord
metadata: {name: in-a-pool, namespace: storage, annotations: {orphan-reaper/expect: none}}
spec: {nodeName: worker-1}
---
apiVersion: storage.example.com/v1
kind: DiskRecord
metadata: {name: on-a-live-node, namespace: storage, annotations: {orphan-reaper/expect: none}}
spec: {nodeName: worker-2}
