package brake

import (
	"fmt"
	"testing"
	"time"
)

func TestLiveNodesAreNeverForgotten(t *testing.T) {
	var nodes Nodes
	for i := range maxNodes + 1 {
		nodes.See([]string{fmt.Sprint("node-", i)})
	}
	nodes.Forget(func() []string { return []string{"node-0"} })
	if known := Set(nodes.IDs()); !known[hash("node-0")] || known[hash("node-1")] || !known[hash(fmt.Sprint("node-", maxNodes))] {
		t.Errorf("want the oldest gone node forgotten, and the live and the newest kept, of %d", len(known))
	}
}

func TestOldNodeThatHasJustLeftCountsAsLost(t *testing.T) {
	var nodes Nodes
	for i := range maxNodes + 1 {
		nodes.See([]string{fmt.Sprint("node-", i)})
	}
	nodes.Leave([]string{"node-0"}, now)
	nodes.Forget(func() []string { return nil })
	if lost := nodes.lost([]pending{{nodes: []string{"node-0", "invented"}}}, nil)[""]; lost != 1 {
		t.Errorf("%d are lost, want node-0 alone", lost)
	}
}

func TestDeparturesAreBoundedAndTheLatestStay(t *testing.T) {
	var nodes Nodes
	at := func(i int) time.Time { return now.Add(time.Duration(i) * time.Second) }
	for i := range maxNodes {
		nodes.Leave([]string{fmt.Sprintf("node-%d.example.com", i), fmt.Sprint("node-", i)}, at(i))
	}
	if len(nodes.left) > maxNodes*12/10 {
		t.Errorf("%d names are kept", len(nodes.left))
	}
	for i := maxNodes / 2; i < maxNodes; i++ {
		if left := nodes.LastLeft([]string{fmt.Sprint("node-", i)}); !left.Equal(at(i)) {
			t.Fatalf("node-%d left at %v, want %v", i, left, at(i))
		}
	}
}
