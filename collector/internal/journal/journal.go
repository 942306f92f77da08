// Package journal records what people did with the commands, and keeps a second copy of a pause.
package journal

import (
	"context"
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"orphan-reaper/collector/internal/brake"
	"orphan-reaper/collector/internal/document"
	"orphan-reaper/collector/internal/kube"
)

// Format is the stored format.
var Format = document.Format[Journal]{Name: "orphan-reaper-journal", Version: 1}

const maxEntries = 500

// Journal is what is stored.
type Journal struct {
	// Pause is the pause in force, if any, and Ended is the Since of the last that a command ended.
	Pause Pause     `json:"pause,omitzero"`
	Ended time.Time `json:"ended,omitzero"`
	// Entries are oldest first.
	Entries []Entry `json:"entries,omitempty"`
}

// Entry is one command that changed something.
type Entry struct {
	Time time.Time `json:"time"`
	// Command is pause, unpause, resume or restore.
	Command string `json:"command"`
	// User is as the API server knew them, and Reason as they gave it.
	User   string `json:"user"`
	Reason string `json:"reason,omitempty"`
	// Namespace is set if it concerned just one.
	Namespace string `json:"namespace,omitempty"`
	Detail    string `json:"detail"`
}

// Pause is a copy of a pause, with the ConfigMap that it was found in. While that ConfigMap exists,
// its word counts, so a command that knows of no journal can end the pause. Once it has been deleted,
// the copy does.
type Pause struct {
	Since time.Time `json:"since"`
	State types.UID `json:"state"`
}

// InForce gives the pause that holds, or the zero Pause. Remembered is what this gave last time.
func (j Journal) InForce(stored brake.Stored, remembered Pause) Pause {
	if !stored.Paused.IsZero() {
		return Pause{stored.Paused, stored.UID()}
	}
	for _, p := range []Pause{j.Pause, remembered} {
		if p.Since.After(j.Ended) && p.State != stored.UID() {
			return p
		}
	}
	return Pause{}
}

// Add adds an entry, and drops the oldest once there are too many.
func (j *Journal) Add(e Entry) {
	j.Entries = append(j.Entries[max(0, len(j.Entries)+1-maxEntries):], e)
}

// Change applies a change to the stored journal. A damaged one is replaced, and a newer release's is not.
func Change(ctx context.Context, client *kube.Client, namespace string, change func(*Journal)) error {
	return kube.UntilUnraced(func() error {
		stored, err := Format.Load(ctx, client, namespace)
		if err != nil && !errors.Is(err, document.ErrDamaged) {
			return err
		}
		next := stored.Value
		change(&next)
		_, err = Format.Save(ctx, client, namespace, stored, next)
		return err
	})
}
