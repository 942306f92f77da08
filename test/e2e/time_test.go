package e2e

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"orphan-reaper/test/internal/object"
	"orphan-reaper/test/internal/proxy"
	"orphan-reaper/test/internal/wait"
)

// letPass is for a gap of a given length, or one in which the daemon can give no sign.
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

// overstateTimers leaves the stored timers readable, with more time served than has passed.
func (c *cluster) overstateTimers(namespace string) {
	c.t.Helper()
	const key = "content.json.gz"
	configMaps := c.Client.CoreV1().ConfigMaps(namespace)
	timers, err := configMaps.Get(c.ctx, "orphan-reaper-timers", metav1.GetOptions{})
	c.must(err)
	expanded, err := gzip.NewReader(bytes.NewReader(timers.BinaryData[key]))
	c.must(err)
	text, err := io.ReadAll(expanded)
	c.must(err)
	var data bytes.Buffer
	compressed := gzip.NewWriter(&data)
	_, err = compressed.Write(regexp.MustCompile(`"served":\d+`).ReplaceAll(text, []byte("${0}000")))
	c.must(errors.Join(err, compressed.Close()))
	timers.BinaryData[key] = data.Bytes()
	_, err = configMaps.Update(c.ctx, timers, metav1.UpdateOptions{})
	c.must(err)
}

// The installations share the cluster, each with a namespace of its own for its state and its orphans.
func TestGraceSurvivesARestartOfAllReplicas(t *testing.T) {
	const long, short = 20 * time.Second, 4 * time.Second
	c := newCluster(t)
	namespaces := []string{"intact", "timers", "nodes", "overstated"}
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
	overstated := restart(3, func() { c.overstateTimers("overstated") })
	intact := restart(0, func() { c.letPass(short) })

	if waited := c.deletedAfter(job("intact"), intact); waited < long/10 || waited >= long {
		t.Errorf("after a short gap, %v of a grace of %v was served again, want a tenth", waited, long)
	}
	if waited := c.deletedAfter(pod, intact); waited < short {
		t.Errorf("after a gap longer than the grace of %v, only %v was served again", short, waited)
	}
	if waited := c.deletedAfter(job("overstated"), overstated); waited < long {
		t.Errorf("with a timer that cannot be true, only %v of a grace of %v was served again", waited, long)
	}
	for i, namespace := range namespaces[1:3] {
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

// Each installation loses sight of the cluster in another way.
func TestOutageDoesNotCountTowardsAGrace(t *testing.T) {
	// A shorter freeze would pass for a slow answer.
	const grace, outage = 10 * time.Second, 8 * time.Second
	c := newCluster(t)
	namespaces := []string{"reads-fail", "watch-fails", "frozen"}
	proxies, running := map[string]*proxy.Proxy{}, map[string]reaper{}
	for _, namespace := range namespaces {
		c.create(object.Namespace(namespace))
		p, kubeconfig := c.proxied()
		config := fmt.Sprintf("mode: enforce\ngrace: %s\nnamespaces: {include: [%s]}\n", grace, namespace)
		proxies[namespace], running[namespace] = p, c.runWith(kubeconfig, config, unelected, "--state-namespace", namespace)
	}
	through := func(name string, namespaces []string, interrupt func() (end func())) {
		created := time.Now()
		for _, namespace := range namespaces {
			c.create(object.Job(namespace, name, gone))
			running[namespace].waitMetric(1, orphans, "state=waiting")
		}
		end := interrupt()
		c.letPass(outage)
		end()
		for _, namespace := range namespaces {
			job := object.Job(namespace, name, gone)
			if waited := c.deletedAfter(job, created); waited < grace+outage {
				t.Errorf("%s: deleted after %v, with a grace of %v and an outage of %v", object.Name(job), waited, grace, outage)
			}
			running[namespace].waitMetric(0, orphans)
		}
	}

	through("server-runs", namespaces, func() func() {
		c.must(running["frozen"].Signal(syscall.SIGSTOP))
		proxies["reads-fail"].SetHook(func(call *proxy.Call) {
			if call.Verb != "watch" {
				call.Fail(http.StatusInternalServerError)
			}
		})
		var refused atomic.Int32
		proxies["watch-fails"].SetHook(func(call *proxy.Call) {
			if call.Is("watch", "nodes") || call.Is("list", "nodes") {
				refused.Add(1)
				call.Fail(http.StatusInternalServerError)
			}
		})
		proxies["watch-fails"].DropWatches("nodes")
		c.until("the watch to be refused", func() error { return wait.Unless(refused.Load() > 0, "it has not been") })
		return func() {
			c.must(running["frozen"].Signal(syscall.SIGCONT))
			for _, p := range proxies {
				p.SetHook(nil)
			}
		}
	})
	through("server-stops", namespaces[:1], func() func() {
		c.StopAPIServer()
		return func() { c.must(c.StartAPIServer(c.ctx)) }
	})
}
