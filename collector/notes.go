package collector

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"orphan-reaper/rules"
)

// Note is something that is no finding, and that may keep orphans from being found.
type Note struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
	Note string `json:"note"`
}

const (
	// long outlasts a reboot, and the replacement of a machine.
	long = 30 * time.Minute
	// notesOnAKey bounds the volumes that are listed for one key.
	notesOnAKey = 20
)

// notes leaves the world without its NotReady Nodes. What cannot be read gives no note.
func (w world) notes(ctx context.Context, all catalog, findings []Finding) []Note {
	var nodes []corev1.Node
	_ = all.each(ctx, nodesResource, "", [][]string{{"metadata", "labels"}, {"status", "conditions"}}, func(o *rules.Object) {
		nodes = append(nodes, typed[corev1.Node](o))
	})
	notes := append(append([]Note{}, w.witnessNotes()...), w.keyNotes(ctx, all, nodes)...)
	notes = append(notes, w.notReadyNotes(nodes, findings)...)
	slices.SortFunc(notes, func(a, b Note) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name)) })
	return notes
}

// typed leaves out what does not fit, which in a dump may be anything.
func typed[T any](o *rules.Object) (t T) {
	_ = runtime.DefaultUnstructuredConverter.FromUnstructured(o.Object, &t)
	return t
}

// notReadySince gives the zero time for a Node that is Ready, or does not say since when it is not.
func notReadySince(node corev1.Node) time.Time {
	for _, condition := range node.Status.Conditions {
		if condition.Type == corev1.NodeReady && condition.Status != corev1.ConditionTrue {
			return condition.LastTransitionTime.UTC()
		}
	}
	return time.Time{}
}

func (w world) notReadyNotes(nodes []corev1.Node, before []Finding) (notes []Note) {
	since, names := map[string]time.Time{}, map[string][]string{}
	for _, node := range nodes {
		if t, o := notReadySince(node), w.view[w.config.Nodes].Table.Object(node.Name); o != nil && !t.IsZero() && w.now.Sub(t) > long {
			since[node.Name], names[node.Name] = t, w.config.NodeNames(o)
		}
	}
	after, err := w.without(slices.Collect(maps.Keys(since)))
	if len(since) == 0 || err != nil {
		return nil
	}
	stranded := added(after.report().Findings, before)
	for name := range since {
		pinned := slices.DeleteFunc(slices.Clone(stranded), func(f Finding) bool {
			return f.Kind == "Lease" || f.Kind == "CSINode" || !namesAny(f.Nodes, names[name])
		})
		if len(pinned) > 0 {
			notes = append(notes, Note{"Node", name, fmt.Sprintf(
				"It has not been Ready since %s, and has objects pinned to it (%d, such as %s %s). They are no orphans while the Node exists. If its machine is gone for good, delete the Node.",
				since[name].Format(time.RFC3339), len(pinned), pinned[0].Kind, strings.TrimPrefix(pinned[0].Namespace+"/"+pinned[0].Name, "/"))})
		}
	}
	return notes
}

func namesAny(nodes, names []string) bool {
	return slices.ContainsFunc(nodes, func(node string) bool { return slices.Contains(names, strings.ToLower(node)) })
}

func (w world) witnessNotes() (notes []Note) {
	exists := map[string]bool{}
	w.view[w.config.Nodes].Table.Each(func(node *rules.Object) {
		for _, name := range w.config.NodeNames(node) {
			exists[name] = true
		}
	})
	for _, watch := range w.config.Watches {
		if watch.SpeaksFor == nil || w.view[watch].Table == nil {
			continue
		}
		w.view[watch].Table.Each(func(o *rules.Object) {
			for _, name := range watch.SpeaksFor(o) {
				name = strings.ToLower(name)
				short, _, _ := strings.Cut(name, ".")
				// Where no daemon saw the Node go, the witness's own age is all that is known.
				left := cmp.Or(w.nodeMemory.Left(name), o.GetCreationTimestamp().Time)
				if !exists[name] && (!exists[short] || strings.Trim(short, "0123456789") == "") && w.now.Sub(left) > long {
					notes = append(notes, Note{o.GetKind(), strings.TrimPrefix(o.GetNamespace()+"/"+o.GetName(), "/"), fmt.Sprintf(
						"It still speaks for the node %.253s, which has no Node, so nothing of that node is an orphan. If its machine is gone for good, delete it.", name)})
				}
			}
		})
	}
	return notes
}

var nodeLike = regexp.MustCompile(`(?i)[/.-](node|host)-?(name|id)?$|^(node|host)-?(name|id)?$`)

// LINSTOR leaves this affinity on a volume after its replicas have moved.
const linstorKey = "linbit.com/hostname"

func (w world) keyNotes(ctx context.Context, all catalog, nodes []corev1.Node) (notes []Note) {
	namesNodes := map[string]bool{}
	for _, node := range nodes {
		for key, value := range node.Labels {
			// One Node on which it has another value settles it.
			named, seen := namesNodes[key]
			namesNodes[key] = value == node.Name && (named || !seen)
		}
	}
	counts := map[string]int{}
	_ = all.each(ctx, volumesResource, "", [][]string{{"spec", "nodeAffinity"}}, func(o *rules.Object) {
		keys := affinityKeys(typed[corev1.PersistentVolume](o))
		if slices.ContainsFunc(keys, func(key string) bool { return slices.Contains(w.config.NodeKeys, key) }) {
			return
		}
		if i := slices.IndexFunc(keys, func(key string) bool { return key != linstorKey && (nodeLike.MatchString(key) || namesNodes[key]) }); i >= 0 {
			if counts[keys[i]]++; counts[keys[i]] <= notesOnAKey {
				notes = append(notes, Note{"PersistentVolume", o.GetName(), fmt.Sprintf(
					"It is pinned by %.317s, which looks like a node's key and is not in nodeKeys, so no rule can tell when its node is gone.", keys[i])})
			}
		}
	})
	return notes
}

func affinityKeys(volume corev1.PersistentVolume) (keys []string) {
	if affinity := volume.Spec.NodeAffinity; affinity != nil && affinity.Required != nil {
		for _, term := range affinity.Required.NodeSelectorTerms {
			for _, requirement := range term.MatchExpressions {
				if requirement.Operator == corev1.NodeSelectorOpIn {
					keys = append(keys, requirement.Key)
				}
			}
		}
	}
	return keys
}
