package e2e

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"orphan-reaper/test/internal/object"
	"orphan-reaper/test/internal/plane"
	"orphan-reaper/test/internal/proxy"
	"orphan-reaper/test/internal/wait"
)

// noisy is the namespace of the tenant that misbehaves. The canaries are in apps.
const noisy = "noisy"

func noisyCluster(t *testing.T) *cluster {
	t.Helper()
	c := newCluster(t)
	c.create(object.Namespace(noisy))
	return c
}

// flood creates many objects, several at a time.
func (c *cluster) flood(objs []object.Object) {
	c.t.Helper()
	parts := slices.Collect(slices.Chunk(objs, len(objs)/8+1))
	errs := make([]error, len(parts))
	var running sync.WaitGroup
	for i, part := range parts {
		running.Go(func() { errs[i] = c.Create(c.ctx, part...) })
	}
	running.Wait()
	c.must(errors.Join(errs...))
}

func TestObjectThatNamesTooManyNodesIsUnknown(t *testing.T) {
	const config = enforce + `customRules:
  unmounted:
    description: No Pod mounts this ConfigMap.
    target: {resource: configmaps, labels: mounted}
    lookups:
      pods: {resource: pods, index: "item.spec.?volumes.orValue([]).map(v, v.name)", key: object.metadata.name}
    when: size(pods) == 0
    action: delete
`
	c := noisyCluster(t)
	settings := func(namespace, name string) *corev1.ConfigMap {
		return object.Labelled(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}, "mounted", "maybe")
	}
	huge, justOver := object.ManyNodesPod(noisy, "huge", 60_000), object.ManyNodesPod(noisy, "over", 5001)
	// With so many volumes, not even their names are kept.
	for i := range 50 {
		huge.Spec.Volumes = append(huge.Spec.Volumes, corev1.Volume{Name: fmt.Sprint("settings-", i)})
	}
	mounted, unmounted, elsewhere := settings(noisy, "settings-7"), settings(noisy, "spare"), settings(apps, "spare")
	c.create(huge, justOver, mounted, unmounted, elsewhere)
	p, kubeconfig := c.proxied()
	r := c.runWith(kubeconfig, config)

	mentions(t, r.waitLog("orphan unknown", huge.Name).Reason, "60000 nodes", "at most 5000")
	mentions(t, r.waitLog("orphan unknown", justOver.Name).Reason, "5001 nodes", "at most 5000")
	mentions(t, r.waitLog("orphan unknown", mounted.Name).Reason, "pods noisy/huge is not kept in memory")
	c.waitDeleted(elsewhere)
	c.canary()
	c.untouched(huge, justOver, mounted, unmounted)
	mentions(t, fmt.Sprint(c.scan(enforce).Unknown), "60000 nodes", "5001 nodes")

	c.delete(huge)
	c.waitDeleted(unmounted)

	// Only the re-check's own list comes across it now, and that has the same limits.
	p.StallWatches("pods")
	late := settings(noisy, "late")
	c.create(huge, late)
	mentions(t, r.waitLog("action failed", late.Name).Raw, "pods noisy/huge is not kept in memory")
	c.untouched(late)
}

func TestRecheckOfManyNodesListsThemOnce(t *testing.T) {
	c := noisyCluster(t)
	r := c.run(enforce)
	reads := func(resource string) int {
		return len(slices.DeleteFunc(c.audit(plane.Daemon), func(e plane.AuditEvent) bool {
			return e.ObjectRef.Resource != resource || e.ObjectRef.Namespace == plane.StateNamespace || e.Verb != "get" && e.Verb != "list"
		}))
	}
	pods := many(10, "wide", func(name string) *corev1.Pod { return object.ManyNodesPod(noisy, name, 1500) })
	// The last of its nodes in order, which only a search of all its names comes across.
	rescued := object.ManyNodesPod(noisy, "rescued", 1500)
	c.create(object.Annotated(rescued, object.Keep, "true"))
	r.waitLog("orphan found", rescued.Name)
	c.create(object.Node("rescued-999"))
	r.waitLog("orphan lapsed", rescued.Name)

	before := map[string]int{"nodes": reads("nodes"), "leases": reads("leases")}
	c.create(pods...)
	c.waitDeleted(pods...)
	for resource, n := range before {
		if made, attempts := reads(resource)-n, reads("pods"); made == 0 || made > attempts {
			t.Errorf("%d re-checks read %s %d times", attempts, resource, made)
		}
	}
	c.canary()
	if record := c.record("wide-0"); len(record.Nodes) != 1500 || len(record.Evidence) > 40 {
		t.Errorf("the record has %d nodes and %d lines of evidence", len(record.Nodes), len(record.Evidence))
	}
}

