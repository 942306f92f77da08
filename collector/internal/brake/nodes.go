package brake

import (
	"maps"
	"slices"
	"strings"
	"time"
)

// Nodes remembers which nodes have existed. The zero value knows none.
type Nodes struct {
	order []ID
	known map[ID]bool
	left  map[string]departure
}

type departure struct {
	name string
	at   time.Time
}

// See notes the names of a node that exists.
func (n *Nodes) See(names []string) {
	for _, name := range names {
		n.Remember([]ID{hash(name)})
	}
}

// Remember adds the names that an earlier daemon saw.
func (n *Nodes) Remember(ids []ID) {
	if n.known == nil {
		n.known = map[ID]bool{}
	}
	for _, id := range ids {
		if !n.known[id] {
			n.known[id] = true
			n.order = append(n.order, id)
		}
	}
}

// Forget drops the oldest names once there are too many. It is given the names of all live
// nodes, which stay.
func (n *Nodes) Forget(live func() []string) {
	if len(n.order) <= maxNodes {
		return
	}
	exists := map[ID]bool{}
	for _, name := range live() {
		exists[hash(name)] = true
	}
	excess := len(n.order) - maxNodes*9/10
	n.order = slices.DeleteFunc(n.order, func(id ID) bool {
		if excess == 0 || exists[id] {
			return false
		}
		excess--
		delete(n.known, id)
		return true
	})
}

// IDs gives the names to store.
func (n *Nodes) IDs() []ID { return slices.Clone(n.order[max(0, len(n.order)-maxNodes):]) }

// Leave notes that the Node with these names, its own first, was deleted.
func (n *Nodes) Leave(names []string, now time.Time) {
	if n.left == nil {
		n.left = map[string]departure{}
	}
	// The tenth to spare lets many departures share one sort.
	if len(n.left) > maxNodes*11/10 {
		byTime := slices.SortedFunc(maps.Values(n.left), func(a, b departure) int { return a.at.Compare(b.at) })
		oldest := byTime[len(byTime)-maxNodes].at
		maps.DeleteFunc(n.left, func(_ string, d departure) bool { return d.at.Before(oldest) || d.at.IsZero() })
	}
	n.See(names)
	for _, name := range names {
		n.left[name] = departure{names[0], now}
	}
}

// Recall notes the names, its own first, of a Node that went unseen by this process. Under all of
// them it is one node.
func (n *Nodes) Recall(names []string) {
	if n.left == nil {
		n.left = map[string]departure{}
	}
	for _, name := range names {
		if _, known := n.left[name]; !known && len(n.left) < maxNodes {
			n.left[name] = departure{name: names[0]}
		}
	}
}

// LastLeft gives when the last of these nodes was seen to go, or the zero time.
func (n *Nodes) LastLeft(names []string) time.Time {
	var last time.Time
	for _, name := range names {
		if at := n.left[strings.ToLower(name)].at; at.After(last) {
			last = at
		}
	}
	return last
}

// lost counts the gone nodes that are known to have existed, by the one namespace that names each.
// Those that several name, or a cluster-scoped object, are under "". A Job may give a node's name and
// a volume its hostname, which is one node.
func (n *Nodes) lost(findings []pending, attested map[string]bool) map[string]int {
	namedBy := map[string]string{}
	note := func(node, namespace string) {
		if other, named := namedBy[node]; named && other != namespace {
			namespace = ""
		}
		namedBy[node] = namespace
	}
	for _, f := range findings {
		for _, name := range f.nodes {
			lower := strings.ToLower(name)
			// Forget goes by when a name was first seen, so it may drop an old node that has only just left.
			if d, ok := n.left[lower]; ok {
				note(d.name, f.namespace)
			} else if attested[name] || n.known[hash(lower)] {
				note(lower, f.namespace)
			}
		}
	}
	counts, merged := map[string]int{}, map[string]bool{}
	for name := range namedBy {
		if short, _, dotted := strings.Cut(name, "."); dotted {
			if namespace, named := namedBy[short]; named {
				note(name, namespace)
				merged[short] = true
			}
		}
	}
	for name, namespace := range namedBy {
		if !merged[name] {
			counts[namespace]++
		}
	}
	return counts
}
