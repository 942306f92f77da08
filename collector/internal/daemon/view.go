package daemon

import (
	"errors"
	"maps"

	"go.uber.org/zap"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"orphan-reaper/collector/internal/kube"
	"orphan-reaper/collector/internal/store"
	"orphan-reaper/collector/internal/track"
	"orphan-reaper/rules"
)

const (
	notServed = "not_served"
	forbidden = "forbidden"
	unsynced  = "unsynced"
)

// inactiveReason sorts why something cannot be read. It is empty for nil.
func inactiveReason(err error) string {
	switch {
	case err == nil:
		return ""
	case errors.Is(err, kube.ErrNotServed):
		return notServed
	case apierrors.IsForbidden(err):
		return forbidden
	}
	return unsynced
}

// Nothing is evaluated until every cache has had its chance: the brake must see all findings.
func (l *loop) feedsSettled() bool {
	for _, feed := range l.feeds {
		if !feed.Settled() {
			return false
		}
	}
	return l.ledgerFeed.Settled()
}

func (l *loop) viewChanged() bool {
	for w, feed := range l.feeds {
		table, err := feed.Table()
		if was := l.view[w]; table != was.Table || inactiveReason(err) != inactiveReason(was.Err) {
			return true
		}
	}
	table, _ := l.ledgerFeed.Table()
	return table != l.ledgerTable
}

// refreshView takes each feed's present table, and judges everything by them.
func (l *loop) refreshView() track.Progress {
	view := store.View{}
	for w, feed := range l.feeds {
		table, err := feed.Table()
		if err != nil && len(w.Rules) == 0 && inactiveReason(err) != inactiveReason(l.view[w].Err) {
			l.Log.Warn("resource unreadable", zap.Stringer("resource", w.Resource), zap.Error(err))
		}
		view[w] = store.Slot{Table: table, Err: err}
	}
	var records store.Records = l.ledger
	var err error
	if l.ledgerTable, err = l.ledgerFeed.Table(); err != nil {
		l.Log.Warn("ledger unreadable", zap.Error(err))
		records = store.NoRecords{Err: err}
	}
	l.view = view
	l.nodes.See(l.liveNodeNames())
	l.countNodes()
	l.startCounters()

	before := maps.Clone(l.tracker.Inactive)
	progress := l.tracker.Reset(view, records)
	for _, r := range l.Config.Rules {
		switch err := l.tracker.Inactive[r]; {
		case inactiveReason(err) == inactiveReason(before[r]):
		case err != nil:
			l.Log.Warn("rule inactive", zap.String("rule", r.Name), zap.String("reason", inactiveReason(err)), zap.Error(err))
		default:
			l.Log.Info("rule active", zap.String("rule", r.Name))
		}
	}
	return progress
}

func (l *loop) noteNodes(changes []nodeChange) {
	for _, c := range changes {
		if names := l.Config.NodeNames(c.entry.Object()); c.deleted {
			l.nodes.Leave(names, c.at)
		} else {
			l.nodes.See(names)
		}
	}
	if len(changes) > 0 {
		l.countNodes()
	}
}

func (l *loop) countNodes() {
	l.liveNodes = 0
	if table := l.view[l.Config.Nodes].Table; table != nil {
		l.liveNodes = len(table.Keys())
		l.nodes.Forget(l.liveNodeNames)
	}
}

func (l *loop) liveNodeNames() []string {
	var names []string
	all, _ := l.view.Find(rules.Query{Watch: l.Config.Nodes, All: true}) // unreadable Nodes add no names
	for _, node := range all {
		names = append(names, l.Config.NodeNames(node)...)
	}
	return names
}