func TestNamespacePastItsShareOfTheCacheIsUnknownUntilItShrinks(t *testing.T) {
	c := emptyCluster(t, plane.Options{NoAudit: true}).furnished()
	c.create(object.Namespace(noisy))
	r := c.run(enforce)
	wide := func(name string) *corev1.Pod {
		return object.Annotated(object.ManyNodesPod(noisy, name, 5000), object.Keep, "true")
	}
	crowd := many(64, "wide", wide)
	c.flood(crowd)
	mentions(t, r.waitLog("cache full", "").Raw, noisy, "16 MiB")
	late := wide("latecomer")
	c.create(late)
	mentions(t, r.waitLog("orphan unknown", late.Name).Reason, "a namespace's share of 16 MiB")

	neighbour := object.PinnedPod(apps, "neighbour", gone)
	c.create(neighbour)
	c.waitDeleted(neighbour)

	// Nothing happens to the late Pod itself, so only a new list can bring it.
	c.delete(crowd...)
	mentions(t, r.waitLog("orphan found", late.Name).Reason, "are gone", "protected")
	r.waitMetric(0, orphans, "state=unknown")
}

func TestLargeRecordsStayWithinANamespacesShareOfTheLedger(t *testing.T) {
	const fit, size = 18, 900_000
	c := emptyCluster(t, plane.Options{NoAudit: true}).furnished()
	c.create(object.Namespace(noisy))
	pods := many(fit+2, "bulky", func(name string) *corev1.Pod { return object.BulkyPod(noisy, name, gone, size) })
	// The second process knows the sizes only from the cluster.
	for round := range 2 {
		r := c.run("mode: enforce\ngrace: 10ms\n")
		if round == 0 {
			// One at a time, since on a slow machine an attempt that timed out would keep its record's room.
			for _, pod := range pods[:fit] {
				c.create(pod)
				c.waitDeleted(pod)
			}
			c.create(pods[fit:]...)
		}
		r.waitMetric(2, orphans, "rule=pinned-pods", "state=reported")
		small, neighbour := object.PinnedPod(noisy, fmt.Sprint("small-", round), gone), object.BulkyPod(apps, fmt.Sprint("bulky-", round), gone, size)
		c.create(small, neighbour)
		c.waitDeleted(small, neighbour)
		r.waitMetric(2, orphans, "rule=pinned-pods")
		left, err := c.Client.CoreV1().Pods(noisy).List(c.ctx, metav1.ListOptions{})
		if c.must(err); len(left.Items) != 2 {
			t.Fatalf("%d Pods are left, want 2", len(left.Items))
		}
		mentions(t, fmt.Sprint(r.Logs("orphan found")), "It is left, because its ledger record would take", "16 MiB for one namespace")
		r.stop()
	}
}

