x-node-record: &record
  group: longhorn-nodes
  target: {resource: nodes.longhorn.io, kind: Node}
  # Longhorn's webhook counts these by the label, which it copies from the spec.
  lookups:
    replicas:
      resource: replicas.longhorn.io
      kind: Replica
      index: &on-node "[?item.spec.?nodeID, ?item.metadata.?labels.?longhornnode]"
      key: object.metadata.name
    engines: {resource: engines.longhorn.io, kind: Engine, index: *on-node, key: object.metadata.name}
  nodeGone: {name: object.metadata.name}
  reportOnly:
    - when: size(replicas) > 0 || size(engines) > 0
      reason: A replica or an engine still names it, so Longhorn would refuse to delete it.
    - when: object.?status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')
      reason: Longhorn still takes it for Ready. Check that longhorn-manager is running.
  mode: report
  grace: 30m

rules:
  longhorn-replicas:
    description: A Longhorn replica on a gone node.
    target: {resource: replicas.longhorn.io, kind: Replica}
    lookups:
      copies: {resource: replicas.longhorn.io, kind: Replica, labels: {longhornvolume: object.spec.volumeName}}
      hosts: {resource: nodes, name: "sound.map(r, r.spec.?nodeID)"}
    let:
      # These are the tests that Longhorn makes before it relies on a last replica. A corrupt replica that
      # is being salvaged has an empty failedAt too, and only lastFailedAt gives it away.
      sound: >-
        copies.filter(r,
          r.spec.volumeName == object.spec.volumeName && !has(r.metadata.deletionTimestamp)
          && r.spec.?healthyAt.orValue('') != '' && r.spec.?failedAt.orValue('') == ''
          && r.spec.?active.orValue(true) && !r.spec.?evictionRequested.orValue(false)
          && (r.spec.?lastFailedAt.orValue('') == ''
            || r.spec.?lastHealthyAt.orValue('') != '' && timestamp(r.spec.lastHealthyAt) > timestamp(r.spec.lastFailedAt)))
      # Nothing marks a detached volume's replica as failed when its Node goes down, or is replaced by a
      # blank one of the same name. A fenced Node may still be Ready, and under orFenced is the replica's own.
      hasCopy: >-
        sound.exists(r, hosts.exists(n,
          n.metadata.name == r.spec.?nodeID.orValue('') && !has(n.metadata.deletionTimestamp)
          && !n.?spec.?taints.orValue([]).exists(t, t.key == 'node.kubernetes.io/out-of-service')
          && n.?status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')
          && [r.metadata.creationTimestamp, r.spec.?lastHealthyAt.orValue('')].exists(t,
            t != '' && timestamp(t) >= timestamp(n.metadata.creationTimestamp))))
    when: "!has(object.metadata.deletionTimestamp)"
    nodeGone: {name: "object.spec.?nodeID"}
    reportOnly:
      - when: "!hasCopy"
        reason: >-
          Its volume has no healthy replica on a Ready Node, so this may be the last copy.
          Bring its disk back, or restore the volume from a backup.
    action: delete
    mode: report
    grace: 30m

  longhorn-nodes-scheduling:
    <<: *record
    description: Longhorn's record of a gone node, which cannot be deleted until scheduling on it is turned off.
    when: "!has(object.metadata.deletionTimestamp) && object.spec.?allowScheduling.orValue(false)"
    action: patch
    patch: {spec: {allowScheduling: false}}

  longhorn-nodes:
    <<: *record
    description: Longhorn's record of a gone node, with scheduling turned off.
    when: "!has(object.metadata.deletionTimestamp) && !object.spec.?allowScheduling.orValue(false)"
    action: delete
