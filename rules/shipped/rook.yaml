rules:
  rook-node-daemons:
    description: The crash collector or exporter that Rook runs for a gone node.
    target: {resource: deployments.apps, labels: "app in (rook-ceph-crashcollector,rook-ceph-exporter)"}
    # A config may replace the selector. Mons and OSDs are pinned in the same way, and must be removed in Ceph.
    when: object.metadata.?labels.?app.orValue('') in ['rook-ceph-crashcollector', 'rook-ceph-exporter']
    nodeGone: {podSpec: object.spec.template.spec}
    action: delete
    mode: report
