// Package track keeps the findings up to date with the caches. It judges an object again only when
// the object changes, or something that its last evaluation asked about.
package track

import (
	"maps"
	"slices"
	"time"

	"orphan-reaper/collector/internal/decide"
	"orphan-reaper/collector/internal/ledger"
	"orphan-reaper/collector/internal/store"
	"orphan-reaper/rules"
)

// Tracker is for one goroutine.
type Tracker struct {
	config  *rules.Config
	history *ledger.Index
	now     func() time.Time

	view    store.View
	records store.Records
	// Inactive gives why each rule cannot run, or nil.
	Inactive map[*rules.Rule]error

	targets    map[targetKey]*target
	dependents dependents
	findings   map[*target]*decide.Finding
	// expiring has the targets whose verdict may change by itself, as when a Lease runs out, with when.
	expiring map[*target]time.Time
	progress Progress
}

type targetKey struct {
	rule *rules.Rule
	key  string
}

// target is an object that a rule has a finding on, or whose verdict rests on other objects.
type target struct {
	targetKey
	topics []topic
}

// Progress is what an update did.
type Progress struct {
	// Changed means that some finding came, went or was judged again.
	Changed bool
	// Lapsed has the findings that ended although their objects are still there.
	Lapsed []*decide.Finding
}

// New makes a Tracker that has seen nothing.
func New(config *rules.Config, history *ledger.Index, now func() time.Time) *Tracker {
	return &Tracker{
		config: config, history: history, now: now, Inactive: map[*rules.Rule]error{},
		targets: map[targetKey]*target{}, dependents: dependents{}, findings: map[*target]*decide.Finding{}, expiring: map[*target]time.Time{},
	}
}

// Findings lists them all, in no order.
func (t *Tracker) Findings() []*decide.Finding { return slices.Collect(maps.Values(t.findings)) }

// Next is when Update has work even if nothing changes, or the zero time.
func (t *Tracker) Next() (next time.Time) {
	for _, until := range t.expiring {
		if next.IsZero() || until.Before(next) {
			next = until
		}
	}
	return next
}

// Reset judges everything by a new view. The caller does not change that afterwards.
func (t *Tracker) Reset(view store.View, records store.Records) Progress {
	t.view, t.records, t.progress = view, records, Progress{Changed: true}
	for _, r := range t.config.Rules {
		t.Inactive[r] = r.Inactive(view.Unreadable)
	}
	for key := range t.targets {
		if table := view[key.rule.Target].Table; table == nil || table.Get(key.key) == nil {
			t.judge(key, nil)
		}
	}
	for w, slot := range view {
		if slot.Table != nil && len(w.Rules) > 0 {
			for _, key := range slot.Table.Keys() {
				t.judgeObject(objectKey{w, key})
			}
		}
	}
	return t.progress
}

// Update judges what the changes bear on. A change that lands meanwhile is among the next ones,
// and by then what was asked here is in the reverse index.
func (t *Tracker) Update(changes Changes) Progress {
	t.progress = Progress{}
	affected, now := map[targetKey]struct{}{}, t.now()
	for topic := range changes.topics {
		for _, dependent := range t.dependents[topic] {
			affected[dependent.targetKey] = struct{}{}
		}
	}
	for target, until := range t.expiring {
		if !now.Before(until) {
			affected[target.targetKey] = struct{}{}
		}
	}
	for key := range changes.objects {
		t.judgeObject(key)
	}
	for key := range affected {
		object := objectKey{key.rule.Target, key.key}
		if _, judged := changes.objects[object]; !judged {
			t.judge(key, t.object(object))
		}
	}
	return t.progress
}

func (t *Tracker) object(key objectKey) *rules.Object {
	if table := t.view[key.watch].Table; table != nil {
		return table.Object(key.key)
	}
	return nil
}

func (t *Tracker) judgeObject(key objectKey) {
	o := t.object(key)
	for _, r := range key.watch.Rules {
		t.judge(targetKey{r, key.key}, o)
	}
}

// judge brings one rule's finding on one object up to date. The object is nil if it has left the cache.
func (t *Tracker) judge(key targetKey, o *rules.Object) {
	r, judged := key.rule, t.targets[key]
	if judged == nil {
		judged = &target{targetKey: key}
	}
	source := &notingSource{Source: store.Source{Objects: t.view, Records: t.records}, view: t.view}
	var found *decide.Finding
	delete(t.expiring, judged)
	if o != nil && t.Inactive[r] == nil {
		v := r.Evaluate(source, o, t.now())
		if !v.Until.IsZero() {
			t.expiring[judged] = v.Until
		}
		if decide.MayBeDeleted(r, o) {
			source.asked = append(source.asked, ledgerTopic(o.GetName()))
		}
		found = decide.NewFinding(r, o, v, t.history)
	}
	before := t.findings[judged]
	if before != nil && found == nil && o != nil && o.GetUID() == before.UID {
		t.progress.Lapsed = append(t.progress.Lapsed, before)
	}
	t.progress.Changed = t.progress.Changed || before != nil || found != nil
	if delete(t.findings, judged); found != nil {
		t.findings[judged] = found
	}
	t.dependents.set(judged, source.asked)
	if delete(t.targets, key); found != nil || len(judged.topics) > 0 {
		t.targets[key] = judged
	}
}
