package workload

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"orphan-reaper/collector/internal/ledger"
	"orphan-reaper/rules"
)

// member is one copy of a workload's data: the claims of one Pod.
type member struct {
	// claims is empty for one that was given up and has no successor yet.
	claims []*claim
	pod    *rules.Object
	// givenUp has the records of its claims, or of those of the member whose place it takes, oldest first.
	givenUp []*ledger.Summary
}

// name is that of its first claim.
func (m *member) name() string {
	if len(m.claims) == 0 {
		return m.givenUp[0].Name
	}
	return m.claims[0].GetName()
}

// stranded gives its claims that are pinned to gone nodes.
func (m *member) stranded() []*claim {
	return slices.DeleteFunc(slices.Clone(m.claims), func(c *claim) bool { return !c.placement.Orphan })
}

// ready is false for a Job's Pod: that is Ready while it is still copying the data.
func (m *member) ready() bool {
	if m.pod == nil || m.pod.GetDeletionTimestamp() != nil || controllerKind(m.pod) == "Job" {
		return false
	}
	conditions, _, _ := unstructured.NestedSlice(m.pod.Object, "status", "conditions")
	return slices.ContainsFunc(conditions, func(condition any) bool {
		fields, _ := condition.(map[string]any)
		return fields["type"] == string(corev1.PodReady) && fields["status"] == string(corev1.ConditionTrue)
	})
}

// unreplaced reports whether it was given up, and no member with newer claims is Ready in its place.
func (m *member) unreplaced() bool {
	return len(m.givenUp) > 0 && (!m.ready() || !m.succeeds(m.lastGivenUp()))
}

// lastGivenUp gives the record with which it was last given up. Of claims that were lost together that
// is the first to go, since an operator may make the successor before the others have.
func (m *member) lastGivenUp() *ledger.Summary {
	last := m.givenUp[len(m.givenUp)-1]
	for _, record := range m.givenUp {
		if record.Name != last.Name && slices.Contains(memberOf(record).Claims, last.Name) && !after(memberOf(last).Created, record) {
			return record
		}
	}
	return last
}

func (m *member) succeeds(record *ledger.Summary) bool {
	return slices.ContainsFunc(m.claims, func(c *claim) bool {
		return c.GetName() == record.Name && c.GetUID() != record.UID || after(c.GetCreationTimestamp().Time, record)
	})
}

// after reports whether something was created after a record was. Both times are in whole seconds,
// so the second of the record counts unless the workload had a claim of that age already.
func after(created time.Time, record *ledger.Summary) bool {
	return !created.Before(record.Stored()) && created.After(memberOf(record).Newest)
}

// among reports whether one of a record's lists names this very claim, and not an earlier one of its name.
func (c *claim) among(names []string, record *ledger.Summary) bool {
	return slices.Contains(names, c.GetName()) && !after(c.GetCreationTimestamp().Time, record)
}

// begun reports whether some of its claims were given up, and others that were lost with them are not yet.
func (m *member) begun() bool {
	return slices.ContainsFunc(m.givenUp, func(record *ledger.Summary) bool {
		return slices.ContainsFunc(m.stranded(), func(c *claim) bool {
			return c.GetName() != record.Name && c.among(memberOf(record).Claims, record)
		})
	})
}

// going reports whether the delete of one of its claims is recorded, and may still be on its way.
func (m *member) going() bool {
	return slices.ContainsFunc(m.givenUp, func(record *ledger.Summary) bool {
		return slices.ContainsFunc(m.claims, func(c *claim) bool { return c.GetUID() == record.UID })
	})
}

// leaving reports whether one of its claims is being deleted, so that its data goes when its Pod stops.
func (m *member) leaving() bool {
	return slices.ContainsFunc(m.claims, func(c *claim) bool { return c.GetDeletionTimestamp() != nil })
}

func controllerKind(pod *rules.Object) string {
	return cmp.Or(metav1.GetControllerOfNoCopy(pod), &metav1.OwnerReference{}).Kind
}

