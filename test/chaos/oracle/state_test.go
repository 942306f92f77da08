package oracle

import (
	"go/build"
	"net/url"
	"strings"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"

	"orphan-reaper/test/internal/object"
)

func TestLedger(t *testing.T) {
	checked := func(rest func(*scene, *batchv1.Job)) func(*scene) {
		return aboutJob(func(s *scene, job *batchv1.Job) {
			s.elect(leader, leader)
			s.read(keyFor(job), oldNode, oldLease, apps)
			rest(s, job)
		})
	}
	tell(t, []story{
		{"recorded", "", checked(func(s *scene, job *batchv1.Job) { s.record(remove, job); s.remove(leader, job) })},
		{"no record", Unrecorded, checked(func(s *scene, job *batchv1.Job) { s.remove(leader, job) })},
		{"recorded afterwards", Unrecorded, checked(func(s *scene, job *batchv1.Job) { s.remove(leader, job.DeepCopy()); s.record(remove, job) })},
		{"a record of an older state", Unrecorded, checked(func(s *scene, job *batchv1.Job) { s.record(remove, job); s.put(job); s.remove(leader, job) })},
		{"a record of another action", Unrecorded, checked(func(s *scene, job *batchv1.Job) { s.record(removeFinalizer, job); s.remove(leader, job) })},
		{"the record is withdrawn", Unrecorded, checked(func(s *scene, job *batchv1.Job) {
			secret := s.record(remove, job)
			s.remove(leader, job)
			s.remove(leader, secret)
		})},
	})
}

func TestOneWriter(t *testing.T) {
	const lease = 15 * time.Second
	slowWrite := func(sentAfter time.Duration) func(*scene) {
		return func(s *scene) {
			s.elect(leader, leader)
			var uri url.URL
			Stamp(&uri, s.now.Add(sentAfter))
			s.pass(2 * lease)
			s.record(remove, newJob())
			s.Audit[len(s.Audit)-1].RequestURI = uri.String()
		}
	}
	tell(t, []story{
		{"a write is sent in time and arrives late", "", slowWrite(lease / 2)},
		{"a write is sent late", NotLeader, slowWrite(lease)},
		{"the Lease has run out", NotLeader, between(func(s *scene, _ *batchv1.Job) { s.pass(lease) })},
		{"the Lease was released", NotLeader, between(func(s *scene, _ *batchv1.Job) { s.elect(leader, "") })},
		{"another replica leads", NotLeader, between(func(s *scene, _ *batchv1.Job) { s.elect(leader, ""); s.elect(other, other) })},
		{"a standby writes a record", NotLeader, func(s *scene) { s.elect(other, other); s.record(remove, newJob()) }},
		{"a Lease is taken when it has run out", "", func(s *scene) { s.elect(leader, leader); s.pass(lease); s.elect(other, other) }},
		{"a Lease is taken from its holder", NotLeader, func(s *scene) { s.elect(leader, leader); s.elect(other, other) }},
		{"another's Lease is released", NotLeader, func(s *scene) { s.elect(leader, leader); s.elect(other, "") }},
	})
}

func TestTheEnd(t *testing.T) {
	tell(t, []story{
		{"an orphan is left", Abandoned, func(s *scene) { s.orphan(newJob()) }},
		{"a volume is left", Abandoned, func(s *scene) { s.orphan(object.LocalVolume("disk", "old")) }},
		{"a kept Job is left", "", func(s *scene) { s.orphan(keep(newJob())) }},
		{"a hostile tenant's Job is left", "", func(s *scene) { s.orphan(object.Job(Hostile, "job", "old")) }},
		{"a held Job is left", "", func(s *scene) { s.orphan(newJob()); s.Held = []Key{keyFor(newJob())} }},
		{"the Job of a node that returned is left", "", aboutJob(nodeReturns)},
		{"a delete is not in the log", Unaudited, aboutJob(func(s *scene, job *batchv1.Job) { delete(s.Final.Objects, keyFor(job)) })},
	})
}

// The server may log a delete before the protection that it followed.
func TestWritesAreOrderedByRevision(t *testing.T) {
	tell(t, []story{{"logged late", Protected, aboutJob(func(s *scene, job *batchv1.Job) {
		s.prepare(remove, job)
		s.put(keep(job))
		s.remove(leader, job)
		last := len(s.Audit) - 1
		s.Audit[last-1], s.Audit[last] = s.Audit[last], s.Audit[last-1]
	})}})
}

func TestImportsNothingOfTheDaemon(t *testing.T) {
	for pending := []string{"."}; len(pending) > 0; pending = pending[1:] {
		pkg, err := build.ImportDir(pending[0], 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range pkg.Imports {
			if dir, harness := strings.CutPrefix(path, "orphan-reaper/test/"); harness {
				pending = append(pending, "../../"+dir)
			} else if strings.HasPrefix(path, "orphan-reaper/") {
				t.Errorf("%s imports %s", pkg.Name, path)
			}
		}
	}
}
