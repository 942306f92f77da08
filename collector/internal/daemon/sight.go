package daemon

import (
	"context"
	"errors"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"orphan-reaper/collector/internal/decide"
	"orphan-reaper/collector/internal/elect"
	"orphan-reaper/rules"
)

const probePeriod, probeTimeout = 2 * time.Second, 5 * time.Second

// sight knows when the cluster could not be seen although no watch failed: a watch stays open while
// etcd is down, and a process that was frozen has noticed nothing.
type sight struct {
	mu sync.Mutex
	// seen is when the API server last answered a read of etcd. It is zero while no grace is running.
	seen   time.Time
	failed bool
	// ended covers the gaps that the loop has not heard of.
	ended decide.Gap
}

// need turns the probes on or off.
func (s *sight) need(needed bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !needed {
		s.seen, s.failed = time.Time{}, false
	} else if s.seen.IsZero() {
		s.seen = time.Now()
	}
}

func (s *sight) blind() bool {
	return !s.seen.IsZero() && (s.failed || time.Since(s.seen) > probePeriod+probeTimeout)
}

// take gives the gap since the last call.
func (s *sight) take() decide.Gap {
	s.mu.Lock()
	defer s.mu.Unlock()
	gap := s.ended
	if s.ended = (decide.Gap{}); s.blind() {
		gap = gap.Join(decide.Gap{From: s.seen})
	}
	return gap
}

// note takes in a probe, and reports whether a gap began or ended.
func (s *sight) note(answered bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	was := s.blind()
	if s.failed = !answered; answered && !s.seen.IsZero() {
		if was {
			s.ended = s.ended.Join(decide.Gap{From: s.seen, Over: true})
		}
		s.seen = time.Now()
	}
	return was || s.blind()
}

// doubtful reports whether there is or was a gap that the last decision may not allow for.
func (s *sight) doubtful() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.blind() || !s.ended.From.IsZero()
}

func (s *sight) needed() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return !s.seen.IsZero()
}

// probe reads the Lease because every role of the daemon allows that.
func (d *Daemon) probe(ctx context.Context) {
	for sleep(ctx, probePeriod) {
		if !d.sight.needed() {
			continue
		}
		one, cancel := context.WithTimeout(ctx, probeTimeout)
		_, err := d.Background.Get(one, elect.Leases, d.StateNamespace, elect.LeaseName)
		cancel()
		if d.sight.note(err == nil || apierrors.IsForbidden(err)) {
			d.inbox.sightChanged()
		}
	}
}

// gaps gives each rule's: that of the whole cluster, and that of any watch which it cannot do without.
func (l *loop) gaps() map[*rules.Rule]decide.Gap {
	gaps, whole := map[*rules.Rule]decide.Gap{}, l.sight.take()
	// Until the other names of nodes are known, one that looks gone may have a witness.
	if !l.hasRecalled.Load() {
		whole = whole.Join(decide.Gap{From: time.Now()})
	}
	for _, r := range l.Config.Rules {
		gaps[r] = whole
		if failing, ok := errors.AsType[failingSince](r.Inactive(l.failingWatch)); ok {
			gaps[r] = whole.Join(decide.Gap{From: failing.Time})
		}
	}
	return gaps
}

type failingSince struct{ time.Time }

func (f failingSince) Error() string { return "its watch has failed since " + f.String() }

func (l *loop) failingWatch(w *rules.Watch) error {
	if since := l.feeds[w].Failing(); !since.IsZero() {
		return failingSince{since}
	}
	return nil
}
