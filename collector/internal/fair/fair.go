// Package fair has a queue in which namespaces take turns, so that a flood in one delays another
// by one item at a time.
package fair

import (
	"iter"
	"slices"
)

// Queue is first in, first out within a namespace. The zero Queue is empty. It is for one goroutine at a time.
type Queue[T any] struct {
	lines map[string][]T
	// turns has each namespace that has items, the next to be served first.
	turns []string
}

// Push adds an item.
func (q *Queue[T]) Push(namespace string, item T) {
	if q.lines == nil {
		q.lines = map[string][]T{}
	}
	if len(q.lines[namespace]) == 0 {
		q.turns = append(q.turns, namespace)
	}
	q.lines[namespace] = append(q.lines[namespace], item)
}

// Pop takes the next item. The queue must have one.
func (q *Queue[T]) Pop() T { return q.PopFrom(q.turns[0]) }

// PopFrom takes the next item of a namespace that has one, and sends the namespace to the back.
func (q *Queue[T]) PopFrom(namespace string) T {
	if i := slices.Index(q.turns, namespace); i == 0 {
		q.turns = q.turns[1:]
	} else {
		q.turns = slices.Delete(q.turns, i, i+1)
	}
	line := q.lines[namespace]
	if len(line) == 1 {
		delete(q.lines, namespace)
	} else {
		q.lines[namespace], q.turns = line[1:], append(q.turns, namespace)
	}
	return line[0]
}

// Heads gives each namespace's next item, in the order of their turns.
func (q *Queue[T]) Heads() iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		for _, namespace := range q.turns {
			if !yield(namespace, q.lines[namespace][0]) {
				return
			}
		}
	}
}
