package daemon

import (
	"fmt"
	"slices"
	"sync/atomic"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes/scheme"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/record"

	"orphan-reaper/collector/internal/action"
	"orphan-reaper/collector/internal/brake"
	"orphan-reaper/collector/internal/decide"
	"orphan-reaper/collector/internal/execute"
	"orphan-reaper/collector/internal/kube"
	"orphan-reaper/collector/internal/ledger"
	"orphan-reaper/rules"
)

// reporter writes the log lines and, on the leader, the Events.
type reporter struct {
	log    *zap.Logger
	events atomic.Pointer[record.EventRecorder]
	// told is only for the loop.
	told map[brake.ID]told
}

// told is the state that the log and the Events last gave a finding.
type told struct{ logged, announced decide.State }

func (r *reporter) startEvents(client *kube.Client) (stop func()) {
	broadcaster := record.NewBroadcaster()
	broadcaster.StartRecordingToSink(&corev1client.EventSinkImpl{Interface: client.Core.Events("")})
	var recorder record.EventRecorder = broadcaster.NewRecorder(scheme.Scheme, corev1.EventSource{Component: "orphan-reaper"})
	r.events.Store(&recorder)
	return func() {
		r.events.Store(nil)
		broadcaster.Shutdown()
	}
}

func (r *reporter) event(object corev1.ObjectReference, kind, reason, rule, message string) bool {
	recorder := r.events.Load()
	if recorder != nil {
		(*recorder).Event(&object, kind, reason, fmt.Sprintf("Rule %s: %.900s", rule, message))
	}
	return recorder != nil
}

func findingFields(f *decide.Finding, action rules.Action, more ...zap.Field) []zap.Field {
	const most = 20
	return append([]zap.Field{
		zap.String("rule", f.Rule.Name), zap.String("kind", f.Kind), zap.String("namespace", f.Namespace),
		zap.String("name", f.Name), zap.String("uid", string(f.UID)), zap.String("action", string(action)),
		zap.Strings("nodes", f.Verdict.Nodes[:min(len(f.Verdict.Nodes), most)]),
	}, more...)
}

// wording is how each state is told. An unknown object is most likely healthy, and its owner need
// not hear of our trouble, so it gets no Event.
var wording = map[decide.State]struct {
	message                string
	level                  zapcore.Level
	eventType, eventReason string
}{
	decide.Reported: {"orphan found", zap.InfoLevel, corev1.EventTypeNormal, "Orphaned"},
	decide.Waiting:  {"orphan found", zap.InfoLevel, corev1.EventTypeNormal, "Orphaned"},
	decide.Held:     {"orphan held", zap.WarnLevel, corev1.EventTypeWarning, "ReapHeld"},
	decide.Stuck:    {"orphan stuck", zap.WarnLevel, corev1.EventTypeWarning, "ReapStuck"},
	decide.Unknown:  {"orphan unknown", zap.WarnLevel, "", ""},
}

// fates tells of each finding's state, once. A new leader writes the Events that it owed as a standby.
func (r *reporter) fates(fates []decide.Fate, outcomes []decide.Outcome) {
	next := make(map[brake.ID]told, len(fates))
	for _, f := range fates {
		next[f.ID] = r.fate(f, r.told[f.ID])
	}
	// The end of a finding that was acted on is no lapse.
	for _, o := range outcomes {
		if o.Result == decide.Done {
			next[o.ID] = told{announced: next[o.ID].announced}
		}
	}
	r.told = next
}

func (r *reporter) fate(f decide.Fate, t told) told {
	switch f.Stage {
	case decide.Watched, decide.Vanished:
		return t
	case decide.Acted:
		return told{}
	}
	state := f.Stage.State()
	words := wording[state]
	if t.logged != state {
		t.logged = state
		r.log.Log(words.level, words.message, findingFields(f.Finding, f.Rule.Action, zap.String("state", string(state)), zap.String("reason", f.Reason()))...)
	}
	if t.announced != state && (words.eventReason == "" || r.event(f.Reference(), words.eventType, words.eventReason, f.Rule.Name, f.Reason())) {
		t.announced = state
	}
	return t
}

func (r *reporter) lapsed(findings []*decide.Finding) {
	for _, f := range findings {
		if r.told[f.ID].logged != "" && f.DeletedAt.IsZero() {
			r.log.Info("orphan lapsed", findingFields(f, f.Rule.Action, zap.String("reason", "The rule no longer finds it."))...)
		}
	}
}

func (r *reporter) holds(before, after []brake.Hold) {
	tell := func(level zapcore.Level, message string, holds, except []brake.Hold) {
		for _, h := range holds {
			if !slices.ContainsFunc(except, h.Same) {
				r.log.Log(level, message, zap.String("reason", string(h.Reason)), zap.String("rule", h.Rule),
					zap.String("namespace", h.Namespace), zap.String("detail", h.Detail))
			}
		}
	}
	tell(zap.WarnLevel, "brake engaged", after, before)
	tell(zap.InfoLevel, "brake released", before, after)
}

// outcome tells of an attempt. Workers call it.
func (r *reporter) outcome(f decide.Fate, o execute.Outcome) {
	switch {
	case o.Err != nil:
		id := ""
		if o.Record != nil {
			id = o.Record.ID
		}
		r.log.Error("action failed", findingFields(f.Finding, f.Turn.Action, zap.String("reason", o.Failure), zap.String("record", id), zap.Error(o.Err))...)
		r.event(f.Reference(), corev1.EventTypeWarning, "ReapFailed", f.Rule.Name, o.Err.Error())
	case o.Result == decide.Contradicted:
		r.log.Info("orphan lapsed", findingFields(f.Finding, f.Turn.Action, zap.String("reason", "The live re-check differs from the cache. "+o.Detail))...)
	case o.Result == decide.Done:
		r.reaped(f.Finding, o.Record)
	}
}

func (r *reporter) reaped(f *decide.Finding, record *ledger.Record) {
	r.log.Info("reaped", findingFields(f, record.Action,
		zap.String("reason", record.Reason), zap.Strings("removed", record.Removed), zap.String("record", record.ID))...)
	message := fmt.Sprintf("%s on %s %s, ledger record %s. %s", record.Action, record.Kind, record.Name, record.ID, record.Reason)
	r.event(f.Reference(), corev1.EventTypeNormal, "Reaped", record.Rule, message)
	if owner := f.Owner; owner != nil && action.Of(record.Action).Removes {
		r.event(corev1.ObjectReference{APIVersion: owner.APIVersion, Kind: owner.Kind, Namespace: record.Namespace, Name: owner.Name, UID: owner.UID},
			corev1.EventTypeNormal, "DependentReaped", record.Rule, message)
	}
}
