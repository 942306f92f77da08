package collector

import (
	"fmt"
	"slices"
	"strings"

	"orphan-reaper/collector/internal/decide"
	"orphan-reaper/collector/internal/kube"
	"orphan-reaper/rules"
)

// judgements has each rule on the object's kind judge it.
func (x explainer) judgements(resource kube.Resource, o *rules.Object) []Judgement {
	all := []Judgement{}
	var findings []*decide.Finding
	for _, r := range slices.Concat(x.config.Rules, x.config.Disabled) {
		if r.Target.Resource != resource.GroupResource() {
			continue
		}
		j := Judgement{Rule: r.Name, Action: r.Action, Checks: []rules.Check{}, Next: []string{}}
		if r.Mode == rules.ModeDisabled {
			j.conclude("disabled", "The rule is disabled.", "Set "+modeSetting(r)+" to report or enforce.")
		} else if err := r.Inactive(x.unreadable); err != nil {
			j.conclude("inactive", err.Error(), accessAdvice(err))
		} else {
			v := r.Evaluate(x.source(x.direct), o, x.now)
			j.Checks = append(j.Checks, v.Checks...)
			j.conclude("none", "It is no orphan by this rule.")
			if f := decide.NewFinding(r, o, v, x.history); f != nil {
				findings = append(findings, f)
			}
		}
		all = append(all, j)
	}
	for _, fate := range x.fates(findings) {
		x.word(&all[slices.IndexFunc(all, func(j Judgement) bool { return j.Rule == fate.Rule.Name })], fate, resource, o)
	}
	return all
}

// fates lists the whole cluster only if it has a say: whether an action is held depends on all other findings.
func (x explainer) fates(findings []*decide.Finding) []decide.Fate {
	alone := x.decide(findings, nil)
	if !slices.ContainsFunc(alone, func(f decide.Fate) bool { return f.Stage.Pending() }) {
		return alone
	}
	return x.listed().decideAmong(findings)
}

// word puts a fate into words, with what the user can do next.
func (x explainer) word(j *Judgement, f decide.Fate, resource kube.Resource, o *rules.Object) {
	j.Action = f.Turn.Action
	finalizers := strings.Join(o.GetFinalizers(), ", ")
	switch f.Stage {
	case decide.Undecided, decide.Unconfirmed:
		j.conclude("unknown", f.Why, "Nothing is done while this is unknown.", accessAdvice(f.Verdict.Unknown))
	case decide.Left, decide.Watched:
		j.conclude("report", f.Reason(), f.Verdict.Advice...)
	case decide.Acted, decide.Vanished:
		j.conclude("waiting", f.Reason(), "It is stuck if these finalizers stay: "+finalizers+".")
	case decide.Lingering:
		j.conclude("stuck", "The rule deleted it, and it is still terminating.", "Find out why these finalizers stay: "+finalizers+".")
	case decide.Fought:
		j.conclude("stuck", f.Reason(), "Fix or pause what re-creates it; the rule tries again once its oldest round is 24 hours old.")
	case decide.Braked:
		j.conclude("held", f.Reason(), "See what is held with `orphan-reaper status`, and approve it with `orphan-reaper resume`.")
	case decide.Counting, decide.Due:
		j.conclude("reap", fmt.Sprintf("%s It is acted on once that has held for %s, unless the brake engages.", f.Verdict.Reason, f.Rule.Grace),
			x.daemon, fmt.Sprintf("To keep it: kubectl annotate %s %s%s %s=true", resource.Name(), f.Name, flag("-n", f.Namespace), rules.Keep))
	}
}

func (j *Judgement) conclude(verdict, reason string, next ...string) {
	j.Verdict, j.Reason = verdict, reason
	j.Next = slices.DeleteFunc(append([]string{}, next...), func(step string) bool { return step == "" })
}

func modeSetting(r *rules.Rule) string {
	if r.Pack == "" {
		return "customRules." + r.Name + ".mode"
	}
	return "rules." + r.Name + ".mode"
}

func flag(name, value string) string {
	if value == "" {
		return ""
	}
	return " " + name + " " + value
}

func accessAdvice(err error) string {
	if !kube.Unauthorised(err) {
		return ""
	}
	return "That is your own access; `orphan-reaper rbac` prints what the rules need."
}
