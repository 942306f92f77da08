package collector

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"orphan-reaper/collector/internal/brake"
	"orphan-reaper/collector/internal/decide"
	"orphan-reaper/collector/internal/execute"
	"orphan-reaper/collector/internal/kube"
	"orphan-reaper/rules"
)

// ReapOptions configures [Cluster.Reap].
type ReapOptions struct {
	// Rule chooses among several that would act on the object.
	Rule string
	// Finalizers are those to remove, in place of the rule's own.
	Finalizers []string
	// Force overrules reportOnly, the namespace scope, a pause, every other hold and the fight limit.
	Force bool
	// Confirm is shown every write before the first is made. It is required.
	Confirm func([]Write) bool
}

// sentences is an error in whole sentences, as the reasons of findings are.
type sentences string

func (s sentences) Error() string { return string(s) }

// reaper clears one object for a person. Its world answers from the live API.
type reaper struct {
	*Cluster
	world
	ReapOptions
	executor *execute.Executor
	listed   func() world
	user     string
}

// Reap clears one object now, with the steps that follow from that, through the same decision,
// re-check, record and write as the daemon. It waives the mode, the grace, storageClasses and
// maxActions. It gives the records of what it did, also with an error, and none if Confirm declines.
func (c *Cluster) Reap(ctx context.Context, config *rules.Config, kind, namespace, name string, options ReapOptions) ([]*Record, error) {
	r, err := c.newReaper(ctx, config, options)
	if err != nil {
		return nil, err
	}
	kinds, err := c.catalog()
	if err != nil {
		return nil, err
	}
	resource, o, err := kinds.find(ctx, kind, namespace, name)
	if o == nil {
		if !resource.Namespaced {
			namespace = ""
		}
		return nil, cmp.Or(err, fmt.Errorf("%s %q was not found%s", resource.Kind, name, in(namespace)))
	}
	job, err := r.clear(resource, o)
	var steps []step
	if err == nil {
		steps, err = r.plan(ctx, job)
	}
	if err != nil {
		return nil, fmt.Errorf("%s %s is left alone. %w", resource.Kind, strings.TrimPrefix(o.GetNamespace()+"/"+name, "/"), err)
	}
	if !options.Confirm(writesOf(steps)) {
		return nil, nil
	}
	return r.take(ctx, job, steps)
}

func (c *Cluster) newReaper(ctx context.Context, config *rules.Config, options ReapOptions) (*reaper, error) {
	reader, err := c.reader(ctx, config)
	if err = cmp.Or(c.distrust(config), err); err != nil {
		return nil, err
	}
	records := c.ledger()
	r := &reaper{Cluster: c, world: c.installation(ctx, config, records, true), ReapOptions: options, user: c.client.User(ctx)}
	if r.unread != nil {
		return nil, fmt.Errorf("nothing is done without knowing what the daemon has stored: %w", r.unread)
	}
	// The daemon's dry run is a mode, and its timers are of graces.
	r.objects, r.dryRun, r.timers = reader.Source(ctx), false, decide.Timers{}
	r.listed = sync.OnceValue(func() world { return r.world.listed(ctx, reader) })
	r.executor = &execute.Executor{Reader: reader, Ledger: records, Config: config, Nodes: r.nodeMemory, Allowed: r.allowed, Now: time.Now, Warn: c.warn}
	return r, nil
}

// mayUse keeps whoever can write the published config from having a rule of theirs run with the caller's rights.
func (r *reaper) mayUse(rule *rules.Rule) bool {
	return rule.Pack != "" || !r.daemon.is(r.world.config)
}

// clear gives the job on an object, or says why there is none.
func (r *reaper) clear(resource kube.Resource, o *rules.Object) (execute.Job, error) {
	finding, err := r.choose(resource, o)
	if err != nil {
		return execute.Job{}, err
	}
	fate := r.fatesAmong([]*decide.Finding{finding}, r.listed)[0]
	if fate.Stage != decide.Fought && !fate.Stage.Pending() {
		return execute.Job{}, sentences(fate.Reason())
	}
	if err := r.listed().view.Unreadable(r.world.config.Nodes); err != nil {
		return execute.Job{}, sentences("Whether too many nodes are gone is unknown: " + err.Error())
	}
	if why := obstacle(fate); why != "" && !r.Force {
		return execute.Job{}, sentences(why + " --force overrules that.")
	}
	// The brake is to count it.
	fate.Approved = false
	return execute.Job{Fate: fate, Forced: r.Force, User: r.user, UserReason: r.reason()}, nil
}

