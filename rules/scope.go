package rules

import (
	"slices"

	"orphan-reaper/rules/internal/spec"
)

// Namespaces gives the only namespaces in which the rule may act, sorted. Limited is false if
// neither an include nor its target names any.
func (r *Rule) Namespaces() (names []string, limited bool) {
	scopes := r.scopes
	if r.Target.Namespace != "" {
		scopes = append(slices.Clip(scopes), spec.Scope{Include: []string{r.Target.Namespace}})
	}
	for _, s := range scopes {
		names = append(names, s.Include...)
	}
	limited = len(names) > 0
	return slices.DeleteFunc(distinct(names), func(name string) bool { return outside(scopes, name) }), limited
}

func outside(scopes []spec.Scope, namespace string) bool {
	return slices.ContainsFunc(scopes, func(s spec.Scope) bool {
		return slices.Contains(s.Exclude, namespace) || len(s.Include) > 0 && !slices.Contains(s.Include, namespace)
	})
}
