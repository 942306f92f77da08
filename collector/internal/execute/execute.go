// Package execute takes one action: it re-checks the finding on uncached reads, records it, writes,
// and withdraws the record if the write was refused. It knows nothing of caches or of who calls it.
package execute

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"orphan-reaper/collector/internal/action"
	"orphan-reaper/collector/internal/brake"
	"orphan-reaper/collector/internal/decide"
	"orphan-reaper/collector/internal/kube"
	"orphan-reaper/collector/internal/ledger"
	"orphan-reaper/collector/internal/live"
	"orphan-reaper/collector/internal/store"
	"orphan-reaper/collector/internal/workload"
	"orphan-reaper/rules"
)

// timeout bounds how old a re-check can be when its write is sent.
const timeout = 10 * time.Second

// Executor is safe for concurrent use.
type Executor struct {
	// Reader's client makes the writes too.
	Reader *live.Reader
	Ledger *ledger.Ledger
	Config *rules.Config
	Nodes  store.Nodes
	// Allowed says whether a job may go on. It is asked before the re-check, and again before the write.
	Allowed func(ctx context.Context, job Job, at Step) (bool, error)
	Now     func() time.Time
	// Warn is told of a record that could not be withdrawn.
	Warn func(error)

	// namespaces has a *sync.Mutex for each in which a claim has been deleted.
	namespaces sync.Map
}

// Step is a point at which Allowed is asked.
type Step int

// The steps.
const (
	BeforeRecheck Step = iota
	BeforeWrite
	// BeforeFinish comes before each write that finishes an earlier action. Only a pause stops those.
	BeforeFinish
)

// Job is a finding that has been cleared.
type Job struct {
	decide.Fate
	// Overruled has the holds that a person was shown, and overruled. Any other still stops the job.
	Overruled []brake.Hold
	// Forced means that a person gives up a volume that cannot be kept.
	Forced bool
	// User and UserReason are set for an action that a person asked for. It is taken only on the
	// version of the object that they were shown.
	User, UserReason string
}

// Trail is the record that earlier attempts at a job left behind. The zero Trail is that of a first
// attempt. It is for one attempt at a time.
type Trail struct {
	record, resourceVersion string
}

// Outcome is how an attempt ended.
type Outcome struct {
	decide.Outcome
	// Failure sorts Err, and is one of Failures.
	Failure string
	// Detail says why the live re-check let nothing be done.
	Detail string
	// Record is that of the action, if the attempt came so far.
	Record *ledger.Record
}

func ended(result decide.Result) Outcome { return Outcome{Outcome: decide.Outcome{Result: result}} }

func failed(result decide.Result, failure string, err error) Outcome {
	return Outcome{Outcome: decide.Outcome{Result: result, Err: err}, Failure: failure}
}

// Run makes one attempt.
func (x *Executor) Run(ctx context.Context, job Job, trail *Trail) (o Outcome) {
	defer func() { o.ID = job.ID }()
	// Two attempts at once could each find that its member is the only one lost.
	if workload.Applies(job.Rule, job.Verdict) {
		stored, _ := x.namespaces.LoadOrStore(job.Namespace, &sync.Mutex{})
		turn, _ := stored.(*sync.Mutex)
		turn.Lock()
		defer turn.Unlock()
	}
	if ctx.Err() != nil {
		return ended(decide.Interrupted)
	}
	// A shutdown lets the attempt finish, rather than leave its outcome unknown.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout)
	defer cancel()
	if err := x.Ledger.CatchUp(ctx); err != nil {
		return failed(decide.Failed, ledgerFailure, err)
	}
	if allowed, err := x.Allowed(ctx, job, BeforeRecheck); !allowed {
		return failed(decide.Interrupted, recheckFailure, err)
	}
	p, o := x.recheck(ctx, job)
	switch {
	case p == nil:
		return o
	case job.VerifyOnly:
		return ended(decide.Verified)
	}
	return x.commit(ctx, job, BeforeWrite, p, trail)
}

// commit records the action and takes it. Each attempt has a record of its own, so that the ledger
// has the time of the write that worked.
func (x *Executor) commit(ctx context.Context, job Job, at Step, p *prepared, trail *Trail) (o Outcome) {
	record := p.record
	defer func() { o.Record = &record }()
	defer x.Ledger.Release(record.ID)
	if err := x.Ledger.Write(ctx, record); errors.Is(err, ledger.ErrTooLarge) {
		return failed(decide.Unrecordable, ledgerFailure, err)
	} else if err != nil {
		if !kube.Refused(err) {
			x.withdraw(record.ID)
		}
		return failed(decide.Failed, ledgerFailure, err)
	}
	allowed, err := x.alone(ctx, job, p)
	if allowed {
		// The brake may have engaged while this attempt was under way.
		allowed, err = x.Allowed(ctx, job, at)
	}
	if !allowed {
		x.withdraw(record.ID)
		return failed(decide.Interrupted, recheckFailure, err)
	}
	changed, err := x.send(ctx, p.writes)
	if changed {
		x.supersede(trail, record)
	} else {
		x.withdraw(record.ID)
	}
	switch {
	case err == nil:
		*trail = Trail{}
		return ended(decide.Done)
	case errors.Is(err, action.ErrIneffective):
		return failed(decide.Ineffective, rejectedFailure, err)
	case kube.Absent(err, record.Name):
		return ended(decide.ObjectGone)
	case apierrors.IsConflict(err):
		return ended(decide.Interrupted)
	}
	return failed(decide.Failed, failureOf(err), err)
}

// send stops at the first write that fails, and reports whether any may have changed something.
func (x *Executor) send(ctx context.Context, writes []action.Write) (changed bool, _ error) {
	for i, w := range writes {
		switch err := w.Send(ctx, x.Reader.Client); {
		// A write that only prepares for the last has done its part if there was nothing to change.
		case err == nil, errors.Is(err, action.ErrIneffective) && i < len(writes)-1:
			changed = true
		// That must not pass for the absence of the object itself, which may have the same name.
		case i < len(writes)-1 && kube.Absent(err, w.Object.GetName()):
			return changed, fmt.Errorf("the %s %s has gone", w.Resource.Kind, w.Object.GetName())
		default:
			return changed || !w.ChangedNothing(ctx, x.Reader.Client, err), err
		}
	}
	return changed, nil
}

// supersede makes record the one that stays. The record before it was kept because its write may
// have arrived. It did not if the object was unchanged since, or was still there to be deleted.
func (x *Executor) supersede(trail *Trail, record ledger.Record) {
	if trail.record != "" && (trail.resourceVersion == record.ResourceVersion || record.Action == rules.Delete) {
		x.withdraw(trail.record)
	}
	*trail = Trail{record.ID, record.ResourceVersion}
}

// withdraw has a deadline of its own, since the attempt's may be what ran out.
func (x *Executor) withdraw(id string) {
	if err := x.Ledger.Withdraw(context.Background(), id); err != nil {
		x.Warn(fmt.Errorf("the record %s: %w", id, err))
	}
}
