package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"orphan-reaper/test/internal/object"
	"orphan-reaper/test/internal/plane"
	"orphan-reaper/test/internal/proxy"
	"orphan-reaper/test/internal/wait"
)

// commandsSay gives what scan and explain make of a Job: its state, its hold and the verdict.
func (c *cluster) commandsSay(config, job string) (said string) {
	c.t.Helper()
	for _, f := range c.scan(config).Findings {
		if f.Name == job {
			said = fmt.Sprintf("%s/%s/", f.State, f.Held)
		}
	}
	var explained struct {
		Rules []struct{ Rule, Verdict string }
	}
	c.must(json.Unmarshal([]byte(c.cli("explain", "job/"+job, "-n", apps, "-o", "json", "--config", writeFile(c.t, "config.yaml", config))), &explained))
	for _, j := range explained.Rules {
		if j.Rule == "pinned-jobs" {
			said += j.Verdict
		}
	}
	return said
}

func TestRunScanAndExplainAgree(t *testing.T) {
	const config = "mode: enforce\ngrace: 15s\nbrake: {maxActions: 2}\n"
	c := newCluster(t)
	agree := func(job, want string) {
		t.Helper()
		if got := c.commandsSay(config, job); got != want {
			t.Errorf("%s: scan and explain say %s, want %s", job, got, want)
		}
	}
	t.Log("more orphans than the brake allows, and no hold stored yet")
	lingering := object.Finalized(object.Job(apps, "lingering", gone), "example.com/never")
	flood := []object.Object{object.Job(apps, "second", gone), object.Job(apps, "third", gone)}
	c.create(append(flood, lingering)...)
	agree(lingering.Name, "held/namespace/held")
	r := c.run(config)
	r.waitMetric(3, orphans, "state=held")
	r.waitMetric(1, brakeEngaged, "reason=namespace")
	r.stop()

	t.Log("damaged state")
	c.delete(flood...)
	state := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: plane.StateNamespace, Name: "orphan-reaper-state"}}
	c.patch(state, `{"data":{"state.json":"{"}}`)
	agree(lingering.Name, "held/state_unreadable/held")
	r = c.run(config)
	r.waitMetric(1, orphans, "state=held")
	r.waitMetric(1, brakeEngaged, "reason=state_unreadable")
	c.noActions()

	t.Log("just deleted, and held by a finalizer")
	c.cli("resume")
	r.waitMetric(1, reapedTotal)
	r.waitMetric(1, orphans, "state=waiting")
	agree(lingering.Name, "waiting//waiting")
	r.waitMetric(1, orphans, "state=stuck")
	agree(lingering.Name, "stuck//stuck")
}

func TestRetriedActionCountsFromItsLastAttempt(t *testing.T) {
	c := newCluster(t)
	job := object.Job(apps, "retried", gone)
	c.create(job)
	p, kubeconfig := c.proxied()
	// A webhook that is down gives a 500, which leaves it open whether the write arrived.
	p.SetHook(func(call *proxy.Call) {
		if call.Is("delete", "jobs") {
			call.Fail(http.StatusInternalServerError)
		}
	})
	r := c.runWith(kubeconfig, enforce)
	r.waitAtLeast(6, failuresTotal, "reason=error")
	fifthFailure := time.Now().Add(-time.Second)
	p.SetHook(nil)
	r.waitMetric(1, reapedTotal)
	c.until("one record", func() error { return wait.Unless(len(c.history()) == 1, "there are %+v", c.history()) })
	if recorded := c.record(job.Name).Time; recorded.Before(fifthFailure) {
		t.Errorf("the record is of %s, and the write of %s", recorded, c.actionsOn(job)[0].Received)
	}
}
