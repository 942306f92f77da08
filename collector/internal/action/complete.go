package action

import (
	"cmp"
	"errors"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	"orphan-reaper/rules"
)

// completeJob gives the patch that marks a Job complete. The API server accepts it only as a whole:
// both conditions, both times, and no Pod active or uncounted.
func completeJob(_ Change, o *rules.Object, now time.Time) ([]*rules.Object, error) {
	var job batchv1.Job
	if runtime.DefaultUnstructuredConverter.FromUnstructured(o.Object, &job) != nil {
		return nil, errors.New("the object is not a Job")
	}
	end := metav1.NewTime(now)
	start := cmp.Or(job.Status.StartTime, &end)
	if end.Before(start) {
		end = *start
	}
	conditions := job.Status.Conditions
	for _, kind := range []batchv1.JobConditionType{batchv1.JobSuccessCriteriaMet, batchv1.JobComplete} {
		conditions = append(slices.DeleteFunc(conditions, func(c batchv1.JobCondition) bool { return c.Type == kind }), batchv1.JobCondition{
			Type: kind, Status: corev1.ConditionTrue, LastProbeTime: end, LastTransitionTime: end,
			Reason: "OrphanReaped", Message: "orphan-reaper marked this Job complete; its work was not done.",
		})
	}
	return []*rules.Object{{Object: map[string]any{"status": map[string]any{
		"conditions": conditions, "startTime": start, "completionTime": end,
		"succeeded": max(job.Status.Succeeded, ptr.Deref(job.Spec.Completions, 1)),
		"active":    0, "ready": 0, "terminating": 0, "uncountedTerminatedPods": nil,
	}}}}, nil
}
