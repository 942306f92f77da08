package daemon

import (
	"context"
	"reflect"
	"slices"
	"time"

	"go.uber.org/zap"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"orphan-reaper/collector/internal/brake"
	"orphan-reaper/collector/internal/journal"
	"orphan-reaper/collector/internal/kube"
)

// brakeState is this replica's copy of the brake's ConfigMap.
type brakeState struct {
	stored brake.Stored
	// pause is the one in force, which stored may have lost.
	pause journal.Pause
	// unreadable is why stored is not to be trusted.
	unreadable error

	loadAt, saveAt, savedAt time.Time
	// saveErr is the last failure to save, which is logged once.
	saveErr string
}

// next is when to load or save although nothing has changed.
func (b *brakeState) next() time.Time { return earliest(b.loadAt, b.saveAt) }

// loadState reads the stored state when there is word of a change, and reports whether it did.
func (l *loop) loadState(ctx context.Context, first bool, heard string) bool {
	b := &l.brake
	if !l.acts() {
		return heard != ""
	}
	if !first && !passed(b.loadAt) && (heard == "" || heard == b.stored.ResourceVersion()) {
		return false
	}
	stored, err := l.brakeStore.Load(ctx)
	var pause journal.Pause
	if err == nil {
		pause, err = l.loadPause(ctx, stored)
	}
	switch {
	case ctx.Err() != nil:
		// A shutdown is no news about the brake.
	case err != nil && b.unreadable == nil:
		l.Log.Error("brake engaged", zap.String("reason", string(brake.StateUnreadable)), zap.Error(err))
	case err == nil && b.unreadable != nil:
		l.Log.Info("brake released", zap.String("reason", string(brake.StateUnreadable)))
	}
	if err == nil {
		if paused := !pause.Since.IsZero(); paused && b.pause.Since.IsZero() {
			l.Log.Warn("brake engaged", zap.String("reason", string(brake.Paused)))
		} else if !paused && !b.pause.Since.IsZero() {
			l.Log.Info("brake released", zap.String("reason", string(brake.Paused)))
		}
		b.stored, b.pause = stored, pause
		l.nodes.Remember(stored.Nodes)
	}
	b.unreadable, b.loadAt = err, time.Time{}
	return true
}

// saveState stores the last decision's state, if it is time to.
func (l *loop) saveState(ctx context.Context) {
	b, decided := &l.brake, l.last.Brake
	// While actions are stopped the state is read now and then, so that a stalled watch cannot hide a resume.
	if b.loadAt.IsZero() && b.unreadable != nil {
		b.loadAt = time.Now().Add(2 * time.Second)
	} else if b.loadAt.IsZero() && (len(decided.Holds) > 0 || !decided.Paused.IsZero()) {
		b.loadAt = time.Now().Add(15 * time.Second)
	}
	if b.saveAt = (time.Time{}); !l.acts() || !l.leading.Load() || b.unreadable != nil {
		return
	}
	defer l.copyPause(ctx)
	next := decided.Storable()
	next.Nodes = l.nodes.IDs()
	wait, changed := b.saveDelay(next)
	if !changed {
		return
	}
	if at := b.savedAt.Add(wait); time.Now().Before(at) {
		b.saveAt = at
		return
	}
	stored, err := l.brakeStore.Save(ctx, b.stored, next)
	b.savedAt = time.Now()
	switch {
	case err == nil:
		// A decision must see that spent approvals have gone, or it would take new ones for the same.
		if len(next.Approved) < len(b.stored.Approved) {
			b.saveAt = b.savedAt
		}
		b.stored, b.pause, b.saveErr = stored, l.journal.InForce(stored, b.pause), ""
		return
	case kube.Raced(err), apierrors.IsNotFound(err) && b.stored.Exists():
		b.saveErr = ""
	case err.Error() != b.saveErr:
		b.saveErr = err.Error()
		l.Log.Error("brake state not saved", zap.Error(err))
	}
	b.loadAt = b.savedAt.Add(100 * time.Millisecond)
}

// saveDelay gives the least time between the last save and that of next. A hold is stored at once;
// the lists may wait a little, since they change with every finding.
func (b *brakeState) saveDelay(next brake.State) (wait time.Duration, changed bool) {
	switch old := b.stored.State; {
	case b.saveErr != "":
		return 2 * time.Second, true
	case !slices.EqualFunc(next.Holds, old.Holds, brake.Hold.Same), !next.Paused.Equal(old.Paused):
		return 0, true
	case !reflect.DeepEqual(next.Held, old.Held), !slices.Equal(next.Approved, old.Approved):
		return 200*time.Millisecond + time.Duration(len(old.Approved))*time.Millisecond/10, true
	case !slices.Equal(next.Nodes, old.Nodes):
		// In a large cluster nodes join all the time, each matters less, and each write is larger.
		return time.Second + time.Duration(len(next.Nodes))*4*time.Millisecond, true
	}
	return 0, false
}
