package daemon

import (
	"sync"
	"time"

	"orphan-reaper/collector/internal/decide"
	"orphan-reaper/collector/internal/store"
	"orphan-reaper/collector/internal/track"
	"orphan-reaper/rules"
)

// unknownVersion is no resourceVersion, so it makes the loop read the brake state again.
const unknownVersion = "unknown"

// inbox gathers what happens while the loop is busy. The loop takes all of it at once and
// evaluates all of it before it decides, which is how the brake sees a mass event whole.
type inbox struct {
	mu    sync.Mutex
	batch batch
	wake  chan struct{}
}

type batch struct {
	changes  track.Changes
	nodes    []nodeChange
	outcomes []decide.Outcome
	// stateVersion is the brake state's resourceVersion, as last heard of.
	stateVersion string
	// feedSwitched means that a feed may have become readable or unreadable.
	feedSwitched, ledgerChanged bool
}

type nodeChange struct {
	entry   *store.Entry
	deleted bool
	at      time.Time
}

func (in *inbox) post(add func(*batch)) {
	in.mu.Lock()
	add(&in.batch)
	in.mu.Unlock()
	signal(in.wake)
}

func (in *inbox) take() batch {
	in.mu.Lock()
	defer in.mu.Unlock()
	taken := in.batch
	in.batch = batch{}
	return taken
}

func (in *inbox) objectChanged(w *rules.Watch, isNode bool, before, after *store.Entry) {
	in.post(func(b *batch) {
		for _, e := range []*store.Entry{before, after} {
			if e != nil {
				b.changes.Object(w, e)
			}
		}
		if isNode && after == nil {
			b.nodes = append(b.nodes, nodeChange{before, true, time.Now()})
		} else if isNode {
			b.nodes = append(b.nodes, nodeChange{entry: after})
		}
	})
}

func (in *inbox) ledgerChanged(name string) {
	in.post(func(b *batch) {
		b.changes.Record(name)
		b.ledgerChanged = true
	})
}

func (in *inbox) stateChanged(version string) { in.post(func(b *batch) { b.stateVersion = version }) }

func (in *inbox) feedSwitched() { in.post(func(b *batch) { b.feedSwitched = true }) }

func (in *inbox) finished(o decide.Outcome) {
	in.post(func(b *batch) { b.outcomes = append(b.outcomes, o) })
}
