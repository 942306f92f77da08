package fair

import (
	"strings"
	"testing"
)

func TestNamespacesTakeTurns(t *testing.T) {
	var q Queue[string]
	for _, item := range strings.Fields("a1 a2 a3 a4 b1 c1 c2") {
		q.Push(item[:1], item)
	}
	got := []string{q.Pop(), q.PopFrom("c"), q.Pop()}
	q.Push("b", "b2")
	for range 5 {
		got = append(got, q.Pop())
	}
	if got, want := strings.Join(got, " "), "a1 c1 b1 a2 c2 b2 a3 a4"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for namespace := range q.Heads() {
		t.Errorf("%s is left", namespace)
	}
}
