package chart

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation"

	"orphan-reaper/test/internal/helm"
)

func pod(t *testing.T, objects []runtime.Object) corev1.PodTemplateSpec {
	t.Helper()
	return helm.One[*appsv1.Deployment](t, objects).Spec.Template
}

func container(t *testing.T, objects []runtime.Object) corev1.Container {
	t.Helper()
	return pod(t, objects).Spec.Containers[0]
}

func TestChartPassesLint(t *testing.T) {
	withEachHelm(t, func(t *testing.T, h helm.Helm) {
		h.Run(t, "", "lint", "--strict", helm.Chart)
		h.Run(t, read(t, "testdata/everything.yaml"), "lint", "--strict", helm.Chart)
	})
}

// Argo CD and Flux compare one rendering with the next, and Argo CD renders with no cluster.
func TestRenderingIsDeterministic(t *testing.T) {
	t.Parallel()
	values := read(t, "testdata/everything.yaml")
	first := helm4.Render(t, values)
	for _, program := range helm.Programs {
		if again := (helm.Helm{Program: program, Namespace: home}).Render(t, values, "--is-upgrade"); !reflect.DeepEqual(first, again) {
			t.Errorf("%s renders an upgrade differently:\n%s\nfirst:\n%s", program, toYAML(t, again), toYAML(t, first))
		}
	}
	templates, err := filepath.Glob(helm.Chart + "/templates/*")
	must(t, err)
	for _, path := range templates {
		if found := regexp.MustCompile(`helm\.sh/hook|[ (]lookup |\.Capabilities|\.Revision`).FindString(read(t, path)); found != "" {
			t.Errorf("%s uses %q", path, found)
		}
	}
}

// Each string of everything.yaml that starts with "my" must arrive somewhere.
func TestEveryValueTakesEffect(t *testing.T) {
	t.Parallel()
	values := read(t, "testdata/everything.yaml")
	objects := helm4.Render(t, values)
	mentions(t, toYAML(t, objects), regexp.MustCompile(`\bmy[-a-z]+`).FindAllString(values, -1)...)
	mentions(t, toYAML(t, objects), "replicas: 3", "runAsUser: 1000680000", "maxUnavailable: 50%", "--listen=:9090", "containerPort: 9090", "port: 9091")

	podLabels := labels.Set(pod(t, objects).Labels)
	service := helm.One[*corev1.Service](t, objects)
	for _, selector := range []map[string]string{
		helm.One[*appsv1.Deployment](t, objects).Spec.Selector.MatchLabels, service.Spec.Selector,
		helm.One[*policyv1.PodDisruptionBudget](t, objects).Spec.Selector.MatchLabels,
		helm.One[*networkingv1.NetworkPolicy](t, objects).Spec.PodSelector.MatchLabels,
		pod(t, objects).Spec.Affinity.PodAntiAffinity.PreferredDuringSchedulingIgnoredDuringExecution[0].PodAffinityTerm.LabelSelector.MatchLabels,
	} {
		if len(selector) == 0 || !labels.SelectorFromSet(selector).Matches(podLabels) {
			t.Errorf("%v does not select just the pods %v", selector, podLabels)
		}
	}
	custom := helm.All[*unstructured.Unstructured](objects)
	monitor := custom[slices.IndexFunc(custom, func(u *unstructured.Unstructured) bool { return u.GetKind() == "ServiceMonitor" })]
	selector, _, err := unstructured.NestedStringMap(monitor.Object, "spec", "selector", "matchLabels")
	must(t, err)
	if len(selector) == 0 || !labels.SelectorFromSet(selector).Matches(labels.Set(service.Labels)) {
		t.Errorf("the ServiceMonitor's %v does not select just the Service %v", selector, service.Labels)
	}
	mentions(t, toYAML(t, monitor), "port: "+service.Spec.Ports[0].Name)
	for _, o := range objects {
		if meta := o.(metav1.Object); meta.GetLabels()["team"] != "my-team" {
			t.Errorf("%T %s lacks the common label", o, meta.GetName())
		}
	}
}

func TestOptionalObjectsCanBeLeftOut(t *testing.T) {
	t.Parallel()
	objects := helm4.Render(t, "rbac: {create: false}\nserviceAccount: {create: false, name: mine}\npodDisruptionBudget: {enabled: false}")
	var kinds []string
	for _, o := range objects {
		kinds = append(kinds, o.GetObjectKind().GroupVersionKind().Kind)
	}
	if got := strings.Join(kinds, " ") + " as " + pod(t, objects).Spec.ServiceAccountName; got != "ConfigMap Service Deployment as mine" {
		t.Errorf("got %s", got)
	}
}

func TestImageReference(t *testing.T) {
	t.Parallel()
	version := regexp.MustCompile(`appVersion: (.*)`).FindStringSubmatch(read(t, helm.Chart+"/Chart.yaml"))[1]
	digest := "sha256:" + strings.Repeat("0", 64)
	for image, want := range map[string]string{
		"{}":                           "localhost/orphan-reaper:" + version,
		"{registry: registry.example}": "registry.example/orphan-reaper:" + version,
		"{repository: 'registry.example:5000/a/b', tag: '1.10'}":                        "registry.example:5000/a/b:1.10",
		"{registry: registry.example, repository: a/b, tag: x, digest: " + digest + "}": "registry.example/a/b@" + digest,
	} {
		if got := container(t, helm4.Render(t, "image: "+image)).Image; got != want {
			t.Errorf("%s: got %s, want %s", image, got, want)
		}
	}
}

