package ledger

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"orphan-reaper/rules"
)

// LostFor is how long a member that was given up counts as lost, unless it is replaced.
const LostFor = 24 * time.Hour

// claimsLabel has the namespace of a record with a Member, so that those can be listed alone.
const claimsLabel = "orphan-reaper/claims-of"

// Member places a deleted claim in its workload, which can no longer be told from the cluster.
type Member struct {
	// Workload has hashes of what joined the claim to others.
	Workload []string `json:"workload,omitempty"`
	// Claims are those of its member that were lost, itself included.
	Claims []string `json:"claims,omitempty"`
	// AlsoLost has a claim of each other member that was lost then. Its successor has no copy of those.
	AlsoLost []string `json:"alsoLost,omitempty"`
	// Created is when the claim was, and Newest when the youngest of its workload was.
	Created time.Time `json:"created,omitzero"`
	Newest  time.Time `json:"newest,omitzero"`
	// Disposable means that it was scratch data, and no member of anything.
	Disposable bool `json:"disposable,omitempty"`
}

// Kept is the volume that was set to Retain before its claim went.
type Kept struct {
	Volume string    `json:"volume"`
	UID    types.UID `json:"uid"`
	// Policy is the volume's own.
	Policy string    `json:"policy"`
	Until  time.Time `json:"until"`
}

// GivenUp gives the records of the claims in a namespace that may still count as lost, oldest first.
func (x *Index) GivenUp(config *rules.Config, namespace string, now time.Time) []*Summary {
	records := slices.DeleteFunc(x.Since(now.Add(-LostFor)), func(s *Summary) bool {
		if s.Namespace != namespace || s.Member != nil {
			return s.Namespace != namespace || s.Member.Disposable
		}
		// The first release wrote no Member.
		return s.Action != rules.Delete || !slices.ContainsFunc(config.Rules, func(r *rules.Rule) bool { return r.Name == s.Rule && r.Safeguards != nil })
	})
	slices.SortFunc(records, oldestFirst)
	return records
}

// CatchUpClaims reads the records of a namespace's claims uncached. `reap` writes them too, and the
// watch may not have brought the latest. A recent one that is unreadable may be of a lost member.
func (l *Ledger) CatchUpClaims(ctx context.Context, namespace string, now time.Time) error {
	s := l.selection()
	s.Labels += "," + claimsLabel + "=" + namespace
	var unreadable error
	_, err := l.client.List(ctx, s, metav1.ListOptions{Limit: 500}, func(o *rules.Object) {
		if summary, err := summaryOf(o); err == nil {
			l.Add(summary)
		} else if now.Sub(o.GetCreationTimestamp().Time) < LostFor {
			unreadable = fmt.Errorf("%w; it counts for 24 hours, or until that Secret is deleted", err)
		}
	})
	return cmp.Or(err, unreadable)
}

// needed reports whether a record must outlast the ledger's bounds: `restore` needs that of a kept
// volume, and the count of lost members that of a claim.
func (s *Summary) needed(now time.Time) bool {
	return s.Kept != nil && now.Before(s.Kept.Until) || s.Member != nil && !s.Member.Disposable && now.Sub(s.Time) < LostFor
}

// ages gives from when a record's retention counts. A volume whose node is back is kept past its time.
func (s *Summary) ages() time.Time {
	if s.Kept != nil {
		return s.Kept.Until
	}
	return s.Time
}
