package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"orphan-reaper/test/internal/object"
	"orphan-reaper/test/internal/plane"
	"orphan-reaper/test/internal/wait"
)

const podsPerNode, jobsPerNode, claimsPerNode, namespaces = 30, 2, 3, 50

// Every node's marks have the same length, as has every namespace's name. So the stored objects of one
// node become another's by replacing text, with their protobuf left valid.
func mark(node int) string        { return fmt.Sprintf("n%05d", node) }
func uidMark(node int) string     { return fmt.Sprintf("abc%05d", node) }
func namespaceOf(node int) string { return fmt.Sprintf("team-%02d", node%namespaces) }
func nodeName(node int) string    { return "worker-" + mark(node) }
func podName(node, i int) string  { return fmt.Sprintf("app-%s-%d", mark(node), i) }

// each runs do for from <= i < to, several at a time, and stops at the first error.
func each(ctx context.Context, from, to int, do func(i int) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var next atomic.Int64
	var running sync.WaitGroup
	for range 16 {
		running.Go(func() {
			for ctx.Err() == nil {
				i := from + int(next.Add(1)) - 1
				if i >= to {
					return
				}
				if err := do(i); err != nil {
					cancel(err)
				}
			}
		})
	}
	running.Wait()
	return context.Cause(ctx)
}

// paced is each from 0 to n, at a steady rate.
func paced(ctx context.Context, n, perSecond int, do func(i int) error) error {
	start := time.Now()
	return each(ctx, 0, n, func(i int) error {
		if err := pause(ctx, time.Until(start.Add(time.Duration(i)*time.Second/time.Duration(perSecond)))); err != nil {
			return err
		}
		return do(i)
	})
}

// fill grows the cluster to the given number of nodes. Nothing in it is an orphan.
func (b *bench) fill(ctx context.Context, nodes int) error {
	start := time.Now()
	if b.nodes == 0 {
		if err := b.makeModel(ctx); err != nil {
			return err
		}
	}
	if err := each(ctx, b.nodes, nodes, func(node int) error { return b.WriteStored(ctx, b.copyModel(node)) }); err != nil {
		return err
	}
	b.nodes = nodes
	if err := b.awaitWatchCache(ctx); err != nil {
		return err
	}
	sample, err := b.Client.CoreV1().Pods(namespaceOf(0)).Get(ctx, podName(0, claimsPerNode), metav1.GetOptions{})
	if err != nil {
		return err
	}
	data, err := json.Marshal(sample)
	figure("filled", "%d Pods of %.1f KB, %d Jobs and %d bound claims, in %.0f s",
		nodes*podsPerNode, float64(len(data))/1000, nodes*jobsPerNode, nodes*claimsPerNode, time.Since(start).Seconds())
	return err
}

var uidEnd = regexp.MustCompile(`(-[0-9a-f]{4}-[0-9a-f]{4})[0-9a-f]{8}`)

// makeModel has the API server make one node's objects, with their defaults and managedFields.
func (b *bench) makeModel(ctx context.Context) error {
	if err := each(ctx, 0, namespaces, func(i int) error { return b.Create(ctx, object.Namespace(namespaceOf(i))) }); err != nil {
		return err
	}
	if err := b.fillNode(ctx, 0); err != nil {
		return err
	}
	all, err := b.ReadStored(ctx)
	for _, o := range all {
		if bytes.Contains(o.Key, []byte(mark(0))) {
			b.model = append(b.model, plane.Stored{Key: o.Key, Value: uidEnd.ReplaceAll(o.Value, []byte("${1}"+uidMark(0)))})
		}
	}
	return err
}

func (b *bench) copyModel(node int) (objects []plane.Stored) {
	rename := strings.NewReplacer(mark(0), mark(node), uidMark(0), uidMark(node), namespaceOf(0), namespaceOf(node)).Replace
	for _, o := range b.model {
		objects = append(objects, plane.Stored{Key: []byte(rename(string(o.Key))), Value: []byte(rename(string(o.Value)))})
	}
	return objects
}

// awaitWatchCache waits until the API server's cache has a Pod that was made after all the others.
func (b *bench) awaitWatchCache(ctx context.Context) error {
	last := object.Pod(namespaceOf(0), "last")
	if err := b.Create(ctx, last); err != nil {
		return err
	}
	err := wait.Within(ctx, 10*time.Minute, "the API server's cache", func() error {
		_, err := b.Client.CoreV1().Pods(last.Namespace).Get(ctx, last.Name, metav1.GetOptions{ResourceVersion: "0"})
		return err
	})
	return errors.Join(err, b.Delete(ctx, last))
}

func (b *bench) fillNode(ctx context.Context, node int) error {
	name, namespace, core, create := nodeName(node), namespaceOf(node), b.Client.CoreV1(), metav1.CreateOptions{}
	created, err := core.Nodes().Create(ctx, fullNode(name), create)
	if err != nil {
		return err
	}
	_, err = b.Client.CoordinationV1().Leases(corev1.NamespaceNodeLease).Create(ctx, object.Owned(object.NodeLease(name, time.Now(), 40), created), create)
	for i := 0; i < jobsPerNode && err == nil; i++ {
		_, err = b.Client.BatchV1().Jobs(namespace).Create(ctx, object.Job(namespace, podName(node, i), name), create)
	}
	for i := 0; i < podsPerNode && err == nil; i++ {
		claim := ""
		if i < claimsPerNode {
			claim = "data-" + podName(node, i)
			err = b.boundClaim(ctx, namespace, claim, name)
		}
		_, failure := core.Pods(namespace).Create(ctx, fullPod(namespace, podName(node, i), name, claim), create)
		err = errors.Join(err, failure)
	}
	return err
}

func (b *bench) boundClaim(ctx context.Context, namespace, name, node string) error {
	claims, volumes := b.Client.CoreV1().PersistentVolumeClaims(namespace), b.Client.CoreV1().PersistentVolumes()
	claim, err := claims.Create(ctx, object.Claim(namespace, name, "pv-"+name), metav1.CreateOptions{})
	if err != nil {
		return err
	}
	volume, err := volumes.Create(ctx, object.BoundVolume(claim, node), metav1.CreateOptions{})
	if err != nil {
		return err
	}
	claim.Status.Phase, volume.Status.Phase = corev1.ClaimBound, corev1.VolumeBound
	_, claimErr := claims.UpdateStatus(ctx, claim, metav1.UpdateOptions{})
	_, volumeErr := volumes.UpdateStatus(ctx, volume, metav1.UpdateOptions{})
	return errors.Join(claimErr, volumeErr)
}
