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
	nodes    *store.Table
	silenced []string
}

// without takes the named Nodes out of the world, which is not to be used afterwards.
func (w world) without(names []string) (world, error) {
	r := replaced{View: w.view, nodes: w.view[w.config.Nodes].Table}
	var leaving []*store.Entry
	for _, name := range names {
		node := r.nodes.Get(strings.TrimPrefix(name, "node/"))
		if node == nil {
			return w, fmt.Errorf("--without-node: there is no Node %q", name)
		}
		leaving = append(leaving, node)
	}
	for _, node := range leaving {
		w.nodes.Leave(w.config.NodeNames(node.Object()), w.now)
		w.nodeMemory.Leave(node.Name(), w.now)
		r.silenced = append(r.silenced, w.config.NodeNames(node.Object())...)
		r.nodes.Remove(node)
	}
	w.objects = r
	return w, nil
}

func (r replaced) Find(q rules.Query) ([]*rules.Object, error) {
	found, err := r.View.Find(q)
	if q.SpeaksFor == nil {
		return found, err
	}
	return slices.DeleteFunc(found, func(o *rules.Object) bool { return slices.ContainsFunc(q.SpeaksFor(o), r.isSilenced) }), err
}

// isSilenced allows for a witness that has the node in another domain, unless that is another Node.
func (r replaced) isSilenced(name string) bool {
	name = strings.ToLower(name)
	host, _, _ := strings.Cut(name, ".")
	return slices.Contains(r.silenced, name) || slices.Contains(r.silenced, host) && r.nodes.Get(name) == nil
}

func added(after, before []Finding) []Finding {
	return slices.DeleteFunc(after, func(f Finding) bool {
		_, old := slices.BinarySearchFunc(before, f, compareFindings)
		return old
	})
}
