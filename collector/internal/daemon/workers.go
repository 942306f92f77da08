package daemon

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/client-go/util/workqueue"

	"orphan-reaper/collector/internal/brake"
	"orphan-reaper/collector/internal/decide"
	"orphan-reaper/collector/internal/execute"
)

// workers carry the findings that are due to the executor, and its outcomes back to the loop.
type workers struct {
	queue workqueue.TypedRateLimitingInterface[brake.ID]
	// cleared is the loop's latest word on what may be acted on.
	cleared atomic.Pointer[clearance]
	// lastState is what a worker last read of the brake's state, with no error.
	lastState atomic.Pointer[brake.Stored]
	// trails has a *execute.Trail for each finding that is being tried again. The queue gives a
	// finding to one worker at a time.
	trails sync.Map
	// queued has the findings that the workers will go on trying. Only the loop touches it.
	queued map[brake.ID]bool
}

type clearance struct {
	fates map[brake.ID]*decide.Fate
	// informed is whether the decision had the whole ledger before it.
	informed bool
}

func newWorkers(metrics workqueue.MetricsProvider) *workers {
	w := &workers{queue: workqueue.NewTypedRateLimitingQueueWithConfig(
		workqueue.NewTypedItemExponentialFailureRateLimiter[brake.ID](50*time.Millisecond, 30*time.Second),
		workqueue.TypedRateLimitingQueueConfig[brake.ID]{Name: "actions", MetricsProvider: metrics})}
	w.cleared.Store(&clearance{})
	w.lastState.Store(&brake.Stored{})
	return w
}

// assign replaces what may be acted on, and on the leader queues what is new of it.
func (w *workers) assign(fates []decide.Fate, outcomes []decide.Outcome, informed, leading bool) {
	for _, o := range outcomes {
		if !o.Result.Retried() {
			delete(w.queued, o.ID)
		}
	}
	cleared := &clearance{fates: map[brake.ID]*decide.Fate{}, informed: informed}
	for i, f := range fates {
		if f.Stage.Cleared() {
			cleared.fates[f.ID] = &fates[i]
		}
	}
	w.cleared.Store(cleared)
	if !leading {
		return
	}
	queued := make(map[brake.ID]bool, len(cleared.fates))
	for id := range cleared.fates {
		if queued[id] = true; !w.queued[id] {
			w.queue.Add(id)
		}
	}
	w.queued = queued
}

func (d *Daemon) work(ctx context.Context) {
	w := d.workers
	for {
		id, shutdown := w.queue.Get()
		if shutdown {
			return
		}
		if fate := w.cleared.Load().fates[id]; fate != nil && ctx.Err() == nil {
			d.attempt(ctx, execute.Job{Fate: *fate})
		} else {
			w.forget(id)
		}
		w.queue.Done(id)
	}
}

func (w *workers) forget(id brake.ID) {
	w.queue.Forget(id)
	w.trails.Delete(id)
}

func (d *Daemon) attempt(ctx context.Context, job execute.Job) {
	stored, _ := d.workers.trails.LoadOrStore(job.ID, &execute.Trail{})
	trail, _ := stored.(*execute.Trail)
	o := d.executor.Run(ctx, job, trail)
	if o.Record != nil {
		signal(d.recorded)
	}
	if o.Err != nil {
		d.Metrics.AddFailures(job.Rule.Name, o.Failure, 1)
	} else if o.Result == decide.Done {
		d.Metrics.AddReaped(job.Rule.Name, job.Kind, string(job.Turn.Action), 1)
	}
	d.report.outcome(job.Fate, o)
	if o.Result.Retried() {
		d.workers.queue.AddRateLimited(job.ID)
	} else {
		d.workers.forget(job.ID)
	}
	d.inbox.finished(o.Outcome)
}

// allowed is the executor's question.
func (d *Daemon) allowed(ctx context.Context, job execute.Job, at execute.Step) (bool, error) {
	w := d.workers
	cleared := w.cleared.Load()
	if at == execute.BeforeWrite {
		return cleared.fates[job.ID] != nil, nil
	}
	// The watch may not have brought a pause yet.
	stored, err := d.brakeStore.Reload(ctx, *w.lastState.Load())
	if err != nil || !cleared.informed || stored.Holding(job.Rule.Name, job.Verdict.Namespace, job.Approved) != nil {
		d.inbox.stateChanged(unknownVersion)
		return false, err
	}
	w.lastState.Store(&stored)
	return true, nil
}
