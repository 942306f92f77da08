package collector

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"orphan-reaper/collector/internal/brake"
	"orphan-reaper/collector/internal/decide"
	"orphan-reaper/collector/internal/kube"
	"orphan-reaper/collector/internal/ledger"
	"orphan-reaper/collector/internal/store"
	"orphan-reaper/rules"
)

// world is a cluster at one moment, from wherever it was read.
type world struct {
	config *rules.Config
	view   store.View
	// objects answers from the view, unless the world is a what-if.
	objects store.Objects

	history *ledger.Index
	// noHistory is why history is empty, if it could not be read.
	noHistory error
	state     brake.State
	// stateUnreadable means that the daemon cannot use the state either.
	stateUnreadable bool
	nodes           *brake.Nodes
	now             time.Time
}

// installation reads what a daemon has stored. A command needs no daemon, nor access to its namespace.
func (c *Cluster) installation(ctx context.Context, config *rules.Config) world {
	records := c.ledger()
	w := world{config: config, history: &records.Index, noHistory: records.CatchUp(ctx), nodes: &brake.Nodes{}, now: time.Now()}
	var stored brake.Stored
	var err error
	// With no rule enforced no hold applies, and the daemon's own account may not read the state.
	if config.Enforces() {
		stored, err = c.brake().Load(ctx)
	}
	if w.stateUnreadable = err != nil && stored.Exists(); w.stateUnreadable {
		c.warn(err)
	} else if err = cmp.Or(err, w.noHistory); err != nil {
		c.warn(fmt.Errorf("the daemon's holds and past actions are not taken into account: %w", err))
	}
	w.state = stored.State
	w.nodes.Remember(stored.Nodes)
	return w
}

// list fills the world with all that its rules read.
func (c *Cluster) list(ctx context.Context, w world) world {
	w.view = store.View{}
	// The first watches are the Nodes and what speaks for them. Read last, they include a node
	// that joined while the objects that name it were read.
	for _, watch := range slices.Backward(w.config.Watches) {
		var slot store.Slot
		var resource kube.Resource
		if resource, slot.Err = c.client.Resolve(ctx, watch.Resource); slot.Err == nil {
			slot.Table, slot.Err = store.List(ctx, c.client, watch, kube.Selection{Resource: resource, Namespace: watch.Namespace, Labels: watch.Selector})
		}
		w.view[watch] = slot
	}
	w.objects = w.view
	return w
}

// source answers rules from the given objects, and the world's ledger.
func (w world) source(objects store.Objects) rules.Source {
	if w.noHistory != nil {
		return store.Source{Objects: objects, Records: store.NoRecords{Err: w.noHistory}}
	}
	return store.Source{Objects: objects, Records: w.history}
}

// judge gives every finding in the world, and why each rule cannot run, or nil.
func (w world) judge() (findings []*decide.Finding, inactive map[*rules.Rule]error) {
	inactive, source := map[*rules.Rule]error{}, w.source(w.objects)
	for _, r := range w.config.Rules {
		if inactive[r] = r.Inactive(w.view.Unreadable); inactive[r] != nil {
			continue
		}
		table := w.view[r.Target].Table
		for _, key := range table.Keys() {
			o := table.Object(key)
			if f := decide.NewFinding(r, o, r.Evaluate(source, o, w.now), w.history); f != nil {
				findings = append(findings, f)
			}
		}
	}
	return findings, inactive
}

// decide gives the fates that a daemon would.
func (w world) decide(findings []*decide.Finding, inactive map[*rules.Rule]error) []decide.Fate {
	live := -1
	if nodes := w.view[w.config.Nodes].Table; nodes != nil {
		live = len(nodes.Keys())
	}
	return decide.Decide(decide.Input{
		Config: w.config, Findings: findings, Inactive: inactive, History: w.history,
		Stored: w.state, Unreadable: w.stateUnreadable, Nodes: w.nodes, LiveNodes: live, Once: true, Now: w.now,
	}).Fates
}

// decideAmong gives the fates of some findings, which take the place of what the world shows of them.
func (w world) decideAmong(own []*decide.Finding) []decide.Fate {
	others, inactive := w.judge()
	others = slices.DeleteFunc(others, func(other *decide.Finding) bool {
		return slices.ContainsFunc(own, func(f *decide.Finding) bool { return f.ID == other.ID })
	})
	return w.decide(slices.Concat(own, others), inactive)[:len(own)]
}
