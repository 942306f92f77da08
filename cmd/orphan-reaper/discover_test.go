package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"
)

// The JSON file is a promise: a field may be added to it, and none changed or removed.
func TestGoldenDiscovery(t *testing.T) {
	for file, line := range map[string]string{
		"discover.json":       "discover -o json -f " + sample,
		"discover.txt":        "discover -f " + sample,
		"discover-node.txt":   "discover --node node/worker-2 -f " + sample,
		"discover-draft.yaml": "discover --draft -f " + sample,
	} {
		got, path := command(t, line), filepath.Join("testdata", file)
		if *update {
			if err := os.WriteFile(path, []byte(got.stdout), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if want, err := os.ReadFile(path); err != nil || got.code != 0 || got.stdout != string(want) || strings.Contains(got.stderr, "\r") {
			t.Errorf("%s differs from %s (%v); -update rewrites it:\n%s%q", line, path, err, got.stdout, got.stderr)
		}
	}
}

func TestMisuseOfDiscoverNamesItsCause(t *testing.T) {
	const noNodes = `{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "a"}}`
	for flags, want := range map[string]string{
		"":                "no Nodes",
		"--node=":         "--node",
		"--node a,b":      "one node",
		"--draft -o json": "-o json",
	} {
		if got := invoke(t, noNodes, strings.Fields("orphan-reaper discover -f - "+flags)...); got.code != 1 || got.stdout != "" || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: want a failure that mentions %q, got %+v", flags, want, got)
		}
	}
}

func TestDiscoveredTextStaysText(t *testing.T) {
	const dump = `{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"}}
{"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "w\u001b[2J"}, "spec": {"x\u001b[2J\u009b\u202e\nFORGED": {"nodeName": "b"}}}`
	for _, flags := range []string{"", "-o json", "-o yaml", "--draft"} {
		out := invoke(t, dump, strings.Fields("orphan-reaper discover -f - "+flags)...).stdout
		if !strings.Contains(out, `\nFORGED`) || strings.ContainsFunc(out, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) }) {
			t.Errorf("%s: %q", flags, out)
		}
	}
}

func TestProgressClearsItsLine(t *testing.T) {
	var terminal strings.Builder
	progress := progressOn(&terminal)
	progress("pods", 0, 2)
	progress("a\x1b", 1, 2)
	progress("", 2, 2)
	if want := "\r\x1b[KReading 1 of 2: pods\r\x1b[KReading 2 of 2: a\\x1b\r\x1b[K"; terminal.String() != want {
		t.Errorf("got %q, want %q", &terminal, want)
	}
}
