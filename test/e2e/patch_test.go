package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"orphan-reaper/test/internal/daemon"
	"orphan-reaper/test/internal/object"
	"orphan-reaper/test/internal/proxy"
	"orphan-reaper/test/internal/wait"
)

// Each subtest has the rule that its label names.
const patchRules = enforce + `x-rule: &rule {nodeGone: {name: object.spec.node}, action: patch}
customRules:
  literal:
    <<: *rule
    target: {resource: transfers.example.com, labels: rule=literal}
    patch: {metadata: {annotations: {example.com/why: node gone}}, spec: {state: cancelled, retries: 0, lock: null}}
  computed:
    <<: *rule
    target: {resource: transfers.example.com, labels: rule=computed}
    patch: object.spec.cure
`

func TestPatch(t *testing.T) {
	c := newCluster(t)
	crd := object.CRD("example.com/v1", "Transfer", true)
	c.create(crd)
	p, kubeconfig := c.proxied()
	r := c.runWith(kubeconfig, patchRules)
	transfer := func(rule, name, node string) *unstructured.Unstructured {
		return object.Set(object.Labelled(object.Instance(crd, apps, name), "rule", rule), "spec",
			map[string]any{"node": node, "state": "running", "retries": int64(3), "lock": map[string]any{"by": node}})
	}
	spec := func(u *unstructured.Unstructured) string { return fmt.Sprint(c.get(u).Object["spec"]) }
	const running, cancelled = "map[lock:map[by:old-1] node:old-1 retries:3 state:running]", "map[node:old-1 retries:0 state:cancelled]"
	// A cluster's helpers fail the test that they were made for.
	step := func(name string, test func(t *testing.T)) {
		t.Run(name, func(sub *testing.T) {
			c.t = sub
			defer func() { c.t = t }()
			test(sub)
		})
	}

	step("it is sent once, and only where it changes something", func(t *testing.T) {
		stranded, healthy := transfer("literal", "stranded", gone), transfer("literal", "healthy", live)
		done := object.Annotated(transfer("literal", "done", gone), "example.com/why", "node gone")
		object.Set(done, "spec", map[string]any{"node": gone, "state": "cancelled", "retries": int64(0)})
		c.create(healthy, done, stranded)
		r.waitMetric(1, reapedTotal, "rule=literal", "action=patch")
		c.canary()
		r.waitMetric(0, orphans, "rule=literal")
		sameLines(t, "the spec and the writes", append(c.doneTo(stranded), spec(stranded)), []string{"patch", cancelled})
		c.untouched(healthy, done)
		if report := c.scan(patchRules); len(report.Findings)+len(report.Unknown) > 0 {
			t.Errorf("nothing is left to change: %+v", report)
		}
	})

	step("a change between the re-check and the write wins", func(t *testing.T) {
		moved, replaced, edited := transfer("literal", "moved", gone), transfer("literal", "replaced", gone), transfer("literal", "edited", gone)
		lastMoment := map[string]func() error{
			"moved": sync.OnceValue(func() error { return c.Patch(c.ctx, moved, `{"spec":{"node":"`+live+`"}}`) }),
			"replaced": sync.OnceValue(func() error {
				return errors.Join(c.Delete(c.ctx, replaced), c.Create(c.ctx, transfer("literal", "replaced", live)))
			}),
			"edited": sync.OnceValue(func() error { return c.Patch(c.ctx, edited, `{"metadata":{"labels":{"harmless":"yes"}}}`) }),
		}
		p.SetHook(func(call *proxy.Call) {
			if change, ok := lastMoment[call.Name]; ok && call.Is("patch", "transfers") {
				if err := change(); err != nil {
					t.Error(err)
				}
			}
		})
		defer p.SetHook(nil)
		c.create(moved, replaced, edited)
		r.waitLog("reaped", edited.GetName())
		c.canary()
		for _, u := range []*unstructured.Unstructured{moved, replaced} {
			if writes := c.actionsOn(u); len(writes) != 1 || writes[0].Succeeded() || !strings.Contains(spec(u), "state:running") {
				t.Errorf("%s has %s after %v", u.GetName(), spec(u), writes)
			}
		}
		if writes := c.actionsOn(edited); len(writes) != 2 || writes[0].ResponseStatus.Code != http.StatusConflict || spec(edited) != cancelled {
			t.Errorf("a conflict should lead to a new decision: %s after %v", spec(edited), writes)
		}
		r.waitMetric(0, failuresTotal)
		for _, record := range c.history() {
			if record.Name == moved.GetName() || record.Name == replaced.GetName() {
				t.Errorf("a patch that did not land is on record: %+v", record)
			}
		}
	})

	step("restore puts the old values back, and overwrites no newer one", func(t *testing.T) {
		undone, changed := transfer("literal", "undone", gone), transfer("literal", "changed", gone)
		c.create(undone, changed)
		r.waitLog("reaped", undone.GetName())
		r.waitLog("reaped", changed.GetName())

		c.patch(undone, `{"spec":{"verified":true}}`)
		c.cli("restore", c.record(undone.GetName()).ID)
		sameLines(t, "the spec and the annotations", []string{spec(undone), fmt.Sprint(c.get(undone).GetAnnotations())},
			[]string{strings.TrimSuffix(running, "]") + " verified:true]", "map[" + object.Keep + ":true]"})

		// Without the mark the daemon would patch it again.
		c.patch(changed, `{"metadata":{"annotations":{"`+object.Keep+`":"true"}},"spec":{"state":"paused"}}`)
		version := c.get(changed).GetResourceVersion()
		mentions(t, refuses(t, c.asAdmin("restore", c.record(changed.GetName()).ID)...), "spec.state has changed")
		c.canary()
		if c.get(changed).GetResourceVersion() != version || len(c.actionsOn(undone)) != 1 {
			t.Errorf("something was written since: %s, %v", spec(changed), c.actionsOn(undone))
		}
	})

	step("a change between restore's check and its write wins", func(t *testing.T) {
		raced := transfer("literal", "raced", gone)
		c.create(raced)
		r.waitLog("reaped", raced.GetName())
		p.SetHook(func(call *proxy.Call) {
			if call.Name == raced.GetName() && call.Is("patch", "transfers") {
				if err := c.Patch(c.ctx, raced, `{"spec":{"node":"`+live+`","state":"paused"}}`); err != nil {
					t.Error(err)
				}
			}
		})
		defer p.SetHook(nil)
		mentions(t, refuses(t, "restore", c.record(raced.GetName()).ID, "--kubeconfig", kubeconfig), "has been modified")
		mentions(t, spec(raced), "retries:0 state:paused")
	})

	step("one that CEL makes keeps off identity and protection", func(t *testing.T) {
		curedBy := func(name, cure string) *unstructured.Unstructured {
			var value any
			must(t, json.Unmarshal([]byte(cure), &value))
			u := object.Finalized(object.Set(transfer("computed", name, gone), "spec.cure", value), "example.com/hold")
			c.create(u)
			return u
		}
		var spared []object.Object
		for name, bad := range map[string]struct{ cure, says string }{
			"list":       {`[{"op":"remove","path":"/spec"}]`, "a map"},
			"kind":       {`{"kind":"Other"}`, "identity"},
			"uid":        {`{"metadata":{"uid":"other"}}`, "metadata.uid"},
			"finalizers": {`{"metadata":{"finalizers":[]}}`, "metadata.finalizers"},
			"owners":     {`{"metadata":{"ownerReferences":[{"apiVersion":"v1","kind":"Node","name":"n","uid":"u"}]}}`, "metadata.ownerReferences"},
			"metadata":   {`{"metadata":null}`, "all of metadata"},
			"labels":     {`{"metadata":{"labels":null}}`, "all of metadata.labels"},
			"disposable": {`{"metadata":{"labels":{"orphan-reaper/disposable":"true"}}}`, "orphan-reaper/disposable"},
			"workload":   {`{"metadata":{"labels":{"orphan-reaper/workload":null}}}`, "orphan-reaper/workload"},
			"keep":       {`{"metadata":{"annotations":{"` + object.Keep + `":"false"}}}`, object.Keep},
		} {
			spared = append(spared, curedBy(name, bad.cure))
			mentions(t, r.waitLog("orphan unknown", name).Reason, bad.says)
			literal := strings.Replace(patchRules, "object.spec.cure", bad.cure, 1)
			mentions(t, refuses(t, "validate", "--config", writeFile(t, "config.yaml", literal)), "customRules.computed.patch", bad.says)
		}
		idle, sound := curedBy("idle", `{"spec":{"state":"running"}}`), curedBy("sound", `{"spec":{"state":"cancelled"}}`)
		r.waitLog("reaped", sound.GetName())
		c.canary()
		mentions(t, spec(sound), "retries:3 state:cancelled")
		r.waitMetric(float64(len(spared)), orphans, "rule=computed", "state=unknown")
		r.waitMetric(float64(len(spared)), orphans, "rule=computed")
		c.untouched(append(spared, idle)...)
	})

	step("it is not sent a fourth time", func(t *testing.T) {
		contested := transfer("literal", "contested", gone)
		c.create(contested)
		for range 3 {
			c.until("the patch", func() error { return wait.Unless(spec(contested) == cancelled, "the spec is %s", spec(contested)) })
			c.patch(contested, `{"spec":{"state":"running"}}`)
		}
		mentions(t, r.waitLog("orphan stuck", contested.GetName()).Reason, "3 times")
		c.canary()
		sameLines(t, "writes", c.doneTo(contested), []string{"patch", "patch", "patch"})
	})

	step("one that the server ignores is stuck, and leaves no record", func(t *testing.T) {
		ignored := object.Set(transfer("computed", "ignored", gone), "spec.cure", map[string]any{"status": map[string]any{"phase": "Failed"}})
		c.create(ignored)
		mentions(t, r.waitLog("orphan stuck", ignored.GetName()).Reason, "changed nothing")
		if len(c.actionsOn(ignored)) != 1 || slices.ContainsFunc(c.history(), func(r daemon.Record) bool { return r.Name == ignored.GetName() }) {
			t.Errorf("want one try and no record: %v, %+v", c.actionsOn(ignored), c.history())
		}
	})
}

