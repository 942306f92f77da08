package workload

import (
	"cmp"
	"slices"

	"orphan-reaper/collector/internal/ledger"
)

// waits says why requirePeers holds a member, or gives "".
func (a *assessment) waits(m *member) string {
	var unready string
	alone := "no member of its workload survives, so it may be the last copy"
	survives := false
	for _, other := range a.members {
		switch {
		case other != m && other.going():
			return "the member of " + other.name() + " is being given up"
		case len(other.stranded()) > 0:
		case other.unreplaced():
			return "the member of " + other.lastGivenUp().Name + " was given up, and is not yet replaced by a Ready one"
		case other.pod == nil:
			unready = cmp.Or(unready, "no Pod uses "+other.name()+" of its workload; if that claim is left over, delete it or mark it disposable")
		case !other.ready():
			unready = cmp.Or(unready, "its peer, the Pod "+other.pod.GetName()+", is not Ready")
		case other.leaving():
			unready = cmp.Or(unready, "a claim of its peer, the Pod "+other.pod.GetName()+", is being deleted")
		case !other.replicates(m):
			alone = "it may be the last copy, as the Pod " + other.pod.GetName() + " seems to have another role; if that is a replica, give the claims of both one value of " + Mark
		case other.newerThanLossOf(m):
			alone = "it may be the last copy, as the claims of the Pod " + other.pod.GetName() + " were made after it was lost"
		default:
			survives = true
		}
	}
	switch {
	case unready != "":
		return unready
	case !survives:
		return alone
	case a.queue[0] != m:
		return "members go one at a time, and that of " + a.queue[0].name() + " goes first"
	}
	return ""
}

// replicates reports whether a member that has a Pod plays the same part as a lost one. Joining errs
// towards one workload, which is safe when losses are counted and not when copies are: a shared
// volume, a backup Pod or one resource that owns both brokers and ZooKeepers makes no replicas.
func (m *member) replicates(lost *member) bool {
	var wanted []string
	for _, c := range lost.stranded() {
		wanted = slices.Concat(wanted, namingKeys(c.Object), ownerKeys(c.Object))
		// A claim that was lost with it, and has gone already, shows its role as well.
		for _, record := range lost.givenUp {
			if c.among(memberOf(record).Claims, record) {
				wanted = append(wanted, nameKey(record.Name))
			}
		}
	}
	if lost.pod != nil {
		wanted = append(wanted, podKey(lost.pod))
	}
	return slices.ContainsFunc(m.claims, func(c *claim) bool {
		keys := append(namingKeys(c.Object), podKey(m.pod))
		if controllerKind(m.pod) == "" {
			keys = append(keys, ownerKeys(c.Object)...)
		}
		return !slices.Contains(c.pods, lost.pod) && slices.ContainsFunc(keys, func(key string) bool { return slices.Contains(wanted, key) })
	})
}

// newerThanLossOf reports whether it began empty when the other was lost already. It is Ready all the
// same. The ledger tells that too, for a loss that no daemon was there to see.
func (m *member) newerThanLossOf(lost *member) bool {
	return slices.ContainsFunc(lost.stranded(), func(c *claim) bool {
		madeSince := func(own *claim) bool { return own.GetCreationTimestamp().After(c.lostAt) }
		return !c.lostAt.IsZero() && slices.ContainsFunc(m.claims, madeSince) ||
			slices.ContainsFunc(m.givenUp, func(record *ledger.Summary) bool { return c.among(memberOf(record).AlsoLost, record) })
	})
}
