# The driver pins its volumes by this key alone. An id is the Node's name unless an administrator has
# set the label, and may move to a new Node with the disks.
nodeKeys: [openebs.io/nodeid]

rules:
  openebs-zfs-volumes:
    description: A terminating ZFSVolume whose node id no Node has.
    target: {resource: zfsvolumes.zfs.openebs.io, kind: ZFSVolume}
    when: >-
      has(object.metadata.deletionTimestamp)
      && object.metadata.?finalizers.orValue([]).exists(f, f in settings.finalizers)
      && object.spec.ownerNodeID != ''
    nodeGone: {labels: "{'openebs.io/nodeid': object.spec.ownerNodeID}"}
    action: remove-finalizer
    finalizers: [zfs.openebs.io/finalizer]
    mode: report
    grace: 30m
