package e2e

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"orphan-reaper/test/internal/object"
	"orphan-reaper/test/internal/plane"
	"orphan-reaper/test/internal/proxy"
	"orphan-reaper/test/internal/wait"
)

func TestPauseOutlastsItsConfigMap(t *testing.T) {
	c := newCluster(t)
	state, job := ownConfigMap(plane.StateNamespace, "orphan-reaper-state"), object.Job(apps, "orphan", gone)
	stored := func(name string) {
		t.Helper()
		c.until(name+" to be stored", func() error {
			_, err := c.Get(c.ctx, ownConfigMap(plane.StateNamespace, name))
			return err
		})
	}
	stillPaused := func(r reaper) {
		t.Helper()
		stored(state.Name)
		r.waitMetric(1, orphans, "state=held")
		r.outlastFor(2*time.Second, "held")
		c.noActions()
		// The first release, which knows of no other copy, reads this one.
		mentions(t, fmt.Sprint(c.get(state).Object["data"]), `"paused"`)
	}
	p, kubeconfig := c.proxied()
	r := c.runWith(kubeconfig, enforce)
	stored(state.Name)

	t.Log("it is deleted before the daemon has heard of the pause")
	catchUp := p.StallWatches("configmaps")
	c.cli("pause")
	c.delete(state)
	c.create(job)
	stillPaused(r)
	catchUp()

	t.Log("it is deleted while the daemon runs, and so is the pause's copy")
	catchUp = p.StallWatches("configmaps")
	c.delete(ownConfigMap(plane.StateNamespace, "orphan-reaper-journal"), state)
	catchUp()
	stillPaused(r)
	stored("orphan-reaper-journal")

	t.Log("it is deleted while none does")
	r.stop()
	c.delete(state)
	if status := c.status(); !status.Paused {
		t.Errorf("status shows no pause: %+v", status)
	}
	r = c.run(enforce)
	stillPaused(r)

	t.Log("a command ends the pause for good")
	c.cli("unpause")
	c.waitDeleted(job)
	c.delete(state)
	c.canary()
}

func TestApprovalCoversOneAbsence(t *testing.T) {
	const config = enforce + "brake: {maxActions: 1}\n"
	c := newCluster(t)
	jobs := []object.Object{object.Job(apps, "first", gone), object.Job(apps, "second", gone)}
	c.create(jobs...)
	p, kubeconfig := c.proxied()
	r := c.runWith(kubeconfig, config)
	// The pause keeps the approved Jobs there for what comes next.
	approve := func() {
		c.waitHeld("namespace", 2)
		c.cli("pause")
		c.cli("resume", "-n", apps)
		r.waitMetric(0, brakeEngaged, "reason=namespace")
	}
	heldAgain := func() {
		t.Helper()
		c.waitHeld("namespace", 2)
		c.cli("unpause")
		r.waitMetric(0, brakeEngaged, "reason=paused")
		r.outlastFor(2*time.Second, "held")
		c.noActions()
	}

	t.Log("the node comes back, and goes again")
	approve()
	c.create(object.Node(gone))
	r.waitMetric(0, orphans)
	c.delete(object.Node(gone))
	heldAgain()

	t.Log("the daemon hears of both at once")
	approve()
	// No decision is made while the daemon waits for the state, which each command makes it read.
	var reading atomic.Bool
	busy, release := context.WithCancel(c.ctx)
	defer release()
	p.SetHook(func(call *proxy.Call) {
		if call.Is("get", "configmaps") && call.Name == "orphan-reaper-state" {
			reading.Store(true)
			<-busy.Done()
		}
	})
	c.cli("pause")
	c.until("the daemon to read its state", func() error { return wait.Unless(reading.Load(), "it has not") })
	c.create(object.Node(gone))
	c.delete(object.Node(gone))
	c.letPass(500 * time.Millisecond)
	release()
	heldAgain()

	t.Log("it does so unseen, in a gap longer than the grace")
	approve()
	r.stop()
	c.create(object.Node(gone))
	c.delete(object.Node(gone))
	c.letPass(time.Second)
	r = c.run(config)
	heldAgain()

	c.cli("resume")
	c.waitDeleted(jobs...)
}
