// Package chart tests the Helm chart with Helm 4 and Helm 3, and generates the files in it that follow
// from the Go code.
package chart

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"orphan-reaper/test/internal/helm"
	"orphan-reaper/test/internal/plane"
)

var update = flag.Bool("update", false, "rewrite the generated files")

const home = plane.StateNamespace

var helm4 = helm.Helm{Program: "helm", Namespace: home}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func withEachHelm(t *testing.T, test func(*testing.T, helm.Helm)) {
	t.Parallel()
	for _, program := range helm.Programs {
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			test(t, helm.Helm{Program: program, Namespace: home})
		})
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func toYAML[T any](t *testing.T, value T) string {
	t.Helper()
	data, err := yaml.Marshal(value)
	must(t, err)
	return string(data)
}

// valuesOf puts a config under `config:`.
func valuesOf(config string) string {
	return "config:\n  " + strings.ReplaceAll(config, "\n", "\n  ") + "\n"
}

// example gives the first YAML block of docs/install.md that has the given text.
func example(t *testing.T, with string) string {
	t.Helper()
	for _, rest := range regexp.MustCompile("```ya?ml\n").Split(read(t, "../../docs/install.md"), -1)[1:] {
		if block, _, _ := strings.Cut(rest, "```"); strings.Contains(block, with) {
			return block
		}
	}
	t.Fatalf("no example has %q", with)
	return ""
}

func mentions(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%s", want, text)
		}
	}
}

func generated(t *testing.T, path, want string) {
	t.Helper()
	if *update {
		must(t, os.WriteFile(path, []byte(want), 0o644))
	} else if read(t, path) != want {
		t.Errorf("%s is out of date: run `make generate`", path)
	}
}
