package docs

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"orphan-reaper/rules"
)

const rulesIntro = `# Shipped rules

This page is generated from [rules/shipped](../rules/shipped) by 'make generate'. 'orphan-reaper rules' lists the rules as your
config leaves them, and [the language](language.md#settings-of-any-rule) says how to tune them. The core rules are always
loaded; [packs](packs.md) are loaded by name.

| default | meaning |
| --- | --- |
| follows | It acts when the top-level 'mode' is 'enforce' |
| opt-in | It reports until its own 'mode' is 'enforce' |
| report | It never acts |

A rule with no grace in its row has the top-level one. A rule that has one waits for the longer of the two: under 'grace: 1h',
'local-claims' waits an hour. The exception is a rule that goes with another, which never waits longer than that one does.
`

type shippedRule struct {
	Description, Mode, Action, OnRecreate, Grace, Group, Follows, FinalizersFrom string
	MaxActions                                                                   int
	Target                                                                       struct{ Resource, Namespace, Labels string }
	Finalizers, Annotations, Taints, StorageClasses                              []string
	ReportOnly                                                                   []struct{ Reason string }
}

func code(names ...string) string { return "`" + strings.Join(names, "`, `") + "`" }

func (r shippedRule) finds() string {
	text := r.Description + " Target: " + code(r.Target.Resource)
	if r.Target.Namespace != "" {
		text += " in " + code(r.Target.Namespace)
	}
	if r.Target.Labels != "" {
		text += " labelled " + code(r.Target.Labels)
	}
	return text
}

func (r shippedRule) does() string {
	text := code(r.Action)
	if removes := slices.Concat(r.Finalizers, r.Annotations, r.Taints); len(removes) > 0 {
		text += ": " + code(removes...)
	}
	if r.FinalizersFrom != "" {
		text += ": those that its " + code("finalizersFrom") + " gives"
	}
	if r.OnRecreate != "" {
		text += "; " + code(r.OnRecreate) + " if it comes back"
	}
	return text
}

func (r shippedRule) defaults() string {
	parts := []string{"follows"}
	switch {
	case r.Action == "report":
		parts[0] = "report"
	case r.Follows != "" && r.Mode == "report":
		parts[0] = "opt-in, after " + code(r.Follows)
	case r.Follows != "":
		parts[0] = "goes with " + code(r.Follows)
	case r.Mode == "report" && r.StorageClasses != nil:
		parts[0] = "opt-in with " + code("storageClasses")
	case r.Mode == "report" && r.Action == "remove-finalizer" && len(r.Finalizers) == 0 && r.FinalizersFrom == "":
		parts[0] = "opt-in with " + code("finalizers")
	case r.Mode == "report":
		parts[0] = "opt-in"
	}
	if r.Grace != "" {
		parts = append(parts, "grace "+r.Grace)
	}
	if r.MaxActions != 0 {
		parts = append(parts, fmt.Sprintf("`maxActions` %d", r.MaxActions))
	}
	if r.Group != "" {
		parts = append(parts, "also tuned as "+code(r.Group))
	}
	return strings.Join(parts, "; ")
}

func TestGeneratedRulesPage(t *testing.T) {
	page := strings.ReplaceAll(rulesIntro, "'", "`")
	files := glob(t, "rules/shipped/*.yaml")
	name := func(path string) string { return strings.TrimSuffix(filepath.Base(path), ".yaml") }
	coreFirst := func(path string) string { return strings.TrimPrefix(name(path), "core") }
	slices.SortFunc(files, func(a, b string) int { return cmp.Compare(coreFirst(a), coreFirst(b)) })
	for _, file := range files {
		var pack struct {
			Rules         map[string]shippedRule
			NodeWitnesses []struct{ Resource, Name string }
			NodeKeys      []string
		}
		must(t, yaml.Unmarshal([]byte(read(t, file)), &pack))
		page = strings.TrimRight(page, "\n") + "\n\n## " + name(file) + "\n\n"
		if len(pack.NodeKeys) > 0 {
			page += "It adds the node key " + code(pack.NodeKeys...) + ".\n\n"
		}
		for _, w := range pack.NodeWitnesses {
			page += "No rules. " + code(w.Resource) + " is a node witness, by " + code(w.Name) + ".\n"
		}
		if len(pack.Rules) > 0 {
			page += "| rule | finds | action | default |\n| --- | --- | --- | --- |\n"
		}
		exceptions := ""
		for _, rule := range slices.Sorted(maps.Keys(pack.Rules)) {
			r := pack.Rules[rule]
			page += fmt.Sprintf("| %s | %s | %s | %s |\n", code(rule), r.finds(), r.does(), r.defaults())
			var reasons []string
			for _, exception := range r.ReportOnly {
				reasons = append(reasons, "  - "+exception.Reason+"\n")
			}
			if len(reasons) > 0 {
				exceptions += "- " + code(rule) + "\n" + strings.Join(reasons, "")
			}
		}
		if exceptions != "" {
			page += "\nEven when enforced, these rules only report a finding for the following reasons:\n\n" + exceptions
		}
	}
	current(t, root+"/docs/rules.md", page)
}

func TestGeneratedSchema(t *testing.T) {
	schema, err := rules.Schema()
	must(t, err)
	current(t, root+"/configs/config.schema.json", string(schema))
}
