package rules

import (
	"fmt"
	"slices"
	"time"

	"orphan-reaper/rules/internal/spec"
)

const (
	disposableMark = "orphan-reaper/disposable"
	workloadMark   = "orphan-reaper/workload"
	// keptUntil is on a volume that keepVolumes has set to Retain.
	keptUntil = "orphan-reaper/kept-until"
	// keptVolumes is the group of shipped rules that end what keepVolumes began.
	keptVolumes = "kept-volumes"
)

// Safeguards are how a rule that deletes claims of gone nodes looks after their data.
type Safeguards struct {
	// MaxLostMembers is the limit as it is written: a number or a percentage.
	MaxLostMembers string
	RequirePeers   bool
	// KeepVolumes is zero if volumes are left to their own policy.
	KeepVolumes time.Duration

	maxLost spec.Share
}

// Allows reports whether so many lost members of a workload are within MaxLostMembers.
func (s *Safeguards) Allows(lost, members int) bool {
	if percent := s.maxLost.Percent; percent != nil {
		return float64(lost)*100 <= float64(*percent)*float64(members)
	}
	return lost <= s.maxLost.Number
}

func (r *Rule) findsLostClaims() bool {
	return r.def.Target.Resource == claims && r.def.NodeGone != nil
}

func safeguardsOf(r *Rule) *Safeguards {
	if !r.findsLostClaims() || r.Action != Delete {
		return nil
	}
	s := &Safeguards{
		maxLost:      orDefault(r.def.MaxLostMembers, spec.Share{Number: 1}),
		RequirePeers: orDefault(r.def.RequirePeers, false),
		KeepVolumes:  time.Duration(orDefault(r.def.KeepVolumes, 0)),
	}
	if s.MaxLostMembers = fmt.Sprint(s.maxLost.Number); s.maxLost.Percent != nil {
		s.MaxLostMembers = fmt.Sprintf("%g%%", *s.maxLost.Percent)
	}
	return s
}

// askedSafeguards lists those that the config sets.
func (r *Rule) askedSafeguards() (keys []string) {
	for key, set := range map[string]bool{
		"maxLostMembers": r.def.MaxLostMembers != nil, "requirePeers": r.def.RequirePeers != nil, "keepVolumes": r.def.KeepVolumes != nil,
	} {
		if set {
			keys = append(keys, key)
		}
	}
	return distinct(keys)
}

func (l *loader) checkSafeguards(r *Rule) {
	if !r.findsLostClaims() || r.Action != Delete && r.Action != Report {
		for _, key := range r.askedSafeguards() {
			l.faults.Add(l.path(r)+"."+key, "it is only for a rule that deletes %s and has nodeGone", claims)
		}
	}
	if keep := r.def.KeepVolumes; keep != nil && *keep == 0 {
		l.faults.Add(l.path(r)+".keepVolumes", "it must be longer than zero; leave it out to keep no volume")
	}
}

// followKeepVolumes has the group kept-volumes follow every rule that may keep a volume: it acts if
// one of them does. It waits for as long as they do, because a node that came back with its disk may
// drop out again for a moment, but for no longer than the volume was kept.
func followKeepVolumes(all []*Rule) {
	mode, grace := ModeDisabled, time.Duration(-1)
	for _, r := range all {
		keeps := r.Safeguards != nil && r.Safeguards.KeepVolumes > 0
		if keeps && r.Mode != ModeDisabled {
			grace = max(grace, min(r.Grace, r.Safeguards.KeepVolumes))
		}
		switch {
		case keeps && r.Mode == ModeEnforce:
			mode = ModeEnforce
		// A volume may have been kept under an earlier config, or by `reap`.
		case mode == ModeDisabled && r.Mode != ModeDisabled && (keeps || r.Name == "local-claims"):
			mode = ModeReport
		}
	}
	for _, r := range slices.DeleteFunc(slices.Clone(all), func(r *Rule) bool { return r.Pack != corePack || r.def.Group != keptVolumes }) {
		if !r.tunedMode {
			r.setMode(mode)
		}
		if !r.tunedGrace && grace >= 0 {
			r.Grace = grace
		}
	}
}

// Only "true" will do: this mark lifts protections, so doubt must leave them on.
func disposable(o *Object) bool {
	return o != nil && (text(o, "metadata", "labels", disposableMark) == "true" || text(o, "metadata", "annotations", disposableMark) == "true")
}

// keptFor gives until when a volume is kept, or the zero time.
func keptFor(volume *Object) (time.Time, error) {
	value := text(volume, "metadata", "annotations", keptUntil)
	if value == "" {
		return time.Time{}, nil
	}
	until, err := time.Parse(time.RFC3339, value)
	if err != nil {
		return until, fmt.Errorf("its annotation %s is not a time such as 2026-03-02T08:00:00Z", keptUntil)
	}
	return until, nil
}