func TestComputedFinalizersGoOnlyWhereTheyMay(t *testing.T) {
	const config = enforce + `customRules:
  claims:
    target: {resource: persistentvolumeclaims}
    when: has(object.metadata.deletionTimestamp)
    action: remove-finalizer
    finalizersFrom: &all object.metadata.finalizers
  volumes:
    target: {resource: persistentvolumes}
    when: has(object.metadata.deletionTimestamp)
    action: remove-finalizer
    finalizersFrom: *all
  shares:
    target: {resource: configmaps, labels: share}
    when: "true"
    action: remove-finalizer
    finalizers: [example.com/share]
    finalizersFrom: object.metadata.annotations.holder
`
	c := newCluster(t)
	// Admission adds the protection finalizers.
	claim, volume := object.Finalized(object.Claim(apps, "data", ""), "example.com/"+gone), object.Finalized(object.LocalVolume("disk", live), "example.com/"+gone)
	onlyProtected := object.Claim(apps, "only-protected", "")
	share := func(name, annotation string) *corev1.ConfigMap {
		return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{
			Namespace: apps, Name: name, Labels: map[string]string{"share": "true"}, Annotations: map[string]string{annotation: "example.com/" + gone},
			Finalizers: []string{"example.com/share", "example.com/" + gone, "example.com/" + live},
		}}
	}
	released, unanswered, inUse := share("released", "holder"), share("unanswered", "other"), share("in-use", "holder")
	c.create(inUse)
	c.createTerminating(claim, volume, onlyProtected, released, unanswered)
	r := c.run(config)

	r.waitMetric(3, reapedTotal, "action=remove-finalizer")
	mentions(t, r.waitLog("orphan unknown", unanswered.Name).Reason, "holder")
	c.canary()
	sameLines(t, "the share's finalizers", c.get(released).GetFinalizers(), []string{"example.com/" + live})
	sameLines(t, "finalizers", append(c.get(claim).GetFinalizers(), c.get(volume).GetFinalizers()...),
		[]string{"kubernetes.io/pvc-protection", "kubernetes.io/pv-protection"})
	sameLines(t, "finalizers on record", c.record(claim.Name).Removed, []string{"example.com/" + gone})
	c.untouched(onlyProtected, unanswered, inUse)
}
