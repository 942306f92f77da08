package decide

import (
	"slices"
	"time"

	"orphan-reaper/collector/internal/action"
	"orphan-reaper/collector/internal/brake"
)

const (
	// cacheLag is how long a cache gets to catch up with what an attempt saw or did.
	cacheLag = 2 * time.Second
	// unrecordableRetry is how long an object is left once its record has not fitted.
	unrecordableRetry = 10 * time.Minute
)

// Result is how an attempt ended.
type Result int

// The results.
const (
	// Done means that the API server accepted the write.
	Done Result = iota
	// ObjectGone means that the object was deleted or replaced.
	ObjectGone
	// Contradicted means that the live re-check found no orphan, or another than the cache showed.
	Contradicted
	// Verified means that a re-check with no write agrees with a cache that was contradicted before.
	Verified
	// Unrecordable means that the ledger has no room for the object.
	Unrecordable
	// RecheckFailed means that something which the rule reads could not be read.
	RecheckFailed
	// Failed means that the record or the write failed.
	Failed
	// Interrupted means that the object changed, or the action was no longer allowed.
	Interrupted
)

// Retried reports whether the same job is to be tried again.
func (r Result) Retried() bool { return r == RecheckFailed || r == Failed || r == Interrupted }

// Outcome is the end of one attempt.
type Outcome struct {
	ID     brake.ID
	Result Result
	Err    error
}

// phase is what attempts have made of a finding.
//
//	trusted  --Contradicted-->  distrusted  --Verified-->  trusted
//	trusted  --Done-->  done, or trusted again if the action can repeat
//	any      --ObjectGone-->  gone
type phase int

const (
	trusted phase = iota
	distrusted
	done
	gone
)

// life is what is carried from one decision on a finding to the next.
type life struct {
	phase phase
	// since is when the grace began.
	since time.Time
	// notBefore puts off the next attempt.
	notBefore time.Time
	doneAt    time.Time
	// last is how the latest attempt ended.
	last Outcome

	// The grace is served for one verdict.
	orphan, acts bool
	nodes        []string
}

// see brings a life up to date with its finding. The zero life is that of a new one. Left is when
// one of its nodes was last seen to go.
func (l life) see(f *Finding, left, now time.Time) life {
	v := f.Verdict
	// Time spent protected or unknown is not time spent waiting: whoever lifts a protection gets
	// the whole grace to think again.
	if l.since.IsZero() || v.Orphan != l.orphan || v.Acts() != l.acts || !slices.Equal(v.Nodes, l.nodes) {
		l.since = now
	}
	// A node can come and go again between two decisions.
	if left.After(l.since) {
		l.since = left
	}
	l.orphan, l.acts, l.nodes = v.Orphan, v.Acts(), v.Nodes
	if !f.DeletedAt.IsZero() {
		l.phase, l.doneAt = done, f.DeletedAt
	}
	return l
}

// after gives the life that follows an attempt.
func (l life) after(o Outcome, f *Finding, now time.Time) life {
	l.last = o
	restart := func(next phase) { l.phase, l.since, l.notBefore = next, now, now.Add(cacheLag) }
	switch o.Result {
	case Done:
		// An annotation or a taint can be put back before the cache shows it gone.
		if action.Of(f.Rule.Action).Repeatable {
			restart(trusted)
		} else {
			l.phase, l.doneAt = done, now
		}
	case ObjectGone:
		l.phase = gone
	case Contradicted:
		restart(distrusted)
	case Verified:
		// A cache that was wrong cannot time an absence: the node may have gone a moment ago.
		restart(trusted)
	case Unrecordable:
		l.notBefore = now.Add(unrecordableRetry)
	case RecheckFailed, Failed, Interrupted:
	}
	return l
}

// due is when the next attempt may begin.
func (l life) due(grace time.Duration) time.Time {
	return slices.MaxFunc([]time.Time{l.since.Add(grace), l.notBefore}, time.Time.Compare)
}
