package decide

import (
	"cmp"
	"slices"
)

var urgency = map[State]int{Held: 0, Stuck: 1, Waiting: 2, Unknown: 3, Reported: 4}

// MostUrgent picks at most n fates for a list of limited length. Within a state the namespaces take
// turns, so that a flood in one does not hide the others.
func MostUrgent(fates []Fate, n int) []*Fate {
	var all []*Fate
	for i, f := range fates {
		if f.Stage != Vanished {
			all = append(all, &fates[i])
		}
	}
	byState := func(a, b *Fate) int { return urgency[a.Stage.State()] - urgency[b.Stage.State()] }
	slices.SortFunc(all, func(a, b *Fate) int {
		return cmp.Or(byState(a, b), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Rule.Name, b.Rule.Name))
	})
	turn := make(map[*Fate]int, len(all))
	for i, f := range all {
		if i > 0 && byState(all[i-1], f) == 0 && all[i-1].Namespace == f.Namespace {
			turn[f] = turn[all[i-1]] + 1
		}
	}
	slices.SortStableFunc(all, func(a, b *Fate) int { return cmp.Or(byState(a, b), turn[a]-turn[b]) })
	return all[:min(n, len(all))]
}
