package chaos

import (
	"bytes"
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"orphan-reaper/test/chaos/oracle"
	"orphan-reaper/test/internal/plane"
	"orphan-reaper/test/internal/proxy"
)

// kind is what a call is for.
type kind string

const (
	discovery     kind = "discovery"
	list          kind = "list"
	watch         kind = "watch"
	stateRead     kind = "state read"
	objectRead    kind = "object read"
	nodeRead      kind = "Node read"
	nodeLeaseRead kind = "node Lease read"
	namespaceRead kind = "Namespace read"
	record        kind = "ledger record"
	deletion      kind = "delete"
	patch         kind = "patch"
	policyWrite   kind = "volume policy write"
	withdrawal    kind = "ledger withdrawal"
	stateWrite    kind = "state write"
	notesRead     kind = "timers, nodes or status read"
	notesWrite    kind = "timers, nodes or status write"
	electionRead  kind = "election read"
	electionWrite kind = "election write"
	event         kind = "Event"
)

// call is a request of one replica.
type call struct {
	*proxy.Call
	replica string
	kind    kind
}

func (c call) isAction() bool { return c.kind == deletion || c.kind == patch || c.kind == policyWrite }

func kindOf(c *proxy.Call) kind {
	own, get := c.Namespace == plane.StateNamespace, c.Verb == "get"
	switch {
	case c.Resource == "":
		return discovery
	case c.Verb == "list" || c.Verb == "watch":
		return kind(c.Verb)
	case c.Resource == "events":
		return event
	case own && c.Resource == "leases":
		return either(get, electionRead, electionWrite)
	case own && c.Resource == "configmaps" && aboutBrake(c):
		return either(get, stateRead, stateWrite)
	case own && c.Resource == "configmaps":
		return either(get, notesRead, notesWrite)
	case own && !get:
		return either(c.Verb == "delete", withdrawal, record)
	case c.Is("patch", "persistentvolumes"):
		return policyWrite
	case !get:
		return either(c.Verb == "delete", deletion, patch)
	case c.Resource == "nodes":
		return nodeRead
	case c.Resource == "leases":
		return nodeLeaseRead
	}
	return either(c.Resource == "namespaces", namespaceRead, objectRead)
}

// aboutBrake looks at the body too, because a create has no name in its path.
func aboutBrake(c *proxy.Call) bool {
	return slices.ContainsFunc([]string{"orphan-reaper-state", "orphan-reaper-journal"}, func(name string) bool {
		return c.Name == name || c.Name == "" && bytes.Contains(c.Body, []byte(name))
	})
}

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

func refuse(c *proxy.Call) { c.Drop() }

// intercept sees every call of the daemon.
func (r *run) intercept(pc *proxy.Call) {
	header := pc.Request.Header
	c := call{pc, strings.TrimPrefix(header.Get("Authorization"), "Bearer "), kindOf(pc)}
	header.Set("Authorization", "Bearer "+r.plane.Token(plane.Daemon))
	header.Set("User-Agent", c.replica)
	if pc.Request.Method != http.MethodGet {
		oracle.Stamp(pc.Request.URL, time.Now())
	}

	switch f := r.faults.draw(c); {
	case f == lostReply:
		if r.forward(c)/100 == 2 {
			r.fired.add(faultName(f, c.kind))
			r.traps.spring(c)
		}
		c.Drop()
	case f != "":
		r.faults.inject(f, c)
	case c.kind == watch:
		r.sights.follow(c)
	default:
		if code := r.forward(c); code/100 == 2 || code == http.StatusNotFound {
			r.traps.spring(c)
		}
	}
	r.faults.delay(c)
}

// The server may carry out a request that its client has given up, and log it as failed. So the
// proxy never gives one up, and the log has the true outcome.
func (r *run) forward(c call) int {
	r.logged.RLock()
	defer r.logged.RUnlock()
	own := c.Request
	defer func() { c.Request = own }()
	c.Request = own.WithContext(context.WithoutCancel(own.Context()))
	return c.Forward()
}

// traps lets the test step in at an exact point: when the server has answered a call, and the
// daemon has not heard the answer yet.
type traps struct{ armed sync.Map }

type trap struct {
	traps *traps
	match func(call) bool
	act   func(call)
	done  chan struct{}
}

// set arms a trap for the first call that matches. act may be nil.
func (ts *traps) set(match func(call) bool, act func(call)) *trap {
	t := &trap{ts, match, act, make(chan struct{})}
	ts.armed.Store(t, nil)
	return t
}

func (ts *traps) spring(c call) {
	for key := range ts.armed.Range {
		if t := key.(*trap); t.match(c) && t.disarm() {
			if t.act != nil {
				t.act(c)
			}
			close(t.done)
		}
	}
}

func (t *trap) sprung() bool {
	_, armed := t.traps.armed.Load(t)
	return !armed
}

func (t *trap) disarm() bool {
	_, wasArmed := t.traps.armed.LoadAndDelete(t)
	return wasArmed
}

// wait reports whether the trap sprang in time. Either way it is over when wait returns.
func (t *trap) wait(ctx context.Context, timeout time.Duration) bool {
	select {
	case <-t.done:
	case <-ctx.Done():
	case <-time.After(timeout):
	}
	if t.disarm() {
		return false
	}
	<-t.done
	return true
}