// members splits a workload up. Each claim goes to one Pod, and Pods are never merged: a volume that
// all replicas share, or a backup Pod that mounts them all, must not make three members count as one.
func (w *workload) members() []*member {
	used := map[*rules.Object][]*claim{}
	for _, c := range w.claims {
		for _, pod := range c.pods {
			used[pod] = append(used[pod], c)
		}
	}
	var members []*member
	byKey, namesakes := map[string]*member{}, map[string]int{}
	for _, c := range w.claims {
		pod, key := ownPod(c, used), "claim "+c.GetName()
		if pod != nil {
			key = "pod " + pod.GetName()
		} else if ordinal := ordinalOf(c.GetName()); ordinal >= 0 {
			key = fmt.Sprint("ordinal ", ordinal, c.placement.Nodes)
			// Names that differ only in a trailing number are of different members, whatever number comes before.
			namesakes[key+nameKey(c.GetName())]++
			key += fmt.Sprint(namesakes[key+nameKey(c.GetName())])
		}
		if byKey[key] == nil {
			byKey[key] = &member{pod: pod}
			members = append(members, byKey[key])
		}
		byKey[key].claims = append(byKey[key].claims, c)
	}
	return withGivenUp(members, w.givenUp)
}

// ownPod gives the Pod whose data a claim is, or nil.
func ownPod(c *claim, used map[*rules.Object][]*claim) *rules.Object {
	pods := slices.DeleteFunc(slices.Clone(c.pods), func(pod *rules.Object) bool {
		phase, _, _ := unstructured.NestedString(pod.Object, "status", "phase")
		return phase == string(corev1.PodSucceeded) || phase == string(corev1.PodFailed) || spansMembers(used[pod])
	})
	if len(pods) == 0 {
		return nil
	}
	rank := func(pod *rules.Object) int {
		return map[string]int{"StatefulSet": -1, "": 1, "Job": 2}[controllerKind(pod)]
	}
	return slices.MinFunc(pods, func(a, b *rules.Object) int { return cmp.Or(rank(a)-rank(b), len(used[a])-len(used[b])) })
}

// spansMembers reports whether no Pod could ever have run with all these claims.
func spansMembers(claims []*claim) bool {
	stranded := (&member{claims: claims}).stranded()
	return slices.ContainsFunc(stranded, func(c *claim) bool {
		return ordinalOf(c.GetName()) != ordinalOf(stranded[0].GetName()) && !slices.Equal(c.placement.Nodes, stranded[0].placement.Nodes)
	})
}

// withGivenUp gives each record to the member that it was, or that takes its place. One that has
// neither is a member with no claims.
func withGivenUp(members []*member, records []*ledger.Summary) []*member {
	byClaim := map[string]*member{}
	for _, m := range members {
		for _, c := range m.claims {
			byClaim[c.GetName()] = m
		}
	}
	var missing []*member
	for _, record := range records {
		var m *member
		names := append([]string{record.Name}, memberOf(record).Claims...)
		for _, name := range names {
			m = cmp.Or(m, byClaim[name])
		}
		if m == nil {
			m = &member{}
			missing = append(missing, m)
		}
		m.givenUp = append(m.givenUp, record)
		for _, name := range names {
			byClaim[name] = cmp.Or(byClaim[name], m)
		}
	}
	// An operator may give the successor a new name, and that may have been given up in its turn.
	all, taken := slices.Concat(missing, members), map[*member]bool{}
	return slices.DeleteFunc(slices.Clone(all), func(m *member) bool {
		if len(m.claims) > 0 {
			return false
		}
		last := m.lastGivenUp()
		i := slices.IndexFunc(all, func(next *member) bool { return next != m && !taken[next] && after(next.created(), last) })
		if i >= 0 {
			if taken[all[i]] = true; len(all[i].givenUp) == 0 {
				all[i].givenUp = m.givenUp
			}
		}
		return i >= 0
	})
}

// created is when its oldest claim was, given up or not.
func (m *member) created() time.Time {
	var times []time.Time
	for _, c := range m.claims {
		times = append(times, c.GetCreationTimestamp().Time)
	}
	for _, record := range m.givenUp {
		times = append(times, memberOf(record).Created)
	}
	return slices.MinFunc(times, time.Time.Compare)
}
