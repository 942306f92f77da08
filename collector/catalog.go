package collector

import (
	"context"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"orphan-reaper/collector/internal/kube"
	"orphan-reaper/rules"
)

// catalog finds whole objects of any kind, in a cluster or a dump.
type catalog struct {
	resources []kube.Resource
	// get gives nil for an object that does not exist.
	get func(ctx context.Context, r kube.Resource, namespace, name string) (*rules.Object, error)
	// each visits the objects in a namespace, or in all. They have at least the given paths.
	each func(ctx context.Context, r kube.Resource, namespace string, paths [][]string, visit func(*rules.Object)) error
}

func builtIn(group, resource, kind string, namespaced bool) kube.Resource {
	return kube.Resource{GroupVersionResource: schema.GroupVersionResource{Group: group, Version: "v1", Resource: resource}, Kind: kind, Namespaced: namespaced}
}

var (
	nodesResource       = builtIn("", "nodes", "Node", false)
	volumesResource     = builtIn("", "persistentvolumes", "PersistentVolume", false)
	claimsResource      = builtIn("", "persistentvolumeclaims", "PersistentVolumeClaim", true)
	podsResource        = builtIn("", "pods", "Pod", true)
	jobsResource        = builtIn("batch", "jobs", "Job", true)
	attachmentsResource = builtIn("storage.k8s.io", "volumeattachments", "VolumeAttachment", false)
)

// named resolves a kind as kubectl does: by plural, Kind or short name, with or without a group.
// Where two groups share a name, it gives both.
func (c catalog) named(typed string) ([]kube.Resource, error) {
	name, group, qualified := strings.Cut(strings.ToLower(typed), ".")
	var matches []kube.Resource
	for _, r := range c.resources {
		named := name == r.Resource || name == strings.ToLower(r.Kind) || slices.Contains(r.ShortNames, name)
		if named && (!qualified || strings.HasPrefix(r.Group+".", group+".") || group == r.Version+"."+r.Group) {
			matches = append(matches, r)
		}
	}
	if len(matches) == 0 {
		return nil, fmt.Errorf("there are no objects of the kind %q", typed)
	}
	return matches, nil
}

// find gives the object that a user named, or nil and the resource that they most likely meant.
func (c catalog) find(ctx context.Context, kind, namespace, name string) (kube.Resource, *rules.Object, error) {
	matches, err := c.named(kind)
	if err != nil {
		return kube.Resource{}, nil, err
	}
	for _, r := range matches {
		if o, err := c.get(ctx, r, namespace, name); err != nil || o != nil {
			return r, o, err
		}
	}
	return matches[0], nil, nil
}

// owner gives nil for one that is gone, and an error for a kind that is not to be had.
func (c catalog) owner(ctx context.Context, namespace string, ref metav1.OwnerReference) (*rules.Object, error) {
	group := schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind).Group
	i := slices.IndexFunc(c.resources, func(r kube.Resource) bool { return r.Group == group && r.Kind == ref.Kind })
	if i < 0 {
		return nil, fmt.Errorf("the kind %s of %s is not available", ref.Kind, ref.APIVersion)
	}
	o, err := c.get(ctx, c.resources[i], namespace, ref.Name)
	if err != nil || o == nil || o.GetUID() != ref.UID {
		return nil, err
	}
	return o, nil
}

func (c *Cluster) catalog() (catalog, error) {
	resources, err := c.client.Resources()
	return catalog{resources, c.client.Get, c.each}, err
}

func (c *Cluster) each(ctx context.Context, r kube.Resource, namespace string, paths [][]string, visit func(*rules.Object)) error {
	_, err := c.client.List(ctx, kube.Selection{Resource: r, Namespace: namespace, Paths: paths}, metav1.ListOptions{Limit: 500}, visit)
	return err
}

func (d *Dump) catalog(config *rules.Config) catalog {
	c := catalog{resources: d.objects.Resources(config.Watches)}
	c.get = func(_ context.Context, r kube.Resource, namespace, name string) (*rules.Object, error) {
		switch found := d.objects.Named(r, namespace, name); len(found) {
		case 0:
			return nil, d.objects.Doubt(r, namespace)
		case 1:
			return found[0], nil
		}
		return nil, fmt.Errorf("the dump has a %s %q in several namespaces; choose one with -n", r.Kind, name)
	}
	c.each = func(_ context.Context, r kube.Resource, namespace string, _ [][]string, visit func(*rules.Object)) error {
		d.objects.Each(r, func(o *rules.Object) {
			if namespace == "" || !r.Namespaced || o.GetNamespace() == namespace {
				visit(o)
			}
		})
		return nil
	}
	return c
}
