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

func (d *Daemon) newFeed(w *rules.Watch) *store.Feed {
	feed := &store.Feed{
		Client: d.Background, Resource: w.Resource, StaleAfter: store.StaleAfter,
		Selection: store.Reading(w, kube.Selection{Namespace: w.Namespace, Labels: w.Selector}),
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
	// There are as many of these Leases as the cluster has nodes, and no tenant adds to them.
	if w.Namespace == corev1.NamespaceNodeLease {
		d.feeds[w].Run(ctx)
		return
	}
	d.feeds[w].RunWithin(ctx, w, func(namespace string, why error) {
		d.Log.Warn("cache full", zap.Stringer("resource", w.Resource), zap.String("namespace", namespace), zap.Error(why))
	})
}
