package brake

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"k8s.io/apimachinery/pkg/types"

	"orphan-reaper/collector/internal/kube"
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

// UID is empty if nothing is stored.
func (s Stored) UID() types.UID {
	if s.configMap == nil {
		return ""
	}
	return s.configMap.UID
}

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
	configMap, err := s.Client.GetConfigMap(ctx, s.Namespace, ConfigMapName)
	if configMap == nil {
		return Stored{}, err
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
	written := state.Holds
	state.Holds = nil
	for _, h := range written {
		if h.Reason == NodeLoss {
			h.Rule = ""
		}
		state.hold(h)
	}
	return state, nil
}

// Save replaces what was read as old. It fails with a conflict if that has changed since.
func (s Store) Save(ctx context.Context, old Stored, state State) (Stored, error) {
	state = state.Storable()
	written := state
	written.Holds = byRule(state.Holds, state.Held)
	data, err := json.Marshal(written)
	if err != nil {
		return old, err
	}
	configMap := kube.OwnConfigMap(ConfigMapName, old.configMap)
	configMap.Data = map[string]string{dataKey: string(data)}
	if configMap, err = s.Client.SaveConfigMap(ctx, s.Namespace, configMap, !old.Exists()); err != nil {
		return old, err
	}
	return Stored{state, configMap}, nil
}

// byRule gives the holds as they are written. The first release drops a hold on all rules in one
// namespace, so that is written once for each rule that has findings there, as far as there is room.
func byRule(holds []Hold, held []Group) (written []Hold) {
	for _, h := range holds {
		if h.Rule != "" || h.Namespace == "" {
			written = append(written, h)
			continue
		}
		for _, g := range held {
			if h.Rule = g.Rule; g.Namespace == h.Namespace {
				written = append(written, h)
			}
		}
	}
	return fitting(written)
}

func fitting(holds []Hold) []Hold {
	room := holdBytes
	for i, h := range holds {
		if room -= 128 + len(h.Rule) + len(h.Namespace) + len(h.Detail) + len(strings.Join(h.Contributors, `","`)); room < 0 {
			return holds[:i]
		}
	}
	return holds
}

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
	s.Held, s.Holds = held, fitting(s.Holds)
	return s
}
