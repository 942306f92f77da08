package execute

import (
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"orphan-reaper/collector/internal/action"
	"orphan-reaper/collector/internal/decide"
	"orphan-reaper/collector/internal/ledger"
	"orphan-reaper/collector/internal/workload"
	"orphan-reaper/rules"
)

// guardData applies a rule's safeguards to the deletion of a claim: it looks at the workload again,
// and has the volume kept first.
func (x *Executor) guardData(ctx context.Context, job Job, source rules.Source, v rules.Verdict, p *prepared) (*prepared, Outcome) {
	if v.Disposable {
		p.record.Member = &ledger.Member{Disposable: true}
		return p, Outcome{}
	}
	if job.Standing == nil {
		return nil, declined(decide.Interrupted, "It is no longer marked disposable.")
	}
	history := func() (*ledger.Index, error) { return &x.Ledger.Index, x.Ledger.CatchUpClaims(ctx, job.Namespace) }
	standing := workload.Survey(x.Config, source, job.Namespace, []string{job.Name}, history, x.Now())[job.Name]
	if standing.Err != nil {
		return nil, failed(decide.RecheckFailed, recheckFailure, standing.Err)
	}
	if holds := standing.Holds(job.Rule, job.Namespace, job.ApprovedLoss); len(holds) > 0 && !job.Forced {
		return nil, declined(decide.Interrupted, "The brake holds it: "+holds[0].Detail+".")
	}
	p.record.Member = &standing.Member
	p.record.Evidence = append(p.record.Evidence, rules.Check{
		What: "its workload", Result: rules.Noted, Evidence: fmt.Sprintf("%d of %d members are lost", standing.Lost, standing.Members),
	}.String())
	if err := x.keepVolume(ctx, job.Rule.Safeguards.KeepVolumes, p); err != nil {
		return nil, failed(decide.RecheckFailed, recheckFailure, err)
	}
	return p, Outcome{}
}

// keepVolume adds the write that sets the claim's volume to Retain. Each attempt makes it anew, so that
// the time counts from the attempt that deletes the claim.
func (x *Executor) keepVolume(ctx context.Context, keep time.Duration, p *prepared) error {
	name, _, _ := unstructured.NestedString(p.record.Manifest, "spec", "volumeName")
	if keep == 0 {
		return nil
	}
	volume, err := x.Reader.Client.Get(ctx, action.Volumes, "", name)
	if volume == nil {
		return err
	}
	if owner, _, _ := unstructured.NestedString(volume.Object, "spec", "claimRef", "uid"); owner != string(p.record.UID) {
		return nil
	}
	until := x.Now().Add(keep + time.Second).UTC().Truncate(time.Second)
	write, err := action.Prepare(rules.Patch, action.Keeping(volume, p.record.Nodes, until), action.Volumes, volume, x.Now())
	p.writes = slices.Insert(p.writes, 0, write)
	p.record.Kept = &ledger.Kept{Volume: name, UID: volume.GetUID(), Policy: action.OwnPolicy(volume), Until: until}
	return err
}
