package rules

import (
	"k8s.io/apimachinery/pkg/labels"

	"orphan-reaper/rules/internal/fields"
)

// readForAction marks what the engine and the collector read of a target, beside its CEL.
func (r *Rule) readForAction() {
	f := &r.Target.fields
	for _, name := range []string{"creationTimestamp", "deletionTimestamp", "generateName"} {
		f.At("metadata", name)
	}
	for _, name := range []string{"apiVersion", "kind", "name", "uid", "controller"} {
		f.At("metadata", "ownerReferences", fields.Each, name)
	}
	f.At("metadata", "finalizers").Whole()
	r.readSelectors(f)
	for _, key := range r.def.Annotations {
		f.At("metadata", "annotations", key)
	}
	if r.def.StorageClasses != nil {
		f.At("spec", "storageClassName")
		f.At("metadata", "annotations", betaStorageClass)
	}
}

func (r *Rule) readSelectors(f *fields.Node) {
	readLabels(f, r.selector)
	if r.except != nil {
		readLabels(f, r.except)
	}
}

func readLabels(f *fields.Node, selector labels.Selector) {
	requirements, _ := selector.Requirements()
	for _, requirement := range requirements {
		f.At("metadata", "labels", requirement.Key())
	}
}
