package chart

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"sigs.k8s.io/yaml"

	"orphan-reaper/rules"
	"orphan-reaper/test/internal/helm"
)

// document is a piece of JSON Schema, or of values.
type document = map[string]any

type value struct {
	Name, Type, Doc string
	Optional        bool
	Values          []value
}

type valuesSource struct {
	Types  document
	Values []value
}

var kubernetesTypes = []reflect.Type{
	reflect.TypeFor[appsv1.DeploymentStrategy](), reflect.TypeFor[corev1.Affinity](), reflect.TypeFor[corev1.EnvVar](),
	reflect.TypeFor[corev1.LocalObjectReference](), reflect.TypeFor[corev1.PodSecurityContext](), reflect.TypeFor[corev1.Probe](),
	reflect.TypeFor[corev1.ResourceRequirements](), reflect.TypeFor[corev1.SecurityContext](), reflect.TypeFor[corev1.Toleration](),
	reflect.TypeFor[corev1.TopologySpreadConstraint](), reflect.TypeFor[corev1.VolumeMount](),
	reflect.TypeFor[networkingv1.NetworkPolicyEgressRule](), reflect.TypeFor[networkingv1.NetworkPolicyIngressRule](),
}

func readSource(t *testing.T) (source valuesSource, defaults document) {
	t.Helper()
	must(t, yaml.UnmarshalStrict([]byte(read(t, "testdata/values.schema.yaml")), &source))
	must(t, yaml.UnmarshalStrict([]byte(read(t, helm.Chart+"/values.yaml")), &defaults))
	return source, defaults
}

func ref(name string) document { return document{"$ref": "#/definitions/" + name} }

func listOf(items document) document {
	return document{"type": []string{"array", "null"}, "items": items}
}

func closed(properties document) document {
	return document{"type": []string{"object", "null"}, "additionalProperties": false, "properties": properties}
}

// keysOf describes the keys of a Kubernetes type, down to a depth, and leaves its scalars to the API
// server. Helm 3 would install a misspelt key with only a warning.
func keysOf(t reflect.Type, depth int) document {
	switch {
	case t.Kind() == reflect.Pointer:
		return keysOf(t.Elem(), depth)
	case t.Kind() == reflect.Slice:
		return listOf(keysOf(t.Elem(), depth))
	case t.Kind() != reflect.Struct || depth == 0 || t.Implements(reflect.TypeFor[json.Marshaler]()):
		return document{}
	}
	properties := document{}
	for _, field := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
			properties[name] = keysOf(field.Type, depth-1)
		}
	}
	return closed(properties)
}

// Helm drops a value that is set to null. The templates cannot do without a scalar or a section, so
// those are required.
func schemaOf(values []value, defaults document) document {
	properties, required := document{}, []string{}
	for _, v := range values {
		fallback, hasDefault := defaults[v.Name]
		section, isMap := fallback.(document)
		_, isList := fallback.([]any)
		if hasDefault && !v.Optional && (v.Values != nil || !isMap && !isList && fallback != "") {
			required = append(required, v.Name)
		}
		if v.Values != nil {
			properties[v.Name] = schemaOf(v.Values, section)
			continue
		}
		property := ref(v.Type)
		if element, isList := strings.CutPrefix(v.Type, "[]"); isList {
			property = listOf(ref(element))
		}
		property["description"] = v.Doc
		properties[v.Name] = property
	}
	return document{"type": "object", "additionalProperties": false, "properties": properties, "required": required}
}

func TestGeneratedSchema(t *testing.T) {
	source, defaults := readSource(t)
	definitions := source.Types
	for _, kubernetes := range kubernetesTypes {
		definitions[kubernetes.Name()] = keysOf(kubernetes, 4)
	}
	definitions["Volume"] = keysOf(reflect.TypeFor[corev1.Volume](), 1)

	// The config's references start at the root, so its definitions move there.
	var config document
	data, err := rules.Schema()
	must(t, err)
	must(t, json.Unmarshal(data, &config))
	maps.Copy(definitions, config["definitions"].(document))
	schema := schemaOf(source.Values, defaults)
	schema["$schema"], schema["definitions"], definitions["config"] = config["$schema"], definitions, config
	schema["$comment"] = "Written by `make generate`; do not edit."
	delete(config, "definitions")
	delete(config, "$schema")

	overrides := document{}
	for _, match := range regexp.MustCompile(`- alert: (\w+)`).FindAllStringSubmatch(read(t, helm.Chart+"/monitoring/alerts.yaml"), -1) {
		overrides[match[1]] = ref("override")
	}
	definitions["overrides"] = closed(overrides)

	data, err = json.MarshalIndent(schema, "", "  ")
	must(t, err)
	generated(t, helm.Chart+"/values.schema.json", string(data)+"\n")
}

func tableRows(t *testing.T, prefix string, values []value, defaults document) (rows []string) {
	for _, v := range values {
		if section, _ := defaults[v.Name].(document); v.Values != nil {
			rows = slices.Concat(rows, tableRows(t, prefix+v.Name+".", v.Values, section))
			continue
		}
		data, err := json.Marshal(defaults[v.Name])
		must(t, err)
		fallback := "`" + string(data) + "`"
		if defaults[v.Name] == nil {
			fallback = ""
		} else if len(data) > 80 {
			fallback = "see `values.yaml`"
		}
		rows = append(rows, fmt.Sprintf("| `%s%s` | %s | %s |\n", prefix, v.Name, fallback, v.Doc))
	}
	return rows
}

func TestGeneratedValuesTable(t *testing.T) {
	const path, header = "../../docs/install.md", "| value | default | meaning |\n| --- | --- | --- |\n"
	source, defaults := readSource(t)
	before, after, found := strings.Cut(read(t, path), header)
	if !found {
		t.Fatalf("%s has no table of values", path)
	}
	after = regexp.MustCompile(`^(\|.*\n)*`).ReplaceAllString(after, "")
	generated(t, path, before+header+strings.Join(tableRows(t, "", source.Values, defaults), "")+after)
}
