package track

import (
	"maps"

	"orphan-reaper/collector/internal/decide"
	"orphan-reaper/collector/internal/ledger"
	"orphan-reaper/collector/internal/store"
)

// survey brings the standings up to date. It reads a namespace once, however many of its claims are lost.
func (t *Tracker) survey() {
	if len(t.unsurveyed) == 0 {
		return
	}
	history := func() (*ledger.Index, error) {
		if unreadable, ok := t.records.(store.NoRecords); ok {
			return nil, unreadable.Err
		}
		return t.history, nil
	}
	claims := decide.ClaimsByNamespace(t.Findings())
	for namespace := range t.unsurveyed {
		surveyed, source := t.target(targetKey{key: namespace}), t.source()
		delete(t.expiring, surveyed)
		if len(claims[namespace]) > 0 {
			source.asked = append(source.asked, ledgerScopeTopic(namespace))
			standings := decide.Survey(t.config, source, claims[namespace], history, t.now())
			maps.Copy(t.Standings, standings)
			for _, s := range standings {
				if until, set := t.expiring[surveyed]; !s.Until.IsZero() && (!set || s.Until.Before(until)) {
					t.expiring[surveyed] = s.Until
				}
			}
			t.progress.Changed = true
		}
		t.keep(surveyed, source.asked)
	}
	clear(t.unsurveyed)
}
