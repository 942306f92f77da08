// Package decide says what becomes of each finding, and when. It is pure: it has no client, clock
// or logger, and changes nothing that it is given. The daemon and every command call [Decide], so
// they cannot disagree.
package decide

import (
	"cmp"
	"strings"
	"time"

	"orphan-reaper/collector/internal/brake"
	"orphan-reaper/collector/internal/ledger"
	"orphan-reaper/rules"
)

// Input is all that a decision rests on.
type Input struct {
	Config   *rules.Config
	DryRun   bool
	Findings []*Finding
	// Inactive has the rules that cannot run. Their findings are out of sight, which is not lapsed.
	Inactive map[*rules.Rule]error
	History  *ledger.Index

	// Stored is the brake's state, which counts for nothing if it is Unreadable.
	Stored     brake.State
	Unreadable bool
	Nodes      *brake.Nodes
	// LiveNodes is negative if the Nodes could not be counted.
	LiveNodes int

	// Previous is the Memory of the last decision, and Outcomes are the attempts that ended since.
	Previous Memory
	Outcomes []Outcome
	// Once is for a command, which looks once and so has seen no grace begin.
	Once bool
	Now  time.Time
}

// Memory is what one decision hands to the next. The zero Memory is that of a first decision.
type Memory struct {
	lives map[brake.ID]life
	// brake may never have been stored: the leader may have gone with the nodes.
	brake      brake.State
	storedHeld []brake.Group
	awaited    map[brake.ID]time.Time
}

// Decision is the fate of every finding.
type Decision struct {
	// Fates are in the order of the findings.
	Fates []Fate
	// Brake is the state to store.
	Brake brake.State
	// Next is when to decide again if nothing changes. The zero time means never.
	Next   time.Time
	Memory Memory
}

// Fate is what becomes of one finding.
type Fate struct {
	*Finding
	Stage Stage
	// Why explains the Stage, in sentences that follow the verdict's Reason.
	Why string
	// Since is when its grace began, and Due when that is over. Due is zero unless an action is pending
	// and the grace has been timed.
	Since, Due time.Time
	Turn       ledger.Turn
	// Holds has all that holds it, the one to tell of first.
	Holds    []brake.Hold
	Approved bool
	// VerifyOnly means that the next attempt is to re-check and not to write.
	VerifyOnly bool
}

// Reason says what the finding is and what becomes of it.
func (f Fate) Reason() string { return strings.TrimSpace(f.Verdict.Reason + " " + f.Why) }

type decider struct {
	Input
	Decision
}

// Decide gives each finding its fate.
func Decide(in Input) Decision {
	d := &decider{Input: in}
	d.Fates, d.Memory.lives = make([]Fate, len(in.Findings)), make(map[brake.ID]life, len(in.Findings))
	outcomes := map[brake.ID][]Outcome{}
	for _, o := range in.Outcomes {
		outcomes[o.ID] = append(outcomes[o.ID], o)
	}
	for i, f := range in.Findings {
		l := in.Previous.lives[f.ID]
		for _, o := range outcomes[f.ID] {
			// An attempt on a finding that has lapsed since says nothing about a new one.
			if !l.since.IsZero() {
				l = l.after(o, f, in.Now)
			}
		}
		l = l.see(f, in.Nodes.LastLeft(f.Verdict.Nodes), in.Now)
		d.Memory.lives[f.ID] = l
		d.Fates[i] = Fate{Finding: f, Since: l.since, Turn: ledger.Turn{Action: f.Rule.Action}}
		d.classify(&d.Fates[i], l)
	}
	d.applyBrake()
	for i, f := range d.Fates {
		if f.Stage.Pending() {
			d.schedule(&d.Fates[i], d.Memory.lives[f.ID])
		}
	}
	return d.Decision
}

// classify gives every stage that the brake has no say in, and Counting to the other findings.
func (d *decider) classify(f *Fate, l life) {
	r, v := f.Rule, f.Verdict
	switch {
	case l.phase == gone:
		f.Stage = Vanished
	case l.phase == done && (v.Acts() || r.Action == rules.Delete):
		if d.before(l.doneAt.Add(min(max(r.Grace, 5*time.Second), 5*time.Minute))) {
			f.Stage, f.Why = Acted, "The action was taken, and the object has yet to go."
		} else {
			f.Stage, f.Why = Lingering, "It is still there after the action; see its finalizers and what should remove them."
		}
	case v.Unknown != nil:
		f.Stage, f.Why = Undecided, v.Unknown.Error()
	case r.Action == rules.Report && !d.Once && d.before(l.since.Add(r.Grace)):
		f.Stage, f.Why = Watched, v.Limit
	case !v.Acts() || d.DryRun:
		f.Stage, f.Why = Left, cmp.Or(v.Limit, "This is a dry run.")
	case l.last.Result == Unrecordable && d.before(l.notBefore):
		f.Stage, f.Why = Left, "It is left, because "+l.last.Err.Error()+"."
	default:
		f.Stage = Counting
		if f.Turn = d.History.NextTurn(f.Subject, l.since, d.Now); f.Turn.Stuck != "" {
			f.Stage, f.Why = Fought, f.Turn.Stuck
			// Rounds age out with no event to say so.
			d.wakeAt(d.Now.Add(10 * time.Minute))
		}
	}
}

// schedule gives its stage to a finding whose action is pending.
func (d *decider) schedule(f *Fate, l life) {
	due := l.due(f.Rule.Grace)
	if f.VerifyOnly = l.phase == distrusted; !d.Once {
		f.Due = due
	}
	f.Why = "Unless that changes, the action is " + string(f.Turn.Action) + ", after a grace of " + f.Rule.Grace.String() + "."
	switch {
	case len(f.Holds) > 0:
		f.Stage, f.Why = Braked, "The brake holds it: "+f.Holds[0].Detail+"."
	case d.before(due):
		f.Stage = Counting
	case l.last.Result == RecheckFailed:
		f.Stage, f.Why = Unconfirmed, l.last.Err.Error()
	default:
		f.Stage = Due
	}
}

// before reports whether t is yet to come, and if so has the next decision made by then.
func (d *decider) before(t time.Time) bool {
	if !d.Now.Before(t) {
		return false
	}
	d.wakeAt(t)
	return true
}

func (d *decider) wakeAt(t time.Time) {
	if d.Next.IsZero() || t.Before(d.Next) {
		d.Next = t
	}
}
