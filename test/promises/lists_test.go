package promises

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

// entries is a list's lines. Each states one fact, so that an addition never changes an old line.
type entries map[string]bool

func (e entries) add(format string, args ...any) { e[fmt.Sprintf(format, args...)] = true }

// keepsList fails if an entry of the named list is not among today's.
func keepsList(t *testing.T, name string, today entries) {
	t.Helper()
	if lost := compareList(t, "testdata/lists/"+name+".txt", today, *update); len(lost) > 0 {
		t.Errorf("these were released, and are gone or have changed:\n%s", strings.Join(lost, "\n"))
	}
}

// compareList returns the file's entries that are lost. With grow, it adds the new ones to the file.
func compareList(t *testing.T, path string, today entries, grow bool) (lost []string) {
	t.Helper()
	all := maps.Clone(today)
	for line := range strings.Lines(read(t, path)) {
		entry := strings.TrimSpace(line)
		if all[entry] = true; !today[entry] {
			lost = append(lost, entry)
		}
	}
	if grow {
		must(t, os.WriteFile(path, []byte(strings.Join(slices.Sorted(maps.Keys(all)), "\n")+"\n"), 0o644))
	}
	return lost
}

func TestListsOnlyGrow(t *testing.T) {
	path := tempFile(t, "kept\nlost\n")
	for _, c := range []struct {
		grow bool
		file string
	}{{false, "kept\nlost\n"}, {true, "added\nkept\nlost\n"}} {
		if lost := compareList(t, path, entries{"kept": true, "added": true}, c.grow); !slices.Equal(lost, []string{"lost"}) {
			t.Errorf("grow=%t: want one lost entry, got %q", c.grow, lost)
		}
		if got := read(t, path); got != c.file {
			t.Errorf("grow=%t: the file holds %q, want %q", c.grow, got, c.file)
		}
	}
}
