package ledger

import (
	"context"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"orphan-reaper/collector/internal/kube"
)

// Latest gives the newest records, oldest first and without their contents. It reads only those
// that are not among the known ones.
func (l *Ledger) Latest(ctx context.Context, client *kube.Client, n int, known []*Record) ([]*Record, error) {
	summaries := slices.DeleteFunc(l.Since(time.Time{}), func(s *Summary) bool {
		_, underWay := l.inUse.Load(s.ID)
		_, pruned := l.pruned.Load(s.ID)
		return underWay || pruned
	})
	slices.SortFunc(summaries, oldestFirst)
	var records []*Record
	for _, s := range summaries[max(0, len(summaries)-n):] {
		if i := slices.IndexFunc(known, func(r *Record) bool { return r.ID == s.ID }); i >= 0 {
			records = append(records, known[i])
			continue
		}
		// A daemon that only reports may list the records, and may not get them.
		list, err := client.Core.Secrets(l.namespace).List(ctx, metav1.ListOptions{FieldSelector: "metadata.name=" + namePrefix + s.ID})
		if err != nil {
			return known, kube.Explain(err, "list", "secrets", l.namespace)
		}
		for _, secret := range list.Items {
			if r, err := recordOf(&secret); err == nil {
				records = append(records, r.WithoutContents())
			}
		}
	}
	return records, nil
}
