package dump

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/client-go/kubernetes/scheme"

	"orphan-reaper/collector/internal/kube"
	"orphan-reaper/collector/internal/store"
	"orphan-reaper/rules"
)

// Dump is the objects of one or more files. The zero value is empty.
type Dump struct {
	kinds []*kind
	// Now is the newest renewTime of a Lease: the best guess at when the dump was made.
	Now time.Time
}

type kind struct {
	kube.Resource
	objects map[string]*store.Entry
}

// The API server gives every object of these kinds a spec, so one without is the end of a cut file.
var alwaysHaveSpec = []string{"pods", "jobs.batch", "persistentvolumeclaims", "persistentvolumes", "volumeattachments.storage.k8s.io"}

var shortNames = map[string]string{
	"pods": "po", "nodes": "no", "namespaces": "ns", "persistentvolumeclaims": "pvc", "persistentvolumes": "pv", "services": "svc",
	"configmaps": "cm", "serviceaccounts": "sa", "endpoints": "ep", "events": "ev", "limitranges": "limits", "resourcequotas": "quota",
	"replicationcontrollers": "rc", "cronjobs.batch": "cj", "deployments.apps": "deploy", "statefulsets.apps": "sts",
	"daemonsets.apps": "ds", "replicasets.apps": "rs", "storageclasses.storage.k8s.io": "sc", "ingresses.networking.k8s.io": "ing",
	"poddisruptionbudgets.policy": "pdb", "horizontalpodautoscalers.autoscaling": "hpa", "networkpolicies.networking.k8s.io": "netpol",
}

func (d *Dump) kindOf(apiVersion, name string) *kind {
	gvk := schema.FromAPIVersionAndKind(apiVersion, name)
	if i := slices.IndexFunc(d.kinds, func(k *kind) bool { return k.Group == gvk.Group && k.Kind == name }); i >= 0 {
		return d.kinds[i]
	}
	plural, _ := meta.UnsafeGuessKindToResource(gvk)
	k := &kind{Resource: kube.Resource{GroupVersionResource: plural, Kind: name}, objects: map[string]*store.Entry{}}
	k.ShortNames = strings.Fields(shortNames[k.Name()])
	d.kinds = append(d.kinds, k)
	return k
}

func (d *Dump) add(data []byte, listVersion, listKind string) error {
	if len(data) > maxObjectBytes {
		return errors.New("it is larger than the limit of 6 MiB for one object")
	}
	o := &rules.Object{}
	if utiljson.Unmarshal(data, &o.Object) != nil || o.Object == nil {
		return errors.New("it is not a Kubernetes object; is the dump cut short?")
	}
	if listKind != "" && o.GetKind() == "" {
		o.SetAPIVersion(listVersion)
		o.SetKind(listKind)
	}
	if o.GetAPIVersion() == "" || o.GetKind() == "" || o.GetName() == "" {
		return errors.New("it lacks apiVersion, kind or metadata.name; is the dump cut short?")
	}
	k := d.kindOf(o.GetAPIVersion(), o.GetKind())
	if typed, err := scheme.Scheme.New(o.GroupVersionKind()); err == nil {
		if err := utiljson.Unmarshal(data, typed); err != nil {
			return fmt.Errorf("%s %.253q is malformed or cut short: %.200s", k.Kind, o.GetName(), err)
		}
	} else if k.Group == "" {
		// A Node that was passed over would look gone.
		return fmt.Errorf("there is no kind %.60q in the apiVersion %.60q", o.GetKind(), o.GetAPIVersion())
	}
	if o.Object["spec"] == nil && slices.Contains(alwaysHaveSpec, k.Name()) {
		return fmt.Errorf("%s %.253q has no spec; is the dump cut short?", k.Kind, o.GetName())
	}
	if k.Name() == "leases.coordination.k8s.io" {
		text, _, _ := unstructured.NestedString(o.Object, "spec", "renewTime")
		if renewed, err := time.Parse(time.RFC3339, text); err == nil && renewed.After(d.Now) {
			d.Now = renewed
		}
	}
	o.SetManagedFields(nil)
	e := store.NewEntry(o, o, nil)
	if earlier := k.objects[e.Key()]; earlier != nil && earlier.Object().GetUID() != o.GetUID() {
		return fmt.Errorf("%s %.317q is there twice with different UIDs; are the files from different clusters or days?", k.Kind, e.Key())
	}
	k.Namespaced = k.Namespaced || e.Namespace != ""
	k.objects[e.Key()] = e
	return nil
}

// Resources lists the kinds in the dump. A config's watches correct the plurals that are guessed.
func (d *Dump) Resources(watches []*rules.Watch) []kube.Resource {
	var all []kube.Resource
	for _, k := range d.kinds {
		r := k.Resource
		if i := slices.IndexFunc(watches, k.serves); i >= 0 {
			r.Resource = watches[i].Resource.Resource
		}
		all = append(all, r)
	}
	slices.SortStableFunc(all, func(a, b kube.Resource) int { return cmp.Compare(a.Group, b.Group) })
	return all
}

func (k *kind) serves(w *rules.Watch) bool {
	return k.Group == w.Resource.Group && (k.Kind == w.Kind || k.Resource.Resource == w.Resource.Resource)
}

// Named gives the objects of a kind with that name, in one namespace or, for "", in any.
func (d *Dump) Named(r kube.Resource, namespace, name string) []*rules.Object {
	var found []*rules.Object
	for _, e := range d.kindOf(r.APIVersion(), r.Kind).objects {
		if e.Name == name && (namespace == "" || e.Namespace == "" || e.Namespace == namespace) {
			found = append(found, e.Object())
		}
	}
	return found
}

// Each visits every whole object of a kind from Resources, in the order of namespace/name.
func (d *Dump) Each(r kube.Resource, visit func(*rules.Object)) {
	objects := d.kindOf(r.APIVersion(), r.Kind).objects
	for _, key := range slices.Sorted(maps.Keys(objects)) {
		visit(objects[key].Object())
	}
}

// View gives what a config reads of the dump. A resource in assumeEmpty has no objects, rather
// than unknown ones.
func (d *Dump) View(config *rules.Config, assumeEmpty []string) (store.View, error) {
	view := store.View{}
	for _, w := range config.Watches {
		name := w.Resource.String()
		i := slices.IndexFunc(d.kinds, func(k *kind) bool { return k.serves(w) })
		switch {
		case w == config.Nodes && (i < 0 || len(d.kinds[i].objects) == 0):
			return nil, errors.New("the dump has no Nodes, so every node would look gone; add `kubectl get nodes -o yaml`")
		case i >= 0:
			view[w] = store.Slot{Table: d.kinds[i].table(w)}
		case slices.Contains(assumeEmpty, name), name == "namespaces", name == "leases.coordination.k8s.io":
			view[w] = store.Slot{Table: store.NewTable(kube.Resource{Kind: w.Kind})}
		default:
			view[w] = store.Slot{Err: fmt.Errorf(
				"the dump has no %s: add `kubectl get %[1]s -A -o yaml`, or pass --assume-empty %[1]s if there are none", name)}
		}
	}
	return view, nil
}

func (k *kind) table(w *rules.Watch) *store.Table {
	table := store.NewTable(k.Resource)
	selector, _ := labels.Parse(w.Selector) // it is the text of a parsed selector
	for _, e := range k.objects {
		if o := e.Object(); (w.Namespace == "" || w.Namespace == e.Namespace) && selector.Matches(labels.Set(o.GetLabels())) {
			table.Add(store.Project(w, o))
		}
	}
	return table
}
