package discover_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"orphan-reaper/collector/internal/discover"
)

// Wherever the names are put, however the nodes are called, and whatever the share of stale records.
func TestPlantedReferencesAreFound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		format := rapid.SampledFrom([]string{"w-%d", "node%d", "ip-10-0-%d-7.ec2.internal", "gke-prod-main-1a2b3c4d-x%dq"}).Draw(t, "format")
		live, stale := rapid.IntRange(1, 5).Draw(t, "live"), rapid.IntRange(0, 12).Draw(t, "stale")
		wrappers := rapid.SliceOfN(rapid.SampledFrom([]string{"key", "list", "map"}), 0, 4).Draw(t, "wrappers")
		key, asKey := rapid.SampledFrom(awkwardKeys).Draw(t, "key"), rapid.Bool().Draw(t, "as a map's key")

		c, want := cluster{kinds: one(widgets)}, map[string]string{}
		for i := range live + stale {
			node, name := fmt.Sprintf(format, i), fmt.Sprintf("record.%c", 'a'+i)
			if i < live {
				c.nodes = append(c.nodes, nodes(node)...)
			} else {
				want[name] = node
			}
			var value any = node
			if asKey {
				value = map[string]any{node: true}
			}
			for _, wrapper := range wrappers {
				value = map[string]any{
					"key": map[string]any{key: value, "state": "ready"}, "list": []any{value}, "map": map[string]any{fmt.Sprintf("pvc-%08d-a-b-c-d", i): value},
				}[wrapper]
			}
			c.kinds[0].objects = append(c.kinds[0].objects, widget(name, map[string]any{"held": value, "size": "large"}))
		}
		report, got := c.discover(t, ""), map[string]string{}
		if len(report.References) != 1 {
			t.Fatalf("want one reference, got %q", lines(report))
		}
		for _, d := range report.References[0].Dangling {
			got[d.Name] = d.Node
		}
		if !maps.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
		c.checkDraft(t, report)
	})
}

var (
	existing = []string{"w-1", "W-1", "w-1.lan", "w-2.example.com", "w-2", "w-3", "box-3", "id-1"}
	others   = []string{"old-1", "OLD-1", "old-2", "w-9", "w-9.lan", "spare", "none", "", "7", "not a name", "Node", "In", "kubernetes.io/hostname", "x.io/nodeid"}
	keys     = []string{"node", "nodeName", "nodes", "owner", "name", "kind", "key", "operator", "values", "nodeSelector", "x.io/nodeid", "in", "w-1", "old-1"}
)

func anyValue(depth int) *rapid.Generator[any] {
	text := rapid.SampledFrom(slices.Concat(existing, others)).AsAny()
	if depth == 0 {
		return rapid.OneOf(text, text, text, rapid.SampledFrom([]any{nil, true, int64(7)}))
	}
	inner := anyValue(depth - 1)
	return rapid.OneOf(rapid.MapOfN(rapid.SampledFrom(keys), inner, 0, 4).AsAny(), rapid.SliceOfN(inner, 0, 3).AsAny(), anyValue(0))
}

func anyCluster(t *rapid.T) cluster {
	c := cluster{nodes("w-1 x.io/nodeid=id-1 w-2.example.com x.io/nodeid=id-2 w-3 kubernetes.io/hostname=box-3"), one(widgets)}
	for i, spec := range rapid.SliceOfN(rapid.MapOfN(rapid.SampledFrom(keys[:4]), anyValue(3), 1, 3), 1, 8).Draw(t, "specs") {
		c.kinds[0].objects = append(c.kinds[0].objects, widget(fmt.Sprintf("%c", 'a'+i), spec))
	}
	return c
}

func TestAnyDraftFindsWhatWasListed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := anyCluster(t)
		report := c.discover(t, rapid.SampledFrom([]string{"", "", "old-1"}).Draw(t, "sought"))
		for _, ref := range report.References {
			if slices.ContainsFunc(ref.Dangling, func(d discover.Dangling) bool { return slices.Contains(existing, d.Node) }) {
				t.Fatalf("an existing node is listed: %q", lines(report))
			}
		}
		c.checkDraft(t, report)
	})
}

func TestOrderOfObjectsChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := anyCluster(t)
		want := lines(c.discover(t, ""))
		c.kinds[0].objects = rapid.Permutation(c.kinds[0].objects).Draw(t, "objects")
		c.nodes = rapid.Permutation(c.nodes).Draw(t, "nodes")
		if got := lines(c.discover(t, "")); !slices.Equal(got, want) {
			t.Fatalf("got %q, and in another order %q", want, got)
		}
	})
}
