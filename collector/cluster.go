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

// Cluster is a live cluster, and the installation in one of its namespaces. Its fields are to be set
// before it is used.
type Cluster struct {
	// Version is this program's. A daemon publishes it, and a command compares it with the daemon's.
	Version string
	// Reason is recorded with each pause, approval, reap and restore.
	Reason string
	// WitnessKubeconfig replaces the kubeconfig of each witness that has one.
	WitnessKubeconfig string

	config         *rest.Config
	client         *kube.Client
	stateNamespace string
	warn           func(error)
	// daemon is set once DaemonConfig has given a config.
	daemon *daemonConfig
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

// reader makes uncached reads of what a config needs, and discovers each resource once.
func (c *Cluster) reader(ctx context.Context, config *rules.Config) (*live.Reader, error) {
	r := &live.Reader{Client: c.client}
	var resolvers sync.Map
	r.Resolve = func(w *rules.Watch) (kube.Resource, error) {
		if w.Kubeconfig != "" && r.Remote[w] == nil {
			return kube.Resource{}, errNoWitnessKubeconfig
		}
		stored, _ := resolvers.LoadOrStore(w, sync.OnceValues(func() (kube.Resource, error) { return r.ClientOf(w).Resolve(ctx, w.Resource) }))
		resolve, _ := stored.(func() (kube.Resource, error))
		return resolve()
	}
	var err error
	// A published path could name any file of the caller's, and a kubeconfig can run a program.
	if !c.daemon.is(config) || c.WitnessKubeconfig != "" {
		r.Remote, err = witnessClients(config, c.WitnessKubeconfig, c.config)
	}
	return r, err
}
