package brake

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"orphan-reaper/rules"
)

func TestRecalledNodeCountsOnceAndStartsNoGrace(t *testing.T) {
	var nodes Nodes
	nodes.Leave([]string{"i-2", "host-2"}, now)
	nodes.Recall([]string{"i-1", "host-1"})
	nodes.Recall([]string{"i-2", "host-2"})
	if lost := nodes.lost([]pending{{nodes: []string{"i-1", "host-1", "i-2", "host-2"}}}, nil)[""]; lost != 2 {
		t.Errorf("%d are lost, want two", lost)
	}
	if first, second := nodes.LastLeft([]string{"host-1"}), nodes.LastLeft([]string{"host-2"}); !first.IsZero() || !second.Equal(now) {
		t.Errorf("they left at %v and %v", first, second)
	}
}

// loss decides on a cluster in which each list of namespaces names one gone node.
func loss(limit int, namedBy [][]string, census Census) State {
	var nodes Nodes
	tally := NewTally(&rules.Config{MaxNodeLoss: float64(limit)}, now)
	for i, namespaces := range namedBy {
		node := fmt.Sprint("n", i)
		nodes.See([]string{node})
		for _, namespace := range namespaces {
			tally.Add(hash(namespace+node), "jobs", node, rules.Verdict{Orphan: true, Namespace: namespace, Nodes: []string{node}}, true)
		}
	}
	return tally.Decide(State{}, State{}, nil, &nodes, census)
}

func TestReplacementsChangeNoHold(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lost, survivors, limit := rapid.IntRange(1, 8).Draw(t, "lost"), rapid.IntRange(1, 8).Draw(t, "survivors"), rapid.IntRange(0, 100).Draw(t, "limit")
		joined := rapid.IntRange(0, lost).Draw(t, "joined")
		state := loss(limit, slices.Repeat([][]string{{"a", "b"}}, lost), Census{Live: survivors + joined, Joined: joined})
		if want := lost > 1 && lost*100 > limit*(survivors+lost); (holds(state) == "node_loss") != want {
			t.Fatalf("got %q", holds(state))
		}
	})
}

func TestNamespaceThatIsHeldAloneHoldsNoOther(t *testing.T) {
	alone := 0
	rapid.Check(t, func(t *rapid.T) {
		others := rapid.SliceOfN(rapid.SampledFrom([][]string{{"a"}, {"b"}, {"a", "b"}, {""}}), 1, 5).Draw(t, "others")
		tenants := slices.Repeat([][]string{{"tenant"}}, rapid.IntRange(2, 8).Draw(t, "the tenant's"))
		census := Census{Live: rapid.IntRange(1, 8).Draw(t, "live")}
		with, without := loss(50, slices.Concat(others, tenants), census), loss(50, others, census)
		if len(tenants) <= census.Live {
			return
		}
		alone++
		for _, namespace := range []string{"a", "b", ""} {
			if (with.Holding("jobs", namespace, false) == nil) != (without.Holding("jobs", namespace, false) == nil) || with.Holding("jobs", "tenant", false) == nil {
				t.Fatalf("got %q, and %q without the tenant", holds(with), holds(without))
			}
		}
	})
	if alone < 20 {
		t.Errorf("the tenant was held alone only %d times, which proves little", alone)
	}
}

func TestLimitOfAllNodesNeverHolds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		census := Census{Live: rapid.IntRange(1, 8).Draw(t, "live"), Joined: rapid.IntRange(0, 16).Draw(t, "joined")}
		if state := loss(100, slices.Repeat([][]string{{"a"}}, rapid.IntRange(1, 16).Draw(t, "lost")), census); holds(state) != "" {
			t.Fatalf("got %+v", state.Holds)
		}
	})
}
