package rules

import (
	"cmp"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"orphan-reaper/rules/internal/fields"
	"orphan-reaper/rules/internal/pin"
	"orphan-reaper/rules/internal/spec"
)

// survey reads what is needed to tell which claims make up a workload, and which of them are lost.
type survey struct {
	rules                             []*Rule
	claims, volumes, pods, namespaces *Watch
	nodes                             *nodeSearch
	// optional has what only the default maxLostMembers reads. The roles of the first release may
	// forbid it, and the rule must go on working under them.
	optional []*Watch
}

var claimNames = []string{"spec", "volumes", fields.Each, "persistentVolumeClaim", "claimName"}

// addSurvey comes after all rules, so that it can tell what none of them reads.
func (l *loader) addSurvey() {
	s := &survey{nodes: l.config.nodeSearch}
	s.rules = slices.DeleteFunc(slices.Clone(l.config.Rules), func(r *Rule) bool { return r.Safeguards == nil })
	if len(s.rules) == 0 {
		return
	}
	l.config.survey = s
	asked := slices.ContainsFunc(s.rules, func(r *Rule) bool { return len(r.askedSafeguards()) > 0 })
	watch := func(resource string) *Watch {
		w := l.builtInWatch(resource)
		if !w.used && !asked {
			s.optional = append(s.optional, w)
		}
		return w.use("")
	}
	s.claims, s.volumes, s.namespaces = watch(claims).useAll(), watch(volumes).useAll(), watch(namespaces).useAll()
	if slices.ContainsFunc(s.rules, func(r *Rule) bool { return r.Mode == ModeEnforce }) {
		s.pods = watch(pods)
	} else {
		// Only `reap` will ask, and it reads live, so the daemon need not cache these Pods.
		s.pods = (&loader{config: &Config{}}).watch(spec.Type{Resource: pods}, "").use("")
	}
	s.pods.wanted = append(s.pods.wanted, wish{claimNames, func(pod *Object) bool { return len(claimsOf(pod)) > 0 }})
	s.markReads()
	for _, r := range s.rules {
		// A sibling is judged as the rule would judge it, although the rule may have a narrower Watch.
		for _, path := range r.Target.Paths() {
			if r.Target != s.claims {
				s.claims.fields.At(path...).Whole()
			}
		}
		r.survey = s
	}
}

func (s *survey) markReads() {
	for _, w := range []*Watch{s.claims, s.pods} {
		w.fields.At("metadata", "deletionTimestamp")
		for _, name := range []string{"kind", "uid", "controller"} {
			w.fields.At("metadata", "ownerReferences", fields.Each, name)
		}
	}
	for _, section := range []string{"labels", "annotations"} {
		s.claims.fields.At("metadata", section, workloadMark)
		s.claims.fields.At("metadata", section, disposableMark)
		s.namespaces.fields.At("metadata", section, disposableMark)
		for _, r := range s.rules {
			r.Target.fields.At("metadata", section, disposableMark)
			r.Target.fields.At("spec", "volumeName")
		}
	}
	s.claims.fields.At("metadata", "creationTimestamp")
	s.claims.fields.At("spec", "volumeName")
	s.volumes.fields.At("spec", "nodeAffinity").Whole()
	s.volumes.fields.At("metadata", "deletionTimestamp")
	s.volumes.readKeep()
	s.pods.fields.At(claimNames...)
	s.pods.fields.At("status", "phase")
	s.pods.fields.At("status", "conditions", fields.Each, "type")
	s.pods.fields.At("status", "conditions", fields.Each, "status")
}

func claimsOf(pod *Object) (names []string) {
	volumes, _ := field(pod, "spec", "volumes").([]any)
	for _, volume := range volumes {
		volume, _ := volume.(map[string]any)
		if name := text(&Object{Object: volume}, "persistentVolumeClaim", "claimName"); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func (s *survey) find(src Source, q Query) ([]*Object, error) {
	found, err := src.Find(q)
	if apierrors.IsForbidden(err) && slices.Contains(s.optional, q.Watch) {
		return nil, nil
	}
	return found, err
}

// one gives nil for what is absent.
func (s *survey) one(src Source, w *Watch, name string) (*Object, error) {
	if name == "" {
		return nil, nil
	}
	found, err := s.find(src, Query{Watch: w, Names: []string{name}})
	if len(found) == 0 {
		return nil, err
	}
	return found[0], err
}

// Claims gives the claims of a namespace whose data counts, which is all but the disposable ones, and
// the Pods that use each, by its name. It is for a config in which some rule has Safeguards.
func (c *Config) Claims(src Source, namespace string) (claims []*Object, pods map[string][]*Object, err error) {
	s := c.survey
	if claims, err = s.find(src, Query{Watch: s.claims, Namespace: namespace, All: true}); err != nil {
		return nil, nil, err
	}
	all, err := s.find(src, Query{Watch: s.pods, Namespace: namespace, All: true})
	pods = map[string][]*Object{}
	for _, pod := range sortedByName(all) {
		for _, name := range distinct(claimsOf(pod)) {
			pods[name] = append(pods[name], pod)
		}
	}
	return slices.DeleteFunc(sortedByName(claims), disposable), pods, err
}

// Placement gives a verdict whose Nodes are those that one of [Config.Claims] is pinned to. Orphan
// means that they are gone, whether or not any rule may act on that claim.
func (c *Config) Placement(src Source, claim *Object, now time.Time) Verdict {
	s := c.survey
	if s == nil {
		return Verdict{}
	}
	v, orFenced := Verdict{}, false
	for _, r := range s.rules {
		orFenced = orFenced || r.def.NodeGone.OrFenced
		if r.pin.byVolume || !r.mayConcern(claim, r.filters) {
			continue
		}
		// This rule has its own way to pin a claim.
		e := &evaluation{rule: r, source: src, object: claim, now: now}
		if gone, err := e.nodeGone(); gone {
			return Verdict{Orphan: err == nil, Unknown: err, Nodes: e.verdict.Nodes}
		}
		v.Until = cmp.Or(v.Until, e.verdict.Until)
	}
	volume, err := s.one(src, s.volumes, text(claim, "spec", "volumeName"))
	var refs []pin.Ref
	if volume != nil {
		refs, err = pin.Volume(volume.Object, s.nodes.keys)
	}
	v.Orphan, v.Unknown = len(refs) > 0, err
	for _, ref := range refs {
		if v.Nodes = append(v.Nodes, ref.Value); !v.Orphan {
			continue
		}
		p, err := s.nodes.find(src, ref, now)
		v.Orphan, v.Unknown, v.Until = p.gone || p.fenced && orFenced, err, cmp.Or(p.until, v.Until)
	}
	return v
}
