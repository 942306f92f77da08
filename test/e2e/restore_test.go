package e2e

import (
	"reflect"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"orphan-reaper/test/internal/object"
	"orphan-reaper/test/internal/plane"
	"orphan-reaper/test/internal/wait"
)

func TestRestoreBringsBackAJobButNeverOverANewerOne(t *testing.T) {
	c := newCluster(t)
	restored, superseded := object.Labelled(object.Job(apps, "restored", gone), "team", "storage"), object.Job(apps, "superseded", gone)
	c.create(restored, superseded)
	r := c.run(enforce)
	c.waitDeleted(restored, superseded)

	c.cli("restore", c.record(restored.Name).ID)
	back, err := c.Client.BatchV1().Jobs(apps).Get(c.ctx, restored.Name, metav1.GetOptions{})
	c.must(err)
	if back.Spec.Template.Spec.NodeName != gone || back.Labels["team"] != "storage" {
		t.Errorf("this is not the Job that was deleted: %+v", back)
	}
	// Its node is still gone, so only the mark that restore leaves keeps it.
	r.waitMetric(1, orphans, "state=reported")
	c.canary()
	c.get(restored)

	newer := object.Job(apps, superseded.Name, live)
	c.create(newer)
	version := c.get(newer).GetResourceVersion()
	mentions(t, refuses(t, c.asAdmin("restore", c.record(superseded.Name).ID)...), superseded.Name, "exists")
	if c.get(newer).GetResourceVersion() != version {
		t.Error("the newer Job was changed")
	}
	mentions(t, refuses(t, c.asAdmin("restore", "no-such-id")...), "no-such-id")
}

func TestRestorePutsBackAnAnnotationAndATaint(t *testing.T) {
	const selectedNode = "volume.kubernetes.io/selected-node"
	c := newCluster(t)
	claim := object.Annotated(object.Annotated(object.Claim(apps, "pending", ""), selectedNode, gone), "example.com/note", "stays")
	recreated := object.Annotated(object.Claim(apps, "recreated", ""), selectedNode, gone)
	node := object.Node("healed")
	node.Spec.Taints = []corev1.Taint{
		{Key: "dedicated", Value: "storage", Effect: corev1.TaintEffectNoSchedule},
		{Key: "medik8s.io/remediation", Value: "self-node-remediation", Effect: corev1.TaintEffectNoExecute},
	}
	taints := func() []string {
		got, err := c.Client.CoreV1().Nodes().Get(c.ctx, node.Name, metav1.GetOptions{})
		c.must(err)
		var all []string
		for _, taint := range got.Spec.Taints {
			all = append(all, taint.ToString())
		}
		return all
	}
	c.create(object.CRD("self-node-remediation.medik8s.io/v1alpha1", "SelfNodeRemediation", true), claim, recreated, node)
	original := taints()
	r := c.run(enforce + "packs: [medik8s]\nrules:\n  medik8s-taints: {mode: enforce, grace: 1s}\n")
	r.waitMetric(3, reapedTotal)
	r.stop()
	if got := c.get(claim).GetAnnotations(); got[selectedNode] != "" || got["example.com/note"] != "stays" {
		t.Errorf("only the selected node should have gone: %v", got)
	}
	sameLines(t, "taints after the action", taints(), original[:1])

	c.cli("restore", c.record(claim.Name).ID)
	c.cli("restore", c.record(node.Name).ID)
	if got := c.get(claim).GetAnnotations(); got[selectedNode] != gone {
		t.Errorf("the annotation is not back: %v", got)
	}
	sameLines(t, "taints after the restore", taints(), original)

	c.delete(recreated)
	c.patch(recreated, `{"metadata":{"finalizers":null}}`)
	c.create(object.Claim(apps, recreated.Name, ""))
	refuses(t, c.asAdmin("restore", c.record(recreated.Name).ID)...)
	if got := c.get(recreated).GetAnnotations(); len(got) > 0 {
		t.Errorf("a newer claim was annotated: %v", got)
	}
}

func TestRestoreOfAPodAndWhatItRefuses(t *testing.T) {
	c := newCluster(t)
	c.create(object.Namespace("hardened"))
	spread, privileged := object.Labelled(object.PinnedPod(apps, "spread", gone), "hash", "abc"), object.PinnedPod("hardened", "lax", gone)
	selector := &metav1.LabelSelector{MatchLabels: map[string]string{"app": "db"}}
	spread.Spec.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{
		{TopologyKey: corev1.LabelHostname, LabelSelector: selector, MatchLabelKeys: []string{"hash"}},
		{TopologyKey: corev1.LabelHostname, LabelSelector: selector, MismatchLabelKeys: []string{"hash"}},
	}}}
	spread.Spec.TopologySpreadConstraints = []corev1.TopologySpreadConstraint{
		{MaxSkew: 1, TopologyKey: corev1.LabelHostname, WhenUnsatisfiable: corev1.DoNotSchedule, LabelSelector: selector, MatchLabelKeys: []string{"hash"}},
	}
	c.create(spread, privileged)
	before := c.get(spread).Object["spec"]
	r := c.run(enforce)
	c.waitDeleted(spread, privileged)
	r.stop()
	id := c.record(spread.Name).ID

	secrets := c.Client.CoreV1().Secrets(plane.StateNamespace)
	stored, err := secrets.Get(c.ctx, "orphan-reaper-record-"+id, metav1.GetOptions{})
	c.must(err)
	text := string(stored.Data["record.json"])
	header, manifest, _ := strings.Cut(text, `"manifest":`)
	text = header + `"manifest":` + strings.Replace(manifest, `"namespace":"apps"`, `"namespace":"default"`, 1)
	stored.Data["record.json"] = []byte(text)
	if _, err := secrets.Update(c.ctx, stored, metav1.UpdateOptions{}); !apierrors.IsInvalid(err) {
		t.Errorf("changing a record gives %v", err)
	}
	c.create(recordSecret("edited", strings.Replace(text, id, "edited", 1)))
	mentions(t, refuses(t, c.asAdmin("restore", "edited")...), "disagrees with itself", "namespace")
	if pods, err := c.Client.CoreV1().Pods("").List(c.ctx, metav1.ListOptions{}); err != nil || len(pods.Items) > 0 {
		t.Errorf("a refused restore left %v, %v", pods, err)
	}

	mentions(t, refuses(t, c.asAdmin("restore", id, "--name", "other")...), "--name", "claim")
	c.cli("restore", id)
	if after := c.get(spread).Object["spec"]; !reflect.DeepEqual(after, before) {
		t.Errorf("the Pod was\n%v\nand came back as\n%v", before, after)
	}

	// Pod Security admission is on from Kubernetes 1.23.
	if c.Minor < 23 {
		return
	}
	c.patch(object.Namespace("hardened"), `{"metadata":{"labels":{"pod-security.kubernetes.io/enforce":"restricted"}}}`)
	c.until("Pod Security to take effect", func() error {
		_, err := c.Client.CoreV1().Pods("hardened").Create(c.ctx, object.Pod("hardened", "probe"), metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
		return wait.Unless(apierrors.IsForbidden(err), "a create gives %v", err)
	})
	refusal := refuses(t, c.asAdmin("restore", c.record(privileged.Name).ID)...)
	if mentions(t, refusal, "PodSecurity"); strings.Contains(refusal, "no permission") {
		t.Errorf("no permission is missing: %s", refusal)
	}
}
