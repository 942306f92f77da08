package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"orphan-reaper/test/internal/daemon"
	"orphan-reaper/test/internal/plane"
)

// nodeChurn replaces nodes at a steady rate. The live heap is read just after a collection, so it
// shows a leak that the RSS would hide for hours.
func (b *bench) nodeChurn(ctx context.Context) error {
	const perSecond, orphansEach, samples = 20, 2, 6
	perSample := max(1, int(b.soak.Seconds())*perSecond/samples)
	return b.withDaemon(ctx, []string{"--kube-api-qps=-1", "--pprof"}, func(d *daemon.Daemon) error {
		var rss, heap, records []string
		for sample := range samples {
			err := paced(ctx, perSample, perSecond, func(i int) error {
				node, err := b.doomedNode(ctx, fmt.Sprintf("churn-%d-%d", sample, i), orphansEach, byName)
				if err != nil {
					return err
				}
				return b.Delete(ctx, node)
			})
			if err = errors.Join(err, d.WaitMetric(ctx, float64((sample+1)*perSample*orphansEach), reapedTotal)); err != nil {
				return err
			}
			resident, err1 := memory(d.Process, "VmRSS")
			_, err2 := d.Get("/debug/pprof/heap?gc=1")
			m, err3 := d.Metrics()
			ledger, err4 := b.Client.CoreV1().Secrets(plane.StateNamespace).List(ctx, metav1.ListOptions{})
			if err := errors.Join(err1, err2, err3, err4); err != nil {
				return err
			}
			records = append(records, fmt.Sprint(len(ledger.Items)))
			rss, heap = append(rss, fmt.Sprintf("%.0f", resident)), append(heap, fmt.Sprintf("%.1f", m.Sum("go_memstats_heap_alloc_bytes")/(1<<20)))
		}
		figure("soak", "%d nodes replaced, %d actions", samples*perSample, samples*perSample*orphansEach)
		figure("  RSS after each sixth, MiB", "%s", strings.Join(rss, " "))
		figure("  live heap after each sixth, MiB", "%s", strings.Join(heap, " "))
		figure("  ledger records", "%s", strings.Join(records, " "))
		return b.profile(d, "soak-heap", "heap?gc=1")
	})
}
