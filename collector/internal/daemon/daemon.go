// Package daemon is the running collector. It joins the other packages up: feeds fill the caches,
// one loop has findings tracked and decided, and workers, on the leader alone, have them executed.
package daemon

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"go.uber.org/zap"

	"orphan-reaper/collector/internal/brake"
	"orphan-reaper/collector/internal/execute"
	"orphan-reaper/collector/internal/kube"
	"orphan-reaper/collector/internal/ledger"
	"orphan-reaper/collector/internal/live"
	"orphan-reaper/collector/internal/store"
	"orphan-reaper/collector/internal/track"
	"orphan-reaper/metrics"
	"orphan-reaper/rules"
)

// Options is what a Daemon is made of.
type Options struct {
	Config         *rules.Config
	StateNamespace string
	DryRun         bool
	Workers        int
	// Actor is for re-checks, records and actions. Background, for watches, Events and pruning,
	// has a rate limit of its own.
	Actor, Background *kube.Client
	Log               *zap.Logger
	Metrics           *metrics.Metrics
	// Ready is called once, when the caches have synced and been evaluated.
	Ready func()
}

// Daemon finds orphans on every replica, and acts on them while Lead runs.
type Daemon struct {
	Options
	feeds      map[*rules.Watch]*store.Feed
	ledgerFeed *store.Feed
	ledger     *ledger.Ledger
	brakeStore brake.Store
	executor   *execute.Executor
	workers    *workers
	report     *reporter
	inbox      inbox
	loop       *loop

	leading  atomic.Bool
	recorded chan struct{}
}

// New makes a Daemon, and its metrics at zero.
func New(options Options) *Daemon {
	d := &Daemon{
		Options:    options,
		feeds:      map[*rules.Watch]*store.Feed{},
		brakeStore: brake.Store{Client: options.Actor, Namespace: options.StateNamespace},
		workers:    newWorkers(options.Metrics.Workqueue()),
		report:     &reporter{log: options.Log},
		inbox:      inbox{wake: make(chan struct{}, 1)},
		recorded:   make(chan struct{}, 1),
	}
	d.ledger = ledger.New(d.Actor, d.StateNamespace, func(err error) { d.Log.Warn("ledger record skipped", zap.Error(err)) })
	d.ledgerFeed = d.ledger.Feed(d.inbox.ledgerChanged, d.inbox.feedSwitched)
	d.executor = &execute.Executor{
		Reader: &live.Reader{Client: d.Actor, Resolve: d.resolve}, Ledger: d.ledger, Allowed: d.allowed, Now: time.Now,
		Warn: func(err error) { d.Log.Warn("ledger record not withdrawn", zap.Error(err)) },
	}
	for _, w := range d.Config.Watches {
		d.feeds[w] = &store.Feed{
			Client: d.Background, Resource: w.Resource,
			Selection: store.Reading(w, kube.Selection{Namespace: w.Namespace, Labels: w.Selector}),
			Project:   func(o *rules.Object) *store.Entry { return store.Project(w, o) },
			Changed:   func(before, after *store.Entry) { d.inbox.objectChanged(w, w == d.Config.Nodes, before, after) },
			Switched:  d.inbox.feedSwitched,
		}
	}
	d.loop = &loop{Daemon: d, tracker: track.New(d.Config, &d.ledger.Index, time.Now)}
	d.loop.startCounters()
	d.loop.setGauges()
	return d
}

// resolve saves each re-check a discovery.
func (d *Daemon) resolve(w *rules.Watch) (kube.Resource, error) {
	table, err := d.feeds[w].Table()
	if err != nil {
		return kube.Resource{}, err
	}
	return table.Resource, nil
}

func (d *Daemon) acts() bool { return d.Config.Enforces() && !d.DryRun }

// Watch keeps the caches, the findings and their timers until ctx ends.
func (d *Daemon) Watch(ctx context.Context) {
	var running sync.WaitGroup
	defer running.Wait()
	feeds := []*store.Feed{d.ledgerFeed}
	if d.acts() {
		feeds = append(feeds, d.brakeStore.Feed(d.inbox.stateChanged))
	}
	for _, feed := range d.feeds {
		feeds = append(feeds, feed)
	}
	for _, feed := range feeds {
		running.Go(func() { feed.Run(ctx) })
	}
	d.loop.run(ctx)
}

// Lead acts until ctx ends, and returns once the attempts under way have finished.
func (d *Daemon) Lead(ctx context.Context) {
	defer d.report.startEvents(d.Background)()
	var running sync.WaitGroup
	if d.acts() {
		// Workers try again, and report a failure, before they act.
		first, cancel := context.WithTimeout(ctx, kube.RequestTimeout)
		_ = d.ledger.CatchUp(first)
		cancel()
		for range d.Workers {
			running.Go(func() { d.work(ctx) })
		}
		running.Go(func() { d.prune(ctx) })
	}
	d.setLeading(true)
	d.Log.Info("leading")
	<-ctx.Done()
	d.workers.queue.ShutDown()
	running.Wait()
	d.setLeading(false)
}

func (d *Daemon) setLeading(leading bool) {
	d.leading.Store(leading)
	d.Metrics.SetLeader(leading)
	d.inbox.stateChanged(unknownVersion)
}

func (d *Daemon) prune(ctx context.Context) {
	period := time.NewTicker(min(time.Minute, max(time.Second, d.Config.LedgerRetention/2)))
	defer period.Stop()
	for {
		if err := d.ledger.Prune(ctx, d.Background, d.Config, time.Now()); err != nil && ctx.Err() == nil {
			d.Log.Warn("ledger not pruned", zap.Error(err))
		}
		// Pruning sorts the whole ledger, so a burst of records shares one pass.
		if !sleep(ctx, time.Second) {
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-period.C:
		case <-d.recorded:
		}
	}
}

func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
