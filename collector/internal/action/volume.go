package action

import (
	"cmp"
	"errors"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"orphan-reaper/collector/internal/kube"
	"orphan-reaper/rules"
)

// A kept volume carries all that is needed to end its keeping, set in the same write as Retain. No
// crash can then lose its own policy, or leave it with nothing to say that it is ours. The shipped
// rules kept-volumes read these.
const (
	keptUntil  = "orphan-reaper/kept-until"
	keptPolicy = "orphan-reaper/kept-policy"
	keptFor    = "orphan-reaper/kept-for"

	policyField = "persistentVolumeReclaimPolicy"
)

// Volumes is the resource of PersistentVolumes.
var Volumes = kube.Resource{GroupVersionResource: corev1.SchemeGroupVersion.WithResource("persistentvolumes"), Kind: "PersistentVolume"}

// OwnPolicy gives the reclaim policy that a volume has when it is not kept.
func OwnPolicy(volume *rules.Object) string {
	const retain = string(corev1.PersistentVolumeReclaimRetain)
	if policy, _, _ := unstructured.NestedString(volume.Object, "spec", policyField); cmp.Or(policy, retain) != retain {
		return policy
	}
	return cmp.Or(volume.GetAnnotations()[keptPolicy], retain)
}

// Keeping is the patch that keeps a volume, for the loss of the given nodes. It never shortens a keeping.
func Keeping(volume *rules.Object, nodes []string, until time.Time) Change {
	if already, err := time.Parse(time.RFC3339, volume.GetAnnotations()[keptUntil]); err == nil && already.After(until) {
		until = already
	}
	return policyChange(string(corev1.PersistentVolumeReclaimRetain), map[string]any{
		keptUntil: until.UTC().Format(time.RFC3339), keptPolicy: OwnPolicy(volume), keptFor: strings.Join(nodes, ","),
	})
}

// IsKept reports whether a volume is as [Keeping] leaves it.
func IsKept(volume *rules.Object) bool {
	policy, _, _ := unstructured.NestedString(volume.Object, "spec", policyField)
	return policy == string(corev1.PersistentVolumeReclaimRetain) && volume.GetAnnotations()[keptUntil] != "" && volume.GetAnnotations()[keptPolicy] != ""
}

// Retained is the [Write.Expect] of [Keeping].
func Retained(volume *rules.Object) error {
	if !IsKept(volume) {
		return errors.New("the volume cannot be kept: the API server accepted the write, but an admission policy or webhook undid it")
	}
	return nil
}

// Releasing is the patch that ends a volume's keeping.
func Releasing(volume *rules.Object) Change {
	return policyChange(OwnPolicy(volume), map[string]any{keptUntil: nil, keptPolicy: nil, keptFor: nil})
}

func policyChange(policy string, annotations map[string]any) Change {
	return Change{Patch: map[string]any{"metadata": map[string]any{"annotations": annotations}, "spec": map[string]any{policyField: policy}}}
}
