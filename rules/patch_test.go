package rules_test

import (
	"encoding/json"
	"testing"
	"time"

	"orphan-reaper/rules"
)

func patching(patch string) string {
	return custom("target: {resource: widgets.example.com}", "when: 'true'", "action: patch", "patch: "+patch)
}

func TestPatchThatChangesNothingIsNoFinding(t *testing.T) {
	widget := func(content string) item { return object(widgets, "app/w", content) }
	for _, patch := range []string{
		"{spec: {size: 1, list: [a], old: null, deep: {up: true}}}",
		`"{'spec': {'size': 1.0, 'list': ['a'], 'old': null, 'deep': {'up': true}}}"`,
		`"[{'spec': dyn({'size': 1u, 'list': ['a'], 'old': null, 'deep': {'up': true}})}][0]"`,
	} {
		done := widget("spec: {size: 1, list: [a], deep: {up: true, more: x}, other: z}")
		check(t, patching(patch), "mine",
			given("as it would leave it", none, done),
			given("another number", acts, done.with("spec: {size: 2}")),
			given("a longer list", acts, done.with("spec: {list: [a, b]}")),
			given("a field to remove", acts, done.with("spec: {old: {x: 1}}")),
			given("a value where it has a map", acts, done.with("spec: {deep: 1}")),
			given("no spec", acts, widget("status: {}")),
		)
	}
	check(t, patching("{metadata: {labels: {a: null}}}"), "mine", given("nothing to remove from", none, widget("spec: {}")))
	v := judge(t, find(t, load(t, patching(`"{'spec': {'was': object.spec.node}}"`)), "mine"), on("old"))
	if data, err := json.Marshal(v.Patch); err != nil || string(data) != `{"spec":{"was":"old"}}` {
		t.Errorf("the patch is %s, %v", data, err)
	}
}

func TestPatchKeepsOffWhatProtects(t *testing.T) {
	const at = "customRules.mine.patch"
	for patch, says := range map[string]string{
		`{"kind": "Other"}`:                                              "identity",
		`{"metadata": {"name": "other"}}`:                                "metadata.name",
		`{"metadata": {"resourceVersion": null}}`:                        "metadata.resourceVersion",
		`{"metadata": {"finalizers": []}}`:                               "metadata.finalizers",
		`{"metadata": {"ownerReferences": null}}`:                        "metadata.ownerReferences",
		`{"metadata": null}`:                                             "all of metadata",
		`{"metadata": {"labels": null}}`:                                 "all of metadata.labels",
		`{"metadata": {"annotations": {"orphan-reaper/keep": "false"}}}`: "orphan-reaper/keep",
		`{"metadata": {"labels": {"orphan-reaper/disposable": "true"}}}`: "orphan-reaper/disposable",
	} {
		refuses(t, []refusal{{patching(patch), at, says}})
		check(t, patching("'"+patch+"'"), "mine", given("by CEL", "unknown: "+says, on("old")))
	}
	check(t, patching("object.spec.node"), "mine", given("no map", "unknown: a map", on("old")))
	refuses(t, []refusal{
		{patching("[{op: remove, path: /spec}]"), at, "a map"},
		{patching("{}"), at, "something in it"},
		{patching("3"), at, "a map"},
		{patching(`"'text'"`), at, "a map"},
		{custom("target: {resource: pods}", "when: 'true'", "action: patch"), at, "needs a patch"},
		{custom("target: {resource: namespaces}", "when: 'true'", "action: patch", "patch: {spec: {finalizers: []}}"), at, "spec.finalizers"},
		{onWidgets("when: 'true'", "patch: {spec: {a: 1}}"), at, "only for the action patch"},
	})
	_, err := rules.Load("config.yaml", []byte(patching("&self {spec: *self}")), nil)
	mentions(t, err, "nested")
}

func TestFinalizersFrom(t *testing.T) {
	config := custom("target: {resource: widgets.example.com}", "when: 'true'", "action: remove-finalizer", "finalizersFrom: object.spec.names")
	held := object(widgets, "app/w", heldBy("a.example/n1, a.example/n2, kubernetes.io/pvc-protection"), "spec: {names: [a.example/n1, a.example/n3]}")
	check(t, config, "mine",
		given("terminating", "acts: removes [a.example/n1]", held.with(deleting)),
		given("not terminating", "reports: not being deleted", held),
		given("a protection finalizer", "reports: None of its", held.with(deleting, "spec: {names: [kubernetes.io/pvc-protection]}")),
		given("no answer", unknown, held.with(deleting, "spec: {names: null}")),
	)
	refuses(t, []refusal{{onWidgets("when: 'true'", "finalizersFrom: object.x"), "customRules.mine.finalizersFrom", "remove-finalizer"}})
}

func TestCustomRulesFollowAndGroup(t *testing.T) {
	c := load(t, `x-rule: &rule {target: {resource: pods}, when: 'true', action: delete}
rules: {steps: {mode: enforce, grace: 1m, namespaces: {exclude: [app]}}}
customRules:
  z-first: {<<: *rule, group: steps}
  m-second: {<<: *rule, follows: z-first}
  a-third: {<<: *rule, follows: m-second, grace: 1h}
  opt-in: {<<: *rule, follows: z-first, mode: report}`)
	for name, grace := range map[string]time.Duration{"z-first": time.Minute, "m-second": time.Minute, "a-third": time.Hour} {
		r := find(t, c, name)
		if r.Mode != rules.ModeEnforce || r.Grace != grace || judge(t, r, object(pods, "app/p")).Acts() || !judge(t, r, object(pods, "other/p")).Acts() {
			t.Errorf("%s has the mode %s and the grace %s, or another scope", name, r.Mode, r.Grace)
		}
	}
	if steps := c.Steps(find(t, c, "z-first")); len(steps) != 1 || steps[0].Name != "m-second" {
		t.Errorf("%d rules go on from the first", len(steps))
	}
}
