package object

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// EscapeCodes would clear a terminal, set its title and turn the rest of the line around.
const EscapeCodes = "\x1b[2J\x1b]0;owned\a\u009b31m\u202e\r\n"

// ManyNodesPod is unscheduled, and may run on any of n made-up hosts that no other Pod names.
func ManyNodesPod(namespace, name string, n int) *corev1.Pod {
	hosts := make([]string, n)
	for i := range hosts {
		hosts[i] = fmt.Sprintf("%s-%d", name, i)
	}
	pod := Pod(namespace, name)
	pod.Spec.Affinity = &corev1.Affinity{NodeAffinity: &corev1.NodeAffinity{
		RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
			MatchExpressions: []corev1.NodeSelectorRequirement{{Key: corev1.LabelHostname, Operator: corev1.NodeSelectorOpIn, Values: hosts}},
		}}},
	}}
	return pod
}

// BulkyPod is a PinnedPod with that many bytes in a field that no rule reads, and that its ledger record holds.
func BulkyPod(namespace, name, node string, bytes int) *corev1.Pod {
	pod := PinnedPod(namespace, name, node)
	pod.Spec.Containers[0].Env = []corev1.EnvVar{{Name: "BULK", Value: strings.Repeat("x", bytes)}}
	return pod
}

// EscapingPod is a PinnedPod with EscapeCodes in its owner's name, which the API server does not check.
func EscapingPod(namespace, name, node string) *corev1.Pod {
	return Owned(PinnedPod(namespace, name, node), &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "example.com/v1", "kind": "Tenant", "metadata": map[string]any{"name": "owner" + EscapeCodes, "uid": "made-up"},
	}})
}

// SlowRule is an entry of customRules. It reports the claims that no Pod mounts, and goes through
// every Pod of the namespace for each.
const SlowRule = `  unused-claims:
    description: No Pod mounts this claim.
    target: {resource: persistentvolumeclaims}
    lookups:
      pods: {resource: pods, all: true}
    when: >-
      !pods.exists(p, p.spec.?volumes.orValue([]).exists(v,
      v.?persistentVolumeClaim.claimName.orValue('') == object.metadata.name))
    action: report
`

// UnconvertibleCRD is a cluster-scoped CRD that stores v1 and prefers v2, with a conversion webhook whose
// Service does not exist. Once it has an Instance, it cannot be listed or watched at v2.
func UnconvertibleCRD(group, kind string) *unstructured.Unstructured {
	crd := Annotated(CRD(group+"/v1", kind, false), "api-approved.kubernetes.io", "unapproved, for a test")
	versions, _, _ := unstructured.NestedSlice(crd.Object, "spec", "versions")
	preferred, _, _ := unstructured.NestedSlice(crd.Object, "spec", "versions")
	v2 := preferred[0].(map[string]any)
	v2["name"], v2["storage"] = "v2", false
	return Set(Set(crd, "spec.versions", append(versions, v2)), "spec.conversion", map[string]any{
		"strategy": "Webhook",
		"webhook":  map[string]any{"conversionReviewVersions": []any{"v1"}, "clientConfig": map[string]any{"service": missingService()}},
	})
}

// DeadAPIService registers v1 of a group with a Service that does not exist.
func DeadAPIService(group string) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "apiregistration.k8s.io/v1", "kind": "APIService", "metadata": map[string]any{"name": "v1." + group},
		"spec": map[string]any{
			"group": group, "version": "v1", "groupPriorityMinimum": int64(100), "versionPriority": int64(100), "service": missingService(),
		},
	}}
}

func missingService() map[string]any {
	return map[string]any{"namespace": "default", "name": "missing"}
}
