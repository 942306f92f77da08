package e2e

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	admissionv1 "k8s.io/api/admission/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"orphan-reaper/test/internal/daemon"
	"orphan-reaper/test/internal/object"
	"orphan-reaper/test/internal/plane"
	"orphan-reaper/test/internal/proxy"
	"orphan-reaper/test/internal/wait"
)

func TestNoRecordNoAction(t *testing.T) {
	c := newCluster(t)
	// The quota admission plugin reads the status, which the controller manager would fill in.
	none := corev1.ResourceList{corev1.ResourceSecrets: {}}
	quota := &corev1.ResourceQuota{
		ObjectMeta: metav1.ObjectMeta{Namespace: plane.StateNamespace, Name: "no-secrets"},
		Spec:       corev1.ResourceQuotaSpec{Hard: none},
		Status:     corev1.ResourceQuotaStatus{Hard: none, Used: none},
	}
	job := object.Job(apps, "orphan", gone)
	c.create(quota, job)
	r := c.run(enforce)

	r.waitAtLeast(2, failuresTotal, "rule=pinned-jobs", "reason=ledger")
	c.noActions()
	mentions(t, r.waitLog("action failed", job.Name).Raw, "quota")
	c.waitEvent(job, "ReapFailed")

	c.delete(quota)
	r.waitMetric(1, reapedTotal)
	writes := slices.DeleteFunc(c.audit(plane.Daemon), func(e plane.AuditEvent) bool {
		return !e.IsWrite() || !e.Succeeded() || (e.ObjectRef.Resource != "secrets" && !e.IsAction())
	})
	slices.SortFunc(writes, func(a, b plane.AuditEvent) int { return a.Received.Compare(b.Received) })
	if len(writes) != 2 || writes[0].ObjectRef.Resource != "secrets" {
		t.Errorf("want the record and then the delete, got %v", writes)
	}

	id := c.record(job.Name).ID
	var record daemon.Record
	var manifest batchv1.Job
	c.must(json.Unmarshal([]byte(c.cli("history", id, "-o", "json")), &record))
	c.must(json.Unmarshal(record.Manifest, &manifest))
	if record.Rule != "pinned-jobs" || record.Action != "delete" || record.UID != string(job.UID) ||
		!slices.Equal(record.Nodes, []string{gone}) || len(record.Evidence) == 0 {
		t.Errorf("the record does not tell the story: %+v", record)
	}
	if containers := manifest.Spec.Template.Spec.Containers; len(containers) != 1 || containers[0].Image == "" {
		t.Errorf("the record lacks the whole manifest: %s", record.Manifest)
	}
	mentions(t, c.cli("history"), id, "pinned-jobs", job.Name)
}

func TestRefusedWritesAreNeitherRecordsNorRounds(t *testing.T) {
	c := newCluster(t)
	job := object.UnpublishJob(apps, "guarded", gone)
	c.create(job)
	p, kubeconfig := c.proxied()
	p.SetHook(func(call *proxy.Call) {
		if call.Is("delete", "jobs") {
			call.Fail(http.StatusUnprocessableEntity)
		}
	})
	r := c.runWith(kubeconfig, enforce)
	r.waitAtLeast(4, failuresTotal, "reason=rejected")
	r.waitMetric(0, reapedTotal)

	p.SetHook(nil)
	r.waitMetric(1, reapedTotal, "action=delete")
	if records := c.history(); len(records) != 1 || records[0].Round != 1 {
		t.Errorf("want one record, of round 1: %+v", records)
	}
}

func TestRetriedActionHasTheTimeOfTheAttemptThatLanded(t *testing.T) {
	c := newCluster(t)
	job := object.Job(apps, "retried", gone)
	c.create(job)
	p, kubeconfig := c.proxied()
	var failures atomic.Int32
	var lastFailure atomic.Pointer[time.Time]
	p.SetHook(func(call *proxy.Call) {
		// After a 500 the write may have been made, so that attempt's record stays for the time being.
		if call.Is("delete", "jobs") && failures.Add(1) <= 3 {
			lastFailure.Store(new(time.Now()))
			call.Fail(http.StatusInternalServerError)
		}
	})
	c.runWith(kubeconfig, enforce).waitMetric(1, reapedTotal)
	if records := c.history(); len(records) != 1 || records[0].Time.Before(*lastFailure.Load()) {
		t.Errorf("want one record, from after %s: %+v", lastFailure.Load(), records)
	}
}

func TestPodDeleteThatIsRefusedHalfwayKeepsItsRecord(t *testing.T) {
	c := newCluster(t)
	halfway, guarded := object.PinnedPod(apps, "halfway", gone), object.PinnedPod(apps, "guarded", gone)
	webhook, stop := c.DeleteWebhook(func(request *admissionv1.AdmissionRequest) bool {
		var pod corev1.Pod
		return json.Unmarshal(request.OldObject.Raw, &pod) != nil || pod.Name == guarded.Name || pod.DeletionTimestamp != nil
	}, "pods")
	t.Cleanup(stop)
	c.create(halfway, guarded, webhook)
	c.until("the webhook to take effect", func() error {
		err := c.Client.CoreV1().Pods(apps).Delete(c.ctx, guarded.Name, metav1.DeleteOptions{DryRun: []string{metav1.DryRunAll}})
		return wait.Unless(apierrors.IsForbidden(err), "a delete gives %v", err)
	})
	r := c.run(enforce)
	r.waitLog("action failed", halfway.Name)
	r.waitLog("action failed", guarded.Name)
	r.stop()

	if c.get(halfway).GetDeletionTimestamp() == nil || c.get(guarded).GetDeletionTimestamp() != nil {
		t.Fatalf("want only %s terminating", halfway.Name)
	}
	if records := c.history(); len(records) != 1 || records[0].UID != string(halfway.UID) {
		t.Errorf("want one record, of %s: %+v", halfway.Name, records)
	}
}

