package collector

import (
	"fmt"
	"slices"
	"strings"

	"orphan-reaper/collector/internal/store"
	"orphan-reaper/rules"
)

// replaced is a view in which some nodes are gone for good: nothing speaks for them any more.
type replaced struct {
	store.View
	silenced []string
}

// without takes the named Nodes out of the world, which is not to be used afterwards.
func (w world) without(names []string) (world, error) {
	r := replaced{View: w.view}
	table := w.view[w.config.Nodes].Table
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		node := table.Get(strings.TrimPrefix(name, "node/"))
		if node == nil {
			return w, fmt.Errorf("--without-node: there is no Node %q", name)
		}
		w.nodes.Leave(w.config.NodeNames(node.Object()), w.now)
		r.silenced = append(r.silenced, node.Name)
		table.Remove(node)
	}
	w.objects = r
	return w, nil
}

func (r replaced) Find(q rules.Query) ([]*rules.Object, error) {
	found, err := r.View.Find(q)
	if q.SpeaksFor == nil {
		return found, err
	}
	return slices.DeleteFunc(found, func(o *rules.Object) bool {
		return slices.ContainsFunc(q.SpeaksFor(o), func(node string) bool { return slices.Contains(r.silenced, node) })
	}), err
}

func added(after, before []Finding) []Finding {
	return slices.DeleteFunc(after, func(f Finding) bool {
		_, old := slices.BinarySearchFunc(before, f, compareFindings)
		return old
	})
}
