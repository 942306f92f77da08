package collector

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/util/retry"
	"k8s.io/utils/ptr"

	"orphan-reaper/collector/internal/brake"
	"orphan-reaper/collector/internal/elect"
	"orphan-reaper/collector/internal/kube"
)

// Status is the leader, and the brake as the leader last stored it.
type Status struct {
	// Leader is empty if no replica renews the Lease.
	Leader string `json:"leader"`
	Paused bool   `json:"paused"`
	// StateError is why the brake's state is unreadable, which holds all actions.
	StateError string `json:"stateError,omitempty"`
	Holds      []Hold `json:"holds"`
	Held       []Held `json:"held"`
	// Approved counts the findings that were approved and are still to be acted on.
	Approved int `json:"approved"`
}

// Hold stops all rules, one Rule, or one Rule in one Namespace.
type Hold struct {
	Reason    string    `json:"reason"`
	Rule      string    `json:"rule"`
	Namespace string    `json:"namespace"`
	Since     time.Time `json:"since"`
	Detail    string    `json:"detail"`
}

// Held is the held findings of one rule in one namespace.
type Held struct {
	Rule      string   `json:"rule"`
	Namespace string   `json:"namespace"`
	Count     int      `json:"count"`
	Examples  []string `json:"examples"`

	ids []brake.ID
}

// Status reads the installation's status.
func (c *Cluster) Status(ctx context.Context) (*Status, error) {
	leader, err := c.leader(ctx)
	if err != nil {
		return nil, err
	}
	stored, err := c.brake().Load(ctx)
	if err != nil && !stored.Exists() {
		return nil, err
	}
	s := &Status{Leader: leader, Paused: !stored.Paused.IsZero(), Holds: []Hold{}, Held: []Held{}, Approved: len(stored.Approved)}
	if err != nil {
		s.StateError = err.Error()
	}
	for _, h := range stored.Holds {
		s.Holds = append(s.Holds, Hold{string(h.Reason), h.Rule, h.Namespace, h.Since, h.Detail})
	}
	for _, g := range stored.Held {
		s.Held = append(s.Held, Held{g.Rule, g.Namespace, g.Count, append([]string{}, g.Examples...), g.IDs})
	}
	return s, nil
}

func (c *Cluster) leader(ctx context.Context) (string, error) {
	leases := kube.Resource{GroupVersionResource: coordinationv1.SchemeGroupVersion.WithResource("leases"), Namespaced: true}
	o, err := c.client.Get(ctx, leases, c.stateNamespace, elect.LeaseName)
	if o == nil {
		return "", err
	}
	var lease coordinationv1.Lease
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(o.Object, &lease); err != nil {
		return "", err
	}
	// Twice the duration, as this machine's clock is not the leader's.
	lasts := 2 * time.Duration(ptr.Deref(lease.Spec.LeaseDurationSeconds, 0)) * time.Second
	if lease.Spec.RenewTime == nil || time.Since(lease.Spec.RenewTime.Time) > lasts {
		return "", nil
	}
	return ptr.Deref(lease.Spec.HolderIdentity, ""), nil
}

// Pause stops all actions until [Cluster.Resume].
func (c *Cluster) Pause(ctx context.Context) error {
	return c.changeState(ctx, false, func(s *brake.State) {
		if s.Paused.IsZero() {
			s.Paused = time.Now().UTC().Truncate(time.Second)
		}
	})
}

// Resume approves the given findings, which come from [Cluster.Status], and counts those that
// were still held. So what a person saw is what they approve. With all, it also ends a pause and
// replaces damaged state.
func (c *Cluster) Resume(ctx context.Context, held []Held, all bool) (approved int, err error) {
	var ids []brake.ID
	for _, h := range held {
		ids = slices.Concat(ids, h.ids)
	}
	err = c.changeState(ctx, all, func(s *brake.State) {
		if approved = s.Approve(brake.Set(ids)); all {
			s.Paused = time.Time{}
		}
	})
	return approved, err
}

func (c *Cluster) changeState(ctx context.Context, replaceDamaged bool, change func(*brake.State)) error {
	backoff := retry.DefaultRetry
	backoff.Steps = 20
	err := retry.OnError(backoff, brake.Raced, func() error {
		stored, err := c.brake().Load(ctx)
		if err != nil && (!replaceDamaged || !errors.Is(err, brake.ErrDamaged)) {
			return err
		}
		state := stored.State
		change(&state)
		_, err = c.brake().Save(ctx, stored, state)
		return err
	})
	if kube.Absent(err, c.stateNamespace) {
		return fmt.Errorf("there is no namespace %s; name the daemon's with --state-namespace", c.stateNamespace)
	}
	return err
}
