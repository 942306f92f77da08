package pin

import (
	"strconv"
	"testing"
)

func TestEachWayToPinHasTheLimit(t *testing.T) {
	const key = "kubernetes.io/hostname"
	for _, n := range []int{MaxRefs, MaxRefs + 1} {
		// A node that is named twice counts once.
		values := []any{"0"}
		for i := range n {
			values = append(values, strconv.Itoa(i))
		}
		term := map[string]any{"matchExpressions": []any{map[string]any{"key": key, "operator": "In", "values": values}}}
		terms := map[string]any{"nodeSelectorTerms": []any{term}}
		for name, tc := range map[string]struct {
			read  func(map[string]any, []string) ([]Ref, error)
			value map[string]any
		}{
			"labels":  {Labels, term},
			"volume":  {Volume, map[string]any{"nodeAffinity": map[string]any{"required": terms}}},
			"podSpec": {PodSpec, map[string]any{"affinity": map[string]any{"nodeAffinity": map[string]any{"requiredDuringSchedulingIgnoredDuringExecution": terms}}}},
		} {
			refs, err := tc.read(tc.value, []string{key})
			if within := n <= MaxRefs; within && (err != nil || len(refs) != n) || !within && (err == nil || refs != nil) {
				t.Errorf("%s with %d nodes gives %d and %v", name, n, len(refs), err)
			}
		}
	}
}