func leavesIDsOpen(t *testing.T, spec corev1.PodSpec) {
	t.Helper()
	if s := spec.SecurityContext; s.RunAsUser != nil || s.RunAsGroup != nil || !*s.RunAsNonRoot || s.SeccompProfile == nil {
		t.Errorf("want no IDs, and the rest of the restricted level; got %v", s)
	}
}

func TestNullUnsetsADefault(t *testing.T) {
	withEachHelm(t, func(t *testing.T, h helm.Helm) {
		spec := pod(t, h.Render(t, "podSecurityContext: {runAsUser: null, runAsGroup: null}\nresources: {limits: null}\n"+
			"affinity: null\npodAnnotations: null\ncommonLabels: null\nextraArgs: null")).Spec
		leavesIDsOpen(t, spec)
		if r := spec.Containers[0].Resources; len(r.Limits) > 0 || len(r.Requests) == 0 {
			t.Errorf("want requests alone, got %v", r)
		}
	})
}

func TestNamesAreValidAndKeepReleasesApart(t *testing.T) {
	t.Parallel()
	seen := map[string]bool{}
	for _, release := range []string{strings.Repeat("a", 52) + "b", strings.Repeat("a", 53), "1.0", "123"} {
		objects := helm.Decode(t, helm4.Run(t, "", "template", release, helm.Chart))
		problems := validation.IsDNS1035Label(helm.One[*corev1.Service](t, objects).Name)
		for _, o := range objects {
			problems = append(problems, validation.IsDNS1123Subdomain(o.(metav1.Object).GetName())...)
		}
		role := helm.One[*rbacv1.ClusterRole](t, objects).Name
		if len(problems) > 0 || seen[role] {
			t.Errorf("%s: problems %q; the ClusterRole %s is taken: %t", release, problems, role, seen[role])
		}
		seen[role] = true
	}
}

// asDependency renders a parent chart that has the given values as its own defaults, and more from the user.
func asDependency(t *testing.T, h helm.Helm, defaults, values string) []runtime.Object {
	t.Helper()
	parent := t.TempDir()
	must(t, os.CopyFS(filepath.Join(parent, "charts", "orphan-reaper"), os.DirFS(helm.Chart)))
	must(t, os.WriteFile(filepath.Join(parent, "Chart.yaml"), fmt.Appendf(nil, "apiVersion: v2\nname: parent\nversion: 1.0.0\ndependencies: [%s]\n",
		"{name: orphan-reaper, version: '>=0.0.0-0', condition: orphan-reaper.enabled}"), 0o600))
	must(t, os.WriteFile(filepath.Join(parent, "values.yaml"), []byte(defaults), 0o600))
	return helm.Decode(t, h.Run(t, values, "template", "platform", parent))
}

func TestOpenShiftNeedsNoNull(t *testing.T) {
	withEachHelm(t, func(t *testing.T, h helm.Helm) {
		for _, objects := range [][]runtime.Object{h.Render(t, "openshift: true"), asDependency(t, h, "orphan-reaper: {openshift: true}", "")} {
			leavesIDsOpen(t, pod(t, objects).Spec)
		}
		if s := pod(t, h.Render(t, "")).Spec.SecurityContext; *s.RunAsUser != 65532 || *s.RunAsGroup != 65532 {
			t.Errorf("want the image's user by default, got %v", s)
		}
	})
}

// `helm upgrade --reuse-values` takes the defaults from the chart that is installed.
func TestReleasedDefaultsStillRender(t *testing.T) {
	withEachHelm(t, func(t *testing.T, h helm.Helm) {
		chart := filepath.Join(t.TempDir(), "chart")
		must(t, os.CopyFS(chart, os.DirFS(helm.Chart)))
		must(t, os.WriteFile(filepath.Join(chart, "values.yaml"), []byte(read(t, "testdata/released-values.yaml")), 0o600))
		values := valuesOf("mode: enforce\nrules: {local-claims: {mode: enforce, storageClasses: [local]}}") + "prometheusRule: {enabled: true}"
		if got, want := helm.Decode(t, h.Run(t, values, "template", release, chart)), h.Render(t, values); !reflect.DeepEqual(got, want) {
			t.Errorf("got:\n%s\nwant:\n%s", toYAML(t, got), toYAML(t, want))
		}
	})
}

func TestChartWorksAsADependency(t *testing.T) {
	withEachHelm(t, func(t *testing.T, h helm.Helm) {
		objects := asDependency(t, h, "", "global: {domain: example.com}\norphan-reaper: {enabled: true, config: {mode: enforce}}")
		sameGrants(t, granted(objects), granted(h.Render(t, valuesOf("mode: enforce"))), "a dependency")
	})
}
