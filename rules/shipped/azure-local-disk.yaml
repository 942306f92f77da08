# Azure's local-csi-driver pins a volume by this key, with the Node's name as its value.
nodeKeys: [topology.localdisk.csi.acstor.io/node]
