package promises

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"orphan-reaper/test/internal/helm"
)

// schema is the part of JSON Schema that says which keys and values are accepted.
type schema struct {
	Ref                           string `json:"$ref"`
	Type                          typeNames
	Enum                          []json.RawMessage
	Properties, PatternProperties map[string]*schema
	Definitions                   map[string]*schema
	AdditionalProperties, Items   *schema
	AnyOf, OneOf                  []*schema

	refusesAll bool
}

// UnmarshalJSON also takes true and false, which are schemas too.
func (s *schema) UnmarshalJSON(data []byte) error {
	if s.refusesAll = string(data) == "false"; s.refusesAll || string(data) == "true" {
		return nil
	}
	type plain schema
	return json.Unmarshal(data, (*plain)(s))
}

// typeNames is written as a list, or as one name.
type typeNames []string

func (n *typeNames) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = []byte("[" + string(data) + "]")
	}
	return json.Unmarshal(data, (*[]string)(n))
}

func parseSchema(t *testing.T, text string) *schema {
	t.Helper()
	root := &schema{}
	must(t, json.Unmarshal([]byte(text), root))
	return root
}

// addKeys lists each key under s with its types and choices. Following has the references that led
// here, since a definition may refer to itself.
func addKeys(today entries, root, s *schema, path string, following ...string) {
	if s == nil || s.refusesAll || slices.Contains(following, s.Ref) {
		return
	}
	if s.Ref != "" {
		addKeys(today, root, root.Definitions[strings.TrimPrefix(s.Ref, "#/definitions/")], path, append(following, s.Ref)...)
		return
	}
	if path != "" {
		today.add("%s", path)
		for _, name := range s.Type {
			today.add("%s %s", path, name)
		}
		for _, choice := range s.Enum {
			today.add("%s = %s", path, choice)
		}
	}
	for key, property := range s.Properties {
		addKeys(today, root, property, path+"."+key, following...)
	}
	for pattern, property := range s.PatternProperties {
		addKeys(today, root, property, path+"."+pattern+"*", following...)
	}
	addKeys(today, root, s.AdditionalProperties, path+".*", following...)
	addKeys(today, root, s.Items, path+"[]", following...)
	for _, alternative := range slices.Concat(s.AnyOf, s.OneOf) {
		addKeys(today, root, alternative, path, following...)
	}
}

func TestListedConfigKeys(t *testing.T) {
	root, today := parseSchema(t, output(t, "schema")), entries{}
	addKeys(today, root, root, "")
	keepsList(t, "config", today)
}

func TestListedChartValues(t *testing.T) {
	root, today := parseSchema(t, read(t, helm.Chart+"/values.schema.json")), entries{}
	// The config's keys have their own list, and test/chart checks that the chart takes the same ones.
	if config := root.Definitions["config"]; config != nil {
		config.Properties, config.PatternProperties = nil, nil
	}
	addKeys(today, root, root, "")
	keepsList(t, "values", today)
}

func TestListedRulesAndPacks(t *testing.T) {
	today := entries{}
	packs := parseSchema(t, output(t, "schema")).Properties["packs"].Items.Enum
	for _, pack := range packs {
		today.add("pack %s", strings.Trim(string(pack), `"`))
	}
	config, err := json.Marshal(map[string][]json.RawMessage{"packs": packs})
	must(t, err)
	var list struct{ Rules []struct{ Name, Pack string } }
	must(t, json.Unmarshal([]byte(output(t, "rules", "-o", "json", "--config", tempFile(t, string(config)))), &list))
	for _, rule := range list.Rules {
		today.add("pack %s rule %s", rule.Pack, rule.Name)
	}
	keepsList(t, "rules", today)
}

func TestListedAlerts(t *testing.T) {
	var file struct {
		Groups []struct{ Rules []struct{ Alert string } }
	}
	must(t, yaml.Unmarshal([]byte(read(t, helm.Chart+"/monitoring/alerts.yaml")), &file))
	today := entries{}
	for _, group := range file.Groups {
		for _, rule := range group.Rules {
			if rule.Alert != "" {
				today.add("%s", rule.Alert)
			}
		}
	}
	keepsList(t, "alerts", today)
}
