// Package workload tells which claims hold the copies of one database, and how many of those are lost.
// The brake counts objects, but a database dies by members. Like a rule, it reads only from a Source.
package workload

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"orphan-reaper/collector/internal/brake"
	"orphan-reaper/collector/internal/ledger"
	"orphan-reaper/rules"
)

const (
	// inFlight is longer than an attempt. For this long a record counts although its claim is still there.
	inFlight = 15 * time.Second
	// maxListed bounds the lists in a record.
	maxListed = 32
)

// ErrNoClaim is the Err of a claim that has gone, or is being deleted by us.
var ErrNoClaim = errors.New("the claim is not among those of its namespace")

// Standing is how a claim's workload stands.
type Standing struct {
	// Err is why nothing else is known.
	Err error
	// Lost of the workload's Members are lost, and LostNames has a claim of each.
	Lost, Members int
	LostNames     []string
	// Waits says why requirePeers holds the claim, or is empty.
	Waits string
	// Member is for the claim's record.
	Member ledger.Member
	// Until, if set, is when the standing may change with no change to any object.
	Until time.Time
}

// Applies reports whether the action on a finding depends on its workload.
func Applies(r *rules.Rule, v rules.Verdict) bool {
	return r.Safeguards != nil && v.Acts() && !v.Disposable
}

// Holds gives what holds a claim of this standing. Approved is how many lost members a person accepted.
func (s Standing) Holds(r *rules.Rule, namespace string, approved int) (holds []brake.Hold) {
	hold := func(reason brake.Reason, detail string) {
		holds = append(holds, brake.Hold{Reason: reason, Rule: r.Name, Namespace: namespace, Detail: detail})
	}
	if !r.Safeguards.Allows(s.Lost, s.Members) && s.Lost > approved {
		hold(brake.Workload, fmt.Sprintf("its workload has lost %d of %d members (%s), more than maxLostMembers (%s)",
			s.Lost, s.Members, listed(s.LostNames), r.Safeguards.MaxLostMembers))
	}
	if r.Safeguards.RequirePeers && s.Waits != "" {
		hold(brake.Peers, s.Waits)
	}
	return holds
}

// Survey gives the standing of each of the named claims of a namespace. History is read after the
// claims are: a record comes before its delete, so no member can slip between the two.
func Survey(config *rules.Config, src rules.Source, namespace string, names []string, history func() (*ledger.Index, error), now time.Time) map[string]Standing {
	standings := make(map[string]Standing, len(names))
	byClaim, until, err := read(config, src, namespace, history, now)
	assessed := map[*workload]*assessment{}
	for _, name := range names {
		w := byClaim[name]
		if w == nil {
			standings[name] = Standing{Err: cmp.Or(err, ErrNoClaim)}
			continue
		}
		if assessed[w] == nil {
			assessed[w] = w.assess(config, src, now, until)
		}
		standings[name] = assessed[w].standing(name)
	}
	return standings
}

func read(config *rules.Config, src rules.Source, namespace string, history func() (*ledger.Index, error), now time.Time) (_ map[string]*workload, until time.Time, _ error) {
	objects, pods, err := config.Claims(src, namespace)
	var index *ledger.Index
	if err == nil {
		index, err = history()
	}
	if err != nil {
		return nil, until, fmt.Errorf("its workload is unknown: %w", err)
	}
	var givenUp []*ledger.Summary
	for _, record := range index.GivenUp(config, namespace, now) {
		end := record.Time.Add(ledger.LostFor)
		if i := slices.IndexFunc(objects, func(o *rules.Object) bool { return o.GetUID() == record.UID }); i >= 0 && objects[i].GetDeletionTimestamp() != nil {
			objects = slices.Delete(objects, i, i+1)
		} else if i >= 0 {
			end = record.Time.Add(inFlight)
		}
		if now.Before(end) {
			givenUp, until = append(givenUp, record), sooner(until, end)
		}
	}
	claims := make([]*claim, len(objects))
	for i, o := range objects {
		claims[i] = &claim{Object: o, pods: pods[o.GetName()], keys: keysOf(o, pods[o.GetName()])}
	}
	return group(claims, givenUp), until, nil
}

// assessment is what the claims of one workload have in common.
type assessment struct {
	Standing
	members []*member
	// queue has the members with stranded claims, in the order in which requirePeers lets them go.
	queue  []*member
	newest time.Time
}

func (w *workload) assess(config *rules.Config, src rules.Source, now, until time.Time) *assessment {
	a := &assessment{Standing: Standing{Until: until}}
	for _, c := range w.claims {
		c.placement = config.Placement(src, c.Object, now)
		c.lostAt = firstLeft(src, c.placement.Nodes)
		if a.Until = sooner(a.Until, c.placement.Until); c.placement.Unknown != nil {
			a.Err = fmt.Errorf("whether %s of its workload is lost is unknown: %w", c.GetName(), c.placement.Unknown)
			return a
		}
		if created := c.GetCreationTimestamp().UTC(); created.After(a.newest) {
			a.newest = created
		}
	}
	a.members = w.members()
	hasPods := slices.ContainsFunc(a.members, func(m *member) bool { return m.pod != nil })
	for _, m := range a.members {
		stranded := len(m.stranded()) > 0
		lost := stranded || m.unreplaced()
		if lost {
			a.LostNames = append(a.LostNames, m.name())
		}
		// The claims that a scale-down left behind must not dilute a percentage.
		if lost || m.pod != nil || !hasPods {
			a.Members++
		}
		if stranded {
			a.queue = append(a.queue, m)
		}
	}
	slices.Sort(a.LostNames)
	a.Lost = len(a.LostNames)
	// A StatefulSet makes no Pod while one with a lower ordinal is unready, so any other order can stall.
	turn := func(m *member) int {
		if m.begun() {
			return -2
		}
		return ordinalOf(m.name())
	}
	slices.SortFunc(a.queue, func(x, y *member) int { return cmp.Or(turn(x)-turn(y), cmp.Compare(x.name(), y.name())) })
	return a
}

func (a *assessment) standing(name string) Standing {
	s := a.Standing
	for _, m := range a.members {
		i := slices.IndexFunc(m.claims, func(c *claim) bool { return c.GetName() == name })
		if i < 0 {
			continue
		}
		if !m.claims[i].placement.Orphan {
			return Standing{Err: errors.New("the claim does not look lost among those of its workload"), Until: s.Until}
		}
		keys := distinct(m.claims[i].keys)
		s.Member = ledger.Member{Workload: keys[:min(len(keys), maxListed)], Created: m.claims[i].GetCreationTimestamp().UTC(), Newest: a.newest}
		for _, c := range m.stranded()[:min(len(m.stranded()), maxListed)] {
			s.Member.Claims = append(s.Member.Claims, c.GetName())
		}
		for _, other := range a.queue {
			if other != m && len(s.Member.AlsoLost) < maxListed {
				s.Member.AlsoLost = append(s.Member.AlsoLost, other.stranded()[0].GetName())
			}
		}
		s.Waits = a.waits(m)
	}
	return s
}

// firstLeft gives when the first of the nodes was found missing, if the Source remembers that.
func firstLeft(src rules.Source, nodes []string) (first time.Time) {
	if memory, ok := src.(interface{ Left(name string) time.Time }); ok {
		for _, node := range nodes {
			first = sooner(first, memory.Left(strings.ToLower(node)))
		}
	}
	return first
}

func sooner(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

func listed(names []string) string {
	const most = 5
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