// obstacle says what would have to be overruled for a person to reap it, or gives "".
func obstacle(f decide.Fate) string {
	if i := slices.IndexFunc(f.Holds, stopsAPerson); i >= 0 {
		return "The brake holds it: " + f.Holds[i].Detail + "."
	}
	return f.Turn.Stuck
}

func stopsAPerson(h brake.Hold) bool {
	return h.Reason != brake.MaxActions && h.Reason != brake.Namespace
}

// choose gives the finding of the one rule that would act on the object.
func (r *reaper) choose(resource kube.Resource, o *rules.Object) (*decide.Finding, error) {
	var acting []*decide.Finding
	var reasons, checks []string
	for _, rule := range slices.Concat(r.world.config.Rules, r.world.config.Disabled) {
		if rule.Target.Resource != resource.GroupResource() || r.Rule != "" && rule.Name != r.Rule || len(r.Finalizers) > 0 && rule.Action != rules.RemoveFinalizer {
			continue
		}
		waiver := rules.Waiver{Finalizers: r.Finalizers, Scope: r.Force, ReportOnly: r.Force}
		waived, err := rule.Waive(waiver)
		switch {
		case rule.Mode == rules.ModeDisabled:
			checks = append(checks, "The rule "+rule.Name+" is disabled.")
			continue
		case err != nil:
			return nil, err
		case !r.mayUse(rule):
			checks = append(checks, "The custom rule "+rule.Name+" is not taken from a published config; pass it with --config.")
			continue
		}
		v := waived.Evaluate(r.source(), o, r.now)
		switch waiver.Scope, waiver.ReportOnly = true, true; {
		case v.Acts():
			acting = append(acting, decide.NewFinding(waived, o, v, r.history))
		case v.Unknown != nil:
			reasons = append(reasons, fmt.Sprintf("The rule %s cannot judge it: %s.", rule.Name, v.Unknown))
		case v.Orphan:
			reasons = append(reasons, fmt.Sprintf("By the rule %s: %s %s%s", rule.Name, v.Reason, v.Limit, r.hint(rule, waiver, o)))
		case !v.Checks[len(v.Checks)-1].CEL && v.Checks[len(v.Checks)-1].Evidence != "":
			checks = append(checks, fmt.Sprintf("By the rule %s: %s.", rule.Name, v.Checks[len(v.Checks)-1].Evidence))
		}
	}
	switch {
	case len(acting) > 1:
		return nil, sentences("Both " + acting[0].Rule.Name + " and " + acting[1].Rule.Name + " would act on it; choose one with --rule.")
	case len(acting) == 1:
		return acting[0], nil
	case len(reasons) == 0:
		reasons = slices.Insert(checks, 0, "It is no orphan by any rule that applies.")
	}
	return nil, sentences(strings.Join(reasons, " "))
}

func (r *reaper) hint(rule *rules.Rule, forcing rules.Waiver, o *rules.Object) string {
	if forced := r.waived(rule, forcing, o); forced != nil && forced.Verdict.Acts() {
		return " --force overrules that."
	}
	if rule.Action == rules.RemoveFinalizer && len(r.Finalizers) == 0 && o.GetDeletionTimestamp() != nil {
		return " --finalizer names one to remove."
	}
	return ""
}

// allowed is the executor's question. A pause or a hold may have come while the person was reading.
func (r *reaper) allowed(ctx context.Context, job execute.Job, at execute.Step) (bool, error) {
	if r.Force {
		return true, nil
	}
	stored, err := r.brakeState(ctx)
	if err != nil {
		return false, err
	}
	holds := stored.HoldsOn("", "", true)
	if at != execute.BeforeFinish {
		holds = stored.HoldsOn(job.Rule.Name, job.Verdict.Namespace, slices.Contains(stored.Approved, job.ID))
	}
	if i := slices.IndexFunc(holds, stopsAPerson); i >= 0 {
		return false, errors.New("the brake holds it: " + holds[i].Detail)
	}
	return true, nil
}
