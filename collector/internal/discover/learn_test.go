package discover_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"orphan-reaper/collector/internal/discover"
)

const (
	three   = "w-1 w-2 w-3"
	widgets = "Widget widgets.example.com"
	volumes = "PersistentVolume persistentvolumes"
)

type scene struct {
	name  string
	nodes string
	kinds []kind
	// want has every reference, as lines gives it.
	want []string
}

func one(name string, objects ...string) []kind { return []kind{of(name, objects...)} }

// valued gives Widgets that are called by a letter, each with one of the values.
func valued(template, values string) []kind {
	objects := each(template, values)
	for i := range objects {
		objects[i] = fmt.Sprintf("%c %s", 'a'+i, objects[i])
	}
	return one(widgets, objects...)
}

func play(t *testing.T, scenes []scene) {
	for _, s := range scenes {
		t.Run(s.name, func(t *testing.T) {
			c := cluster{nodes(s.nodes), s.kinds}
			report := c.discover(t, "")
			if got := lines(report); !slices.Equal(got, s.want) {
				t.Errorf("got\n  %s\nwant\n  %s", strings.Join(got, "\n  "), strings.Join(s.want, "\n  "))
			}
			c.checkDraft(t, report)
		})
	}
}

func TestFindsReferences(t *testing.T) {
	play(t, []scene{
		{"a field whose name says nothing", three, valued("spec: {owner: $}", "w-1 w-2 old-1"), []string{"spec.owner: c=old-1"}},
		{"one live record and nine stale", three, valued("spec: {owner: $}", "w-1 x-1 x-2 x-3 x-4 x-5 x-6 x-7 x-8 x-9"),
			[]string{"spec.owner: b=x-1 c=x-2 d=x-3 e=x-4 f=x-5 g=x-6 h=x-7 i=x-8 j=x-9"}},
		{"a single node", "minikube", valued("spec: {node: $}", "minikube laptop"), []string{"spec.node: b=laptop"}},
		{"nodes called by plain words", "ash birch cedar", valued("spec: {at: $}", "ash birch cedar elm"), []string{"spec.at: d=elm"}},
		{"nodes called by addresses", "10.0.0.1 10.0.0.2", valued("spec: {node: $, podIP: $}", "10.0.0.1 10.0.0.2 10.0.0.3"),
			[]string{"spec.node: c=10.0.0.3"}},
		{"generated names", "gke-prod-main-1a2b3c4d-x7k2 gke-prod-main-1a2b3c4d-bq9z",
			valued("spec: {vm: $}", "gke-prod-main-9f8e7d6c-wxyz"), []string{"spec.vm: a=gke-prod-main-9f8e7d6c-wxyz"}},
		{"nothing stale", three, valued("spec: {owner: $}", three), []string{"spec.owner:"}},

		{"all stale, in nodeName", three, valued("spec: {nodeName: $}", "departed"), []string{"spec.nodeName: a=departed"}},
		{"all stale, in node", three, valued("status: {node: $}", "old-1"), []string{"status.node: a=old-1"}},
		{"all stale, named like the nodes", three, one(widgets, "w-8", "w-9"), []string{"metadata.name: w-8=w-8 w-9=w-9"}},
		{"all stale, and known from another kind", three,
			append(valued("spec: {owner: $}", "big-old-box"), of("CSINode csinodes.storage.k8s.io", "big-old-box")),
			[]string{"metadata.name: big-old-box=big-old-box", "spec.owner: a=big-old-box"}},

		{"an annotation", three, valued("metadata: {annotations: {example.com/placed-on: $}}", "w-1 old-1"),
			[]string{"metadata.annotations['example.com/placed-on']: b=old-1"}},
		{"list elements", three, one(widgets, "a spec: {members: [w-1, old-1, '']}", "b spec: {members: [w-2]}"), []string{"spec.members[*]: a=old-1"}},
		{"lists in lists", three, one(widgets, "a status: {racks: [{disks: [{host: w-1}, {host: old-1}, {}]}, {}]}"),
			[]string{"status.racks[*].disks[*].host: a=old-1"}},
		{"map keys", three, one(widgets, "a status: {seen: {w-1: {ok: true}, w-2: {}, old-1: {}}}"), []string{"keys(status.seen): a=old-1"}},
		{"map values", three, one(widgets, "a status: {replicas: {vol-r-1a2b3c4d: w-1, vol-r-5e6f7a8b: old-1}}"), []string{"status.replicas.*: a=old-1"}},
		{"map values under plain words", three, one(widgets, "a status: {roles: {leader: w-1, standby: old-1}}"), []string{"status.roles.*: a=old-1"}},
		{"a field of two types", three, one(widgets, "a spec: {nodes: [w-1, old-1, 7, null]}", "b spec: {nodes: old-2}", "c spec: null", "d spec: {nodes: {}}"),
			[]string{"spec.nodes: b=old-2", "spec.nodes[*]: a=old-1"}},
		{"empty values", three, valued("spec: {nodeName: $}", "'' null w-1 old-1"), []string{"spec.nodeName: d=old-1"}},
		{"a template for a name", three, valued("spec: {nodeName: $}", "'{{node}}' old-1"), []string{"spec.nodeName: b=old-1"}},

		{"hostnames that differ from the Nodes' names", "i-1 kubernetes.io/hostname=box-a i-2 kubernetes.io/hostname=Box-B",
			append(valued("spec: {host: $}", "box-a BOX-B box-c"), of("Gadget gadgets.example.com", "g spec: {hosts: [box-a, box-b, box-d]}")),
			[]string{"spec.hosts[*]: g=box-d", "spec.host: c=box-c"}},
		{"short names", "ip-10-0-0-1.ec2.internal ip-10-0-0-2.ec2.internal", one(widgets, "a spec: {at: [ip-10-0-0-1, ip-10-0-0-9]}"),
			[]string{"spec.at[*]: a=ip-10-0-0-9"}},
		{"long names", three, one(widgets, "a spec: {peers: [w-1.lan.example, w-2.lan.example, w-7.lan.example]}"),
			[]string{"spec.peers[*]: a=w-7.lan.example"}},
	})
}

