package e2e

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"orphan-reaper/test/internal/object"
	"orphan-reaper/test/internal/proxy"
	"orphan-reaper/test/internal/wait"
)

const disposableData = "orphan-reaper/disposable"

func TestWorkloadThatLostTwoMembersNeedsEachApprovedByName(t *testing.T) {
	c := newCluster(t)
	broker, cache := c.database(apps, "broker", "old-1", "old-2", live), c.database(apps, "cache", "old-1", live)
	wal, _ := c.localClaim(apps, "wal-broker-1", "old-2")
	c.delete(broker[1].pod)
	broker[1].pod.Spec.Volumes = append(broker[1].pod.Spec.Volumes, corev1.Volume{
		Name: "wal", VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: wal.Name}},
	})
	c.create(broker[1].pod)
	// With the brake engaged, `resume` has these very claims to approve.
	r := c.run(strings.Replace(guarded(""), "maxActions: 100", "maxActions: 3", 1))
	r.waitMetric(4, orphans, "rule=local-claims", "state=held")
	c.waitTold(cache[0].claim, "held", "The brake holds it")

	c.cli("resume", "--yes")
	c.waitDeleted(cache[0].claim)
	c.canary()
	c.waitTold(broker[0].claim, "held", "lost 2 of 3 members")
	c.cli("resume", "--yes", "--rule", "local-claims", "-n", apps)
	c.canary()
	c.untouched(broker[0].claim, broker[1].claim, wal)
	r.waitMetric(1, brakeEngaged, "reason=workload")

	c.cli("resume", "pvc/"+broker[1].claim.Name, "-n", apps, "--yes")
	c.waitDeleted(broker[1].claim, wal)
	c.releaseVolume(broker[1])
	c.patch(wal, `{"metadata":{"finalizers":null}}`)

	// Only the ledger tells a new process that a member was given up.
	r.stop()
	c.run(guarded(""))
	c.canary()
	c.waitTold(broker[0].claim, "held", "lost 2 of 3 members")
	c.untouched(broker[0].claim, broker[2].claim, cache[1].claim)
}

func TestClaimWaitsForItsPeersUnlessItIsDisposable(t *testing.T) {
	c := newCluster(t)
	c.create(object.Labelled(object.Namespace("ci"), disposableData, "true"))
	lone, pair := c.database(apps, "lone", gone)[0], c.database(apps, "pair", gone, live)
	scratch, builds := c.database(apps, "scratch", gone)[0], c.database("ci", "builds", gone, "old-2")
	c.patch(scratch.claim, `{"metadata":{"annotations":{"`+disposableData+`":"true"}}}`)
	c.setPodReady(pair[1].pod, corev1.ConditionFalse)
	config := guarded("requirePeers: true, keepVolumes: 1h")
	r := c.run(config)

	c.waitDeleted(scratch.claim, builds[0].claim, builds[1].claim)
	c.waitTold(pair[0].claim, "held", "the Pod pair-1, is not Ready")
	c.waitTold(lone.claim, "held", "last copy")
	r.waitMetric(1, brakeEngaged, "reason=peers")
	for _, claim := range []string{lone.claim.Name, pair[0].claim.Name} {
		c.cli("resume", "pvc/"+claim, "-n", apps, "--yes")
	}
	c.canary()
	c.untouched(lone.claim, lone.volume, pair[0].claim, scratch.volume, builds[0].volume, builds[1].volume)

	c.setPodReady(pair[1].pod, corev1.ConditionTrue)
	c.waitDeleted(pair[0].claim)

	reap := []string{"reap", "pvc/" + lone.claim.Name, "-n", apps, "--yes", "--config", writeFile(t, "config.yaml", config)}
	mentions(t, refuses(t, c.asAdmin(reap...)...), "last copy", "--force")
	if c.get(lone.claim).GetDeletionTimestamp() != nil {
		t.Fatal("the last copy went without --force")
	}
	c.cli(append(reap, "--force")...)
	c.waitDeleted(lone.claim)
	c.isKept(lone.volume, corev1.PersistentVolumeReclaimDelete)
}

func TestOwnRuleOnClaimsHasTheSafeguards(t *testing.T) {
	c := newCluster(t)
	lone, pair := c.database(apps, "lone", gone)[0], c.database(apps, "pair", gone, live)
	broker := c.database(apps, "broker", gone, "old-2", live)
	// It has no mode of its own, so the top-level one enforces it.
	c.run(enforce + `brake: {maxNodeLoss: 100%}
customRules:
  my-claims:
    target: {resource: persistentvolumeclaims}
    lookups:
      volume: {resource: persistentvolumes, name: "object.spec.?volumeName"}
    nodeGone: {volume: "volume[?0]"}
    action: delete
    requirePeers: true
    keepVolumes: 1h
`)

	c.waitDeleted(pair[0].claim)
	c.isKept(pair[0].volume, corev1.PersistentVolumeReclaimDelete)
	c.waitTold(lone.claim, "held", "last copy")
	c.waitTold(broker[0].claim, "held", "maxLostMembers")
	c.waitTold(pair[0].pod, "stuck", "Another rule")
	c.canary()
	c.untouched(lone.claim, broker[0].claim, broker[1].claim, pair[0].pod)
}

