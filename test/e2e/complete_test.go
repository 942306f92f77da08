package e2e

import (
	"net/http"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"orphan-reaper/test/internal/object"
	"orphan-reaper/test/internal/plane"
	"orphan-reaper/test/internal/proxy"
	"orphan-reaper/test/internal/wait"
)

// podsOfJob waits until the Job has n Pods that are not terminating, and returns them.
func (c *cluster) podsOfJob(job *batchv1.Job, n int) (pods []object.Object) {
	c.t.Helper()
	c.until("the Pods of "+job.Name, func() error {
		list, err := c.Client.CoreV1().Pods(job.Namespace).List(c.ctx, metav1.ListOptions{})
		c.must(err)
		pods = nil
		for _, pod := range list.Items {
			if metav1.IsControlledBy(&pod, job) && pod.DeletionTimestamp == nil {
				pods = append(pods, &pod)
			}
		}
		return wait.Unless(len(pods) == n, "there are %d, want %d", len(pods), n)
	})
	return pods
}

func (c *cluster) jobIsComplete(job *batchv1.Job) bool {
	c.t.Helper()
	now, err := c.Client.BatchV1().Jobs(job.Namespace).Get(c.ctx, job.Name, metav1.GetOptions{})
	c.must(err)
	return slices.ContainsFunc(now.Status.Conditions, func(condition batchv1.JobCondition) bool {
		return condition.Type == batchv1.JobComplete && condition.Status == corev1.ConditionTrue
	})
}

// What the API server accepts as a Job's status differs by version, so run this on each: see K8S_VERSION.
func TestCompletedJobTakesItsPendingPods(t *testing.T) {
	const config = enforce + "rules: {unpublish-jobs: {action: complete-job}}\n"
	// Kubernetes' own collector would delete the Pods that are bound to a gone node, a minute later.
	c := emptyCluster(t, plane.Options{ControllerManager: true, ControllerManagerFlags: []string{"--controllers=-podgc"}}).furnished()
	t.Logf("Kubernetes 1.%d", c.Minor)
	unpublish := func(name, node string, pods int32) *batchv1.Job {
		job := object.UnpublishJob(apps, name, node)
		job.Spec.Parallelism, job.Spec.Completions = &pods, &pods
		return job
	}
	bound, unscheduled, healthy := unpublish("bound", gone, 3), unpublish("unscheduled", "", 2), unpublish("healthy", live, 1)
	unscheduled.Spec.Template.Spec.NodeSelector = map[string]string{corev1.LabelHostname: gone}
	bystander := object.BoundPod(apps, "bystander", gone)
	c.create(bound, unscheduled, healthy, bystander)
	pods := c.podsOfJob(bound, 3)
	running, kept := pods[0], pods[1]
	c.patch(running, `{"status":{"phase":"Running"}}`, "status")
	c.patch(kept, keepPatch)
	doomed := append(c.podsOfJob(unscheduled, 2), pods[2])
	spared := append(c.podsOfJob(healthy, 1), healthy, bystander, running, kept)
	p, kubeconfig := c.proxied()
	r := c.runWith(kubeconfig, config, unelected)

	c.waitDeleted(doomed...)
	r.waitMetric(2, reapedTotal)
	r.waitMetric(0, failuresTotal)
	for _, pod := range doomed {
		if record := c.record(pod.GetName()); record.Action != "delete" || record.Rule != "unpublish-jobs" {
			t.Errorf("%s is recorded as %+v", pod.GetName(), record)
		}
	}

	t.Log("the daemon dies between the Job and its Pod")
	var tried atomic.Bool
	p.SetHook(func(call *proxy.Call) {
		if call.Is("delete", "pods") {
			tried.Store(true)
			call.Fail(http.StatusInternalServerError)
		}
	})
	c.create(object.Node("old-2"))
	halfway := unpublish("halfway", "old-2", 1)
	c.create(halfway)
	left := c.podsOfJob(halfway, 1)
	c.delete(object.Node("old-2"))
	c.until("the delete of the Pod", func() error { return wait.Unless(tried.Load(), "it has not been tried") })
	r.Kill()

	t.Log("the next one finishes that once it is not paused, although the node's name is back")
	c.cli("pause")
	c.create(object.Node("old-2"), object.Job(apps, "clock", gone))
	r = c.run(config, unelected)
	r.waitMetric(1, orphans, "state=held")
	r.outlastFor(2*time.Second, "held")
	c.untouched(left...)
	c.cli("resume")
	c.waitDeleted(left...)

	c.canary()
	c.untouched(spared...)
	for job, pods := range map[*batchv1.Job]int{bound: 2, unscheduled: 0, halfway: 0} {
		if c.podsOfJob(job, pods); !c.jobIsComplete(job) {
			t.Errorf("%s is not complete: %v", job.Name, c.get(job).Object["status"])
		}
	}
	var answers []int
	for _, e := range c.actionsOn(halfway) {
		answers = append(answers, e.ResponseStatus.Code)
	}
	t.Logf("the API server answered the writes to a Job with %v", answers)
}
