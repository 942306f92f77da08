# Draft rules for the objects that name a gone node. They only report, whatever the top-level mode.
# Before you give one an action, find out whether the object's own system still needs it.
customRules:
  # Objects found: 1. Such a field holds a node's name by convention. Covered already by csi-nodes: 1.
  stale-csinodes-name:
    description: Names a gone node in metadata.name.
    target:
      resource: csinodes.storage.k8s.io
      kind: CSINode
    nodeGone:
      name: object.metadata.?name
    mode: report

  # Objects found: 3. The field names 1 existing node.
  stale-diskrecords-node-name:
    description: Names a gone node in spec.nodeName.
    target:
      resource: diskrecords.storage.example.com
      kind: DiskRecord
    nodeGone:
      name: object.?spec.?nodeName
    mode: report

  # Objects found: 1. The field names 1 existing node. Covered already by unpublish-jobs: 1.
  stale-jobs-node-name:
    description: Names a gone node in spec.template.spec.nodeName.
    target:
      resource: jobs.batch
      kind: Job
    nodeGone:
      name: object.?spec.?template.?spec.?nodeName
    mode: report

  # Objects found: 1. Such a field holds a node's name by convention. Covered already by pinned-jobs: 1.
  stale-jobs-hostname:
    description: Names a gone node in spec.template.spec.nodeSelector['kubernetes.io/hostname'].
    target:
      resource: jobs.batch
      kind: Job
    nodeGone:
      labels: "{'kubernetes.io/hostname': object.?spec.?template.?spec.?nodeSelector[?'kubernetes.io/hostname'].orValue('')}"
    mode: report

  # Objects found: 1. The field names 1 existing node. Covered already by local-claims: 1.
  stale-persistentvolumes-hostname:
    description: Names a gone node in spec.nodeAffinity.required.nodeSelectorTerms[*].matchExpressions[key='kubernetes.io/hostname'].values[*].
    target:
      resource: persistentvolumes
      kind: PersistentVolume
    let:
      names: object.?spec.?nodeAffinity.?required.?nodeSelectorTerms.orValue([]).map(e1, e1.?matchExpressions.orValue([]).filter(e2, e2.?key.orValue('') == 'kubernetes.io/hostname' && e2.?operator.orValue('') == 'In').map(e2, e2.?values.orValue([])).flatten()).flatten()
    nodeGone:
      labels: "{'matchExpressions': [{'key': 'kubernetes.io/hostname', 'operator': 'In', 'values': names}]}"
    mode: report

  # Objects found: 1. Such a field holds a node's name by convention. Covered already by volume-attachments: 1.
  stale-volumeattachments-node-name:
    description: Names a gone node in spec.nodeName.
    target:
      resource: volumeattachments.storage.k8s.io
      kind: VolumeAttachment
    nodeGone:
      name: object.?spec.?nodeName
    mode: report
