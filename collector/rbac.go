package collector

import (
	"cmp"
	"maps"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"

	"orphan-reaper/collector/internal/action"
	"orphan-reaper/collector/internal/brake"
	"orphan-reaper/collector/internal/elect"
	"orphan-reaper/rules"
)

type grant struct{ namespace, group, resource, name string }

// Permissions gives the least access that the daemon needs for a config, by namespace. The key
// "" is for the whole cluster.
func Permissions(config *rules.Config, stateNamespace string) map[string][]rbacv1.PolicyRule {
	verbs := map[grant][]string{}
	allow := func(g grant, more ...string) { verbs[g] = append(verbs[g], more...) }
	for _, w := range config.Watches {
		allow(grant{w.Namespace, w.Resource.Group, w.Resource.Resource, ""}, "get", "list", "watch")
	}
	for _, r := range config.Rules {
		for _, a := range []rules.Action{r.Action, r.OnRecreate} {
			if write := action.Of(a); r.Mode == rules.ModeEnforce && write.Verb != "" {
				allow(grant{r.Target.Namespace, r.Target.Resource.Group, write.On(r.Target.Resource.Resource), ""}, write.Verb)
			}
		}
	}
	allow(grant{resource: "events"}, "create", "patch")
	// A create has no name yet by which it could be limited.
	allow(grant{stateNamespace, "coordination.k8s.io", "leases", ""}, "create")
	allow(grant{stateNamespace, "coordination.k8s.io", "leases", elect.LeaseName}, "get", "update")
	allow(grant{stateNamespace, "", "secrets", ""}, "list", "watch")
	if config.Enforces() {
		allow(grant{stateNamespace, "", "secrets", ""}, "get", "create", "delete")
		allow(grant{stateNamespace, "", "configmaps", ""}, "create")
		allow(grant{stateNamespace, "", "configmaps", brake.ConfigMapName}, "get", "list", "watch", "update")
	}

	byNamespace := map[string][]rbacv1.PolicyRule{}
	for _, g := range slices.SortedFunc(maps.Keys(verbs), func(a, b grant) int {
		return cmp.Or(cmp.Compare(a.group, b.group), cmp.Compare(a.resource, b.resource), cmp.Compare(a.name, b.name))
	}) {
		rule := rbacv1.PolicyRule{APIGroups: []string{g.group}, Resources: []string{g.resource}, Verbs: slices.Compact(slices.Sorted(slices.Values(verbs[g])))}
		if g.name != "" {
			rule.ResourceNames = []string{g.name}
		}
		byNamespace[g.namespace] = append(byNamespace[g.namespace], rule)
	}
	return byNamespace
}
