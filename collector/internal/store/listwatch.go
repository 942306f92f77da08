package store

import (
	"context"
	"errors"
	"io"
	"net/http"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/internalversion"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"

	"orphan-reaper/collector/internal/kube"
	"orphan-reaper/rules"
)

// listWatch shows an informer only the objects that matter. An informer's own transform could
// shrink the others, but would still keep 150,000 stubs of healthy Pods.
type listWatch struct {
	client    *kube.Client
	selection kube.Selection
	project   func(*rules.Object) *Entry
	failed    func(error)
	// watching is closed once the server has accepted a watch.
	watching chan struct{}
	once     sync.Once

	// shown is replaced at each list. A watch that was stopped keeps the one that it had.
	shown *shown
}

// shown is the objects that the informer may hold. One that stops mattering must be taken back.
type shown struct {
	mu   sync.Mutex
	keys map[string]struct{}
}

// A key goes only when its object is deleted: the event that takes an object back may be lost
// with its watch, and is then sent again.
func (s *shown) note(key string, add bool) (had bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, had = s.keys[key]; add {
		s.keys[key] = struct{}{}
	}
	return had
}

func (s *shown) forget(key string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.keys, key)
}

func (l *listWatch) list(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
	l.shown = &shown{keys: map[string]struct{}{}}
	list := &internalversion.List{}
	var err error
	list.ResourceVersion, err = l.client.List(ctx, l.selection, options, func(o *rules.Object) {
		if e := l.project(o); e != nil {
			l.shown.note(e.Key(), true)
			list.Items = append(list.Items, e)
		}
	})
	if err != nil {
		l.failed(err)
	}
	return list, err
}

func (l *listWatch) watch(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
	streamed := options.SendInitialEvents != nil
	if streamed {
		l.shown = &shown{keys: map[string]struct{}{}}
	}
	events, err := l.client.Watch(ctx, l.selection, options)
	if err != nil {
		// A server that cannot stream is listed instead, which is no failure.
		if !streamed || final(err) {
			l.failed(err)
		}
		return nil, err
	}
	l.once.Do(func() { close(l.watching) })
	reporter := apierrors.NewClientErrorReporter(http.StatusInternalServerError, "GET", "ClientWatchDecoding")
	return watch.NewStreamWatcher(&decoder{events: events, project: l.project, shown: l.shown}, reporter), nil
}

type decoder struct {
	events  *kube.Events
	project func(*rules.Object) *Entry
	shown   *shown
}

func (d *decoder) Close() { d.events.Close() }

func (d *decoder) Decode() (watch.EventType, runtime.Object, error) {
	for {
		kind, o, err := d.events.Next()
		if status, ok := errors.AsType[*apierrors.StatusError](err); ok {
			return watch.Error, &status.ErrStatus, nil
		}
		if errors.Is(err, context.Canceled) {
			err = io.EOF
		}
		if err != nil {
			return "", nil, err
		}
		if kind == watch.Bookmark {
			bookmark := NewEntry(o, nil, nil)
			bookmark.endsList = o.GetAnnotations()[metav1.InitialEventsAnnotationKey] == "true"
			return kind, bookmark, nil
		}
		var e *Entry
		if !d.events.Screened {
			e = d.project(o)
		}
		k := key(o.GetNamespace(), o.GetName())
		switch had := d.shown.note(k, e != nil); {
		case kind == watch.Deleted && (had || e != nil):
			d.shown.forget(k)
			if e == nil {
				e = NewEntry(o, nil, nil)
			}
			return kind, e, nil
		case e != nil:
			return kind, e, nil
		case had:
			return watch.Deleted, NewEntry(o, nil, nil), nil
		}
	}
}
