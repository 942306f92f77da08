package store

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"

	"orphan-reaper/collector/internal/kube"
	"orphan-reaper/rules"
)

const retryPeriod = 5 * time.Second

var errSyncing = errors.New("has not been listed yet")

// Feed keeps a Table current through a shared informer. It waits for a resource that is not
// served or is forbidden, and lets go of its objects if that happens later.
type Feed struct {
	Client   *kube.Client
	Resource schema.GroupResource
	// Selection has all but its Resource set.
	Selection kube.Selection
	// Project gives what to keep of an object, or nil to keep nothing.
	Project func(*rules.Object) *Entry
	// Changed is told of each change after the first list. One of before and after may be nil.
	Changed func(before, after *Entry)
	// Switched is told when Table's answer changes.
	Switched func()

	mu    sync.Mutex
	table *Table
	err   error
}

// Table gives the objects, or why they are unknown.
func (f *Feed) Table() (*Table, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.table == nil && f.err == nil {
		return nil, fmt.Errorf("%s %w", f.Resource, errSyncing)
	}
	return f.table, f.err
}

// Settled reports whether there is no point in waiting for the feed. A built-in resource that
// fails will soon answer. A custom one may not: its conversion webhook may have gone with a node.
func (f *Feed) Settled() bool {
	_, err := f.Table()
	custom := strings.Contains(f.Resource.Group, ".") && !strings.HasSuffix(f.Resource.Group, ".k8s.io")
	return err == nil || final(err) || custom && !errors.Is(err, errSyncing)
}

func final(err error) bool { return errors.Is(err, kube.ErrNotServed) || apierrors.IsForbidden(err) }

// The informer rides out a passing error with the objects that it has.
func (f *Feed) set(table *Table, err error) {
	f.mu.Lock()
	if f.table != nil && err != nil && !final(err) {
		f.mu.Unlock()
		return
	}
	changed := f.table != table || fmt.Sprint(f.err) != fmt.Sprint(err)
	f.table, f.err = table, err
	f.mu.Unlock()
	if changed {
		f.Switched()
	}
}

// Run feeds until ctx ends.
func (f *Feed) Run(ctx context.Context) {
	for {
		err := f.inform(ctx)
		if ctx.Err() != nil {
			return
		}
		f.set(nil, err)
		pause := retryPeriod
		if !final(err) {
			pause = time.Second
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

func (f *Feed) inform(ctx context.Context) (err error) {
	selection := f.Selection
	if selection.Resource, err = f.Client.Resolve(ctx, f.Resource); err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	source := &listWatch{client: f.Client, selection: selection, project: f.Project, watching: make(chan struct{}), failed: func(err error) {
		if final(err) {
			stop(err)
		} else if ctx.Err() == nil {
			f.set(nil, err)
		}
	}}
	// A factory has one informer for each Go type, and stops them all together. Every feed holds
	// entries, and starts again by itself, so each has a factory of its own.
	factory := informers.NewSharedInformerFactory(nil, 0)
	informer := factory.InformerFor(&Entry{}, func(kubernetes.Interface, time.Duration) cache.SharedIndexInformer {
		return cache.NewSharedIndexInformerWithOptions(
			&cache.ListWatch{ListWithContextFunc: source.list, WatchFuncWithContext: source.watch}, &Entry{},
			cache.SharedIndexInformerOptions{Indexers: indexers(), ObjectDescription: f.Resource.String()})
	})
	err = informer.SetWatchErrorHandlerWithContext(func(_ context.Context, r *cache.Reflector, err error) {
		if ctx.Err() == nil {
			cache.DefaultWatchErrorHandler(ctx, r, err)
		}
	})
	if err != nil {
		return err
	}
	if _, err := informer.AddEventHandler(f.handler()); err != nil {
		return err
	}
	factory.StartWithContext(ctx)
	defer factory.Shutdown()
	if err := factory.WaitForCacheSyncWithContext(ctx).Err; err != nil {
		return err
	}
	// A list that may not be watched would be published and withdrawn again on every try.
	select {
	case <-source.watching:
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	f.set(&Table{Resource: selection.Resource, indexer: informer.GetIndexer()}, nil)
	<-ctx.Done()
	return context.Cause(ctx)
}

func (f *Feed) handler() cache.ResourceEventHandler {
	return cache.ResourceEventHandlerDetailedFuncs{
		AddFunc: func(item any, inFirstList bool) {
			if !inFirstList {
				f.Changed(nil, entry(item))
			}
		},
		UpdateFunc: func(before, after any) {
			if !entry(before).Same(entry(after)) {
				f.Changed(entry(before), entry(after))
			}
		},
		DeleteFunc: func(item any) { f.Changed(entry(item), nil) },
	}
}
