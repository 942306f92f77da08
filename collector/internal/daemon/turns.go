package daemon

import (
	"sync"

	"orphan-reaper/collector/internal/brake"
	"orphan-reaper/collector/internal/decide"
	"orphan-reaper/collector/internal/fair"
)

// task is a finding that is due. The namespace is its object's, which never changes, so the queue
// has a finding once.
type task struct {
	id        brake.ID
	namespace string
}

func taskOf(f *decide.Fate) task { return task{f.ID, f.Namespace} }

// turns orders the work queue. Namespaces take turns, and none gets every worker: its attempts may
// each hang until their timeout, as behind a webhook that is down.
type turns struct {
	mu    sync.Mutex
	queue fair.Queue[task]
	busy  map[string]int
	most  int
}

func newTurns(workers int) *turns {
	return &turns{busy: map[string]int{}, most: max(1, workers-max(1, workers/8))}
}

// Touch is part of [workqueue.Queue].
func (t *turns) Touch(task) {}

// Push is part of [workqueue.Queue].
func (t *turns) Push(item task) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.queue.Push(item.namespace, item)
}

// Len is part of [workqueue.Queue], which only needs to know whether Pop has something to give.
func (t *turns) Len() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	if _, found := t.next(); found {
		return 1
	}
	return 0
}

// Pop is part of [workqueue.Queue].
func (t *turns) Pop() task {
	t.mu.Lock()
	defer t.mu.Unlock()
	namespace, _ := t.next()
	t.busy[namespace]++
	return t.queue.PopFrom(namespace)
}

// next picks the namespace that has the fewest workers, and among those the one whose turn it is.
func (t *turns) next() (namespace string, found bool) {
	fewest := t.most
	for candidate := range t.queue.Heads() {
		if t.busy[candidate] < fewest {
			namespace, fewest = candidate, t.busy[candidate]
		}
		if fewest == 0 {
			break
		}
	}
	return namespace, fewest < t.most
}

// done frees a worker's place. That wakes nobody, and need not: the worker asks for the next task itself.
func (t *turns) done(item task) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.busy[item.namespace]--; t.busy[item.namespace] == 0 {
		delete(t.busy, item.namespace)
	}
}
