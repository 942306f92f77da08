package memory

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// Properties are the same in every run, unless -rapid.seed says otherwise.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func minute(m int) time.Time { return time.Date(2026, 3, 2, 8, m, 0, 0, time.UTC) }

func node(names, machine string, created int) Node {
	return Node{Names: strings.Fields(names), Machine: machine, Created: minute(created)}
}

func joined(n Node) Node {
	n.Joined = n.Created
	return n
}

func restarted(m *Nodes, now time.Time, live ...Node) *Nodes {
	next := &Nodes{}
	next.Recall(m.Storable())
	next.Sync(live, now)
	return next
}

func TestWhatIsRememberedOfAName(t *testing.T) {
	first := node("i-1 host", "a", 0)
	for name, tc := range map[string]struct {
		then            func(*Nodes) *Nodes
		others, machine string
		left            time.Time
	}{
		"it exists":                {func(m *Nodes) *Nodes { return m }, "i-1", "a", time.Time{}},
		"it left":                  {func(m *Nodes) *Nodes { m.Leave("i-1", minute(5)); return restarted(m, minute(9)) }, "i-1", "a", minute(5)},
		"it left unseen":           {func(m *Nodes) *Nodes { return restarted(m, minute(9)) }, "i-1", "a", minute(9)},
		"a Node named host left":   {func(m *Nodes) *Nodes { m.Leave("host", minute(5)); return m }, "i-1", "a", time.Time{}},
		"it came back":             {func(m *Nodes) *Nodes { m.Leave("i-1", minute(5)); m.See(node("i-1 host", "b", 6)); return m }, "i-1", "b", time.Time{}},
		"it came back unlabelled":  {func(m *Nodes) *Nodes { return restarted(m, minute(9), node("i-1", "b", 6)) }, "i-1", "a", minute(6)},
		"another Node had it next": {func(m *Nodes) *Nodes { return restarted(m, minute(9), node("i-2 host", "b", 6)) }, "i-1 i-2", "b", minute(9)},
	} {
		m := &Nodes{}
		m.See(first)
		m = tc.then(m)
		others := strings.Join(slices.Sorted(slices.Values(m.OtherNames("host"))), " ")
		if machine, _ := m.Machine("host"); others != tc.others || machine != tc.machine || !m.Left("host").Equal(tc.left) {
			t.Errorf("%s: got the names %q, the machine %q and %v", name, others, machine, m.Left("host"))
		}
	}
}

func TestJoinedCountsNewNodesThatExist(t *testing.T) {
	old, recent, brief := node("old", "", 0), node("recent", "", 20), node("brief", "", 21)
	m := &Nodes{}
	m.Sync([]Node{node("listed", "a", 19)}, minute(19))
	for _, n := range []Node{joined(old), joined(recent), joined(brief), recent} {
		m.See(n)
	}
	m.Leave("brief", minute(22))
	seenFirst := &Nodes{}
	seenFirst.See(node("recent", "b", 20))
	seenFirst.Recall(m.Storable())
	for name, m := range map[string]*Nodes{"running": m, "restarted": restarted(m, minute(23), old, recent), "recalled late": seenFirst} {
		if got := m.Joined(minute(10)); got != 1 {
			t.Errorf("%s: %d have joined, want one", name, got)
		}
	}
}

func TestFullMemoryForgetsWhatProtectsLeast(t *testing.T) {
	m := &Nodes{}
	for _, n := range []Node{node("stays", "a", 0), node("old-name", "b", 0), node("new-name", "b", 1), node("dead", "c", 0)} {
		m.See(n)
	}
	m.Leave("old-name", minute(1))
	m.Leave("dead", minute(2))
	for i := range maxNodes {
		m.See(node(fmt.Sprint("n", i), fmt.Sprint("m", i), 3))
		m.Leave(fmt.Sprint("n", i), minute(3+i))
	}
	for name, want := range map[string]string{"stays": "a", "old-name": "b", "dead": "", "n0": "", fmt.Sprint("n", maxNodes-1): fmt.Sprint("m", maxNodes-1)} {
		if got, _ := m.Machine(name); got != want {
			t.Errorf("%s has the machine %q, want %q", name, got, want)
		}
	}
	if kept := len(m.Storable()); kept > maxNodes {
		t.Errorf("%d are kept", kept)
	}
}

func TestNoNameIsLostAndNoNodeCountedTwice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, clock := &Nodes{}, 0
		live, seenToJoin, pairs := map[string]Node{}, map[string]bool{}, map[[2]string]bool{}
		name := rapid.SampledFrom([]string{"a", "b", "c"})
		labelled := func(t *rapid.T, name string, created time.Time) Node {
			n := Node{Names: []string{name}, Created: created}
			for _, alias := range rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"x", "y", "z"}), 0, 2, rapid.ID).Draw(t, "aliases") {
				n.Names, pairs[[2]string{alias, name}] = append(n.Names, alias), true
			}
			live[name] = n
			return n
		}
		version, stored := 0, []Node{}
		t.Repeat(map[string]func(*rapid.T){
			"join": func(t *rapid.T) {
				name := name.Draw(t, "name")
				seenToJoin[name] = true
				m.See(joined(labelled(t, name, minute(clock))))
			},
			"relabel": func(t *rapid.T) {
				if n, exists := live[name.Draw(t, "name")]; exists {
					m.See(labelled(t, n.Names[0], n.Created))
				}
			},
			"leave": func(t *rapid.T) {
				name := name.Draw(t, "name")
				delete(live, name)
				delete(seenToJoin, name)
				m.Leave(name, minute(clock))
			},
			"restart": func(t *rapid.T) {
				unseen := name.Draw(t, "name")
				delete(live, unseen)
				if delete(seenToJoin, unseen); rapid.Bool().Draw(t, "replaced") {
					labelled(t, unseen, minute(clock))
				}
				m, version = restarted(m, minute(clock), slices.SortedFunc(maps.Values(live), func(a, b Node) int { return slices.Compare(a.Names, b.Names) })...), -1
			},
			"": func(t *rapid.T) {
				clock++
				for pair := range pairs {
					if !slices.Contains(m.OtherNames(pair[0]), pair[1]) || !slices.Contains(m.OtherNames(pair[1]), pair[0]) {
						t.Fatalf("%v are no longer known as one: %+v", pair, m.Storable())
					}
				}
				if got := m.Joined(time.Time{}); got != len(seenToJoin) {
					t.Fatalf("%d have joined, want %v: %+v", got, seenToJoin, m.Storable())
				}
				if m.Version() == version && !reflect.DeepEqual(m.Storable(), stored) {
					t.Fatalf("a change would not be stored: %+v", m.Storable())
				}
				version, stored = m.Version(), m.Storable()
			},
		})
	})
}
