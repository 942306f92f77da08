package brake

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"orphan-reaper/collector/internal/kube"
	"orphan-reaper/collector/internal/store"
	"orphan-reaper/rules"
)

// ConfigMapName is where the state is stored.
const ConfigMapName = "orphan-reaper-state"

const (
	formatVersion = 1
	dataKey       = "state.json"

	// Together these stay under a ConfigMap's 1 MiB. An ID takes 14 bytes.
	maxApproved     = 20_000
	maxNodes        = 15_000
	heldBytes       = 350_000
	holdBytes       = 100_000
	idBytes         = 14
	maxContributors = 200
	maxExampleIn    = 100
)

// ErrDamaged is in the chain of an error about state that `resume` may replace.
var ErrDamaged = errors.New("is damaged")

// Stored is the state as it was read.
type Stored struct {
	State
	// configMap is nil if there is none yet.
	configMap *corev1.ConfigMap
}

// Exists reports whether there is a ConfigMap, readable or not.
func (s Stored) Exists() bool { return s.configMap != nil }

// ResourceVersion is empty if nothing is stored.
func (s Stored) ResourceVersion() string {
	if s.configMap == nil {
		return ""
	}
	return s.configMap.ResourceVersion
}

// Store reads and writes the state of one installation.
type Store struct {
	Client    *kube.Client
	Namespace string
}

// Load reads the state, uncached. With ErrDamaged, the result can be saved over.
func (s Store) Load(ctx context.Context) (Stored, error) { return s.Reload(ctx, Stored{}) }

// Reload is Load for a caller that reads often and changes nothing. Decoding the names of thousands
// of nodes costs more than the rest of an action, so an unchanged state is shared with last, which
// must have come with no error.
func (s Store) Reload(ctx context.Context, last Stored) (Stored, error) {
	ctx, cancel := context.WithTimeout(ctx, kube.RequestTimeout)
	defer cancel()
	configMap, err := s.Client.Core.ConfigMaps(s.Namespace).Get(ctx, ConfigMapName, metav1.GetOptions{})
	if kube.Absent(err, ConfigMapName) {
		return Stored{}, nil
	}
	if err != nil {
		return Stored{}, kube.Explain(err, "get", "configmaps", s.Namespace)
	}
	if last.configMap != nil && last.configMap.Data[dataKey] == configMap.Data[dataKey] {
		return Stored{last.State, configMap}, nil
	}
	state, err := decode(configMap.Data[dataKey])
	if err != nil {
		err = fmt.Errorf("the ConfigMap %s/%s %w", s.Namespace, ConfigMapName, err)
	}
	return Stored{state, configMap}, err
}

// A key that is not understood may be a pause or a hold, so it is not passed over.
func decode(text string) (State, error) {
	var state State
	err := json.Unmarshal([]byte(text), &state)
	if state.Version > formatVersion {
		return State{}, fmt.Errorf("has format version %d, and this release reads up to %d", state.Version, formatVersion)
	}
	strict := json.NewDecoder(strings.NewReader(text))
	strict.DisallowUnknownFields()
	if err != nil || state.Version < 1 || strict.Decode(&State{}) != nil {
		return State{}, fmt.Errorf("%w; `orphan-reaper resume` replaces it", ErrDamaged)
	}
	return state, nil
}

// Save replaces what was read as old. It fails with a conflict if that has changed since.
func (s Store) Save(ctx context.Context, old Stored, state State) (Stored, error) {
	ctx, cancel := context.WithTimeout(ctx, kube.RequestTimeout)
	defer cancel()
	state = state.Storable()
	data, err := json.Marshal(state)
	if err != nil {
		return old, err
	}
	configMap, verb := old.configMap.DeepCopy(), "update"
	if configMap == nil {
		configMap, verb = &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{
			Name:   ConfigMapName,
			Labels: map[string]string{rules.Keep: "true", "app.kubernetes.io/managed-by": "orphan-reaper"},
		}}, "create"
	}
	configMap.Data = map[string]string{dataKey: string(data)}
	if verb == "create" {
		configMap, err = s.Client.Core.ConfigMaps(s.Namespace).Create(ctx, configMap, metav1.CreateOptions{})
	} else {
		configMap, err = s.Client.Core.ConfigMaps(s.Namespace).Update(ctx, configMap, metav1.UpdateOptions{})
	}
	if err != nil {
		return old, kube.Explain(err, verb, "configmaps", s.Namespace)
	}
	return Stored{state, configMap}, nil
}

// Raced reports whether Save failed because someone else wrote first.
func Raced(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }

// Storable cuts the state down to what fits. A finding that is left out is still under its hold,
// and is listed once those before it are approved.
func (s State) Storable() State {
	s.Version = formatVersion
	var held []Group
	room := heldBytes
	for i, g := range s.Held {
		if i >= maxExampleIn {
			g.Examples = nil
		}
		room -= 64 + len(g.Rule) + len(g.Namespace) + len(strings.Join(g.Examples, `","`))
		if room < idBytes {
			break
		}
		// One huge group must not leave those after it with nothing to approve, or to hold on to.
		spare := min(heldBytes/2, 512*(len(s.Held)-1-i))
		g.IDs = g.IDs[:min(len(g.IDs), max(1, (room-spare)/idBytes))]
		room -= len(g.IDs) * idBytes
		held = append(held, g)
	}
	s.Held = held
	room = holdBytes
	for i, h := range s.Holds {
		if room -= 128 + len(h.Rule) + len(h.Namespace) + len(h.Detail) + len(strings.Join(h.Contributors, `","`)); room < 0 {
			s.Holds = s.Holds[:i]
			break
		}
	}
	return s
}

// Feed calls changed with the resourceVersion of each change to the state.
func (s Store) Feed(changed func(resourceVersion string)) *store.Feed {
	return &store.Feed{
		Client: s.Client, Resource: corev1.Resource("configmaps"),
		Selection: kube.Selection{Namespace: s.Namespace, Fields: "metadata.name=" + ConfigMapName},
		Project:   func(o *rules.Object) *store.Entry { return store.NewEntry(o, o, nil) },
		Changed: func(_, after *store.Entry) {
			if after == nil {
				changed("deleted")
			} else {
				changed(after.ResourceVersion)
			}
		},
		Switched: func() { changed("unknown") },
	}
}
