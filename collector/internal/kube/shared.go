package kube

import (
	"context"
	"sync"
)

// Shared lets callers that want the same read at the same time share one. Unlike a singleflight, it
// never gives a caller a read that was already under way: that may be older than what the caller has
// seen. The zero value is ready for use.
type Shared[K comparable, V any] struct {
	mu sync.Mutex
	// next has, for each key that is being read, the read that starts when that one ends, or nil.
	next map[K]*sharedRead[V]
}

type sharedRead[V any] struct {
	read  func(context.Context) (V, error)
	done  chan struct{}
	value V
	err   error
}

// Do gives the result of a read that began after this call. Callers must not change it.
func (s *Shared[K, V]) Do(ctx context.Context, key K, read func(context.Context) (V, error)) (none V, _ error) {
	s.mu.Lock()
	r, underWay := s.next[key]
	if r == nil {
		if s.next == nil {
			s.next = map[K]*sharedRead[V]{}
		}
		r = &sharedRead[V]{read: read, done: make(chan struct{})}
		s.next[key] = r
	}
	s.mu.Unlock()
	if !underWay {
		go s.serve(key)
	}
	select {
	case <-ctx.Done():
		return none, ctx.Err()
	case <-r.done:
		return r.value, r.err
	}
}

func (s *Shared[K, V]) serve(key K) {
	for {
		s.mu.Lock()
		r := s.next[key]
		if s.next[key] = nil; r == nil {
			delete(s.next, key)
		}
		s.mu.Unlock()
		if r == nil {
			return
		}
		// It serves several callers, so it has a deadline of its own.
		ctx, cancel := context.WithTimeout(context.Background(), RequestTimeout)
		r.value, r.err = r.read(ctx)
		cancel()
		close(r.done)
	}
}
