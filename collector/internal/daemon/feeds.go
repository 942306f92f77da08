package daemon

import (
	"context"
	"maps"
	"slices"

	"go.uber.org/zap"
	corev1 "k8s.io/api/core/v1"

	"orphan-reaper/collector/internal/kube"
	"orphan-reaper/collector/internal/store"
	"orphan-reaper/rules"
)

// isNodeLeases picks out a watch that needs no budget, as no tenant adds to it, and no haste: every
// kubelet renews its Lease every ten seconds, and a Lease counts for eighty.
func isNodeLeases(w *rules.Watch) bool { return w.Namespace == corev1.NamespaceNodeLease }

func (d *Daemon) newFeed(w *rules.Watch) *store.Feed {
	feed := &store.Feed{
		Client: d.Background, Resource: w.Resource, StaleAfter: store.StaleAfter,
		Selection: store.Reading(w, kube.Selection{Namespace: w.Namespace, Labels: w.Selector, Batched: isNodeLeases(w)}),
		Project:   func(o *rules.Object) *store.Entry { return store.Project(w, o) },
		Changed:   func(before, after *store.Entry) { d.inbox.objectChanged(w, w == d.Config.Nodes, before, after) },
		Switched:  d.inbox.feedSwitched,
	}
	// No grace stops for another cluster's outage unless what it says is unknown from the start of that.
	if remote := d.Remote[w]; remote != nil {
		feed.Client, feed.StaleAfter = remote, 0
	}
	return feed
}

// caches gives the feeds that findings rest on.
func (d *Daemon) caches() []*store.Feed {
	return append(slices.Collect(maps.Values(d.feeds)), d.ledgerFeed)
}

func (d *Daemon) runFeed(ctx context.Context, w *rules.Watch) {
	if isNodeLeases(w) {
		d.feeds[w].Run(ctx)
		return
	}
	d.feeds[w].RunWithin(ctx, w, func(namespace string, why error) {
		d.Log.Warn("cache full", zap.Stringer("resource", w.Resource), zap.String("namespace", namespace), zap.Error(why))
	})
}
