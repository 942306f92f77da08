package chaos

import (
	"context"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"time"
)

// fault is what befalls one call.
type fault string

const (
	forbidden   fault = "403"
	throttled   fault = "429"
	serverError fault = "500"
	timeOut     fault = "time-out"
	lostReply   fault = "lost reply"
	expiry      fault = "expiry"
)

func faultName(f fault, k kind) string { return string(k) + ": " + string(f) }

// kinds gives the share of each kind of call that fails, which is higher for the rare ones.
var kinds = map[kind]struct {
	rate float64
	// A slow kind holds up a whole replica while it hangs, and not just one worker.
	write, slow bool
}{
	discovery: {rate: 0.03, slow: true}, list: {rate: 0.02, slow: true}, watch: {rate: 0.04, slow: true},
	objectRead: {rate: 0.015}, nodeRead: {rate: 0.02}, nodeLeaseRead: {rate: 0.02}, namespaceRead: {rate: 0.02},
	record: {rate: 0.03, write: true}, withdrawal: {rate: 0.1, write: true},
	deletion: {rate: 0.04, write: true}, patch: {rate: 0.06, write: true}, policyWrite: {rate: 0.08, write: true},
	notesRead: {rate: 0.06, slow: true}, notesWrite: {rate: 0.04, write: true},
	stateRead: {rate: 0.015, slow: true}, stateWrite: {rate: 0.06, write: true, slow: true},
	electionRead: {rate: 0.02}, electionWrite: {rate: 0.02, write: true}, event: {rate: 0.01, write: true},
}

// faults decides which calls fail, and how.
type faults struct {
	run *run

	mu     sync.Mutex
	storm  context.Context
	random map[kind]*rand.Rand
	// ambushes has the faults that await the next calls about one thing.
	ambushes map[subject][]fault
	// delayed has the replicas that get no answer until their channel is closed.
	delayed sync.Map
}

// subject picks out calls. Only reads are told apart by name, and a watch counts only if it is resumed.
type subject struct{ verb, resource, name string }

func subjectOf(c call) subject {
	if c.Request.URL.Query().Has("sendInitialEvents") {
		return subject{"list", c.Resource, ""}
	}
	return subject{c.Verb, c.Resource, either(c.Verb == "get", c.Name, "")}
}

func menu(k kind) []fault {
	all := []fault{forbidden, throttled, serverError, timeOut}
	return either(kinds[k].write, append(all, lostReply), all)
}

func newFaults(r *run) *faults {
	fs := &faults{run: r, random: map[kind]*rand.Rand{}, ambushes: map[subject][]fault{}}
	for k := range kinds {
		fs.random[k] = r.random(string(k))
		for _, f := range menu(k) {
			r.fired.require(faultName(f, k))
		}
	}
	return fs
}

// begin lets calls fail until ctx ends.
func (fs *faults) begin(ctx context.Context) {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	fs.storm = ctx
}

func (fs *faults) ambush(s subject, faults ...fault) {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	fs.ambushes[s] = faults
}

// draw gives the fault for a call, or "".
func (fs *faults) draw(c call) fault {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	if fs.storm == nil || fs.storm.Err() != nil {
		return ""
	}
	if s := subjectOf(c); len(fs.ambushes[s]) > 0 {
		f := fs.ambushes[s][0]
		fs.ambushes[s] = fs.ambushes[s][1:]
		return f
	}
	// Those that have not fired yet come first, and sooner.
	choice, rate := menu(c.kind), kinds[c.kind].rate
	if owed := slices.DeleteFunc(menu(c.kind), func(f fault) bool { return fs.run.fired.has(faultName(f, c.kind)) }); len(owed) > 0 {
		choice, rate = owed, 8*rate
	}
	if random := fs.random[c.kind]; random.Float64() < rate {
		return choice[random.IntN(len(choice))]
	}
	return ""
}

// inject answers in the server's place.
func (fs *faults) inject(f fault, c call) {
	nth := fs.run.fired.add(faultName(f, c.kind))
	switch f {
	case forbidden:
		c.Fail(http.StatusForbidden)
	case serverError:
		c.Fail(http.StatusInternalServerError)
	case expiry:
		c.Expire()
	case throttled:
		if nth%2 == 0 {
			c.Throttle()
		} else {
			c.Fail(http.StatusTooManyRequests)
		}
	case timeOut:
		fs.hang(c, either(nth%4 == either(kinds[c.kind].slow, 0, 1), 12*time.Second, time.Second))
	}
}

// hang answers 504 after a while. Twelve seconds outlast the daemon's own deadline for most calls.
func (fs *faults) hang(c call, limit time.Duration) {
	if c.kind == stateRead || c.kind == stateWrite {
		defer fs.run.sights.interrupt()() // The daemon looks at no news while it waits for its state.
	}
	select {
	case <-c.Request.Context().Done():
	case <-fs.storm.Done():
	case <-time.After(limit):
	}
	c.Fail(http.StatusGatewayTimeout)
}

// withhold keeps back all answers to a replica until release.
func (fs *faults) withhold(replica string) (release func()) {
	over := make(chan struct{})
	fs.delayed.Store(replica, over)
	return func() { close(over) }
}

func (fs *faults) delay(c call) {
	if over, ok := fs.delayed.Load(c.replica); ok {
		<-over.(chan struct{})
	}
}
