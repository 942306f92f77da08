package workload

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"orphan-reaper/collector/internal/kube"
	"orphan-reaper/collector/internal/ledger"
	"orphan-reaper/collector/internal/store"
	"orphan-reaper/rules"
)

var config *rules.Config

// Properties are the same in every run, unless -rapid.seed says otherwise.
func TestMain(m *testing.M) {
	var err error
	if config, err = rules.Load("config", []byte("rules: {local-claims: {mode: enforce, storageClasses: [local], requirePeers: true}}"), nil); err != nil {
		panic(err)
	}
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// scene is one namespace, as the daemon's caches would hold it. A node exists if its name begins with
// "live", until it is lost. Each step takes a minute.
type scene struct {
	objects []*rules.Object
	history ledger.Index
	left    map[string]time.Time
	now     time.Time
	serial  int
	// unreadable is a resource that cannot be listed.
	unreadable string
}

func newScene() *scene {
	return &scene{left: map[string]time.Time{}, now: time.Date(2026, 3, 2, 8, 0, 0, 0, time.UTC)}
}

type fields = map[string]any

func (s *scene) add(kind, name string, content fields) *rules.Object {
	s.remove(kind, name)
	s.serial, s.now = s.serial+1, s.now.Add(time.Minute)
	o := &rules.Object{Object: content}
	o.SetKind(kind)
	o.SetName(name)
	o.SetUID(types.UID(fmt.Sprint(s.serial)))
	o.SetCreationTimestamp(metav1.NewTime(s.now))
	if kind == "Pod" || kind == "PersistentVolumeClaim" {
		o.SetNamespace("app")
	}
	s.objects = append(s.objects, o)
	return o
}

func (s *scene) find(kind, name string) *rules.Object {
	return s.objects[slices.IndexFunc(s.objects, func(o *rules.Object) bool { return o.GetKind() == kind && o.GetName() == name })]
}

func (s *scene) remove(kind, name string) {
	s.objects = slices.DeleteFunc(s.objects, func(o *rules.Object) bool { return o.GetKind() == kind && o.GetName() == name })
}

// claim is on a network volume if node is empty.
func (s *scene) claim(name, node string) *rules.Object {
	volume, spec := fmt.Sprint("pv-", s.serial), fields{}
	if node != "" {
		spec["nodeAffinity"] = fields{"required": fields{"nodeSelectorTerms": []any{fields{"matchExpressions": []any{
			fields{"key": "kubernetes.io/hostname", "operator": "In", "values": []any{node}},
		}}}}}
	}
	if strings.HasPrefix(node, "live") {
		s.add("Node", node, fields{}).SetLabels(map[string]string{"kubernetes.io/hostname": node})
	}
	s.add("PersistentVolume", volume, fields{"spec": spec})
	return s.add("PersistentVolumeClaim", name, fields{"spec": fields{"volumeName": volume}})
}

// owned gives o a controller, written as Kind/name.
func owned(o *rules.Object, owner string) *rules.Object {
	if kind, name, ok := strings.Cut(owner, "/"); ok {
		o.SetOwnerReferences([]metav1.OwnerReference{{Kind: kind, Name: name, UID: types.UID(owner), Controller: new(true)}})
	}
	return o
}

// pod has a phase as its state, or Ready.
func (s *scene) pod(name, owner, state string, claims ...string) *rules.Object {
	var volumes []any
	for _, claim := range claims {
		volumes = append(volumes, fields{"persistentVolumeClaim": fields{"claimName": claim}})
	}
	status := fields{"phase": state, "conditions": []any{fields{"type": "Ready", "status": "False"}}}
	if state == "Ready" {
		status = fields{"phase": "Running", "conditions": []any{fields{"type": "Ready", "status": "True"}}}
	}
	return owned(s.add("Pod", name, fields{"spec": fields{"volumes": volumes}, "status": status}), owner)
}

// replica makes the claim and the Pod of a StatefulSet, anew if they exist.
func (s *scene) replica(set string, i int, node string) {
	s.claim(fmt.Sprintf("data-%s-%d", set, i), node)
	if s.state(set, i, "Pending"); strings.HasPrefix(node, "live") {
		s.state(set, i, "Ready")
	}
}

func (s *scene) state(set string, i int, state string) {
	s.pod(fmt.Sprint(set, "-", i), "StatefulSet/"+set, state, fmt.Sprintf("data-%s-%d", set, i))
}

func (s *scene) set(name string, nodes ...string) {
	for i, node := range nodes {
		s.replica(name, i, node)
	}
}

// lose deletes a Node while a daemon watches.
func (s *scene) lose(node string) {
	s.remove("Node", node)
	s.now = s.now.Add(time.Minute)
	s.left[node] = s.now
}

func (s *scene) record(name string) *ledger.Summary {
	s.now = s.now.Add(time.Minute)
	record := &ledger.Summary{
		ID: ledger.NewID(s.now), Time: s.now, Rule: "local-claims", Action: rules.Delete,
		Namespace: "app", Name: name, UID: s.find("PersistentVolumeClaim", name).GetUID(), Member: new(s.standing(name).Member),
	}
	s.history.Add(record)
	return record
}

func (s *scene) giveUp(name string) *ledger.Summary {
	defer s.remove("PersistentVolumeClaim", name)
	return s.record(name)
}

type source struct {
	store.View
	*ledger.Index
	left map[string]time.Time
}

func (s source) Left(name string) time.Time { return s.left[name] }

func (s *scene) survey(names ...string) map[string]Standing {
	view := store.View{}
	for _, w := range config.Watches {
		table := store.NewTable(kube.Resource{Kind: w.Kind, Namespaced: w.Kind != "Node" && w.Kind != "PersistentVolume" && w.Kind != "Namespace"})
		for _, o := range s.objects {
			if o.GetKind() == w.Kind {
				table.Add(store.Project(w, o.DeepCopy()))
			}
		}
		if view[w] = (store.Slot{Table: table}); w.Resource.Resource == s.unreadable {
			view[w] = store.Slot{Err: fmt.Errorf("%s are unreadable", s.unreadable)}
		}
	}
	return Survey(config, source{view, &s.history, s.left}, "app", names, func() (*ledger.Index, error) { return &s.history, nil }, s.now)
}

func (s *scene) standing(name string) Standing { return s.survey(name)[name] }
