package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"orphan-reaper/test/internal/cases"
	"orphan-reaper/test/internal/daemon"
	"orphan-reaper/test/internal/object"
	"orphan-reaper/test/internal/plane"
	"orphan-reaper/test/internal/proc"
	"orphan-reaper/test/internal/proxy"
	"orphan-reaper/test/internal/wait"
)

// discovery is the output of `discover -o json`.
type discovery struct {
	References []struct {
		Resource, Kind, Field string
		Dangling              []struct {
			Namespace, Name, Node string
			CoveredBy             []string
		}
	}
	Unreadable, PassedOver []struct{ Resource, Reason string }
	Notes                  []string
}

func discover(t *testing.T, args ...string) discovery {
	t.Helper()
	var found discovery
	must(t, json.Unmarshal([]byte(succeeds(t, append([]string{"discover", "-o", "json"}, args...)...)), &found))
	return found
}

func distinctLines(lines []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(lines)))
}

// objects gives "Kind namespace/name" for each that dangles.
func (d discovery) objects() []string {
	var lines []string
	for _, ref := range d.References {
		for _, o := range ref.Dangling {
			lines = append(lines, fmt.Sprintf("%s %s/%s", ref.Kind, o.Namespace, o.Name))
		}
	}
	return distinctLines(lines)
}

// draftFinds runs scan with the draft for a source, under mode: enforce, and gives the objects that the draft's rules find.
func draftFinds(t *testing.T, source []string, flags ...string) []string {
	t.Helper()
	draft := succeeds(t, slices.Concat([]string{"discover", "--draft"}, source, flags)...)
	report, err := daemon.Scan(t.Context(), append([]string{"--config", writeFile(t, "draft.yaml", "mode: enforce\n"+draft)}, source...)...)
	must(t, err)
	if problems := fmt.Sprint(report.Unknown, report.Skipped); strings.Contains(problems, "stale-") {
		t.Errorf("a drafted rule is skipped or unknown: %s\n%s", problems, draft)
	}
	var lines []string
	for _, f := range report.Findings {
		if strings.HasPrefix(f.Rule, "stale-") {
			lines = append(lines, fmt.Sprintf("%s %s/%s", f.Kind, f.Namespace, f.Name))
			if f.Mode != "report" {
				t.Errorf("a drafted rule would act: %+v", f)
			}
		}
	}
	return distinctLines(lines)
}

func expectedToDangle(c *cases.Case) []string {
	var lines []string
	for _, u := range c.Objects {
		if u.GetAnnotations()["case/expect"] == "dangling" {
			lines = append(lines, fmt.Sprintf("%s %s/%s", u.GetKind(), u.GetNamespace(), u.GetName()))
		}
	}
	return distinctLines(lines)
}

func TestDiscoverInDumps(t *testing.T) {
	t.Parallel()
	unknown := readCase(t, "unknown-kinds")
	sameLines(t, "dangling objects", discover(t, "-f", unknown.DumpPath).objects(), expectedToDangle(unknown))
	for _, name := range append([]string{"unknown-kinds"}, cases.Names...) {
		source := []string{"-f", readCase(t, name).DumpPath}
		sameLines(t, name+": the drafted rules' and the dangling objects", draftFinds(t, source), discover(t, source...).objects())
	}
}

// awkward adds what a draft could get wrong, and gives the objects that dangle.
func (c *cluster) awkward() []string {
	c.t.Helper()
	const key = "it's\nmode: enforce\n\x1b[2J\u202e\"\\"
	crd := object.CRD("zoo.example.com/v1", "Mouse", true)
	crd.SetName("mice.zoo.example.com")
	c.create(object.Set(crd, "spec.names.plural", "mice"))
	mouse := func(name string, nodes ...any) object.Object {
		return object.Set(object.Instance(crd, apps, name), "spec", map[string]any{key: map[string]any{"in": nodes}})
	}
	// The first two have a hostname that is not their name.
	c.create(object.Labelled(object.Node("i-1"), corev1.LabelHostname, "box-1"), object.Labelled(object.Node("i-2"), corev1.LabelHostname, "box-2"))
	for i := 1; i <= 3; i++ {
		c.patch(object.Node(fmt.Sprintf("w-%d", i)), fmt.Sprintf(`{"metadata": {"labels": {"disks.example.com/box": "id%d"}}}`, i))
	}
	pinned := func(name, key, value string) object.Object {
		volume := object.LocalVolume(name, value)
		volume.Spec.NodeAffinity.Required.NodeSelectorTerms[0].MatchExpressions[0].Key = key
		return volume
	}
	secret := func(name, node string) object.Object {
		return &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Namespace: apps, Name: name, Labels: map[string]string{"example.com/node": node}},
			StringData: map[string]string{"nodeName": "old-7", "old-7": "x"},
		}
	}
	c.create(
		mouse("healthy", "w-1", "box-1"), mouse("partly", "w-2", "box-2", gone), mouse("lost", gone), mouse("joining", "w-5"),
		object.NodeLease("w-5", time.Now(), 3600),
		pinned("by-id", "disks.example.com/box", "id1"), pinned("by-lost-id", "disks.example.com/box", "id9"),
		pinned("by-zone", corev1.LabelTopologyZone, "z-9"), object.LocalVolume("by-hostname", "box-1"),
		secret("current", "w-1"), secret("left", gone),
		object.Job(apps, "stranded", gone), object.PinnedPod(apps, "placed", "box-2"),
		&corev1.Event{
			ObjectMeta:     metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: "removed"},
			InvolvedObject: corev1.ObjectReference{Kind: "Node", Name: gone},
		})
	return []string{"Mouse apps/partly", "Mouse apps/lost", "PersistentVolume /by-lost-id", "Secret apps/left", "Job apps/stranded"}
}

