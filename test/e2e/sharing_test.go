package e2e

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"orphan-reaper/test/internal/object"
	"orphan-reaper/test/internal/plane"
	"orphan-reaper/test/internal/proxy"
	"orphan-reaper/test/internal/wait"
)

// withStaleCaches runs a daemon that hears of no change to Nodes, Leases or Namespaces.
func (c *cluster) withStaleCaches() *proxy.Proxy {
	p, kubeconfig := c.proxied()
	c.runWith(kubeconfig, enforce)
	for _, resource := range []string{"nodes", "leases", "namespaces"} {
		p.StallWatches(resource)
	}
	return p
}

// waitReadAgain waits for a second re-check of each object, so the first has ended.
func (c *cluster) waitReadAgain(objs ...object.Object) {
	for _, obj := range objs {
		c.until("a second re-check of "+object.Name(obj), func() error {
			requests := slices.DeleteFunc(c.audit(plane.Daemon), func(e plane.AuditEvent) bool {
				return e.ObjectRef.Name != obj.GetName() || e.Verb != "get" && !e.IsAction()
			})
			return wait.Unless(len(requests) > 1, "it was read %d times", len(requests))
		})
	}
}

// In each case the first orphan's read is answered, the cluster changes, and the second orphan is read
// while that answer is still on its way. Sharing it would delete the second.
func TestOrphanSharesNoReadThatBeganBeforeItsOwn(t *testing.T) {
	c := newCluster(t)
	late := object.Namespace("late")
	c.create(late)
	p := c.withStaleCaches()
	for i, tc := range []struct {
		verb, resource, name string
		orphan               func(name string) object.Object
		change               func() error
	}{
		{"get", "nodes", "back", func(name string) object.Object { return object.Job(apps, name, "back") },
			func() error { return c.Create(c.ctx, object.Node("back")) }},
		{"get", "leases", "ghost", func(name string) object.Object { return object.Job(apps, name, "ghost") },
			func() error { return c.Create(c.ctx, object.NodeLease("ghost", time.Now(), 3600)) }},
		{"get", "namespaces", "late", func(name string) object.Object { return object.Job("late", name, gone) },
			func() error { return c.Patch(c.ctx, late, keepPatch) }},
		{"list", "nodes", "", func(name string) object.Object { return object.PinnedPod(apps, name, "alias") },
			func() error {
				return c.Create(c.ctx, object.Labelled(object.Node("renamed"), corev1.LabelHostname, "alias"))
			}},
	} {
		first, second := tc.orphan(fmt.Sprint("first-", i)), tc.orphan(fmt.Sprint("second-", i))
		changed, secondRead := make(chan struct{}), make(chan struct{})
		await := func(call *proxy.Call, event <-chan struct{}) {
			select {
			case <-event:
			case <-call.Request.Context().Done():
			}
		}
		var overtake, read sync.Once
		p.SetHook(func(call *proxy.Call) {
			switch {
			case call.Verb == "get" && call.Name == second.GetName():
				await(call, changed)
				call.Forward()
				read.Do(func() { close(secondRead) })
			case call.Is(tc.verb, tc.resource) && call.Name == tc.name:
				overtake.Do(func() {
					call.Forward()
					if err := tc.change(); err != nil {
						t.Error(err)
					}
					close(changed)
					await(call, secondRead)
					// Nothing shows that the second re-check is waiting. Too short a time could only hide a fault.
					time.Sleep(300 * time.Millisecond)
				})
			}
		})
		c.create(first, second)
		c.waitReadAgain(second)
		c.untouched(second)
	}
}

func TestRecheckFindsAliasesThatNoSelectorWould(t *testing.T) {
	c := newCluster(t)
	c.withStaleCaches()
	c.create(
		object.Labelled(object.Node("ip-10-0-0-8"), corev1.LabelHostname, "Shouting"),
		object.Labelled(object.Node("ip-10-0-0-9"), "topology.topolvm.io/node", "other-key"),
		object.Node("dotted.example.com"),
		object.NodeLease("leased.example.com", time.Now(), 3600),
	)
	var spared []object.Object
	for _, host := range []string{"shouting", "other-key", "dotted", "leased"} {
		spared = append(spared, object.PinnedPod(apps, "on-"+host, host))
	}
	doomed := object.PinnedPod(apps, "doomed", "dotte")
	c.create(append(spared, doomed)...)
	c.waitDeleted(doomed)
	c.waitReadAgain(spared...)
	c.untouched(spared...)
}
