package decide

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"orphan-reaper/collector/internal/brake"
	"orphan-reaper/rules"
)

// These keep the timers within a ConfigMap. A finding whose timer is left out serves its grace again.
const maxTimers, maxFailures = 15_000, 300

// Gap is a time in which a replica could not see the cluster. The zero Gap is none.
type Gap struct {
	// To is zero while the gap lasts.
	From, To time.Time
}

// Open reports whether the gap still lasts.
func (g Gap) Open() bool { return !g.From.IsZero() && g.To.IsZero() }

// Join gives the shortest gap that covers both.
func (g Gap) Join(other Gap) Gap {
	if g.From.IsZero() || other.From.IsZero() {
		return cmp.Or(g, other)
	}
	joined := Gap{From: slices.MinFunc([]time.Time{g.From, other.From}, time.Time.Compare)}
	if !g.Open() && !other.Open() {
		joined.To = later(g.To, other.To)
	}
	return joined
}

// Timers is the part of a Memory that outlasts a process.
type Timers struct {
	// At is when they were read off.
	At     time.Time `json:"at"`
	Timers []Timer   `json:"timers"`
}

// Timer is the grace of one finding.
type Timer struct {
	ID      brake.ID `json:"id"`
	Rule    string   `json:"rule"`
	Lineage string   `json:"lineage"`
	// Since is when the absence began, and Served how much of the time since then counts.
	Since  time.Time     `json:"since"`
	Served time.Duration `json:"served"`
	// Stopped is when its clock stopped, if it has.
	Stopped   time.Time  `json:"stopped,omitzero"`
	Approvals []brake.ID `json:"approvals,omitempty"`
	// Failure is the error of the last attempt, and Ineffective whether that was a write with no effect.
	Failure     string `json:"failure,omitempty"`
	Ineffective bool   `json:"ineffective,omitempty"`
}

// Timers reads off the grace of each finding that is to be acted on, in the order of their IDs.
func (m Memory) Timers(now time.Time) Timers {
	all := Timers{At: now.UTC(), Timers: []Timer{}}
	failures := 0
	for id, l := range m.lives {
		// The time that a distrusted cache has counted is worth nothing.
		if !l.acts || l.phase != trusted {
			continue
		}
		t := Timer{
			ID: id, Rule: l.rule.Name, Lineage: l.lineage, Since: l.since.UTC().Truncate(time.Millisecond),
			Served: cmp.Or(l.blindAt, now).Sub(l.counted).Truncate(time.Millisecond), Stopped: l.blindAt.UTC(), Approvals: l.approvals,
		}
		if result := l.last.Result; (result == Failed || result == Ineffective) && failures < maxFailures {
			t.Failure, t.Ineffective = fmt.Sprintf("%.600s", l.last.Err), result == Ineffective
			failures++
		}
		all.Timers = append(all.Timers, t)
	}
	slices.SortFunc(all.Timers, func(a, b Timer) int { return cmp.Compare(a.ID, b.ID) })
	all.Timers = all.Timers[:min(len(all.Timers), maxTimers)]
	return all
}

// Recall gives the Memory of a process that begins with stored timers. Running means that the daemon
// which stored them still counts, as it does for a command that looks on. Otherwise the time since
// then is a gap.
func (stored Timers) Recall(config *rules.Config, running bool, now time.Time) Memory {
	m := Memory{lives: map[brake.ID]life{}}
	for _, t := range stored.Timers {
		i, found := slices.BinarySearchFunc(config.Rules, t.Rule, func(r *rules.Rule, name string) int { return cmp.Compare(r.Name, name) })
		at := cmp.Or(t.Stopped, stored.At)
		// No daemon wrote a timer that has served more than it has lived, and a clock that is ahead must hasten nothing.
		if !found || t.Served < 0 || t.Served > at.Sub(t.Since)+time.Second || t.Since.IsZero() || !running && at.After(now.Add(cacheLag)) {
			continue
		}
		l := life{rule: config.Rules[i], since: t.Since, counted: at.Add(-t.Served), orphan: true, acts: true, lineage: t.Lineage, approvals: t.Approvals}
		switch {
		case !running:
			l.blindAt = at
		case t.Ineffective:
			l = l.after(Outcome{Result: Ineffective, Err: errors.New(t.Failure)}, now)
		case t.Failure != "":
			l.last = Outcome{Result: Failed, Err: errors.New(t.Failure)}
		}
		m.lives[t.ID] = l
	}
	return m
}