func TestDiscoverInACluster(t *testing.T) {
	c := emptyCluster(t, plane.Options{})
	want := distinctLines(append(expectedToDangle(c.load("unknown-kinds")), c.awkward()...))

	// The audit log does not say in which form a list was asked for, so a proxy looks at that.
	through, kubeconfig := c.proxied()
	var secretLists, withData atomic.Int32
	through.SetHook(func(call *proxy.Call) {
		if call.Resource == "secrets" {
			secretLists.Add(1)
			if preferred, _, _ := strings.Cut(call.Request.Header.Get("Accept"), ","); !strings.Contains(preferred, "as=PartialObjectMetadataList") {
				withData.Add(1)
			}
		}
	})
	watched, direct := []string{"--kubeconfig", kubeconfig}, c.asAdmin()

	t.Run("it lists what dangles, and only reads", func(t *testing.T) {
		found := discover(t, watched...)
		sameLines(t, "dangling objects", found.objects(), want)
		mentions(t, fmt.Sprint(found.References), "{apps stranded old-1 [pinned-jobs]}", "{apps lost old-1 []}")
		mentions(t, fmt.Sprint(found.PassedOver), "{events ", "{events.events.k8s.io ")
		if len(found.Unreadable) > 0 {
			t.Errorf("an administrator could not read %v", found.Unreadable)
		}
		config := writeFile(t, "config.yaml", customRule("target: {resource: secrets}\nwhen: has(object.data.token)"))
		mentions(t, fmt.Sprint(discover(t, append(watched, "--config", config)...).Notes), "data of Secrets")

		for _, e := range c.audit(plane.Daemon) {
			if resource := e.ObjectRef.Resource; e.IsWrite() || resource == "events" || resource == "secrets" && e.Verb != "list" {
				t.Errorf("discover sent: %v", e)
			} else if e.Verb == "list" && !strings.Contains(e.RequestURI, "limit=") {
				t.Errorf("a list is not paged: %s", e.RequestURI)
			}
		}
		if secretLists.Load() == 0 || withData.Load() > 0 {
			t.Errorf("%d of %d requests for Secrets asked for their data", withData.Load(), secretLists.Load())
		}
	})

	t.Run("its draft finds the same", func(t *testing.T) {
		sameLines(t, "the drafted rules' objects", draftFinds(t, direct), want)
		one := []string{"ConfigurationState apps/speaker-old-4"}
		sameLines(t, "objects of one node", discover(t, append(direct, "--node", "old-4")...).objects(), one)
		sameLines(t, "the drafted rules' objects of one node", draftFinds(t, direct, "--node", "old-4"), one)
	})

	t.Run("a dump gives the same", func(t *testing.T) {
		kubectl, err := proc.Find("kubectl")
		must(t, err)
		const kinds = "nodes,ns,leases,jobs,pods,pv,cm,secrets,events,mice,ciliumnodes,configurationstates,etcdsnapshotfiles"
		out, err := exec.CommandContext(c.ctx, kubectl, c.asAdmin("get", kinds, "-A", "-o", "json", "--cache-dir", t.TempDir())...).Output()
		must(t, err)
		source := []string{"-f", writeFile(t, "dump.json", string(out))}
		sameLines(t, "dangling objects", discover(t, source...).objects(), want)
		sameLines(t, "the drafted rules' objects", draftFinds(t, source), want)
	})

	t.Run("a forbidden kind is named", func(t *testing.T) {
		restricted := []string{"discover", "--kubeconfig", c.kubeconfig(plane.Restricted)}
		mentions(t, refuses(t, restricted...), "no permission to list nodes")
		c.grant("", "nodes", "list")
		c.grant("cilium.io", "ciliumnodes", "list")
		c.until("the permissions", func() error {
			out, err := daemon.Output(c.ctx, restricted...)
			return wait.Unless(err == nil && strings.Contains(out, gone), "they do not apply yet")
		})
		found := discover(t, restricted[1:]...)
		sameLines(t, "dangling objects", found.objects(), []string{"CiliumNode /old-1"})
		mentions(t, fmt.Sprint(found.Unreadable), "{mice.zoo.example.com forbidden: no permission to list mice.zoo.example.com}")
		mentions(t, succeeds(t, restricted...), "Could not be read", "mice.zoo.example.com")
	})

	t.Run("a kind or group that fails is named", func(t *testing.T) {
		through.SetHook(func(call *proxy.Call) {
			// Asked for plain JSON, the server lists the groups, and the client then asks each for its resources.
			if call.Resource == "" {
				call.Request.Header.Set("Accept", "application/json")
			}
			if call.Request.URL.Path == "/apis/cilium.io/v2" || call.Is("list", "mice") {
				call.Fail(http.StatusInternalServerError)
			}
		})
		found := discover(t, watched...)
		mentions(t, fmt.Sprint(found.Unreadable), "{*.cilium.io ", "{mice.zoo.example.com ")
		sameLines(t, "dangling objects", found.objects(), slices.DeleteFunc(slices.Clone(want), func(line string) bool {
			return strings.HasPrefix(line, "Mouse") || strings.HasPrefix(line, "CiliumNode")
		}))
	})
}