func TestLeavesChanceAlone(t *testing.T) {
	const configMaps = "ConfigMap configmaps"
	play(t, []scene{
		{"a ConfigMap with a node's name", three, one(configMaps, "apps/w-1", "apps/settings", "apps/scripts"), nil},
		{"the same among numbered ones", three, one(configMaps, "apps/w-1", "apps/db-1", "apps/db-2"), nil},
		{"the same on a single node", "w-1", one(configMaps, "apps/w-1", "apps/db-1"), nil},
		{"a custom resource with a node's name", three, one(widgets, "w-1", "blue", "green"), nil},
		{"one match among other things", three, valued("spec: {target: $}", "w-1 frontend backend db-1"), nil},
		{"nodes called after roles", "master worker", valued("spec: {tier: $}", "master worker etcd"), nil},
		{"fields about something else", three, valued("spec: {nodeType: $, nodePool: $, nodePort: $, nodePoolRef: {name: $}, zone: $, inode: $}", "w-1 w-2 w-9"), nil},
		{"another system's nodes", three, valued("spec: {nodeId: '$', node: member}", "0 1 2"), nil},
		{"instance IDs", three, valued("spec: {nodeID: $}", "i-0123456789abcdef0 0f8fad5b-d9cb-469f-a165-70867728950e"), nil},
		{"the values in a map of nodes", three, one(widgets, "a status: {nodes: {w-1: disk-1, w-2: disk-2}}"), []string{"keys(status.nodes):"}},
		{"a node that is avoided", three,
			one(widgets, "a spec: {nodeSelector: {matchExpressions: [{key: kubernetes.io/hostname, operator: NotIn, values: [old-1]}]}}"), nil},
		{"a StatefulSet that is named like the nodes", three, []kind{
			of("Pod pods", each("apps/$ spec: {hostname: $, nodeName: w-1}", "w-1 w-2 w-3 w-4")...),
		}, []string{"metadata.name:", "spec.hostname:", "spec.nodeName:"}},
		{"a Secret's data", three, one("Secret secrets", each("apps/s$ stringData: {nodeName: $}, data: {$: eA==}", "w-1 w-2 old-1")...), nil},
	})
}

func TestKnownSystems(t *testing.T) {
	play(t, []scene{
		{"Calico", three, one("BlockAffinity blockaffinities.crd.projectcalico.org", each("$-10-0-0-0-26 spec: {node: $, state: confirmed}", "w-1 old-1 load-balancer")...),
			[]string{"spec.node: old-1-10-0-0-0-26=old-1"}},
		{"Cilium", three, one("CiliumNode ciliumnodes.cilium.io", "w-1", "spare"), []string{"metadata.name: spare=spare"}},
		{"k3s snapshots", three, one("ETCDSnapshotFile etcdsnapshotfiles.k3s.cattle.io",
			each("of$ metadata: {labels: {etcd.k3s.cattle.io/snapshot-storage-node: $}}", "w-1 s3 old-1")...),
			[]string{"metadata.labels['etcd.k3s.cattle.io/snapshot-storage-node']: ofold-1=old-1"}},
		{"a Secret for each node", three, one("Secret secrets", append(each("kube-system/$.node-password.k3s", "w-1 w-2 w-3 old-1"), "kube-system/k3s-serving")...),
			[]string{"metadata.name: old-1.node-password.k3s=old-1.node-password.k3s"}},
		{"Longhorn", three, []kind{
			of("EngineImage engineimages.longhorn.io", "ei status: {ownerID: w-1, nodeDeploymentMap: {w-1: true, old-1: false}}"),
			of("Replica replicas.longhorn.io", "a spec: {nodeID: w-1}", "b spec: {nodeID: old-1}", "c spec: {nodeID: ''}"),
		}, []string{"keys(status.nodeDeploymentMap): ei=old-1", "status.ownerID:", "spec.nodeID: b=old-1"}},
		{"CSINodes whose drivers have IDs of their own", three, one("CSINode csinodes.storage.k8s.io",
			each("$ spec: {drivers: [{nodeID: $}, {nodeID: i-0123456789abcdef0}, {nodeID: '48151623'}]}", "w-1 old-1")...),
			[]string{"metadata.name: old-1=old-1", "spec.drivers[*].nodeID: old-1=old-1"}},
		{"the API server's own Lease", three, one("Lease "+discover.Leases, "kube-system/apiserver-x metadata: {labels: {kubernetes.io/hostname: cp-1}}"), nil},
		{"Leases", three, one("Lease "+discover.Leases, append(each("kube-node-lease/$", "w-1 spare"), each("kube-system/$", "kube-scheduler lock-1")...)...),
			[]string{"metadata.name: spare=spare"}},
	})
}

