package chart

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"orphan-reaper/test/internal/daemon"
	"orphan-reaper/test/internal/helm"
	"orphan-reaper/test/internal/object"
	"orphan-reaper/test/internal/plane"
)

const (
	// installed is not the daemon's default, so that the chart's arguments have to name it.
	installed = "reaper-system"
	release   = "orphan-reaper"
)

// cluster is a control plane whose namespace for the release enforces the restricted level.
type cluster struct {
	*plane.Plane
	t    *testing.T
	helm helm.Helm
	// seen is how many of the account's requests newRequests has given.
	seen int
}

func newCluster(t *testing.T, program, namespace string, opts plane.Options) *cluster {
	t.Helper()
	p, err := plane.Start(t.Context(), opts)
	must(t, err)
	t.Cleanup(func() { must(t, p.Stop()) })
	kubeconfig, err := p.Kubeconfig(plane.Admin)
	must(t, err)
	if namespace != home {
		must(t, p.Create(t.Context(), object.Namespace(namespace)))
	}
	must(t, p.Patch(t.Context(), object.Namespace(namespace), `{"metadata":{"labels":{"pod-security.kubernetes.io/enforce":"restricted"}}}`))
	return &cluster{Plane: p, t: t, helm: helm.Helm{Program: program, Namespace: namespace, Kubeconfig: kubeconfig}}
}

// apply installs or upgrades the release, and gives the notes.
func (c *cluster) apply(values string) string {
	c.t.Helper()
	return c.helm.Run(c.t, values, "upgrade", "--install", "--reset-values", release, helm.Chart)
}

func (c *cluster) account() plane.User {
	return plane.User("system:serviceaccount:" + c.helm.Namespace + ":" + release)
}

func (c *cluster) may(verb, resource, namespace string) bool {
	c.t.Helper()
	plural, group, _ := strings.Cut(resource, ".")
	review, err := c.Client.AuthorizationV1().SubjectAccessReviews().Create(c.t.Context(), &authorizationv1.SubjectAccessReview{
		Spec: authorizationv1.SubjectAccessReviewSpec{
			User: string(c.account()), Groups: []string{"system:authenticated", "system:serviceaccounts"},
			ResourceAttributes: &authorizationv1.ResourceAttributes{Verb: verb, Group: group, Resource: plural, Namespace: namespace},
		},
	}, metav1.CreateOptions{})
	must(c.t, err)
	return review.Status.Allowed
}

func (c *cluster) podSpec() corev1.PodSpec {
	c.t.Helper()
	deployment, err := c.Client.AppsV1().Deployments(c.helm.Namespace).Get(c.t.Context(), release, metav1.GetOptions{})
	must(c.t, err)
	return deployment.Spec.Template.Spec
}

func (c *cluster) podKubeconfig() string {
	c.t.Helper()
	return c.kubeconfigOf(c.podSpec().ServiceAccountName)
}

func (c *cluster) kubeconfigOf(account string) string {
	c.t.Helper()
	token, err := c.Client.CoreV1().ServiceAccounts(c.helm.Namespace).CreateToken(c.t.Context(), account, &authenticationv1.TokenRequest{}, metav1.CreateOptions{})
	must(c.t, err)
	path, err := c.WriteKubeconfig(c.URL, token.Status.Token)
	must(c.t, err)
	return path
}

// runPod does a kubelet's work for the installed Deployment: it mounts the config, gets a token of the
// ServiceAccount, starts the binary with the pod's arguments, and probes it. Only the paths and the port differ.
func (c *cluster) runPod() *daemon.Daemon {
	t, ctx := c.t, c.t.Context()
	t.Helper()
	spec, root := c.podSpec(), t.TempDir()
	main := spec.Containers[0]
	c.mount(root, spec)

	opts := daemon.Options{Kubeconfig: c.podKubeconfig()}
	listen := fmt.Sprintf("--listen=:%d", main.Ports[0].ContainerPort)
	if line := strings.Join(main.Args, " ") + " "; main.Args[0] != "run" || !strings.Contains(line, listen+" ") {
		t.Fatalf("want run with %s, got %s", listen, line)
	}
	for _, arg := range main.Args[1:] {
		if arg != listen {
			opts.Args = append(opts.Args, strings.Replace(arg, "--config=", "--config="+root, 1))
		}
	}
	d, err := daemon.Start(opts)
	must(t, err)
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the daemon's log ends:\n%s", d.Tail(30))
		}
		must(t, d.Close())
	})
	for _, probe := range []*corev1.Probe{main.LivenessProbe, main.ReadinessProbe} {
		must(t, d.Wait(ctx, probe.HTTPGet.Path, func() error {
			_, err := d.Get(probe.HTTPGet.Path)
			return err
		}))
	}
	return d
}

func (c *cluster) mount(root string, spec corev1.PodSpec) {
	c.t.Helper()
	for _, mount := range spec.Containers[0].VolumeMounts {
		for _, volume := range spec.Volumes {
			if volume.Name != mount.Name {
				continue
			}
			must(c.t, os.MkdirAll(filepath.Join(root, mount.MountPath), 0o700))
			for name, content := range c.filesOf(volume) {
				content = strings.ReplaceAll(content, "kubeconfig: /", "kubeconfig: "+root+"/")
				must(c.t, os.WriteFile(filepath.Join(root, mount.MountPath, name), []byte(content), 0o600))
			}
		}
	}
}

func (c *cluster) filesOf(volume corev1.Volume) map[string]string {
	c.t.Helper()
	if volume.ConfigMap != nil {
		source, err := c.Client.CoreV1().ConfigMaps(c.helm.Namespace).Get(c.t.Context(), volume.ConfigMap.Name, metav1.GetOptions{})
		must(c.t, err)
		return source.Data
	}
	source, err := c.Client.CoreV1().Secrets(c.helm.Namespace).Get(c.t.Context(), volume.Secret.SecretName, metav1.GetOptions{})
	must(c.t, err)
	files := map[string]string{}
	for name, content := range source.Data {
		files[name] = string(content)
	}
	return files
}

func (c *cluster) newRequests() []plane.AuditEvent {
	c.t.Helper()
	events, err := c.Audit(c.t.Context(), c.account())
	must(c.t, err)
	events, c.seen = events[c.seen:], len(events)
	return events
}

func (c *cluster) nothingDenied() {
	c.t.Helper()
	events := c.newRequests()
	if len(events) == 0 {
		c.t.Errorf("%s made no request", c.account())
	}
	for _, e := range events {
		if e.ResponseStatus.Code == 403 {
			c.t.Errorf("denied: %s %s", e.Verb, e.RequestURI)
		}
	}
}
