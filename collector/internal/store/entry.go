// Package store holds objects in the compact form that rules need: in tables, for one moment,
// and in informers, for as long as the daemon runs.
package store

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"orphan-reaper/collector/internal/packed"
	"orphan-reaper/rules"
)

// Entry is what is kept of an object. Packed, it takes a small part of the room that maps would, and
// most entries are read only when the object, or its node, changes. It never changes.
type Entry struct {
	// Namespace and Name are parts of key, and so is the text that each map of entries holds.
	Namespace, Name, key string
	ResourceVersion      string
	// Keys are those under which queries find it.
	Keys    []string
	content packed.Value
	// omitted is set for a stub.
	omitted *omission
	strings int32
	// endsList marks the bookmark that ends a streamed list.
	endsList bool
}

// NewEntry keeps the given content of o.
func NewEntry(o, content *rules.Object, keys []string) *Entry {
	namespace, name := o.GetNamespace(), o.GetName()
	k := key(namespace, name)
	e := &Entry{Namespace: k[:len(namespace)], Name: k[len(k)-len(name):], key: k, ResourceVersion: o.GetResourceVersion(), Keys: keys}
	if content != nil {
		value, strings := packed.Pack(content.Object, name)
		e.content, e.strings = value, int32(strings)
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
	content, _ := e.content.Unpack(e.Name).(map[string]any)
	return &rules.Object{Object: content}
}

// size gives the bytes of the content, and how many strings it has.
func (e *Entry) size() (size, values int) { return e.content.Size(), int(e.strings) }

// Key is namespace/name, or the name alone.
func (e *Entry) Key() string { return e.key }

func key(namespace, name string) string {
	if namespace == "" {
		return name
	}
	return namespace + "/" + name
}

// Same reports whether no rule can tell the two apart.
func (e *Entry) Same(other *Entry) bool {
	return e.content == other.content && e.Name == other.Name && slices.Equal(e.Keys, other.Keys) && e.omitted.same(other.omitted)
}

// GetObjectMeta is for the informer, which would otherwise make a key of its own.
func (e *Entry) GetObjectMeta() metav1.Object {
	meta := &metav1.ObjectMeta{Name: e.key, ResourceVersion: e.ResourceVersion}
	if e.endsList {
		meta.Annotations = map[string]string{metav1.InitialEventsAnnotationKey: "true"}
	}
	return meta
}

// GetObjectKind is for the informer.
func (e *Entry) GetObjectKind() schema.ObjectKind { return schema.EmptyObjectKind }

// DeepCopyObject is for the informer.
func (e *Entry) DeepCopyObject() runtime.Object { return e }
