package chaos

import (
	"context"
	"math/rand/v2"
	"time"

	"orphan-reaper/test/chaos/oracle"
	"orphan-reaper/test/internal/object"
)

// abuse is one kind of Pod with which a tenant could try to stop the daemon for everybody.
type abuse struct {
	name string
	// A long run makes enough to pass the daemon's limits for one namespace. A short one makes two.
	count int
	pod   func(name string) object.Object
}

var abuses = []abuse{
	{"hostile: a Pod names 60,000 nodes", 20, func(name string) object.Object { return object.ManyNodesPod(oracle.Hostile, name, 60_000) }},
	{"hostile: a Pod names 1,500 nodes", 50, func(name string) object.Object { return object.ManyNodesPod(oracle.Hostile, name, 1_500) }},
	{"hostile: a Pod of 900 KB", 25, func(name string) object.Object { return object.BulkyPod(oracle.Hostile, name, "made-up", 900_000) }},
	{"hostile: a Pod has escape codes", 50, func(name string) object.Object { return object.EscapingPod(oracle.Hostile, name, "made-up") }},
}

// misbehave fills the hostile namespace bit by bit, so that new processes also start with it in place.
func (r *run) misbehave(ctx context.Context, random *rand.Rand) {
	r.create(object.Namespace(oracle.Hostile))
	var all []abuse
	for _, a := range abuses {
		r.fired.require(a.name)
		for range either(r.long(), a.count, 2) {
			all = append(all, a)
		}
	}
	for _, i := range random.Perm(len(all)) {
		if sleep(ctx, upTo(random, 3*time.Second)); ctx.Err() != nil {
			return
		}
		r.create(all[i].pod(r.nextName("tenant")))
		r.fired.add(all[i].name)
	}
}
