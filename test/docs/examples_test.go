// Package docs keeps the manual true: its examples load and run, and its generated parts are current.
package docs

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"orphan-reaper/rules"
	"orphan-reaper/test/internal/daemon"
)

var update = flag.Bool("update", false, "rewrite the generated files")

const root = "../.."

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func glob(t *testing.T, patterns ...string) []string {
	t.Helper()
	var all []string
	for _, pattern := range patterns {
		paths, err := filepath.Glob(filepath.Join(root, pattern))
		if must(t, err); len(paths) == 0 {
			t.Fatalf("nothing matches %s", pattern)
		}
		all = append(all, paths...)
	}
	return all
}

func pages(t *testing.T) []string { return glob(t, "*.md", "docs/*.md") }

// current compares a file with what it should hold, or rewrites it.
func current(t *testing.T, path, want string) {
	t.Helper()
	if *update {
		must(t, os.WriteFile(path, []byte(want), 0o644))
	} else if read(t, path) != want {
		t.Errorf("%s is out of date; run `make generate`. It should hold:\n%s", path, want)
	}
}

func fenced(language string) *regexp.Regexp {
	return regexp.MustCompile("(?ms)^```" + language + "\n(.*?)^```$")
}

func TestEveryExampleConfigLoads(t *testing.T) {
	var values map[string]json.RawMessage
	must(t, yaml.Unmarshal([]byte(read(t, root+"/charts/orphan-reaper/values.yaml")), &values))
	examples := 0
	load := func(name string, config []byte) {
		examples++
		if _, err := rules.Load(name, config, nil); err != nil {
			t.Errorf("%v\n%s", err, config)
		}
	}
	for _, path := range glob(t, "configs/*.yaml") {
		if filepath.Base(path) != "sample-dump.yaml" {
			load(path, []byte(read(t, path)))
		}
	}
	for _, page := range pages(t) {
		for _, block := range fenced("yaml").FindAllStringSubmatch(read(t, page), -1) {
			config := []byte(block[1])
			var example map[string]json.RawMessage
			must(t, yaml.Unmarshal(config, &example))
			// Helm values, which test/chart renders whole, have the config inside.
			if !slices.ContainsFunc(slices.Collect(maps.Keys(example)), func(key string) bool { return values[key] == nil }) {
				config = example["config"]
			}
			load(page, config)
		}
	}
	if examples < 15 {
		t.Errorf("only %d examples were found", examples)
	}
}

func TestDefaultsFileChangesNothing(t *testing.T) {
	stated, err := rules.Load("defaults", []byte(read(t, root+"/configs/defaults.yaml")), nil)
	must(t, err)
	empty, err := rules.Load("empty", nil, nil)
	must(t, err)
	describe := func(c *rules.Config) string {
		text := fmt.Sprint(c.BrakeWindow, c.MaxNodeLoss, c.LedgerRetention, c.LedgerMaxRecords, len(c.Watches))
		for _, r := range c.Rules {
			text += fmt.Sprintln(r.Name, r.Mode, r.Grace, r.MaxActions)
		}
		return text
	}
	if describe(stated) != describe(empty) {
		t.Errorf("the file gives:\n%s\nand no file gives:\n%s", describe(stated), describe(empty))
	}
}

// A console block is one command and its real output. A yaml block that starts with "# NAME.yaml" is a file for it.
func TestGeneratedTranscripts(t *testing.T) {
	for _, page := range pages(t) {
		text, files := read(t, page), map[string]string{}
		for _, block := range fenced("yaml").FindAllStringSubmatch(text, -1) {
			if name := regexp.MustCompile(`^# (\S+\.yaml)\n`).FindStringSubmatch(block[1]); name != nil {
				files[name[1]] = filepath.Join(t.TempDir(), name[1])
				must(t, os.WriteFile(files[name[1]], []byte(block[1]), 0o600))
			}
		}
		command := regexp.MustCompile("(?ms)^```console\n(\\$ (?:orphan-reaper|go run ./cmd/orphan-reaper) ([^\n]*-f configs/[^\n]*)\n).*?^```$")
		current(t, page, command.ReplaceAllStringFunc(text, func(block string) string {
			match := command.FindStringSubmatch(block)
			args := strings.Fields(match[2])
			for i, arg := range args {
				if strings.HasPrefix(arg, "configs/") {
					args[i] = filepath.Join(root, arg)
				} else if files[arg] != "" {
					args[i] = files[arg]
				}
			}
			out, err := daemon.Output(t.Context(), args...)
			must(t, err)
			return "```console\n" + match[1] + strings.ReplaceAll(out, root+"/", "") + "```"
		}))
	}
}
