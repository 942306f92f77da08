package brake

import (
	"fmt"
	"slices"
)

// Census counts the Nodes that exist.
type Census struct {
	// Live is negative if the Nodes could not be counted.
	Live int
	// Joined is how many of them a daemon saw join within the brake's window.
	Joined int
}

// before gives how many nodes there were before some were lost. Their replacements do not count.
func (c Census) before(lost int) int { return c.Live + lost - min(c.Joined, c.Live, lost) }

func (t *Tally) holdForNodes(next *State, counted []pending, nodes *Nodes, census Census) {
	if len(counted) == 0 || census.Live < 0 {
		return
	}
	if census.Live == 0 {
		next.hold(Hold{Reason: NoNodes, Since: t.now, Detail: "no Node could be found"})
		return
	}
	exceeds := func(lost int) bool {
		return lost >= 2 && float64(lost)*100 > t.config.MaxNodeLoss*float64(census.before(lost))
	}
	hold := func(namespace string, lost int) Hold {
		return Hold{Reason: NodeLoss, Namespace: namespace, Since: t.now,
			Detail: fmt.Sprintf("%d of %d nodes were gone, more than maxNodeLoss (%g%%)", lost, census.before(lost), t.config.MaxNodeLoss)}
	}
	counts, rest := nodes.lost(counted, t.attested), 0
	var alone []string
	for namespace, lost := range counts {
		if h := hold(namespace, lost); namespace != "" && (exceeds(lost) || slices.ContainsFunc(next.Holds, h.Same)) {
			next.hold(h)
			alone = append(alone, namespace)
			delete(counts, namespace)
		} else {
			rest += lost
		}
	}
	next.holdAll(hold("", rest), exceeds(rest), true, counts, alone, func(namespace string) bool { return namespace != "" && !exceeds(rest-counts[namespace]) })
}
