package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"orphan-reaper/test/internal/daemon"
	"orphan-reaper/test/internal/object"
	"orphan-reaper/test/internal/plane"
	"orphan-reaper/test/internal/wait"
)

const (
	goneNode = "long-gone"
	// chartMemory is the chart's limit, in MiB.
	chartMemory = 256
)

// neighbour is a tenant, rule or API group that misbehaves.
type neighbour struct {
	name   string
	config string
	// objects gives what it has before the daemon starts, in stages. Those of one stage are made in any order.
	objects func(namespace string) [][]object.Object
	// stir, if set, is what it does just before another namespace's orphan appears.
	stir func(*scene, context.Context) error
	// outcome, if set, waits until the daemon has dealt with it, and says how.
	outcome func(*scene, context.Context) (string, error)
}

// scene is one neighbour beside a daemon.
type scene struct {
	bench
	namespace string
	daemon    *daemon.Daemon
	made      [][]object.Object
	// stirred is the daemon's CPU time before the neighbour stirred.
	stirred time.Duration
}

func several(n int, build func(namespace, name string) object.Object) func(string) [][]object.Object {
	return func(namespace string) [][]object.Object {
		objs := make([]object.Object, n)
		for i := range objs {
			objs[i] = build(namespace, fmt.Sprint("noise-", i))
		}
		return [][]object.Object{objs}
	}
}

func widePods(n, hosts int) func(string) [][]object.Object {
	return several(n, func(namespace, name string) object.Object { return object.ManyNodesPod(namespace, name, hosts) })
}

var neighbours = []neighbour{
	{name: "no neighbour", config: safeguarded, objects: widePods(0, 0)},
	{name: "20 Pods of 60,000 hostnames", config: safeguarded, objects: widePods(20, 60_000), outcome: (*scene).states},
	{name: "100 Pods of 5,000 hostnames", config: safeguarded, objects: widePods(100, 5000), outcome: (*scene).states},
	{name: "150 Pods of 1,500 hostnames", config: safeguarded, objects: widePods(150, 1500), outcome: (*scene).states},
	{
		name: "100 Pods of 900 KB", config: safeguarded, outcome: (*scene).ledgerSize,
		objects: several(100, func(namespace, name string) object.Object { return object.BulkyPod(namespace, name, goneNode, 900_000) }),
	},
	{
		name: "a rule on 1,000 by 1,000", config: safeguarded + "customRules:\n" + object.SlowRule, stir: (*scene).addPod, outcome: (*scene).cpuUsed,
		objects: func(namespace string) [][]object.Object {
			return append(several(1000, func(namespace, name string) object.Object { return object.Claim(namespace, name, "") })(namespace),
				several(1000, func(namespace, name string) object.Object { return object.ClaimPod(namespace, name, name) })(namespace)...)
		},
	},
	{
		name: "4,000 findings", config: strings.Replace(safeguarded, "rules:\n", "rules:\n  pinned-pods: {mode: report}\n", 1), outcome: (*scene).events,
		objects: several(4000, func(namespace, name string) object.Object { return object.PinnedPod(namespace, name, goneNode) }),
	},
	{
		name: "escape codes", config: safeguarded, outcome: (*scene).states,
		objects: several(100, func(namespace, name string) object.Object { return object.EscapingPod(namespace, name, goneNode) }),
	},
	{
		name: "two broken API groups", config: safeguarded + `customRules:
  unconvertible: {description: A., target: {resource: widgets.broken.k8s.io}, when: "true", action: report}
  dead-service: {description: B., target: {resource: things.dead.k8s.io}, when: "true", action: report}
`,
		objects: func(string) [][]object.Object {
			crd := object.UnconvertibleCRD("broken.k8s.io", "Widget")
			return [][]object.Object{{crd}, {object.Instance(crd, "", "one")}, {object.DeadAPIService("dead.k8s.io")}}
		},
	},
}

// neighbours starts a daemon beside each neighbour in turn, and times an orphan of another namespace.
func (b *bench) neighbours(ctx context.Context) error {
	for _, n := range neighbours {
		b.serial++
		s := &scene{bench: *b, namespace: fmt.Sprint("noisy-", b.serial)}
		s.config = n.config
		if err := errors.Join(s.play(ctx, n), s.clear(ctx)); err != nil {
			return fmt.Errorf("%s: %w", n.name, err)
		}
	}
	return nil
}

func (s *scene) play(ctx context.Context, n neighbour) error {
	if err := s.Create(ctx, object.Namespace(s.namespace)); err != nil {
		return err
	}
	for _, objs := range n.objects(s.namespace) {
		s.made = append(s.made, objs)
		if err := each(ctx, 0, len(objs), func(i int) error { return s.Create(ctx, objs[i]) }); err != nil {
			return err
		}
	}
	begun := time.Now()
	return s.withDaemon(ctx, nil, func(d *daemon.Daemon) (err error) {
		s.daemon = d
		ready := time.Since(begun)
		if n.stir != nil {
			if err := n.stir(s, ctx); err != nil {
				return err
			}
		}
		late, err := s.timeOrphan(ctx)
		outcome := ""
		if err == nil && n.outcome != nil {
			outcome, err = n.outcome(s, ctx)
			outcome = "; " + outcome
		}
		if err != nil {
			return err
		}
		peak, err := memory(d.Process, "VmHWM")
		figure(n.name, "peak RSS %.0f MiB, leading in %.1f s, another's orphan %d ms late%s", peak, ready.Seconds(), late.Milliseconds(), outcome)
		return errors.Join(err, wait.Unless(peak <= chartMemory, "the chart allows %d MiB", chartMemory))
	})
}

