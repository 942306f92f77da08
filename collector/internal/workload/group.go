package workload

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"orphan-reaper/collector/internal/ledger"
	"orphan-reaper/rules"
)

// Mark is the label or annotation by which a user puts claims into one workload.
const Mark = "orphan-reaper/workload"

// workload is the claims that belong together, and those of them that were given up.
type workload struct {
	claims  []*claim
	givenUp []*ledger.Summary
}

type claim struct {
	*rules.Object
	pods []*rules.Object
	keys []string
	// placement is filled in only for the workloads that are asked about.
	placement rules.Verdict
	// lostAt is when its node was found missing, or zero if nobody saw that.
	lostAt time.Time
}

// A key is hashed because records store it, and a label's value may be long.
func key(sort, value string) string {
	sum := sha256.Sum256([]byte(sort + "/" + value))
	return base64.RawURLEncoding.EncodeToString(sum[:9])
}

func nameKey(name string) string { return key("name", strings.TrimRight(name, "0123456789")) }

// keysOf gives all by which a claim is joined to others.
func keysOf(o *rules.Object, pods []*rules.Object) []string {
	keys := slices.Concat(namingKeys(o), ownerKeys(o))
	for _, pod := range pods {
		keys = append(keys, podKey(pod))
	}
	return keys
}

func namingKeys(o *rules.Object) []string {
	keys := []string{nameKey(o.GetName())}
	for _, mark := range []string{o.GetLabels()[Mark], o.GetAnnotations()[Mark]} {
		if mark != "" {
			keys = append(keys, key("mark", mark))
		}
	}
	return keys
}

func ownerKeys(o *rules.Object) (keys []string) {
	for _, owner := range o.GetOwnerReferences() {
		keys = append(keys, key("owner", string(owner.UID)))
	}
	return keys
}

func podKey(pod *rules.Object) string {
	if controller := metav1.GetControllerOfNoCopy(pod); controller != nil {
		return key("owner", string(controller.UID))
	}
	return key("pod", pod.GetName())
}

// The first release's records say nothing of a workload, so there the name must do.
func memberOf(record *ledger.Summary) ledger.Member {
	if record.Member == nil {
		return ledger.Member{Workload: []string{nameKey(record.Name)}}
	}
	return *record.Member
}

// group gives each claim's workload, by its name. Each key joins, and none splits.
func group(claims []*claim, givenUp []*ledger.Summary) map[string]*workload {
	joined := sets{}
	for _, c := range claims {
		joined.join(c.keys...)
	}
	for _, record := range givenUp {
		joined.join(append([]string{nameKey(record.Name)}, memberOf(record).Workload...)...)
		// The Pod that joined its member's other claims to it may have gone too.
		for _, name := range memberOf(record).Claims {
			joined.join(nameKey(record.Name), nameKey(name))
		}
	}
	byRoot, byClaim := map[string]*workload{}, map[string]*workload{}
	of := func(name string) *workload {
		root := joined.root(nameKey(name))
		byRoot[root] = cmp.Or(byRoot[root], &workload{})
		return byRoot[root]
	}
	for _, c := range claims {
		w := of(c.GetName())
		w.claims, byClaim[c.GetName()] = append(w.claims, c), w
	}
	for _, record := range givenUp {
		w := of(record.Name)
		w.givenUp = append(w.givenUp, record)
	}
	return byClaim
}

// sets are disjoint sets of strings.
type sets map[string]string

func (s sets) root(element string) string {
	if s[element] == "" {
		return element
	}
	s[element] = s.root(s[element])
	return s[element]
}

func (s sets) join(elements ...string) {
	for _, element := range elements[1:] {
		if a, b := s.root(elements[0]), s.root(element); a != b {
			s[max(a, b)] = min(a, b)
		}
	}
}

var number = regexp.MustCompile(`^.*-([0-9]{1,9})(?:-|$)|([0-9]{1,9})$`)

// ordinalOf gives the last number that is a part of the name, as in data-db-2 and pg-2-wal, or -1.
func ordinalOf(name string) int {
	match := number.FindStringSubmatch(name)
	if match == nil {
		return -1
	}
	n, _ := strconv.Atoi(match[1] + match[2]) // it is a few digits
	return n
}

func distinct(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }
