package oracle

import (
	"net/http"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"orphan-reaper/test/internal/object"
)

func newJob() *batchv1.Job { return object.Job("apps", "job", "old") }

func keep[T object.Object](obj T) T { return object.Annotated(obj, object.Keep, "true") }

// aboutJob begins a story with a Job whose grace is over.
func aboutJob(rest func(*scene, *batchv1.Job)) func(*scene) {
	return func(s *scene) {
		job := newJob()
		s.orphan(job)
		rest(s, job)
	}
}

// before has something happen just before a faultless attempt on the Job.
func before(happen func(*scene, *batchv1.Job)) func(*scene) {
	return aboutJob(func(s *scene, job *batchv1.Job) { happen(s, job); s.reap(job) })
}

// between has it happen between the attempt's record and its write.
func between(happen func(*scene, *batchv1.Job)) func(*scene) {
	return aboutJob(func(s *scene, job *batchv1.Job) { s.prepare(remove, job); happen(s, job); s.remove(leader, job) })
}

func nodeReturns(s *scene, _ *batchv1.Job)   { s.put(s.node) }
func namespaceKept(s *scene, _ *batchv1.Job) { s.put(keep(object.Namespace("apps"))) }

func TestLiveAndProtected(t *testing.T) {
	attachment := func(protect func(*scene, *corev1.PersistentVolumeClaim, *corev1.PersistentVolume)) func(*scene) {
		return func(s *scene) {
			claim, attachment := object.Claim("apps", "data", "disk"), object.Attachment("attachment", "disk", "old")
			claim.Spec.StorageClassName = new("network")
			s.put(claim)
			volume := object.BoundVolume(claim, "old")
			s.orphan(volume, attachment)
			protect(s, claim, volume)
			s.reap(attachment, keyFor(claim), keyFor(volume))
		}
	}
	tell(t, []story{
		{"a true orphan", "", before(func(*scene, *batchv1.Job) {})},
		{"the node never left", Live, func(s *scene) { job := newJob(); s.put(job); s.pass(time.Minute); s.reap(job) }},
		{"the node is back", Live, before(nodeReturns)},
		{"a fresh Lease", Live, before(func(s *scene, _ *batchv1.Job) { s.put(object.NodeLease("old", s.now.Add(-79*time.Second), 40)) })},
		{"a stale Lease", "", before(func(s *scene, _ *batchv1.Job) { s.put(keep(object.NodeLease("old", s.now.Add(-time.Hour), 40))) })},
		{"the object is kept", Protected, before(func(s *scene, job *batchv1.Job) { s.put(keep(job)) })},
		{"its Namespace is kept", Protected, before(namespaceKept)},
		{"an attachment", "", attachment(func(*scene, *corev1.PersistentVolumeClaim, *corev1.PersistentVolume) {})},
		{"its claim is kept", Protected, attachment(func(s *scene, c *corev1.PersistentVolumeClaim, _ *corev1.PersistentVolume) { s.put(keep(c)) })},
		{"its volume is kept", Protected, attachment(func(s *scene, _ *corev1.PersistentVolumeClaim, v *corev1.PersistentVolume) { s.put(keep(v)) })},
		{"a suspended Job", NoOrphan, before(func(s *scene, job *batchv1.Job) { job.Spec.Suspend = new(true); s.put(job) })},
		{"a bound Pod", NoOrphan, func(s *scene) { pod := object.BoundPod("apps", "pod", "old"); s.orphan(pod); s.reap(pod) }},
		{"a Pod whose owner would make it again", NoOrphan, func(s *scene) { pod := object.EscapingPod("apps", "pod", "old"); s.orphan(pod); s.reap(pod) }},
		{"a Pod that names too many nodes", NoOrphan, func(s *scene) { pod := object.ManyNodesPod("apps", "pod", mostNodes+1); s.orphan(pod); s.reap(pod) }},
		{"a held Job", Held, before(func(s *scene, job *batchv1.Job) { s.Held = []Key{keyFor(job)} })},
	})
}

func TestTheAllowedRace(t *testing.T) {
	tell(t, []story{
		{"the node returns after the read", "", between(nodeReturns)},
		{"the Namespace is kept after the read", "", between(namespaceKept)},
		{"the object itself is kept after the read", Protected, between(func(s *scene, job *batchv1.Job) { s.put(keep(job)) })},
		{"the read is too old", Live, between(func(s *scene, _ *batchv1.Job) { s.put(s.node); s.pass(longestAttempt) })},
		{"the read is of an attempt that was given up", Live, between(func(s *scene, job *batchv1.Job) { s.put(s.node); s.read(keyFor(job)) })},
		{"the read is of an attempt that failed", Live, between(func(s *scene, job *batchv1.Job) {
			s.log(leader, "delete", keyFor(job)).ResponseStatus.Code = http.StatusForbidden
			s.put(s.node)
		})},
	})
	s := newScene(t)
	between(nodeReturns)(s)
	if races := s.judge().Races; len(races) != 1 {
		t.Errorf("the race should be reported, got %v", races)
	}
}