func TestRecheckSeesWhatBefellAWorkloadBeforeTheCacheDoes(t *testing.T) {
	c := newCluster(t)
	shrunk, ailing := c.database(apps, "shrunk", gone, "worker-c", live), c.database(apps, "ailing", gone, live)
	sound := c.database(apps, "sound", gone, live)
	lost := []object.Object{shrunk[0].claim, ailing[0].claim, sound[0].claim}
	for _, claim := range lost {
		c.patch(claim, `{"metadata":{"annotations":{"`+object.Keep+`":"true"}}}`)
	}
	p, kubeconfig := c.proxied()
	rechecks := map[string]*atomic.Int32{shrunk[0].claim.Name: {}, ailing[0].claim.Name: {}}
	p.SetHook(func(call *proxy.Call) {
		if count := rechecks[call.Name]; count != nil && call.Is("get", "persistentvolumeclaims") {
			count.Add(1)
		}
	})
	r := c.runWith(kubeconfig, guarded("requirePeers: true"))
	r.waitMetric(3, orphans, "rule=local-claims")

	showNodes, showPods := p.StallWatches("nodes"), p.StallWatches("pods")
	c.delete(object.Node("worker-c"))
	c.setPodReady(ailing[1].pod, corev1.ConditionFalse)
	for _, claim := range lost {
		c.patch(claim, `{"metadata":{"annotations":null}}`)
	}
	c.waitDeleted(sound[0].claim)
	for name, count := range rechecks {
		c.until("three re-checks of "+name, func() error { return wait.Unless(count.Load() >= 3, "there were %d", count.Load()) })
	}
	c.untouched(shrunk[0].claim, ailing[0].claim)

	showNodes()
	showPods()
	c.waitTold(shrunk[0].claim, "held", "lost 2 of 3 members")
	c.waitTold(ailing[0].claim, "held", "not Ready")
	c.untouched(shrunk[0].claim, shrunk[1].claim, ailing[0].claim)
}

// The second member is lost once the first has passed its re-check. It has the lower ordinal, so by
// the cluster alone it is next in turn.
func TestTwoWorkersNeverEachGiveUpAMember(t *testing.T) {
	c := newCluster(t)
	db := c.database(apps, "db", "worker-c", gone, live)
	p, kubeconfig := c.proxied()
	var first atomic.Bool
	overtaken := make(chan struct{})
	overtake := sync.OnceFunc(func() { close(overtaken) })
	p.SetHook(func(call *proxy.Call) {
		switch {
		case call.Is("delete", "persistentvolumeclaims"):
			call.Forward()
			overtake()
		case call.Is("create", "secrets") && first.CompareAndSwap(false, true):
			if err := c.Delete(c.ctx, object.Node("worker-c")); err != nil {
				t.Error(err)
			}
			// Nothing shows that a worker waits for its turn, so this gives it the time not to.
			select {
			case <-overtaken:
			case <-time.After(5 * time.Second):
			}
		}
	})
	r := c.runWith(kubeconfig, guarded("requirePeers: true, maxLostMembers: 2"))

	r.waitMetric(1, reapedTotal, "rule=local-claims")
	r.waitMetric(1, orphans, "rule=local-claims", "state=held")
	c.canary()
	if done := fmt.Sprint(c.doneTo(db[0].claim), c.doneTo(db[1].claim)); done != "[] [delete]" && done != "[delete] []" {
		t.Errorf("want one member given up, got %s", done)
	}
}

func TestJobThatWaitsForADeletedClaimIsStuckUntilItsRuleIsEnforced(t *testing.T) {
	c := newCluster(t)
	claim, _ := c.localClaim(apps, "pg-2", gone)
	mounting := func(name, claim string) object.Object {
		job := object.Job(apps, name, "")
		job.Spec.Template.Spec.Volumes = object.ClaimPod(apps, name, claim).Spec.Volumes
		return job
	}
	join, unrelated := mounting("pg-2-join", claim.Name), mounting("early", "not-made-yet")
	c.create(join, unrelated)
	config := guarded("") + "  local-claims-jobs: {grace: 1s}\n"
	r := c.run(config)
	c.waitDeleted(claim)
	late := mounting("made-afterwards", claim.Name)
	c.create(late)

	r.waitMetric(2, orphans, "rule=local-claims-jobs", "state=stuck")
	var scanned []string
	for _, f := range c.scan(config).Findings {
		if f.Kind == "Job" {
			scanned = append(scanned, f.Name+" "+f.State)
		}
	}
	sameLines(t, "the Jobs that scan finds", scanned, []string{"made-afterwards stuck", "pg-2-join stuck"})
	c.canary()
	c.untouched(join, late)
	r.stop()

	c.run(guarded("") + "  local-claims-jobs: {grace: 1s, mode: enforce}\n")
	c.waitDeleted(join, late)
	c.canary()
	c.untouched(unrelated)
}
