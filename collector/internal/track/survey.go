package track

import (
	"errors"
	"maps"
	"slices"
	"sync"

	"orphan-reaper/collector/internal/decide"
	"orphan-reaper/collector/internal/ledger"
	"orphan-reaper/collector/internal/store"
	"orphan-reaper/collector/internal/workload"
)

// survey brings the standings up to date. It reads a namespace once, however many of its claims are lost.
func (t *Tracker) survey() {
	claims := sync.OnceValue(func() map[string][]*decide.Finding {
		return decide.ClaimsByNamespace(slices.Collect(maps.Values(t.findings)))
	})
	t.surveys.work(func(namespace string) {
		surveyed, source := t.target(targetKey{key: namespace}), t.source()
		delete(t.expiring, surveyed)
		if lost := claims()[namespace]; len(lost) > 0 {
			start := t.now()
			source.asked = append(source.asked, ledgerScopeTopic(namespace))
			for id, s := range decide.Survey(t.config, source, lost, t.readableHistory, start) {
				// The cache has run ahead of the finding, which the next update ends. It is not unknown meanwhile.
				if _, known := t.Standings[id]; known && errors.Is(s.Err, workload.ErrNoClaim) {
					continue
				}
				t.Standings[id] = s
				if until, set := t.expiring[surveyed]; !s.Until.IsZero() && (!set || s.Until.Before(until)) {
					t.expiring[surveyed] = s.Until
				}
			}
			t.progress.Changed = true
			took := t.now().Sub(start)
			t.surveys.charge(took)
			t.backlogs[lost[0].Rule].spent.Add(int64(took))
		}
		t.keep(surveyed, source.asked)
	})
}

func (t *Tracker) readableHistory() (*ledger.Index, error) {
	if unreadable, ok := t.records.(store.NoRecords); ok {
		return nil, unreadable.Err
	}
	return t.history, nil
}
