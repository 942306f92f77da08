package e2e

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"orphan-reaper/test/internal/object"
	"orphan-reaper/test/internal/plane"
	"orphan-reaper/test/internal/proxy"
	"orphan-reaper/test/internal/wait"
)

// letPass is for a test whose subject is the length of a gap.
func (c *cluster) letPass(d time.Duration) {
	c.t.Helper()
	end := time.Now().Add(d)
	c.until(d.String()+" to pass", func() error { return wait.Unless(time.Now().After(end), "it has not") })
}

// deletedAfter waits for the daemon to delete the object, and gives how long after since it first tried.
func (c *cluster) deletedAfter(obj object.Object, since time.Time) (waited time.Duration) {
	c.t.Helper()
	c.until("the deletion of "+object.Name(obj), func() error {
		actions := c.actionsOn(obj)
		if len(actions) > 0 {
			waited = actions[0].Received.Sub(since)
		}
		return wait.Unless(len(actions) > 0, "it has not been tried")
	})
	return waited
}

// Three installations share the cluster, each with a namespace of its own for its state and its orphans.
func TestGraceSurvivesARestartOfAllReplicas(t *testing.T) {
	const long, short = 20 * time.Second, 4 * time.Second
	c := newCluster(t)
	namespaces := []string{"intact", "timers", "nodes"}
	start := func(namespace string) reaper {
		config := fmt.Sprintf("mode: enforce\ngrace: %s\nnamespaces: {include: [%s]}\nrules: {pinned-jobs: {grace: %s}}\n", short, namespace, long)
		return c.run(config, unelected, "--state-namespace", namespace)
	}
	job := func(namespace string) object.Object { return object.Job(namespace, "job", gone) }
	pod := object.PinnedPod("intact", "pod", gone)
	var running []reaper
	for _, namespace := range namespaces {
		c.create(object.Namespace(namespace), job(namespace))
		c.cli("pause", "--state-namespace", namespace)
		running = append(running, start(namespace))
	}
	c.create(pod)
	for _, r := range running {
		r.waitAtLeast(long.Seconds(), oldestOrphan, "rule=pinned-jobs", "state=held")
	}

	restart := func(i int, meanwhile func()) time.Time {
		running[i].Kill()
		c.cli("unpause", "--state-namespace", namespaces[i])
		meanwhile()
		at := time.Now()
		running[i] = start(namespaces[i])
		return at
	}
	damage := func(name string) func() {
		return func() {
			c.patch(ownConfigMap(name, "orphan-reaper-"+name), `{"binaryData":{"content.json.gz":"H4sIAAAA"}}`)
		}
	}
	restarted := map[string]time.Time{"timers": restart(1, damage("timers")), "nodes": restart(2, damage("nodes"))}
	intact := restart(0, func() { c.letPass(short) })

	if waited := c.deletedAfter(job("intact"), intact); waited < long/10 || waited >= long {
		t.Errorf("after a short gap, %v of a grace of %v was served again, want a tenth", waited, long)
	}
	if waited := c.deletedAfter(pod, intact); waited < short {
		t.Errorf("after a gap longer than the grace of %v, only %v was served again", short, waited)
	}
	for i, namespace := range namespaces[1:] {
		mentions(t, running[i+1].waitLog("stored state unusable; every grace starts again", "").Raw, "orphan-reaper-"+namespace)
		if waited := c.deletedAfter(job(namespace), restarted[namespace]); waited < long {
			t.Errorf("with the %s damaged, only %v of a grace of %v was served again", namespace, waited, long)
		}
		running[i+1].stop()
		if logged := start(namespace).Logs("stored state unusable; every grace starts again"); len(logged) > 0 {
			t.Errorf("the damaged %s were not replaced: %s", namespace, logged[0].Raw)
		}
	}
}

func TestOutageDoesNotCountTowardsAGrace(t *testing.T) {
	const grace = 10 * time.Second
	c := newCluster(t)
	p, kubeconfig := c.proxied()
	r := c.runWith(kubeconfig, "mode: enforce\ngrace: "+grace.String()+"\n", unelected)
	through := func(name string, outage func() time.Duration) {
		job, created := object.Job(apps, name, gone), time.Now()
		c.create(job)
		r.waitLog("orphan found", name)
		lasted := outage()
		if waited := c.deletedAfter(job, created); waited < grace+lasted {
			t.Errorf("%s: deleted after %v, with a grace of %v and an outage of %v", name, waited, grace, lasted)
		}
	}

	through("watches-stay-open", func() time.Duration {
		var reads atomic.Int32
		p.SetHook(func(call *proxy.Call) {
			if call.Verb != "watch" {
				call.Fail(http.StatusInternalServerError)
			}
			if call.Is("get", "leases") {
				reads.Add(1)
			}
		})
		defer p.SetHook(nil)
		began := time.Now()
		c.until("the daemon to ask twice", func() error { return wait.Unless(reads.Load() >= 2, "it has not") })
		return time.Since(began)
	})
	through("server-stops", func() time.Duration {
		const down = 5 * time.Second
		c.StopAPIServer()
		c.letPass(down)
		c.must(c.StartAPIServer(c.ctx))
		return down
	})
}

func TestPauseOutlastsItsConfigMap(t *testing.T) {
	c := newCluster(t)
	state, job := ownConfigMap(plane.StateNamespace, "orphan-reaper-state"), object.Job(apps, "orphan", gone)
	stillPaused := func(r reaper) {
		t.Helper()
		c.until("the state to be stored again", func() error {
			_, err := c.Get(c.ctx, state)
			return err
		})
		r.waitMetric(1, orphans, "state=held")
		r.outlastFor(2*time.Second, "held")
		c.noActions()
		// The first release, which knows of no other copy, reads this one.
		mentions(t, fmt.Sprint(c.get(state).Object["data"]), `"paused"`)
	}
	c.cli("pause")
	c.create(job)
	r := c.run(enforce)
	r.outlast(1, "held")

	t.Log("it is deleted while the daemon runs")
	c.delete(state)
	stillPaused(r)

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
	r := c.run(config)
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

	t.Log("the node comes back, and goes again at once")
	approve()
	c.create(object.Node(gone))
	c.delete(object.Node(gone))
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
