package daemon

import (
	"context"
	"slices"
	"time"

	"go.uber.org/zap"

	"orphan-reaper/collector/internal/brake"
	"orphan-reaper/collector/internal/decide"
	"orphan-reaper/collector/internal/store"
	"orphan-reaper/collector/internal/track"
)

// loop gathers the input of each decision and hands out its result. It decides nothing itself.
// Only its own goroutine touches it.
type loop struct {
	*Daemon
	started bool
	// view changes only between batches, so a rule never starts halfway through one.
	view        store.View
	ledgerTable *store.Table
	tracker     *track.Tracker

	nodes     brake.Nodes
	liveNodes int
	brake     brakeState

	last decide.Decision
}

func (l *loop) run(ctx context.Context) {
	for {
		rest := l.step(ctx, l.inbox.take())
		if !sleep(ctx, rest) {
			return
		}
		var alarm <-chan time.Time
		if next := earliest(l.last.Next, l.tracker.Next(), l.brake.next()); !next.IsZero() {
			alarm = time.After(time.Until(next))
		}
		select {
		case <-ctx.Done():
			return
		case <-l.inbox.wake:
		case <-alarm:
		}
	}
}

// step handles one batch, and gives how long to let the next one gather.
func (l *loop) step(ctx context.Context, b batch) time.Duration {
	l.noteNodes(b.nodes)
	first := !l.started
	if first && !l.feedsSettled() {
		return 0
	}
	l.started = true
	reloaded := l.loadState(ctx, first, b.stateVersion)
	var progress track.Progress
	if first || b.feedSwitched && l.viewChanged() {
		progress = l.refreshView()
	} else {
		progress = l.tracker.Update(b.changes)
	}
	l.report.lapsed(progress.Lapsed)
	if !progress.Changed && !reloaded && !b.ledgerChanged && len(b.outcomes)+len(b.nodes) == 0 && !passed(earliest(l.last.Next, l.brake.next())) {
		return 0
	}
	start := time.Now()
	l.decide(ctx, b.outcomes)
	if first {
		l.Log.Info("ready", zap.Int("nodes", l.liveNodes), zap.Int("findings", len(l.last.Fates)))
		l.Ready()
	}
	// A decision goes over every finding. Resting in proportion keeps a burst from eating the CPU,
	// and does not delay a lone orphan.
	return min(9*time.Since(start), 250*time.Millisecond)
}

func (l *loop) decide(ctx context.Context, outcomes []decide.Outcome) {
	informed := l.ledger.CaughtUp()
	next := decide.Decide(decide.Input{
		Config: l.Config, DryRun: l.DryRun, Findings: l.tracker.Findings(), Inactive: l.tracker.Inactive, History: &l.ledger.Index,
		Stored: l.brake.stored.State, Unreadable: l.brake.unreadable != nil, Nodes: &l.nodes, LiveNodes: l.liveNodes,
		Previous: l.last.Memory, Outcomes: outcomes, Now: time.Now(),
	})
	l.report.holds(l.last.Brake.Holds, next.Brake.Holds)
	l.report.fates(next.Fates, outcomes)
	l.last = next
	l.workers.assign(next.Fates, outcomes, informed, l.leading.Load())
	// Saved first, so that whoever sees the brake's metric can also see it in `status`.
	l.saveState(ctx)
	l.setGauges()
}

// earliest passes over zero times, which mean never.
func earliest(times ...time.Time) time.Time {
	if times = slices.DeleteFunc(times, time.Time.IsZero); len(times) == 0 {
		return time.Time{}
	}
	return slices.MinFunc(times, time.Time.Compare)
}

func passed(t time.Time) bool { return !t.IsZero() && !time.Now().Before(t) }
