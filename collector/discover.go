package collector

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"orphan-reaper/collector/internal/discover"
	"orphan-reaper/collector/internal/kube"
	"orphan-reaper/rules"
)

// DiscoverOptions steers a discovery.
type DiscoverOptions struct {
	// Node is the one name to look for, if set.
	Node string
	// Progress, if set, is called before each resource is read, and with done == total after the last.
	Progress func(resource string, done, total int)
}

// Discovery has the fields that name nodes, and their values that name none. It encodes as the
// JSON of the command `discover`.
type Discovery struct {
	*discover.Report
	config *rules.Config
}

// Draft gives a config whose rules report the objects that were found.
func (d *Discovery) Draft() ([]byte, error) { return discover.Draft(d.Report, d.config) }

// inventory is every kind of a cluster or a dump.
type inventory struct {
	resources []kube.Resource
	list      func(ctx context.Context, r kube.Resource, namespace string, visit func(*rules.Object)) error
	scan      func(context.Context, *rules.Config, ScanOptions) (*Report, error)
	now       func() time.Time
	// unreadable has the API groups whose resources are not known.
	unreadable []discover.Omission
}

// Discover reads every kind that the caller may list, one at a time, and of Secrets only the
// metadata. It changes nothing.
func (c *Cluster) Discover(ctx context.Context, config *rules.Config, options DiscoverOptions) (*Discovery, error) {
	resources, failed, err := c.client.Served()
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(resources, func(r kube.Resource) bool { return r.Name() == discover.Nodes }) {
		return nil, errors.New("the API server's discovery does not list Nodes, so every node would look gone")
	}
	// A kind without the verb, such as TokenReview, has no stored objects.
	resources = slices.DeleteFunc(resources, func(r kube.Resource) bool { return !r.Allows("list") })
	// A scan's warnings are about holds and past actions, which do not change what a rule covers.
	quiet := *c
	quiet.warn = func(error) {}
	from := inventory{resources: resources, list: c.listWhole, scan: quiet.Scan, now: time.Now}
	for version, err := range failed {
		from.unreadable = append(from.unreadable, discover.Omission{
			Resource: "*." + version.Group, Reason: kube.Explain(err, "discover", version.String(), "").Error(),
		})
	}
	return from.discover(ctx, config, options)
}

func (c *Cluster) listWhole(ctx context.Context, r kube.Resource, namespace string, visit func(*rules.Object)) error {
	const page = 500
	selection := kube.Selection{Resource: r, Namespace: namespace, Paths: [][]string{{}}}
	if kindOf(r).MetadataOnly() {
		selection.Paths = [][]string{{"metadata"}}
	}
	_, err := c.client.List(ctx, selection, metav1.ListOptions{Limit: page}, visit)
	return err
}

// Discover is as [Cluster.Discover], over the kinds in the dump.
func (d *Dump) Discover(ctx context.Context, config *rules.Config, options DiscoverOptions) (*Discovery, error) {
	from := inventory{resources: d.objects.Resources(config.Watches), scan: d.Scan}
	from.now = func() time.Time { return d.objects.Now }
	from.list = func(_ context.Context, r kube.Resource, namespace string, visit func(*rules.Object)) error {
		d.objects.Each(r, func(o *rules.Object) {
			if namespace == "" || namespace == o.GetNamespace() {
				visit(o)
			}
		})
		return d.objects.Doubt(r, namespace)
	}
	if nodes, err := from.nodes(ctx); err == nil && len(nodes) == 0 {
		return nil, errors.New("the dump has no Nodes, so every node would look gone; add `kubectl get nodes -o yaml`")
	}
	return from.discover(ctx, config, options)
}

func kindOf(r kube.Resource) discover.Kind { return discover.Kind{Resource: r.Name(), Name: r.Kind} }

