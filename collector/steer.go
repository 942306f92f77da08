package collector

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"orphan-reaper/collector/internal/brake"
	"orphan-reaper/collector/internal/document"
	"orphan-reaper/collector/internal/journal"
	"orphan-reaper/collector/internal/kube"
)

// brakeState reads the state with the pause that is in force, even if its ConfigMap has been deleted.
func (c *Cluster) brakeState(ctx context.Context) (brake.Stored, error) {
	stored, err := c.brake().Load(ctx)
	if err != nil {
		return stored, err
	}
	j, err := journal.Format.Load(ctx, c.client, c.stateNamespace)
	if err != nil && !kube.Unauthorised(err) && !document.Unusable(err) {
		return brake.Stored{}, err
	}
	stored.Paused = j.Value.InForce(stored, journal.Pause{}).Since
	return stored, nil
}

// Pause stops all actions until [Cluster.Unpause] or [Cluster.Resume].
func (c *Cluster) Pause(ctx context.Context) error {
	// Nothing but the state itself is read first: this is the emergency stop.
	saved, err := c.changeState(ctx, c.brake().Load, false, func(s *brake.State) {
		if s.Paused.IsZero() {
			s.Paused = time.Now().UTC().Truncate(time.Second)
		}
	})
	if err == nil {
		c.journal(ctx, journal.Entry{Command: "pause", Detail: "Paused all actions."}, func(j *journal.Journal) {
			j.Pause, j.Ended = journal.Pause{Since: saved.Paused, State: saved.UID()}, time.Time{}
		})
	}
	return err
}

// Unpause ends a pause and approves nothing. It reports whether there was one.
func (c *Cluster) Unpause(ctx context.Context) (bool, error) {
	stored, err := c.brakeState(ctx)
	if err != nil || stored.Paused.IsZero() {
		return false, err
	}
	return true, c.steer(ctx, true, false, func(*brake.State) journal.Entry { return journal.Entry{Command: "unpause"} })
}

// Resume approves the given findings, which come from [Cluster.Status], and counts those that
// were still held. So what a person saw is what they approve. With all, it also ends a pause and
// replaces damaged state.
func (c *Cluster) Resume(ctx context.Context, held []Held, all bool) (approved int, err error) {
	var ids []brake.ID
	var groups, namespaces []string
	for _, h := range held {
		if ids = append(ids, h.ids...); len(h.ids) > 0 {
			groups, namespaces = append(groups, h.Rule+in(h.Namespace)), append(namespaces, h.Namespace)
		}
	}
	err = c.steer(ctx, all, all, func(s *brake.State) journal.Entry {
		e := journal.Entry{Command: "resume"}
		if approved = s.Approve(brake.Set(ids)); approved > 0 {
			e.Detail = fmt.Sprintf("Approved %d of the findings of %.500s.", approved, strings.Join(groups, ", "))
		}
		if len(slices.Compact(namespaces)) == 1 && (!all || s.Paused.IsZero()) {
			e.Namespace = namespaces[0]
		}
		return e
	})
	return approved, err
}

// steer changes the state, and records what change says of that.
func (c *Cluster) steer(ctx context.Context, endPause, replaceDamaged bool, change func(*brake.State) journal.Entry) error {
	var entry journal.Entry
	var ended time.Time
	_, err := c.changeState(ctx, c.brakeState, replaceDamaged, func(s *brake.State) {
		if entry = change(s); endPause && !s.Paused.IsZero() {
			ended, s.Paused = s.Paused, time.Time{}
			entry.Detail = strings.TrimSpace(entry.Detail + " Ended the pause.")
			// This comes first, or a daemon could take a state that is created anew for one that lost its pause.
			_ = journal.Change(ctx, c.client, c.stateNamespace, func(j *journal.Journal) { j.Pause, j.Ended = journal.Pause{}, ended }) // the entry's failure is told
		}
	})
	if err == nil {
		entry.Detail = cmp.Or(entry.Detail, "Approved nothing.")
		c.journal(ctx, entry, func(*journal.Journal) {})
	}
	return err
}

func (c *Cluster) changeState(ctx context.Context, load func(context.Context) (brake.Stored, error), replaceDamaged bool, change func(*brake.State)) (saved brake.Stored, err error) {
	err = kube.UntilUnraced(func() error {
		stored, err := load(ctx)
		if err != nil && (!replaceDamaged || !errors.Is(err, brake.ErrDamaged)) {
			return err
		}
		state := stored.State
		change(&state)
		saved, err = c.brake().Save(ctx, stored, state)
		return err
	})
	if kube.Absent(err, c.stateNamespace) {
		err = fmt.Errorf("there is no namespace %s; name the daemon's with --state-namespace", c.stateNamespace)
	}
	return saved, err
}

// journal records who did what. The change has been made by now, so a failure is only a warning.
func (c *Cluster) journal(ctx context.Context, e journal.Entry, also func(*journal.Journal)) {
	e.Time, e.User, e.Reason = time.Now().UTC(), c.client.User(ctx), c.reason()
	if err := journal.Change(ctx, c.client, c.stateNamespace, func(j *journal.Journal) {
		j.Add(e)
		also(j)
	}); err != nil {
		c.warn(fmt.Errorf("it is done, but who did it is not recorded: %w", err))
	}
}

func (c *Cluster) reason() string { return fmt.Sprintf("%.1000s", c.Reason) }
