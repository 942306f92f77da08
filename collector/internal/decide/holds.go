package decide

import (
	"slices"
	"time"

	"orphan-reaper/collector/internal/brake"
	"orphan-reaper/collector/internal/ledger"
)

// longestCacheLag allows for a stalled watch to be given up, and for the list that follows.
const longestCacheLag = 5 * time.Minute

// applyBrake works out the brake's next state, and what in it holds each pending finding.
func (d *decider) applyBrake() {
	tally := brake.NewTally(d.Config, d.Now)
	for r, err := range d.Inactive {
		if err != nil {
			tally.Inactive(r.Name)
		}
	}
	d.awaitOthersFindings(tally)
	for _, f := range d.Fates {
		tally.Add(f.ID, f.Rule.Name, f.Name, f.Verdict, f.Stage.Pending())
	}
	var actions []*ledger.Summary
	if slices.ContainsFunc(d.Fates, func(f Fate) bool { return f.Stage.Pending() }) {
		actions = d.History.Since(d.Now.Add(-d.Config.BrakeWindow))
	}
	d.Brake = tally.Decide(d.Stored, d.Previous.brake, actions, d.Nodes, d.LiveNodes)
	d.Memory.brake, d.Memory.storedHeld = d.Brake, d.Stored.Held

	approved := brake.Set(d.Brake.Approved)
	for i := range d.Fates {
		f := &d.Fates[i]
		if !f.Stage.Pending() {
			continue
		}
		if d.Unreadable {
			f.Holds = []brake.Hold{{Reason: brake.StateUnreadable, Detail: "its state cannot be read"}}
		}
		f.Approved = approved[f.ID]
		f.Holds = append(f.Holds, d.Brake.HoldsOn(f.Rule.Name, f.Verdict.Namespace, f.Approved)...)
	}
}

// awaitOthersFindings gives this replica's caches time to show what another replica has just found
// and holds. Were those findings taken for lapsed, a failover would end the hold.
func (d *decider) awaitOthersFindings(tally *brake.Tally) {
	if d.Previous.lives == nil || len(d.Stored.Held) == 0 {
		return
	}
	known := map[brake.ID]bool{}
	for _, g := range slices.Concat(d.Previous.storedHeld, d.Previous.brake.Held) {
		for _, id := range g.IDs {
			known[id] = true
		}
	}
	d.Memory.awaited = map[brake.ID]time.Time{}
	for _, g := range d.Stored.Held {
		for _, id := range g.IDs {
			until := d.Previous.awaited[id]
			if !known[id] {
				until = d.Now.Add(longestCacheLag)
			}
			if _, found := d.Memory.lives[id]; !found && d.before(until) {
				d.Memory.awaited[id] = until
				tally.Awaited(id)
			}
		}
	}
}
