package track

import (
	"hash/maphash"
	"slices"

	"orphan-reaper/collector/internal/store"
	"orphan-reaper/rules"
)

// topic is something that an evaluation asked about, such as "the Node worker-1". The reverse
// index maps it to the objects that asked, so it needs no knowledge of any rule. It is a hash:
// a collision costs one needless evaluation.
type topic uint64

var topicSeed = maphash.MakeSeed()

type question struct {
	watch *rules.Watch
	by    byte
	value string
}

func topicOf(w *rules.Watch, by byte, value string) topic {
	return topic(maphash.Comparable(topicSeed, question{w, by, value}))
}

const (
	byName = iota
	byKey
	byNamespace
)

func ledgerTopic(name string) topic { return topicOf(nil, byName, name) }

// Changes gathers what has changed in the caches. The zero value is empty.
type Changes struct {
	objects map[objectKey]struct{}
	topics  map[topic]struct{}
}

type objectKey struct {
	watch *rules.Watch
	key   string
}

// Object notes an entry that was added, removed or replaced, or that took another's place.
func (c *Changes) Object(w *rules.Watch, e *store.Entry) {
	c.note(topicOf(w, byName, e.Name), topicOf(w, byNamespace, ""), topicOf(w, byNamespace, e.Namespace))
	for _, key := range e.Keys {
		c.note(topicOf(w, byKey, key))
	}
	if len(w.Rules) > 0 {
		c.objects[objectKey{w, e.Key()}] = struct{}{}
	}
}

// Record notes a new or withdrawn ledger record about an object of that name.
func (c *Changes) Record(name string) { c.note(ledgerTopic(name)) }

func (c *Changes) note(topics ...topic) {
	if c.topics == nil {
		c.objects, c.topics = map[objectKey]struct{}{}, map[topic]struct{}{}
	}
	for _, t := range topics {
		c.topics[t] = struct{}{}
	}
}

// notingSource answers from the caches, and notes what it was asked.
type notingSource struct {
	store.Source
	view  store.View
	asked []topic
}

func (s *notingSource) Find(q rules.Query) ([]*rules.Object, error) {
	for _, name := range q.Names {
		s.asked = append(s.asked, topicOf(q.Watch, byName, name))
	}
	for _, key := range q.Keys {
		s.asked = append(s.asked, topicOf(q.Watch, byKey, key))
	}
	if table := s.view[q.Watch].Table; q.All && table != nil && table.Resource.Namespaced {
		s.asked = append(s.asked, topicOf(q.Watch, byNamespace, q.Namespace))
	} else if q.All {
		s.asked = append(s.asked, topicOf(q.Watch, byNamespace, ""))
	}
	return s.Source.Find(q)
}

func (s *notingSource) Reaped(rule, namespace, name string) ([]*rules.Object, error) {
	s.asked = append(s.asked, ledgerTopic(name))
	return s.Source.Reaped(rule, namespace, name)
}

// dependents is the reverse index.
type dependents map[topic][]*target

func (d dependents) set(t *target, topics []topic) {
	slices.Sort(topics)
	if topics = slices.Compact(topics); slices.Equal(topics, t.topics) {
		return
	}
	for _, old := range t.topics {
		if _, still := slices.BinarySearch(topics, old); still {
			continue
		}
		if d[old] = slices.DeleteFunc(d[old], func(other *target) bool { return other == t }); len(d[old]) == 0 {
			delete(d, old)
		}
	}
	for _, added := range topics {
		if _, already := slices.BinarySearch(t.topics, added); !already {
			d[added] = append(d[added], t)
		}
	}
	t.topics = slices.Clone(topics)
}
