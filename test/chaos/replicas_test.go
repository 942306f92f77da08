package chaos

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"orphan-reaper/test/internal/daemon"
)

// The gap between the two durations is the time that a fenced write has to reach the server.
var election = []string{"--leader-elect-lease-duration=5s", "--leader-elect-renew-deadline=3s", "--leader-elect-retry-period=400ms"}

// replicas keeps two processes running, as a Deployment would. Each has a new name, which it
// presents as its token, so that the proxy and the audit log tell a process from its successor.
type replicas struct {
	run     *run
	logs    string
	started atomic.Int64
	byName  sync.Map
	stop    func()
}

func startReplicas(r *run, logs string) *replicas {
	ctx, cancel := context.WithCancel(r.ctx)
	var running sync.WaitGroup
	rs := &replicas{run: r, logs: logs, stop: func() {
		cancel()
		running.Wait()
		// A request may outlive its process.
		r.logged.Lock()
		defer r.logged.Unlock()
		r.proxy.SetHook(refuse)
	}}
	for range 2 {
		running.Go(func() {
			for ctx.Err() == nil {
				r.check(rs.runOne(ctx))
				sleep(ctx, 300*time.Millisecond)
			}
		})
	}
	return rs
}

func (rs *replicas) runOne(ctx context.Context) error {
	name := fmt.Sprintf("replica-%03d", rs.started.Add(1))
	kubeconfig, err := rs.run.plane.WriteKubeconfig(rs.run.proxy.URL, name)
	if err != nil {
		return err
	}
	d, err := daemon.Start(daemon.Options{Kubeconfig: kubeconfig, Config: config, Args: election})
	if err != nil {
		return err
	}
	rs.byName.Store(name, d)
	select {
	case <-ctx.Done():
		d.Kill()
	case <-d.Done():
	}
	// 1 is for a lost Lease, and -1 for our own SIGKILL. A panic gives 2.
	if code := d.ExitCode(); code != 1 && code != -1 {
		err = fmt.Errorf("%s exited with code %d:\n%s", name, code, d.Tail(60))
	}
	return errors.Join(err, os.WriteFile(filepath.Join(rs.logs, name+".log"), []byte(d.Output()), 0o600), d.Close())
}

// get is for a replica that has long been running.
func (rs *replicas) get(name string) *daemon.Daemon {
	d, _ := rs.byName.Load(name)
	return d.(*daemon.Daemon)
}

func (rs *replicas) killAll() {
	for _, d := range rs.byName.Range {
		d.(*daemon.Daemon).Kill()
	}
}
