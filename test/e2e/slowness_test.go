package e2e

import (
	"net/http"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"orphan-reaper/test/internal/daemon"
	"orphan-reaper/test/internal/object"
	"orphan-reaper/test/internal/proxy"
)

const (
	ruleBacklog = "orphan_reaper_rule_backlog"
	cacheStale  = "orphan_reaper_cache_stale"

	// costlyCEL is false, and takes about half of what one expression may cost.
	costlyCEL = "lists.range(250).exists(a, lists.range(250).exists(b, a + b < 0))"
)

func TestSlowRuleSlowsItselfAlone(t *testing.T) {
	const claims = 300
	c := noisyCluster(t)
	c.flood(many(claims, "data", func(name string) object.Object { return object.Claim(noisy, name, "") }))
	// No other rule keeps these, so the watch would have to run the filter.
	c.flood(many(claims, "settings", func(name string) object.Object {
		return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: noisy, Name: name}}
	}))
	// This does for each claim what a thousand Pods would, many times over, once there is a second Pod.
	const slower = `  slower:
    description: Never holds.
    target: {resource: persistentvolumeclaims}
    lookups:
      pods: {resource: pods, all: true}
    when: size(pods) > 1 && ` + costlyCEL + ` != ` + costlyCEL + `
    action: report
  slow-filter: {description: Reads only the object., target: {resource: configmaps}, when: "` + costlyCEL + `", action: report}
`
	r := c.run(enforce + "customRules:\n" + object.SlowRule + slower)
	r.waitMetric(claims, orphans, "rule=unused-claims")
	c.create(object.ClaimPod(noisy, "first", "data-0"), object.ClaimPod(noisy, "second", "data-1"))
	r.waitAtLeast(1, ruleBacklog, "rule=slower")

	c.canary()
	r.waitMetric(claims-2, orphans, "rule=unused-claims")
	m := r.metrics()
	for _, rule := range []string{"slower", "slow-filter"} {
		if m.Sum(ruleBacklog, "rule="+rule) == 0 {
			t.Errorf("the other rules were served only once %s had finished", rule)
		}
	}
	const seconds = "orphan_reaper_rule_evaluation_seconds_total"
	if slow, quick := m.Sum(seconds, "rule=slower"), m.Sum(seconds, "rule=pinned-jobs"); slow <= quick {
		t.Errorf("the slow rule shows %v seconds, and a quick one %v", slow, quick)
	}
}

func TestSlowRuleActsOnNoPartOfAMassEventBeforeTheBrakeHasSeenAll(t *testing.T) {
	const config = enforce + `customRules:
  slow-records:
    description: Records of gone nodes.
    target: {resource: configmaps, labels: node}
    nodeGone: {name: object.metadata.labels.node}
    reportOnly: [{when: "` + costlyCEL + `", reason: It never is.}]
    action: delete
    grace: 10ms
    maxActions: 24
`
	c := noisyCluster(t)
	record := func(namespace, name, node string) *corev1.ConfigMap {
		return object.Labelled(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}, "node", node)
	}
	records := many(25, "record", func(name string) object.Object { return record(noisy, name, live) })
	c.create(records...)
	r := c.run(config)
	r.waitMetric(1, leaderStatus)
	c.delete(object.Node(live))
	r.waitMetric(25, orphans, "rule=slow-records", "state=held")

	alone := record(apps, "alone", gone)
	c.create(alone)
	c.waitDeleted(alone)
	c.untouched(records...)
}

func TestCachesThatFailAtStartUpHoldUpNoOtherRule(t *testing.T) {
	const config = enforce + `customRules:
  unconvertible: {description: A., target: {resource: widgets.broken.k8s.io}, when: "true", action: report}
  unconvertible-elsewhere: {description: B., target: {resource: gadgets.example.com}, when: "true", action: report}
  dead-service: {description: C., target: {resource: things.dead.k8s.io}, when: "true", action: report}
  silent: {description: D., target: {resource: ingresses.networking.k8s.io}, when: "true", action: report}
`
	c := newCluster(t)
	for group, kind := range map[string]string{"broken.k8s.io": "Widget", "example.com": "Gadget"} {
		crd := object.UnconvertibleCRD(group, kind)
		c.create(crd)
		c.create(object.Instance(crd, "", "one"))
	}
	c.create(object.DeadAPIService("dead.k8s.io"))
	p, kubeconfig := c.proxied()
	p.SetHook(func(call *proxy.Call) {
		switch call.Resource {
		case "volumeattachments":
			call.Throttle()
		case "ingresses":
			call.Hang()
		}
	})
	r := c.runWith(kubeconfig, config)
	c.canary()
	for _, rule := range []string{"unconvertible", "unconvertible-elsewhere", "dead-service", "silent", "volume-attachments"} {
		if !slices.ContainsFunc(r.Logs("rule inactive"), func(line daemon.LogLine) bool { return line.Rule == rule && line.Level == "warn" }) {
			t.Errorf("no warning names %s", rule)
		}
		r.waitMetric(1, ruleInactive, "rule="+rule, "reason=unsynced")
	}

	p.SetHook(nil)
	r.waitMetric(0, ruleInactive, "rule=volume-attachments")
}

func TestWatchThatFailsForEverMakesItsObjectsUnknown(t *testing.T) {
	c := newCluster(t)
	p, kubeconfig := c.proxied()
	r := c.runWith(kubeconfig, enforce)
	r.waitMetric(0, cacheStale)
	// Reads of single Leases go on working, so only the cache's health stands in the way.
	p.SetHook(func(call *proxy.Call) {
		if call.Namespace == corev1.NamespaceNodeLease && call.Verb == "watch" {
			call.Fail(http.StatusInternalServerError)
		}
	})
	p.DropWatches("leases")
	r.waitMetric(1, cacheStale, "resource=leases.coordination.k8s.io")
	r.waitMetric(1, cacheStale)

	job := object.Job(apps, "stranded", gone)
	c.create(job)
	mentions(t, r.waitLog("orphan unknown", job.Name).Reason, "leases", "stale")
	r.outlast(1, "unknown")
	c.untouched(job)

	p.SetHook(nil)
	r.waitMetric(0, cacheStale)
	c.waitDeleted(job)
}