func TestRefusedPodDeleteKeepsItsRecordUnlessThePodIsSeenIntact(t *testing.T) {
	c := newCluster(t)
	pod := func(name string) *corev1.Pod { return object.PinnedPod(apps, name, gone) }
	names := []string{"removed", "replaced", "unreadable"}
	for _, name := range names {
		c.create(pod(name))
	}
	p, kubeconfig := c.proxied()
	var blind atomic.Bool
	p.SetHook(func(call *proxy.Call) {
		if call.Is("get", "pods") && call.Name == "unreadable" && blind.Load() {
			call.Fail(http.StatusInternalServerError)
		}
		if !call.Is("delete", "pods") {
			return
		}
		var err error
		switch call.Name {
		case "removed":
			err = c.Delete(c.ctx, pod(call.Name))
		case "replaced":
			err = errors.Join(c.Delete(c.ctx, pod(call.Name)), c.Create(c.ctx, object.PinnedPod(apps, call.Name, live)))
		case "unreadable":
			blind.Store(true)
		}
		if err != nil {
			t.Error(err)
		}
		call.Fail(http.StatusUnprocessableEntity)
	})
	r := c.runWith(kubeconfig, enforce)
	r.waitAtLeast(3, failuresTotal, "reason=rejected")
	r.stop()

	for _, name := range names {
		c.record(name)
	}
}

func TestOtherRecordsNeverCrowdOutClaims(t *testing.T) {
	c := newCluster(t)
	claim, _ := c.localClaim(apps, "data", gone)
	volume := object.LocalVolume("spare", gone)
	c.create(volume)
	r := c.run(enforceStorage + "ledger: {maxRecords: 5}\n")
	c.waitDeleted(claim, volume)

	jobs := many(12, "job", func(name string) *batchv1.Job { return object.Job(apps, name, gone) })
	c.create(jobs...)
	r.waitMetric(14, reapedTotal)
	c.until("the ledger to be trimmed", func() error {
		records := c.history()
		return wait.Unless(len(records) <= 5, "it has %d records", len(records))
	})
	c.record(claim.Name)
	c.record(volume.Name)
}

func recordSecret(id, content string) *corev1.Secret {
	return &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: plane.StateNamespace, Name: "orphan-reaper-record-" + id, Labels: map[string]string{"orphan-reaper/ledger": "record"},
		},
		Type: "orphan-reaper/record",
		Data: map[string][]byte{"record.json": []byte(content)},
	}
}

func TestRecordsExpireAndOtherSecretsDoNot(t *testing.T) {
	c := newCluster(t)
	bystander := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: plane.StateNamespace, Name: "registry-login"}}
	c.create(bystander)
	r := c.run(enforce)
	c.canary()
	c.record("canary-1")
	r.stop()

	c.run(enforce + "ledger: {retention: 2s}\n")
	c.until("the record to expire", func() error { return wait.Unless(len(c.history()) == 0, "it is still there") })
	c.get(bystander)
}

func TestDamagedRecordIsSkippedWithAWarning(t *testing.T) {
	c := newCluster(t)
	c.create(recordSecret("damaged", `{"version": 1, "id": "dama`))
	r := c.run(enforce)
	c.canary()

	mentions(t, r.Output(), "orphan-reaper-record-damaged")
	result, err := daemon.Command{Args: c.asAdmin("history")}.Run(c.ctx)
	c.must(err)
	if result.Code != 0 {
		t.Errorf("history failed: %+v", result)
	}
	mentions(t, result.Stdout, "canary-1")
	mentions(t, result.Stderr, "damaged")
	mentions(t, refuses(t, c.asAdmin("restore", "damaged")...), "damaged")
}

func TestObjectTooLargeToRecordIsReportedAndLeft(t *testing.T) {
	c := newCluster(t)
	sized := func(name string, bytes int) *batchv1.Job {
		var value strings.Builder
		for value.Len() < bytes {
			value.WriteString(rand.Text())
		}
		job := object.Job(apps, name, gone)
		job.Spec.Template.Spec.Containers[0].Env = []corev1.EnvVar{{Name: "BALLAST", Value: value.String()}}
		return job
	}
	huge, large := sized("huge", 1200<<10), sized("large", 800<<10)
	c.create(huge, large)
	r := c.run(enforce)

	c.waitDeleted(large)
	c.until("the report", func() error {
		said := slices.ContainsFunc(r.Logs(""), func(line daemon.LogLine) bool {
			return line.Name == huge.Name && strings.Contains(line.Raw, "too large")
		})
		return wait.Unless(said, "no log line says that it is too large")
	})
	c.canary()
	r.waitMetric(1, orphans)
	c.untouched(huge)
}
