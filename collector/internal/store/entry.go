// Package store holds objects in the compact form that rules need: in tables, for one moment,
// and in informers, for as long as the daemon runs.
package store

import (
	"bytes"
	"encoding/json"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"orphan-reaper/rules"
)

// Entry is what is kept of an object. As JSON it takes a tenth of the room that maps would, and
// most entries are read only when the object, or its node, changes. It never changes.
type Entry struct {
	Namespace, Name string
	ResourceVersion string
	// Keys are those under which queries find it.
	Keys []string
	data []byte
	// omitted is set for a stub.
	omitted *omission
	// endsList marks the bookmark that ends a streamed list.
	endsList bool
}

// NewEntry keeps the given content of o.
func NewEntry(o, content *rules.Object, keys []string) *Entry {
	e := &Entry{Namespace: o.GetNamespace(), Name: o.GetName(), ResourceVersion: o.GetResourceVersion(), Keys: keys}
	if content != nil {
		e.data, _ = json.Marshal(content.Object) // it was decoded from JSON or its like, so it encodes
	}
	return e
}

// Project gives the Entry that w needs of o, or nil if it needs none.
func Project(w *rules.Watch, o *rules.Object) *Entry {
	keys := w.Keys(o)
	if !w.Needs(o, keys) {
		return nil
	}
	return NewEntry(o, w.Prune(o), keys)
}

// Object decodes the entry.
func (e *Entry) Object() *rules.Object {
	o := &rules.Object{}
	_ = utiljson.Unmarshal(e.data, &o.Object) // NewEntry encoded it
	return o
}

// size gives the bytes of the content, and about how many strings it has.
func (e *Entry) size() (size, values int) { return len(e.data), bytes.Count(e.data, []byte(`","`)) }

// Key is namespace/name, or the name alone.
func (e *Entry) Key() string { return key(e.Namespace, e.Name) }

func key(namespace, name string) string {
	if namespace == "" {
		return name
	}
	return namespace + "/" + name
}

// Same reports whether no rule can tell the two apart.
func (e *Entry) Same(other *Entry) bool {
	return bytes.Equal(e.data, other.data) && slices.Equal(e.Keys, other.Keys) && e.omitted.same(other.omitted)
}

// GetObjectMeta is for the informer.
func (e *Entry) GetObjectMeta() metav1.Object {
	meta := &metav1.ObjectMeta{Namespace: e.Namespace, Name: e.Name, ResourceVersion: e.ResourceVersion}
	if e.endsList {
		meta.Annotations = map[string]string{metav1.InitialEventsAnnotationKey: "true"}
	}
	return meta
}

// GetObjectKind is for the informer.
func (e *Entry) GetObjectKind() schema.ObjectKind { return schema.EmptyObjectKind }

// DeepCopyObject is for the informer.
func (e *Entry) DeepCopyObject() runtime.Object { return e }
