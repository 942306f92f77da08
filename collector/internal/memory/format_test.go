package memory

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"orphan-reaper/collector/internal/brake"
	"orphan-reaper/collector/internal/decide"
	"orphan-reaper/collector/internal/document/documenttest"
)

func TestStoredFormats(t *testing.T) {
	documenttest.Golden(t, NodesFormat, []Node{
		{Names: []string{"i-1", "host-1"}, Machine: "q7bWc0xYt1Zk", Created: minute(0), Joined: minute(1), Left: minute(2)},
		{Names: []string{"i-2", "host-2"}},
	})
	documenttest.Golden(t, TimersFormat, decide.Timers{At: minute(5), Timers: []decide.Timer{{
		ID: "finding-one", Rule: "local-claims", Lineage: "5f1c", Since: minute(0), Served: 3 * time.Minute, Stopped: minute(4),
		Approvals: []brake.ID{"finding-one"}, Failure: "it changed nothing", Ineffective: true,
	}}})
}

func TestFullMemoryOfCloudNodesFits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	nodes := make([]Node, maxNodes)
	for i := range nodes {
		at := minute(0).Add(time.Duration(random.IntN(1e6)) * time.Second)
		nodes[i] = Node{
			Names:   []string{fmt.Sprintf("i-%017x", random.Uint64()), fmt.Sprintf("ip-10-%d-%d-%d.eu-central-1.compute.internal", random.IntN(256), random.IntN(256), random.IntN(256))},
			Machine: fmt.Sprintf("%018x", random.Uint64()), Created: at, Joined: at, Left: at.Add(time.Duration(random.IntN(1e5)) * time.Second),
		}
	}
	if _, err := NodesFormat.Encode(nil, nodes); err != nil {
		t.Error(err)
	}
}