func TestObjectReferences(t *testing.T) {
	play(t, []scene{
		{"to Nodes and to other kinds", three,
			one(widgets, "a spec: {target: {kind: Node, name: old-1}}", "b spec: {target: {kind: Pod, name: old-2}}", "c spec: {target: {kind: Node, name: w-1}}"),
			[]string{"spec.target[kind='Node'].name: a=old-1"}},
		{"with and without a kind", three,
			one(widgets, "a spec: {nodeRef: {name: old-1}}", "b spec: {nodeRef: {kind: Pod, name: old-2}}"), []string{"spec.nodeRef.name: a=old-1"}},
	})
}

func TestLargeMaps(t *testing.T) {
	var objects []string
	for i := range 400 {
		objects = append(objects, fmt.Sprintf("ticket%d metadata: {labels: {of%[1]d: x, node: w-1}}, spec: {tickets: {id%[1]d: {at: w-%d}}}", i, i%3+1))
	}
	objects = append(objects, "stale metadata: {labels: {node: old-1}}, spec: {tickets: {last: {at: old-1}}}")
	play(t, []scene{{"keys that differ in each object", three, one(widgets, objects...),
		[]string{"metadata.labels.node: stale=old-1", "spec.tickets.*.at: stale=old-1"}}})
}

func TestVolumeTopologyKeys(t *testing.T) {
	for _, test := range []struct {
		name, nodes, key, values string
		isKey                    bool
	}{
		{"the Nodes' names", "w-1 x.io/box=w-1 w-2 x.io/box=w-2", "x.io/box", "w-1 lost", true},
		{"an ID on each Node", "w-1 x.io/box=a w-2 x.io/box=b w-3 x.io/box=c", "x.io/box", "a lost", true},
		{"a node ID on a single Node", "w-1 x.io/nodeid=4F_2", "x.io/nodeid", "4F_2 lost", true},
		{"every volume lost", "w-1 x.io/node=a w-2 x.io/node=b", "x.io/node", "lost", true},
		{"a zone for each Node", "w-1 x.io/zone=w-1 w-2 x.io/zone=w-2 w-3 x.io/zone=w-3", "x.io/zone", "w-1 w-2 w-9", false},
		{"a value that Nodes share", "w-1 x.io/node=a w-2 x.io/node=a w-3 x.io/node=b", "x.io/node", "a lost", false},
		{"too few Nodes to tell", "w-1 x.io/shelf=a w-2 x.io/shelf=b", "x.io/shelf", "a lost", false},
		{"a flag", "w-1 x.io/storage-node=true", "x.io/storage-node", "'true'", false},
		{"LINSTOR", "w-1 linbit.com/hostname=w-1 w-2 linbit.com/hostname=w-2", "linbit.com/hostname", "w-1 w-2 w-9", false},
	} {
		t.Run(test.name, func(t *testing.T) {
			affinity := "{required: {nodeSelectorTerms: [{matchExpressions: [{key: " + test.key + ", operator: In, values: [$]}]}]}}"
			c := cluster{nodes(test.nodes), valued("spec: {nodeAffinity: "+affinity+"}", test.values)}
			c.kinds[0].Kind = of(volumes).Kind
			report := c.discover(t, "")
			got := strings.Join(lines(report), "\n")
			if test.isKey && (!slices.Equal(report.NodeKeys, []discover.NodeKey{{Key: test.key}}) || strings.Count(got, " ") != 1 || !strings.HasSuffix(got, "=lost")) ||
				!test.isKey && (len(report.NodeKeys) > 0 || got != "") {
				t.Errorf("got the keys %v and %s", report.NodeKeys, got)
			}
			if draft := c.checkDraft(t, report); len(load(t, draft).NodeKeys) != len(defaults.NodeKeys) {
				t.Errorf("the draft adds a node key, on which enforced rules would act:\n%s", draft)
			}
		})
	}
}