func TestAttemptsThatHangInOneNamespaceLeaveWorkersForOthers(t *testing.T) {
	c := noisyCluster(t)
	jobs := many(80, "hanging", func(name string) object.Object { return object.Job(noisy, name, gone) })
	c.flood(jobs)
	p, kubeconfig := c.proxied()
	var mu sync.Mutex
	var hanging []*proxy.Call
	tried, mostAtOnce := 0, 0
	p.SetHook(func(call *proxy.Call) {
		if call.Is("get", "jobs") && call.Namespace == noisy {
			mu.Lock()
			hanging = append(slices.DeleteFunc(hanging, func(c *proxy.Call) bool { return c.Request.Context().Err() != nil }), call)
			tried, mostAtOnce = tried+1, max(mostAtOnce, len(hanging))
			mu.Unlock()
			call.Hang()
		}
	})
	count := func() (int, int) {
		mu.Lock()
		defer mu.Unlock()
		return tried, mostAtOnce
	}
	// Of 8 workers one stays free. Of many, a namespace whose attempts fail keeps 8 busy.
	for qps, want := range map[string]int{"24": 7, "-1": 8} {
		r := c.runWith(kubeconfig, enforce, "--kube-api-qps="+qps, "--leader-elect=false")
		c.until("attempts to hang", func() error {
			_, atOnce := count()
			return wait.Unless(atOnce >= want, "%d do", atOnce)
		})
		c.canary()
		if tried, atOnce := count(); tried >= len(jobs) || atOnce > want {
			t.Errorf("at %s requests a second the other namespace waited for %d attempts, and %d hung at once", qps, tried, atOnce)
		}
		r.Kill()
		mu.Lock()
		hanging, tried, mostAtOnce = nil, 0, 0
		mu.Unlock()
	}
}

func TestFindingsPastTheBudgetGetOneSummaryAndNoEventIsWrittenAgain(t *testing.T) {
	const flood, budget = 600, 100
	c := noisyCluster(t)
	stranded := func(namespace, name string) *corev1.PersistentVolumeClaim {
		return object.Annotated(object.Claim(namespace, name, ""), "volume.kubernetes.io/selected-node", gone)
	}
	c.flood(many(flood, "a", func(name string) object.Object { return stranded(noisy, name) }))
	c.create(object.Namespace("quiet"))
	quiet := stranded("quiet", "z")
	c.create(quiet)
	told := func(reason string) []corev1.Event {
		return slices.DeleteFunc(c.events(), func(e corev1.Event) bool { return e.Reason != reason })
	}
	for round := range 2 {
		r := c.run("")
		r.waitMetric(flood-budget, "orphan_reaper_events_omitted_total")
		r.waitMetric(200, "orphan_reaper_claims", "rule=selected-node", "state=reported")
		r.waitMetric(1, "orphan_reaper_claims", "claim_namespace=quiet", "claim=z")
		r.waitMetric(flood+1-200, "orphan_reaper_claims_omitted")
		r.waitLog("events omitted", "")
		// Events are written in order, so this one comes after all the others.
		last := object.Job(apps, fmt.Sprint("last-", round), gone)
		c.create(last)
		c.waitEvent(last, "Orphaned")
		c.waitEvent(quiet, "Orphaned")
		if found, want := told("Orphaned"), budget+2+round; len(found) != want || slices.ContainsFunc(found, func(e corev1.Event) bool { return e.Count != 1 }) {
			t.Errorf("process %d leaves %d Events, want %d that were each written once", round, len(found), want)
		}
		if summaries := told("EventsOmitted"); len(summaries) != 1 {
			t.Errorf("want one summary, got %v", summaries)
		} else {
			mentions(t, summaries[0].Message, "500 findings", "namespace "+noisy)
		}
		r.stop()
	}
}

func TestEscapeCodesReachNeitherEventsNorTheLog(t *testing.T) {
	c := noisyCluster(t)
	pod := object.EscapingPod(noisy, "loud", gone)
	// A Pod with any other owner is only reported.
	pod.OwnerReferences[0].APIVersion, pod.OwnerReferences[0].Kind = "apps/v1", "DaemonSet"
	r := c.run(enforce)
	r.waitMetric(1, leaderStatus)
	c.create(pod)
	for where, text := range map[string]string{
		"the finding's Event": c.waitEvent(pod, "Orphaned"), "the action's Event": c.waitEvent(pod, "Reaped"),
		"the finding's line": r.waitLog("orphan found", pod.Name).Reason, "the action's line": r.waitLog("reaped", pod.Name).Reason,
	} {
		if strings.ContainsAny(text, "\x1b\a\u009b\u202e\r\n") || !strings.Contains(text, `owner\x1b[2J`) {
			t.Errorf("%s has %q", where, text)
		}
	}
}