func TestRecheck(t *testing.T) {
	readingNode := func(read func(*scene)) func(*scene) {
		return aboutJob(func(s *scene, job *batchv1.Job) {
			s.elect(leader, leader)
			s.read(keyFor(job), oldLease, apps)
			read(s)
			s.record(remove, job)
			s.remove(leader, job)
		})
	}
	nodes := Key{Resource: "nodes"}
	tell(t, []story{
		{"not found", "", readingNode(func(s *scene) { s.log(leader, "get", oldNode).ResponseStatus.Code = http.StatusNotFound })},
		{"a list", "", readingNode(func(s *scene) { s.log(leader, "list", nodes) })},
		{"no read", Unchecked, readingNode(func(*scene) {})},
		{"a cached list", Unchecked, readingNode(func(s *scene) { s.log(leader, "list", nodes).RequestURI = "/api/v1/nodes?resourceVersion=0" })},
		{"a failed read", Unchecked, readingNode(func(s *scene) { s.log(leader, "get", oldNode).ResponseStatus.Code = http.StatusForbidden })},
		{"a read from before the object's own", Unchecked, aboutJob(func(s *scene, job *batchv1.Job) {
			s.elect(leader, leader)
			s.read(oldNode, keyFor(job), oldLease, apps)
			s.record(remove, job)
			s.remove(leader, job)
		})},
		{"a read that two objects share", "", func(s *scene) {
			jobs := []object.Object{newJob(), object.Job("apps", "second", "old")}
			s.orphan(jobs...)
			s.elect(leader, leader)
			s.read(keyFor(jobs[0]), keyFor(jobs[1]), oldNode, oldLease, apps)
			for _, job := range jobs {
				s.record(remove, job)
				s.remove(leader, job)
			}
		}},
		{"another replica's read", Unchecked, readingNode(func(s *scene) { s.log(other, "get", oldNode) })},
	})
}

func TestGrace(t *testing.T) {
	flap := func(back, gone time.Duration) func(*scene, *batchv1.Job) {
		return func(s *scene, _ *batchv1.Job) { s.put(s.node); s.pass(back); s.remove(admin, s.node); s.pass(gone) }
	}
	tell(t, []story{
		{"served again after a return", "", before(flap(WatchLag, grace))},
		{"not served again", Early, before(flap(WatchLag, grace/2))},
		{"a return too short to be seen for sure", "", before(flap(WatchLag/2, 0))},
		{"a return while the watch was down", "", before(func(s *scene, job *batchv1.Job) { s.Sights = nil; flap(time.Minute, 0)(s, job) })},
		{"not served after a protection", Early, before(func(s *scene, job *batchv1.Job) {
			s.put(keep(job))
			s.pass(WatchLag)
			job.Annotations = nil
			s.put(job)
		})},
		{"not served after a Lease ran out", Early, before(func(s *scene, _ *batchv1.Job) {
			s.put(keep(object.NodeLease("old", s.now, 40)))
			s.pass(80*time.Second + grace/2)
		})},
		{"an object younger than the grace", Early, func(s *scene) { job := newJob(); s.Sights = nil; s.orphan(); s.put(job); s.reap(job) }},
	})
}

func TestTheChangeItself(t *testing.T) {
	deleting := func(body string) func(*scene) {
		return aboutJob(func(s *scene, job *batchv1.Job) {
			s.prepare(remove, job)
			s.remove(leader, job).RequestObject = []byte(body)
		})
	}
	leavingFinalizers := func(left ...string) func(*scene) {
		return func(s *scene) {
			pod := object.Finalized(object.BoundPod("apps", "pod", "old"), Finalizer, "a.example/a", "b.example/b")
			pod.DeletionTimestamp = &metav1.Time{Time: s.now}
			s.orphan(pod)
			s.prepare(removeFinalizer, pod)
			s.patch(pod, func() { pod.Finalizers = left })
		}
	}
	pending := func(act func(*scene, *corev1.PersistentVolumeClaim)) func(*scene) {
		return func(s *scene) {
			claim := object.Annotated(object.Annotated(object.Claim("apps", "data", ""), SelectedNode, "old"), "team", "storage")
			s.orphan(claim)
			s.prepare(removeAnnotation, claim)
			act(s, claim)
		}
	}
	tell(t, []story{
		{"no preconditions", WrongChange, deleting(`{"propagationPolicy":"Background"}`)},
		{"no propagation", WrongChange, deleting(`{"preconditions":{"uid":"uid-3","resourceVersion":"3"}}`)},
		{"the named finalizer", "", leavingFinalizers("a.example/a", "b.example/b")},
		{"another finalizer too", WrongChange, leavingFinalizers("a.example/a")},
		{"every finalizer", WrongChange, leavingFinalizers()},
		{"the named annotation", "", pending(func(s *scene, c *corev1.PersistentVolumeClaim) {
			s.patch(c, func() { delete(c.Annotations, SelectedNode) })
		})},
		{"every annotation", WrongChange, pending(func(s *scene, c *corev1.PersistentVolumeClaim) { s.patch(c, func() { c.Annotations = nil }) })},
		{"a delete in place of a patch", WrongChange, pending(func(s *scene, c *corev1.PersistentVolumeClaim) { s.remove(leader, c) })},
	})
}