func (in inventory) discover(ctx context.Context, config *rules.Config, options DiscoverOptions) (*Discovery, error) {
	progress := options.Progress
	if progress == nil {
		progress = func(string, int, int) {}
	}
	nodes, err := in.nodes(ctx)
	if err != nil {
		return nil, err
	}
	survey := discover.NewSurvey(nodes, config.NodeKeys, options.Node)
	unreadable, passedOver := in.unreadable, []discover.Omission(nil)
	for i, r := range in.resources {
		if ctx.Err() != nil {
			break
		}
		progress(r.Name(), i, len(in.resources))
		switch kind := kindOf(r); {
		case kind.Resource == discover.Nodes:
			// What a Node holds that is no Node's name is another name for itself.
		case kind.IsEvent():
			passedOver = append(passedOver, discover.Omission{Resource: r.Name(), Reason: "Events expire by themselves"})
		case !r.Allows("watch"):
			passedOver = append(passedOver, discover.Omission{Resource: r.Name(), Reason: "no rule can read what cannot be watched"})
		default:
			if err := survey.Read(kind, func(visit func(*rules.Object)) error { return in.list(ctx, r, "", visit) }); err != nil {
				unreadable = append(unreadable, discover.Omission{Resource: r.Name(), Reason: err.Error()})
			}
		}
	}
	progress("", len(in.resources), len(in.resources))
	nodes, err = in.nodes(ctx)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	leased, err := in.leasedNodes(ctx)
	report := survey.Report(append(nodes, leased...))
	if err != nil {
		report.Notes = append(report.Notes, fmt.Sprintf("A node that has only a Lease is listed as gone: %s.", err))
	}
	byResource := func(a, b discover.Omission) int { return cmp.Compare(a.Resource+" "+a.Reason, b.Resource+" "+b.Reason) }
	report.Unreadable = append(report.Unreadable, slices.SortedFunc(slices.Values(unreadable), byResource)...)
	report.PassedOver = append(report.PassedOver, slices.SortedFunc(slices.Values(passedOver), byResource)...)
	if err := in.cover(ctx, config, report, survey.SoughtNode()); err != nil {
		return nil, err
	}
	return &Discovery{report, config}, nil
}

func (in inventory) each(ctx context.Context, resource, namespace string, visit func(*rules.Object)) error {
	if i := slices.IndexFunc(in.resources, func(r kube.Resource) bool { return r.Name() == resource }); i >= 0 {
		return in.list(ctx, in.resources[i], namespace, visit)
	}
	return nil
}

func (in inventory) nodes(ctx context.Context) (nodes []discover.Node, err error) {
	err = in.each(ctx, discover.Nodes, "", func(o *rules.Object) {
		nodes = append(nodes, discover.Node{Name: o.GetName(), Labels: o.GetLabels()})
	})
	return nodes, err
}

func (in inventory) leasedNodes(ctx context.Context) (nodes []discover.Node, err error) {
	err = in.each(ctx, discover.Leases, corev1.NamespaceNodeLease, func(lease *rules.Object) {
		if discover.Renewed(lease, in.now()) {
			nodes = append(nodes, discover.Node{Name: lease.GetName()})
		}
	})
	return nodes, err
}

// cover runs the loaded rules, to tell which of the dangling objects they find. For a Node that
// exists, that is what they would find without it.
func (in inventory) cover(ctx context.Context, config *rules.Config, report *discover.Report, without string) error {
	dangles := func(resource string) bool {
		return slices.ContainsFunc(report.References, func(r discover.Reference) bool {
			return len(r.Dangling) > 0 && (resource == "" || resource == r.Resource)
		})
	}
	if !dangles("") {
		return nil
	}
	if slices.ContainsFunc(config.Watches, readsSecretData) {
		report.Notes = append(report.Notes, "Nothing is shown as covered: the config's rules read the data of Secrets, so they were not run.")
		return nil
	}
	scan, err := in.scan(ctx, config, ScanOptions{WithoutNodes: strings.Fields(without)})
	if err != nil {
		return err
	}
	findings := make([]discover.Finding, len(scan.Findings))
	for i, f := range scan.Findings {
		kind := schema.FromAPIVersionAndKind(f.APIVersion, f.Kind).GroupKind()
		findings[i] = discover.Finding{Rule: f.Rule, Kind: kind, Namespace: f.Namespace, Name: f.Name, UID: f.UID}
	}
	discover.Cover(report, findings)
	for _, skipped := range scan.Skipped {
		if slices.ContainsFunc(config.Rules, func(r *rules.Rule) bool { return r.Name == skipped.Rule && dangles(r.Target.Resource.String()) }) {
			report.Notes = append(report.Notes, fmt.Sprintf("The rule %s might cover more, but could not run: %s.", skipped.Rule, skipped.Reason))
		}
	}
	return nil
}

func readsSecretData(w *rules.Watch) bool {
	return w.Resource.String() == "secrets" && slices.ContainsFunc(w.Paths(), func(path []string) bool { return len(path) == 0 || path[0] != "metadata" })
}
