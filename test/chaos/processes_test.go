package chaos

import (
	"bytes"
	"context"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"syscall"
	"time"
)

// patience is how long a disruption waits for its moment. One that misses it comes round again.
const patience = 20 * time.Second

// disruption is a fault that is more than the failure of one call. It counts its faults only once it
// has seen them take effect.
type disruption struct {
	faults []string
	cause  func(context.Context, *rand.Rand)
}

// disrupt causes one disruption after another. When enough nodes have been replaced, or in a short
// run, it causes only those that are still owed.
func (r *run) disrupt(ctx context.Context, random *rand.Rand, all []disruption) {
	for ctx.Err() == nil {
		for _, i := range random.Perm(len(all)) {
			owed := slices.ContainsFunc(all[i].faults, func(name string) bool { return !r.fired.has(name) })
			if more := r.long() && !r.enoughReplaced(); ctx.Err() == nil && (owed || more) {
				all[i].cause(ctx, random)
				sleep(ctx, upTo(random, either(more, 10*time.Second, time.Second)))
			}
		}
		sleep(ctx, 100*time.Millisecond)
	}
}

func upTo(random *rand.Rand, most time.Duration) time.Duration {
	return time.Duration(random.Int64N(int64(most)))
}

const (
	restarted = "API server restart"
	frozen    = "SIGSTOP past the Lease"
	allKilled = "SIGKILL of both replicas after a volume is kept"
)

func (r *run) processDisruptions() []disruption {
	all := []disruption{{[]string{restarted}, r.restartServer}, {[]string{frozen}, r.freezeLeader}, {[]string{allKilled}, r.killAll}}
	// These leave a decision with no record, a record with no change, and a change with no confirmation.
	steps := []kind{namespaceRead, record, deletion}
	if r.long() {
		steps = append(steps, stateRead, objectRead, nodeRead, nodeLeaseRead, patch, policyWrite, withdrawal, stateWrite)
	}
	for _, step := range steps {
		name := "SIGKILL after " + string(step)
		all = append(all, disruption{[]string{name}, func(ctx context.Context, _ *rand.Rand) {
			if r.killLeader(ctx, step) {
				r.fired.add(name)
			}
		}})
	}
	return all
}

// workingLeader lets the leader make some changes first, or leaders would do little but fall.
func (r *run) workingLeader(ctx context.Context) (name string, ok bool) {
	var changes atomic.Int64
	enough := either[int64](r.long() && !r.enoughReplaced(), 60, 6)
	ok = r.traps.set(
		func(c call) bool { return c.isAction() && changes.Add(1) >= enough },
		func(c call) { name = c.replica },
	).wait(ctx, faultTimeout)
	return name, ok
}

func (r *run) killLeader(ctx context.Context, after kind) bool {
	leader, ok := r.workingLeader(ctx)
	if after == withdrawal {
		// Only a refused write has its record withdrawn.
		r.faults.ambush(subject{"delete", "jobs", ""}, forbidden, forbidden, forbidden)
	}
	return ok && r.traps.set(
		func(c call) bool { return c.kind == after && c.replica == leader },
		func(call) { r.replicas.get(leader).Kill() },
	).wait(ctx, patience)
}

// killAll leaves the next processes a kept volume whose claim is still there, and nothing to go by
// but what was stored.
func (r *run) killAll(ctx context.Context, _ *rand.Rand) {
	keeps := func(c call) bool { return c.kind == policyWrite && bytes.Contains(c.Body, []byte(`kept-until":"`)) }
	if _, ok := r.workingLeader(ctx); ok && r.traps.set(keeps, func(call) { r.replicas.killAll() }).wait(ctx, patience) {
		r.fired.add(allKilled)
	}
}

// freezeLeader stops the leader between a record and its change, and wakes it once another leads.
func (r *run) freezeLeader(ctx context.Context, _ *rand.Rand) {
	var release func()
	name, ok := r.workingLeader(ctx)
	if !ok || !r.traps.set(
		func(c call) bool { return c.kind == record && c.replica == name },
		func(call) { release = r.faults.withhold(name) },
	).wait(ctx, patience) {
		return
	}
	defer r.sights.interrupt()()
	// Every worker runs into a withheld answer first. No fence can stop a write that has passed it and
	// is frozen on its way to the socket.
	r.sleep(time.Second)
	leader := r.replicas.get(name)
	succeeded := r.traps.set(func(c call) bool { return c.kind == electionWrite && c.replica != name }, nil)
	stopped := leader.Signal(syscall.SIGSTOP) == nil
	overtaken := succeeded.wait(ctx, patience)
	release()
	if leader.Signal(syscall.SIGCONT) == nil && stopped && overtaken {
		r.fired.add(frozen)
	}
}

func (r *run) restartServer(context.Context, *rand.Rand) {
	r.serverUp.Lock()
	defer r.serverUp.Unlock()
	// A server that has just started accepts watches before it can serve them.
	defer r.sights.interrupt()()
	r.logged.Lock()
	r.plane.StopAPIServer()
	r.logged.Unlock()
	r.check(r.plane.StartAPIServer(r.ctx))
	r.fired.add(restarted)
}
