// Package collector is all of orphan-reaper that talks to a cluster, or reads a dump of one: the
// daemon, and what the commands do.
package collector

import (
	"context"
	"sync"

	"k8s.io/client-go/rest"

	"orphan-reaper/collector/internal/brake"
	"orphan-reaper/collector/internal/kube"
	"orphan-reaper/collector/internal/ledger"
	"orphan-reaper/collector/internal/live"
	"orphan-reaper/rules"
)

// Cluster is a live cluster, and the installation in one of its namespaces.
type Cluster struct {
	config         *rest.Config
	client         *kube.Client
	stateNamespace string
	warn           func(error)
}

// Connect checks that the API server answers. Warn is told of what is skipped on the way to a
// result, such as a damaged ledger record.
func Connect(ctx context.Context, config *rest.Config, stateNamespace string, warn func(error)) (*Cluster, error) {
	client, err := kube.NewClient(config)
	if err != nil {
		return nil, err
	}
	if err := client.Ping(ctx); err != nil {
		return nil, err
	}
	return &Cluster{config: config, client: client, stateNamespace: stateNamespace, warn: warn}, nil
}

func (c *Cluster) ledger() *ledger.Ledger { return ledger.New(c.client, c.stateNamespace, c.warn) }

func (c *Cluster) brake() brake.Store {
	return brake.Store{Client: c.client, Namespace: c.stateNamespace}
}

// reader makes uncached reads, and discovers each resource once.
func (c *Cluster) reader(ctx context.Context) *live.Reader {
	var resolvers sync.Map
	return &live.Reader{Client: c.client, Resolve: func(w *rules.Watch) (kube.Resource, error) {
		stored, _ := resolvers.LoadOrStore(w, sync.OnceValues(func() (kube.Resource, error) { return c.client.Resolve(ctx, w.Resource) }))
		resolve, _ := stored.(func() (kube.Resource, error))
		return resolve()
	}}
}
