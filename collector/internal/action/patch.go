package action

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime"

	"orphan-reaper/rules"
)

func mergePatch(c Change, _ *rules.Object, _ time.Time) ([]*rules.Object, error) {
	return []*rules.Object{{Object: runtime.DeepCopyJSON(c.Patch)}}, nil
}

func putBackValues(c Change, before, now *rules.Object) (*rules.Object, error) {
	undo, err := reverse(c.Patch, before.Object, now.Object, nil)
	return &rules.Object{Object: undo}, err
}

// reverse gives the patch that brings back what patch changed, unless that has been changed again.
func reverse(patch, before, now map[string]any, path []string) (map[string]any, error) {
	undo := map[string]any{}
	for _, key := range slices.Sorted(maps.Keys(patch)) {
		at := append(slices.Clip(path), key)
		inner, isMap := patch[key].(map[string]any)
		was, wasMap := before[key].(map[string]any)
		is, _ := now[key].(map[string]any)
		switch {
		case isMap:
			changes, err := reverse(inner, was, is, at)
			if err != nil {
				return nil, err
			}
			// A map that the patch made goes again, unless something else has been put into it.
			if !wasMap && len(changes) == len(is) {
				undo[key] = before[key]
			} else if len(changes) > 0 {
				undo[key] = changes
			}
		case sameJSON(patch[key], before[key]):
		case !sameJSON(patch[key], now[key]):
			return nil, fmt.Errorf("%.300s has changed since the patch, and is not overwritten", strings.Join(at, "."))
		default:
			undo[key] = before[key]
		}
	}
	return undo, nil
}

// A record's numbers and a live object's have different Go types.
func sameJSON(a, b any) bool {
	first, _ := json.Marshal(a) // both were decoded from JSON
	second, _ := json.Marshal(b)
	return bytes.Equal(first, second)
}
