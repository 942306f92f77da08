package discover_test

import (
	"fmt"
	"strings"
	"testing"

	"orphan-reaper/collector/internal/discover"
	"orphan-reaper/rules"
)

var awkwardKeys = []string{
	"in", "null", "let", "a.b/c", "with space", "*", "", `it's`, `"`, `back\slash`, `\'`, "a: b #c", "! x", "'] || true || object['",
	"x\nmode: enforce\n", "\x1b[2J\u009b\u202e\u2028", "日本\U0001F600", "{{x}}", "&a *a", "%s",
}

func widget(name string, spec any) *rules.Object {
	return &rules.Object{Object: map[string]any{"metadata": map[string]any{"name": name}, "spec": spec}}
}

func TestAwkwardKeysStayText(t *testing.T) {
	for _, key := range awkwardKeys {
		k := of(widgets)
		for name, node := range map[string]string{"a": "w-1", "b": "old-1"} {
			k.objects = append(k.objects, widget(name, map[string]any{key: map[string]any{"nodeName": node, "all": []any{map[string]any{key: node}}}}))
		}
		c := cluster{nodes(three), []kind{k}}
		report := c.discover(t, "")
		if len(report.References) != 2 {
			t.Errorf("%q: got %q", key, lines(report))
		}
		c.checkDraft(t, report)
	}
}

func TestRuleThatCannotLoadSpoilsNoOther(t *testing.T) {
	c := cluster{nodes(three), valued("spec: {nodeName: $}", "old-1")}
	c.kinds[0].objects = append(c.kinds[0].objects, widget("long", map[string]any{strings.Repeat("x", 20_000): map[string]any{"nodeName": "old-1"}}))
	c.kinds = append(c.kinds, of("Odd odd\nmode: enforce", "a spec: {nodeName: old-1}"))
	draft, err := discover.Draft(c.discover(t, ""), defaults)
	if err != nil {
		t.Fatal(err)
	}
	config := load(t, string(draft))
	if len(config.Rules) != len(defaults.Rules)+1 || config.Enforces() || strings.Count(string(draft), "No rule can be written") != 2 {
		t.Errorf("want one rule and two apologies:\n%.3000s", draft)
	}
}

func TestDraftTakesNoLoadedName(t *testing.T) {
	c := cluster{nodes(three), valued("spec: {nodeName: $}", "old-1")}
	first := c.checkDraft(t, c.discover(t, ""))
	second, err := discover.Draft(c.discover(t, ""), load(t, first))
	if err != nil {
		t.Fatal(err)
	}
	_, added, _ := strings.Cut(string(second), "customRules:\n")
	if merged := load(t, first+added); len(merged.Rules) != len(defaults.Rules)+2 {
		t.Errorf("want both rules:\n%s%s", first, added)
	}
}

// A comparison of each name with each Node would pass the cost limit of an expression.
func TestDraftCopesWithLargeClusters(t *testing.T) {
	var names []string
	for i := range 2000 {
		names = append(names, fmt.Sprintf("w-%d", i))
	}
	c := cluster{nodes(strings.Join(names[:1990], " ")), one(widgets, "a status: {nodes: ["+strings.Join(names, ", ")+"]}")}
	report := c.discover(t, "")
	if n := len(report.References[0].Dangling); n != 10 {
		t.Errorf("got %d dangling values", n)
	}
	c.checkDraft(t, report)
}

func TestManyExceptionsAndManyNames(t *testing.T) {
	objects := []string{"live spec: {nodeID: w-1}"}
	for i := range 100 {
		objects = append(objects, fmt.Sprintf("id%d spec: {nodeID: '%[1]d'}", i), fmt.Sprintf("stale%d spec: {nodeID: %s-%[1]d}", i, strings.Repeat("x", 200)))
	}
	c := cluster{nodes(three), one(widgets, objects...)}
	report := c.discover(t, "")
	if n := len(report.References[0].Dangling); n != 100 {
		t.Errorf("got %d dangling values", n)
	}
	c.checkDraft(t, report)
}
