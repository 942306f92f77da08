// Package published is what the leader shows of itself to those who may only read: its config, its
// findings and its latest actions, with no manifests.
package published

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"orphan-reaper/collector/internal/brake"
	"orphan-reaper/collector/internal/decide"
	"orphan-reaper/collector/internal/document"
	"orphan-reaper/collector/internal/ledger"
)

// Format is the stored format.
var Format = document.Format[State]{Name: "orphan-reaper-status", Version: 1}

const (
	// Interval is the least time between two writes, and Refresh the most.
	Interval, Refresh = 5 * time.Second, time.Minute
	// MaxActions is how many of the latest are published.
	MaxActions = 100

	maxFindings = 12_000
	maxConfig   = 400 << 10
	maxReason   = 800
)

// State is what is published.
type State struct {
	At time.Time `json:"at"`
	// Release is the daemon's version, and Leader its name in the Lease, if it takes part in the election.
	Release string `json:"release"`
	Leader  string `json:"leader,omitempty"`

	// Config and Overrides are as [rules.Load] takes them.
	Config    []byte            `json:"config,omitempty"`
	ConfigCut bool              `json:"configCut,omitempty"`
	Overrides map[string]string `json:"overrides,omitempty"`
	DryRun    bool              `json:"dryRun,omitempty"`
	Enforced  []string          `json:"enforced,omitempty"`

	// Holds are those that workloads cause. The others are in the brake's own state.
	Holds []brake.Hold `json:"holds,omitempty"`
	// Counts is of all findings, and Findings may be cut short.
	Counts   map[decide.State]int `json:"counts,omitempty"`
	Findings []Finding            `json:"findings,omitempty"`
	// Actions are oldest first.
	Actions []*ledger.Record `json:"actions,omitempty"`
}

// Finding is the fate of one.
type Finding struct {
	ID        brake.ID `json:"id"`
	Rule      string   `json:"rule"`
	Resource  string   `json:"resource"`
	Kind      string   `json:"kind"`
	Namespace string   `json:"namespace,omitempty"`
	Name      string   `json:"name"`
	// Scope is the namespace that the brake counts it in.
	Scope  string       `json:"scope,omitempty"`
	State  decide.State `json:"state"`
	Due    time.Time    `json:"due,omitzero"`
	Reason string       `json:"reason"`
	// Holds has the reason of each hold on it.
	Holds []brake.Reason `json:"holds,omitempty"`
	// Member is the first lost claim of its member, and Lost how many members its workload has lost.
	Member string `json:"member,omitempty"`
	Lost   int    `json:"lost,omitempty"`
}

// Describe gives what is published of a fate.
func Describe(f decide.Fate) Finding {
	p := Finding{
		ID: f.ID, Rule: f.Rule.Name, Resource: f.Rule.Target.Resource.String(), Kind: f.Kind, Namespace: f.Namespace, Name: f.Name,
		Scope: f.Verdict.Namespace, State: f.Stage.State(), Due: f.Due.UTC().Truncate(time.Second), Reason: fmt.Sprintf("%.*s", maxReason, f.Reason()),
	}
	for _, h := range f.Holds {
		p.Holds = append(p.Holds, h.Reason)
	}
	if s := f.Standing; s != nil && len(s.Member.Claims) > 0 {
		p.Member, p.Lost = s.Member.Claims[0], s.Lost
	}
	return p
}

// SetConfig leaves out a config that would take the findings' room.
func (s *State) SetConfig(text []byte, overrides map[string]string) {
	if s.Overrides, s.ConfigCut = overrides, len(text) > maxConfig; !s.ConfigCut {
		s.Config = text
	}
}

// SetFindings lists what needs a person first, since the end may be cut off.
func (s *State) SetFindings(fates []decide.Fate) {
	s.Counts, s.Findings = map[decide.State]int{}, nil
	for _, f := range decide.MostUrgent(fates, len(fates)) {
		if s.Counts[f.Stage.State()]++; len(s.Findings) < maxFindings {
			s.Findings = append(s.Findings, Describe(*f))
		}
	}
}

// Shorten halves the lists, for a state that did not fit. It reports false if there is nothing left to cut.
func (s *State) Shorten() bool {
	cut := len(s.Findings)+len(s.Actions) > 0
	s.Findings, s.Actions = s.Findings[:len(s.Findings)/2], s.Actions[(len(s.Actions)+1)/2:]
	return cut
}

// Omitted counts the findings in the given states, or in all, that are not listed.
func (s State) Omitted(states ...decide.State) (n int) {
	wanted := func(state decide.State) bool { return len(states) == 0 || slices.Contains(states, state) }
	for state, count := range s.Counts {
		if wanted(state) {
			n += count
		}
	}
	for _, f := range s.Findings {
		if wanted(f.State) {
			n--
		}
	}
	return n
}

// Stale says why the state may no longer be the daemon's, or gives nil. Leader holds the Lease now.
func (s State) Stale(leader string, now time.Time) error {
	switch age := now.Sub(s.At).Truncate(time.Second); {
	// That may be somebody's trial of another config, beside the installed daemon.
	case s.Leader != leader:
		return fmt.Errorf("it was written %s ago by %.100s, and the leader is now %.100s", age, cmp.Or(s.Leader, "a daemon outside the election"), cmp.Or(leader, "nobody"))
	case age.Abs() > 3*Refresh:
		return fmt.Errorf("it was written %s ago, by this machine's clock", age)
	}
	return nil
}
