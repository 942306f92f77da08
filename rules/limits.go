package rules

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"orphan-reaper/rules/internal/fields"
	"orphan-reaper/rules/internal/spec"
)

const betaStorageClass = corev1.BetaStorageClassAnnotation

// limit decides whether an orphan is acted on. Each reason to leave it is kept as a check.
func (e *evaluation) limit() error {
	r, v := e.rule, &e.verdict
	leave := func(check, why, advice string) {
		e.note(check, Failed, why)
		if v.Limit = cmp.Or(v.Limit, why); advice != "" {
			v.Advice = append(v.Advice, advice)
		}
	}
	protectedBy, namespace, err := r.protector.find(e.source, e.object)
	if err != nil {
		e.note("not protected", Undecided, err.Error())
		v.Limit = "Whether it is protected is unknown."
		return err
	}
	if protectedBy != "" {
		leave("not protected", fmt.Sprintf("It is protected by %s on %s.", Keep, protectedBy), "To allow the action, remove "+Keep+" from there.")
	} else {
		e.note("not protected", Passed, "no "+Keep)
	}
	v.Namespace = namespace
	if namespace != "" && slices.ContainsFunc(r.scopes, func(s spec.Scope) bool {
		return slices.Contains(s.Exclude, namespace) || len(s.Include) > 0 && !slices.Contains(s.Include, namespace)
	}) {
		leave("in scope", fmt.Sprintf("The namespace %s is outside the rule's scope.", namespace),
			"To allow the action, change namespaces or "+r.setting("namespaces")+".")
	}
	for _, x := range r.exceptions {
		applies, failure := x.when.Bool(e.variable)
		if failure != nil {
			e.note("reportOnly", Undecided, failure.Error())
			err = cmp.Or(err, failure)
		} else if applies {
			leave("reportOnly", x.reason, "The rule leaves this case to you: "+x.reason)
		}
	}
	if classes := r.def.StorageClasses; classes != nil && !slices.Contains(classes, storageClass(e.object)) {
		leave("storageClasses", fmt.Sprintf("Its storage class %.253q is not in the rule's storageClasses.", storageClass(e.object)),
			"If its data may be given up, add its class to "+r.setting("storageClasses")+".")
	}
	if why := e.prepare(); why != "" && r.Action == RemoveFinalizer {
		leave("action", why, "If a finalizer's work can never be done, add it to "+r.setting("finalizers")+".")
	} else if why != "" {
		leave("action", why, "")
	}
	if err != nil {
		v.Limit = cmp.Or(v.Limit, "Whether a reportOnly condition holds is unknown.")
	}
	if r.Mode != ModeEnforce && r.Action != Report {
		leave("mode", "The rule is in report mode.", "To have the rule act, set "+r.setting("mode")+" to enforce.")
	}
	return err
}

// setting gives the path of one of the rule's settings in the config.
func (r *Rule) setting(key string) string {
	if r.Pack == "" {
		return "customRules." + r.Name + "." + key
	}
	return "rules." + r.Name + "." + key
}

// prepare works out what the action would remove, or says why there is nothing for it to do.
func (e *evaluation) prepare() string {
	o, def, v := e.object, e.rule.def, &e.verdict
	among := func(named, present []string) []string {
		return slices.DeleteFunc(distinct(slices.Clone(named)), func(name string) bool { return !slices.Contains(present, name) })
	}
	switch e.rule.Action {
	case Report:
		return "The rule only reports."
	case Delete, CompleteJob:
		if terminating(o) {
			return "It is already being deleted."
		}
		return ""
	case RemoveFinalizer:
		if !terminating(o) {
			return "It is not being deleted, so its finalizers stay."
		}
		if v.Remove = among(def.Finalizers, o.GetFinalizers()); len(v.Remove) == 0 {
			return fmt.Sprintf("None of its finalizers (%s) is in the rule's finalizers.", cmp.Or(listed(o.GetFinalizers()), "none"))
		}
	case RemoveAnnotation:
		v.Remove = among(def.Annotations, sortedKeys(o.GetAnnotations()))
	case RemoveTaint:
		v.Remove = among(def.Taints, taintKeys(o))
	}
	if len(v.Remove) == 0 {
		return "It has nothing that the rule removes."
	}
	return ""
}

// Kubernetes still lets the beta annotation win over the field.
func storageClass(o *Object) string {
	if class, ok := field(o, "metadata", "annotations", betaStorageClass).(string); ok {
		return class
	}
	return text(o, "spec", "storageClassName")
}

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
	for _, selector := range []labels.Selector{r.selector, r.except} {
		if selector != nil {
			requirements, _ := selector.Requirements()
			for _, requirement := range requirements {
				f.At("metadata", "labels", requirement.Key())
			}
		}
	}
}
