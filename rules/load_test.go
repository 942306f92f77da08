package rules_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"time"

	"orphan-reaper/rules"
)

func settingsOf(r *rules.Rule) string {
	return fmt.Sprintf("%s %s %s %d", r.Mode, r.Action, r.Grace, r.MaxActions)
}

func TestSettingsTakePrecedence(t *testing.T) {
	const (
		classes = "mode: enforce, storageClasses: [local]"
		nifi    = "mode: enforce\npacks: [nifi]\n"
	)
	for _, tc := range []struct{ name, config, rule, want string }{
		{"no config", "", "pinned-jobs", "report delete 5m0s 200"},
		{"the top level", "{mode: enforce, grace: 1m, brake: {maxActions: 7}}", "pinned-jobs", "enforce delete 1m0s 7"},
		{"the user's over the top level", "{mode: enforce, grace: 1m, rules: {pinned-jobs: {mode: report, grace: 1s, maxActions: 3}}}", "pinned-jobs", "report delete 1s 3"},
		{"one rule enforced alone", "rules: {pinned-jobs: {mode: enforce}}", "pinned-jobs", "enforce delete 5m0s 200"},
		{"which leaves the others", "rules: {pinned-jobs: {mode: enforce}}", "unpublish-jobs", "report delete 5m0s 200"},
		{"the shipped over the top level", "{mode: enforce, grace: 1m, brake: {maxActions: 999}}", "local-claims", "report delete 30m0s 10"},
		{"a longer top-level grace over the shipped", "grace: 2h", "local-claims", "report delete 2h0m0s 10"},
		{"the user's over the shipped", "rules: {local-claims: {grace: 0, maxActions: 50, " + classes + "}}", "local-claims", "enforce delete 0s 50"},
		{"a report is never enforced", "rules: {recycled-nodes: {mode: enforce}}", "recycled-nodes", "report report 5m0s 200"},
		{"a rule turned into a report", "{mode: enforce, rules: {unpublish-jobs: {action: report}}}", "unpublish-jobs", "report report 5m0s 200"},
		{"another action on Jobs", "{mode: enforce, rules: {unpublish-jobs: {action: complete-job}}}", "unpublish-jobs", "enforce complete-job 5m0s 200"},
		{"disabled", "{mode: enforce, rules: {pinned-jobs: {mode: disabled}}}", "pinned-jobs", "disabled delete 5m0s 200"},

		{"a group", nifi + "rules: {nifi-leftovers: {mode: report, grace: 1h}}", "nifi-leftovers-services", "report delete 1h0m0s 200"},
		{"a member over its group", nifi + "rules: {nifi-leftovers: {mode: disabled, grace: 1h}, nifi-leftovers-secrets: {mode: enforce}}", "nifi-leftovers-secrets", "enforce delete 1h0m0s 200"},
		{"a group named for a member", "{packs: [topolvm], rules: {topolvm-volumes: {mode: enforce}}}", "topolvm-volumes-legacy", "enforce remove-finalizer 5m0s 200"},

		{"a follower of an opt-in rule", "mode: enforce", "local-claims-pods", "report delete 15s 200"},
		{"a follower of an enforced rule", "rules: {local-claims: {" + classes + "}}", "local-claims-pods", "enforce delete 15s 200"},
		{"a follower waits no longer", "rules: {local-claims: {grace: 2s, " + classes + "}}", "local-claims-pods", "enforce delete 2s 200"},
		{"a follower of a disabled rule", "{mode: enforce, rules: {local-claims: {mode: disabled}}}", "local-claims-pods", "disabled delete 15s 200"},
		{"a follower's own settings", "rules: {local-claims: {" + classes + "}, local-claims-pods: {mode: report, grace: 1h}}", "local-claims-pods", "report delete 1h0m0s 200"},

		{"a custom rule follows the top level", "grace: 1h\n" + onWidgets("when: 'true'"), "mine", "enforce delete 1h0m0s 200"},
		{"a custom rule's own", "grace: 1h\n" + onWidgets("when: 'true'", "grace: 1s", "mode: report", "maxActions: 1"), "mine", "report delete 1s 1"},
		{"a custom rule with no action", custom("target: {resource: pods}", "when: 'true'"), "mine", "report report 5m0s 200"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := settingsOf(find(t, load(t, tc.config), tc.rule)); got != tc.want {
				t.Errorf("got %s, want %s", got, tc.want)
			}
		})
	}
}

func TestOverridesReplaceOneValueEach(t *testing.T) {
	file := "{mode: enforce, brake: {window: 1h, maxNodeLoss: 12.5%}, rules: {pinned-jobs: {maxActions: 3}, pinned-pods: {mode: disabled}}}"
	c, err := rules.Load("config.yaml", []byte(file), map[string]string{"mode": "report", "brake.window": "2d", "rules.pinned-jobs.grace": "1s"})
	if err != nil {
		t.Fatal(err)
	}
	if c.Enforces() || c.BrakeWindow != 48*time.Hour || c.MaxNodeLoss != 12.5 {
		t.Errorf("got %+v", c)
	}
	if jobs, pods := find(t, c, "pinned-jobs"), find(t, c, "pinned-pods"); settingsOf(jobs) != "report delete 1s 3" || pods.Mode != rules.ModeDisabled {
		t.Errorf("the file's settings beside the override are lost: %s, %s", settingsOf(jobs), settingsOf(pods))
	}
	_, err = rules.Load("config.yaml", nil, map[string]string{"grace": "300"})
	mentions(t, err, "grace", "no unit", "set by a flag")
}

func TestDefaults(t *testing.T) {
	c := load(t, "")
	if c.Enforces() || c.BrakeWindow != 10*time.Minute || c.MaxNodeLoss != 50 || c.LedgerRetention != 168*time.Hour || c.LedgerMaxRecords != 2000 {
		t.Errorf("got %+v", c)
	}
	if i := slices.IndexFunc(c.Rules, func(r *rules.Rule) bool { return r.Pack != "core" }); i >= 0 {
		t.Errorf("%s runs although its pack is not enabled", c.Rules[i].Name)
	}
}

func TestDisabledRuleWatchesNothing(t *testing.T) {
	watchesJobs := func(config string) bool {
		return slices.ContainsFunc(load(t, config).Watches, func(w *rules.Watch) bool { return w.Resource.String() == jobs })
	}
	if !watchesJobs("rules: {pinned-jobs: {mode: disabled}}") {
		t.Error("unpublish-jobs still needs Jobs")
	}
	if watchesJobs("rules: {pinned-jobs: {mode: disabled}, unpublish-jobs: {mode: disabled}, local-claims-jobs: {mode: disabled}}") {
		t.Error("Jobs are watched for no rule")
	}
}

func TestSchemaNamesWhatLoadAccepts(t *testing.T) {
	data, err := rules.Schema()
	var schema struct {
		Properties struct {
			Packs struct{ Items struct{ Enum []string } }
			Rules struct{ Properties map[string]json.RawMessage }
		}
	}
	if err != nil || json.Unmarshal(data, &schema) != nil {
		t.Fatalf("%v\n%s", err, data)
	}
	packs, _ := json.Marshal(schema.Properties.Packs.Items.Enum)
	config := fmt.Sprintf("packs: %s\nrules:\n", packs)
	for name := range schema.Properties.Rules.Properties {
		config += "  " + name + ": {mode: disabled}\n"
	}
	if c := load(t, config); len(c.Rules) > 0 || len(c.Disabled) != len(load(t, allPacks).Rules) {
		t.Errorf("disabling all that the schema names leaves %d rules and disables %d", len(c.Rules), len(c.Disabled))
	}
}