// timeOrphan gives how long a new orphan outlives its grace.
func (s *scene) timeOrphan(ctx context.Context) (time.Duration, error) {
	job := object.Job(namespaceOf(0), "beside-"+s.namespace, goneNode)
	if err := s.Create(ctx, job); err != nil {
		return 0, err
	}
	due := time.Now().Add(grace)
	var failure error
	err := await(ctx, s.daemon.Process, func() (deleted bool) {
		deleted, failure = s.Deleted(ctx, job)
		return deleted || failure != nil
	})
	return time.Since(due), errors.Join(err, failure)
}

// settle waits until no series of a metric is above zero.
func (s *scene) settle(ctx context.Context, name string, labels ...string) (m daemon.Metrics, err error) {
	err = wait.Within(ctx, 10*time.Minute, name+" to fall to 0", func() error {
		if m, err = s.daemon.Metrics(); err != nil {
			return wait.GiveUp(err)
		}
		return wait.Unless(m.Sum(name, labels...) == 0, "it is %v", m.Sum(name, labels...))
	})
	return m, err
}

func (s *scene) states(ctx context.Context) (string, error) {
	const orphans, pods = "orphan_reaper_orphans", "rule=pinned-pods"
	m, err := s.settle(ctx, orphans, pods, "state=waiting")
	return fmt.Sprintf("%.0f reaped, %.0f held, %.0f left, %.0f unknown, %.0f failed attempts", m.Sum(reapedTotal, pods), m.Sum(orphans, pods, "state=held"),
		m.Sum(orphans, pods, "state=reported"), m.Sum(orphans, pods, "state=unknown"), m.Sum("orphan_reaper_action_failures_total")), err
}

func (s *scene) ledgerSize(ctx context.Context) (string, error) {
	states, err1 := s.states(ctx)
	ledger, err2 := s.Client.CoreV1().Secrets(plane.StateNamespace).List(ctx, metav1.ListOptions{})
	if err := errors.Join(err1, err2); err != nil {
		return "", err
	}
	return fmt.Sprintf("%s, a ledger of %.1f MiB", states, float64(ledger.Size())/(1<<20)), nil
}

const ruleBacklog = "orphan_reaper_rule_backlog"

func (s *scene) addPod(ctx context.Context) (err error) {
	if _, err := s.settle(ctx, ruleBacklog); err != nil {
		return err
	}
	pod := object.ClaimPod(s.namespace, "new", "noise-0")
	s.made = append(s.made, []object.Object{pod})
	s.stirred, err = cpu(s.daemon.Process)
	return errors.Join(err, s.Create(ctx, pod))
}

func (s *scene) cpuUsed(ctx context.Context) (string, error) {
	_, err1 := s.settle(ctx, ruleBacklog)
	used, err2 := cpu(s.daemon.Process)
	return fmt.Sprintf("%.1f CPU seconds for a new Pod", (used - s.stirred).Seconds()), errors.Join(err1, err2)
}

func (s *scene) events(ctx context.Context) (string, error) {
	var summaries []corev1.Event
	err := s.daemon.Wait(ctx, "the summary", func() error {
		all, err := s.Client.CoreV1().Events(plane.StateNamespace).List(ctx, metav1.ListOptions{FieldSelector: "reason=EventsOmitted"})
		if err != nil {
			return err
		}
		summaries = slices.DeleteFunc(all.Items, func(e corev1.Event) bool { return !strings.Contains(e.Message, s.namespace+".") })
		return wait.Unless(len(summaries) > 0, "there is none")
	})
	if err != nil {
		return "", err
	}
	own, err := s.Client.CoreV1().Events(s.namespace).List(ctx, metav1.ListOptions{})
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%d Events and %d summary", len(own.Items), len(summaries)), nil
}

// clear removes what the neighbour made, last first, and the ledger.
func (s *scene) clear(ctx context.Context) error {
	for _, objs := range slices.Backward(s.made) {
		if err := each(ctx, 0, len(objs), func(i int) error { return s.remove(ctx, objs[i]) }); err != nil {
			return err
		}
	}
	return s.Client.CoreV1().Secrets(plane.StateNamespace).DeleteCollection(ctx, metav1.DeleteOptions{}, metav1.ListOptions{})
}

func (s *scene) remove(ctx context.Context, obj object.Object) error {
	err := s.Delete(ctx, obj)
	// No controller runs that would let a claim go.
	if _, isClaim := obj.(*corev1.PersistentVolumeClaim); isClaim && err == nil {
		err = s.Patch(ctx, obj, `{"metadata":{"finalizers":null}}`)
	}
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}
