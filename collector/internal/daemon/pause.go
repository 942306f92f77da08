package daemon

import (
	"context"
	"errors"
	"time"

	"go.uber.org/zap"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"orphan-reaper/collector/internal/brake"
	"orphan-reaper/collector/internal/document"
	"orphan-reaper/collector/internal/journal"
)

// journalState is this replica's copy of the journal.
type journalState struct {
	journal.Journal
	// usable means that it can be written: it could be read, or is damaged. The roles of the first
	// release forbid reading it.
	usable, warned bool
	// told is the time of the last entry that was logged.
	told time.Time
}

// loadPause gives the pause in force, which outlasts the ConfigMap that it was set in.
func (l *loop) loadPause(ctx context.Context, stored brake.Stored) (journal.Pause, error) {
	j := &l.journal
	read, err := journal.Format.Load(ctx, l.Actor, l.StateNamespace)
	if err != nil && !apierrors.IsForbidden(err) && !document.Unusable(err) {
		return journal.Pause{}, err
	}
	if err != nil && !j.warned {
		l.Log.Warn("journal unreadable", zap.String("effect", "a pause whose ConfigMap is deleted lasts only until all replicas restart"), zap.Error(err))
	}
	j.Journal, j.usable, j.warned = read.Value, err == nil || errors.Is(err, document.ErrDamaged), j.warned || err != nil
	for _, e := range j.Entries {
		if !j.told.IsZero() && e.Time.After(j.told) {
			l.Log.Info("command", zap.String("command", e.Command), zap.String("user", e.User), zap.String("reason", e.Reason), zap.String("detail", e.Detail))
		}
	}
	if j.told = time.Unix(1, 0); len(j.Entries) > 0 {
		j.told = j.Entries[len(j.Entries)-1].Time
	}
	return j.InForce(stored, l.brake.pause), nil
}

// copyPause keeps the journal's copy current after the state was created anew, or was changed by a
// command that knows of no journal.
func (l *loop) copyPause(ctx context.Context) {
	j, b := &l.journal, &l.brake
	if !j.usable || j.Pause.Since.Equal(b.pause.Since) && j.Pause.State == b.pause.State {
		return
	}
	known := j.Pause
	err := journal.Change(ctx, l.Actor, l.StateNamespace, func(stored *journal.Journal) {
		// A command that came in between knows better.
		if stored.Pause.Since.Equal(known.Since) && stored.Ended.Equal(j.Ended) {
			stored.Pause = b.pause
		}
	})
	if j.Pause = b.pause; err != nil {
		l.Log.Warn("journal not written", zap.Error(err))
	}
}
