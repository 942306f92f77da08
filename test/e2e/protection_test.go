package e2e

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"orphan-reaper/test/internal/object"
)

func TestProtectionBeatsEveryRule(t *testing.T) {
	c := newCluster(t)
	annotated := object.Annotated(object.Namespace("annotated"), object.Keep, "true")
	c.create(annotated, object.Labelled(object.Namespace("labelled"), object.Keep, "true"))
	inNamespace := object.Job("annotated", "by-namespace", gone)
	kept := []object.Object{
		object.Annotated(object.Job(apps, "by-annotation", gone), object.Keep, "true"),
		object.Labelled(object.Job(apps, "by-label", gone), object.Keep, "true"),
		object.PinnedPod("labelled", "by-namespace-label", gone),
		inNamespace,
	}
	unprotected := object.Annotated(object.Job(apps, "keep-false", gone), object.Keep, "false")
	c.create(append(kept, unprotected)...)
	r := c.run(enforce)

	c.waitDeleted(unprotected)
	c.canary()
	r.waitMetric(float64(len(kept)), orphans, "state=reported")
	c.untouched(kept...)

	c.patch(annotated, `{"metadata":{"annotations":null}}`)
	c.waitDeleted(inNamespace)
}

func TestVolumesAndAttachmentsInheritFromTheirClaim(t *testing.T) {
	c := newCluster(t)
	c.create(object.Annotated(object.Namespace("kept"), object.Keep, "true"), object.Namespace("excluded"))
	// Each claim gives a Released volume that remembers it, and an attachment of a volume still bound to it.
	dependents := func(namespace, name string, keep bool) []object.Object {
		claim := object.Claim(namespace, name, "bound-"+name)
		if keep {
			object.Annotated(claim, object.Keep, "true")
		}
		c.create(claim)
		bound := object.BoundVolume(claim, live)
		released := object.BoundVolume(claim, gone)
		released.Name, released.Status.Phase = "released-"+name, corev1.VolumeReleased
		attachment := object.Attachment("attached-"+name, bound.Name, gone)
		c.create(bound, released, attachment)
		return []object.Object{released, attachment}
	}
	spared := slices.Concat(
		dependents(apps, "claim-kept", true),
		dependents("kept", "namespace-kept", false),
		dependents("excluded", "out-of-scope", false))
	doomed := dependents(apps, "plain", false)
	c.run(enforceStorage + "namespaces: {exclude: [excluded]}\n")

	c.waitDeleted(doomed...)
	c.canary()
	c.untouched(spared...)
}

func TestNamespaceScopesIntersect(t *testing.T) {
	c := newCluster(t)
	c.create(object.Namespace("both"), object.Namespace("rule-only"), object.Namespace("excluded"))
	doomed := []object.Object{object.Job("both", "job", gone), object.PinnedPod("both", "pod", gone)}
	spared := []object.Object{
		object.Job("default", "not-included", gone),
		object.Job("excluded", "excluded", gone),
		object.PinnedPod(apps, "outside-the-rule", gone),
		object.PinnedPod("rule-only", "outside-the-top-level", gone),
	}
	c.create(slices.Concat(doomed, spared)...)
	r := c.run(enforce + `namespaces: {include: [apps, both, excluded], exclude: [excluded]}
rules:
  pinned-pods: {namespaces: {include: [both, rule-only]}}
`)

	c.waitDeleted(doomed...)
	c.canary()
	r.waitMetric(float64(len(spared)), orphans, "state=reported")
	c.untouched(spared...)
}

func TestOnlyNamedFinalizersOfTerminatingObjectsAreRemoved(t *testing.T) {
	c := newCluster(t)
	const named, other = "example.com/named", "example.com/other"
	both := object.Finalized(object.BoundPod(apps, "both", gone), other, named)
	unnamed := object.Finalized(object.BoundPod(apps, "unnamed", gone), other)
	onLiveNode := object.Finalized(object.BoundPod(apps, "on-live-node", live), named)
	notTerminating := object.Finalized(object.BoundPod(apps, "not-terminating", gone), named)
	attachment := object.Finalized(object.Attachment("attachment", "pv", gone), "external-attacher/block")
	volume := object.Finalized(object.LocalVolume("volume", gone), "external-provisioner.volume.kubernetes.io/finalizer")
	c.createTerminating(both, unnamed, onLiveNode, attachment, volume)
	c.create(notTerminating)
	r := c.run(enforce + `rules:
  stuck-pods: {mode: enforce, grace: 1s, finalizers: [example.com/named]}
  stuck-attachments: {mode: enforce, grace: 1s, finalizers: [external-attacher/block]}
  stuck-volumes: {mode: enforce, grace: 1s, finalizers: [external-provisioner.volume.kubernetes.io/finalizer]}
customRules:
  careless: # It does not ask whether the Pod is being deleted.
    target: {resource: pods}
    when: object.metadata.name == 'not-terminating'
    action: remove-finalizer
    finalizers: [example.com/named]
`)

	r.waitMetric(1, orphans, "rule=careless", "state=reported")
	r.waitMetric(3, reapedTotal, "action=remove-finalizer")
	c.canary()
	sameLines(t, "the Pod's finalizers", c.get(both).GetFinalizers(), []string{other})
	sameLines(t, "the volume's finalizers", c.get(volume).GetFinalizers(), []string{"kubernetes.io/pv-protection"})
	if done := c.doneTo(attachment); len(done) != 1 {
		t.Errorf("want one write to the attachment, got %v", done)
	}
	c.untouched(unnamed, onLiveNode, notTerminating)
}

func TestHooksAndMirroredPodsAreOnlyReported(t *testing.T) {
	c := newCluster(t)
	plain, running, gated := object.PinnedPod(apps, "plain", gone), object.PinnedPod(apps, "running", gone), object.PinnedPod(apps, "gated", gone)
	gated.Spec.SchedulingGates = []corev1.PodSchedulingGate{{Name: "kueue.x-k8s.io/admission"}}
	left := map[object.Object]string{
		object.Annotated(object.PinnedPod(apps, "hook", gone), "helm.sh/hook", "pre-upgrade"):    "Helm hook",
		object.Annotated(object.UnpublishJob(apps, "hook", gone), "helm.sh/hook", "pre-upgrade"): "Helm hook",
		running: "another cluster",
	}
	// Older servers drop the gates.
	if c.Minor >= 27 {
		left[gated] = "another cluster"
	}
	for obj := range left {
		c.create(obj)
	}
	c.create(plain)
	c.patch(running, `{"status":{"phase":"Running"}}`, "status")
	c.run(enforce)

	c.waitDeleted(plain)
	c.canary()
	for obj, why := range left {
		if c.untouched(obj); !t.Failed() {
			c.waitTold(obj, "reported", why)
		}
	}
}
