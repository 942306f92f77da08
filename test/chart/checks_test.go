package chart

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"orphan-reaper/test/internal/daemon"
	"orphan-reaper/test/internal/object"
	"orphan-reaper/test/internal/wait"
)

// waitPods waits for that many pods to be admitted and scheduled.
func (c *cluster) waitPods(n int) (pods []corev1.Pod) {
	c.t.Helper()
	must(c.t, wait.For(c.t.Context(), fmt.Sprint(n, " scheduled pods"), func() error {
		list, err := c.Client.CoreV1().Pods(installed).List(c.t.Context(), metav1.ListOptions{FieldSelector: "spec.nodeName!="})
		if err != nil {
			return err
		}
		pods = list.Items
		return wait.Unless(len(pods) == n, "there are %d", len(pods))
	}))
	return pods
}

func (c *cluster) levelIsEnforced() {
	c.t.Helper()
	if err := c.Create(c.t.Context(), object.Pod(installed, "unrestricted")); !apierrors.IsForbidden(err) {
		c.t.Errorf("the namespace should refuse a pod with no security context, got %v", err)
	}
}

func (c *cluster) canWriteNothing() {
	c.t.Helper()
	if !c.may("list", "pods", "default") || c.may("list", "secrets", "default") {
		c.t.Error("the account should read Pods, and no Secrets of other namespaces")
	}
	for _, resource := range []string{
		"pods", "jobs.batch", "cronjobs.batch", "deployments.apps", "statefulsets.apps", "daemonsets.apps", "replicasets.apps", "nodes",
		"namespaces", "persistentvolumeclaims", "persistentvolumes", "volumeattachments.storage.k8s.io", "secrets", "configmaps",
	} {
		for _, verb := range []string{"create", "update", "patch", "delete", "deletecollection"} {
			// What it may do everywhere, it may do here too. Here alone it makes the ConfigMaps that it publishes in.
			namespace := installed
			if verb+" "+resource == "create configmaps" {
				namespace = "default"
			}
			if c.may(verb, resource, namespace) {
				c.t.Errorf("with default values the account may %s %s", verb, resource)
			}
		}
	}
}

// commandsWorkInThePod runs what the notes and the docs suggest for `kubectl exec`.
func (c *cluster) commandsWorkInThePod() {
	c.t.Helper()
	for _, args := range [][]string{{"scan"}, {"explain", "job/orphan", "-n", "default"}} {
		out, err := daemon.Output(c.t.Context(), append(args, "--kubeconfig", c.podKubeconfig(), "--state-namespace", installed)...)
		must(c.t, err)
		mentions(c.t, out, "pinned-jobs")
	}
	// They may try for state that a report-only account cannot read, and do without it.
	c.newRequests()
}

// waitEvent looks for the finding as the notes say to.
func (c *cluster) waitEvent() {
	c.t.Helper()
	must(c.t, wait.For(c.t.Context(), "an Event", func() error {
		out := c.kubectl("get", "events", "-A", "--field-selector", "source=orphan-reaper")
		return wait.Unless(strings.Contains(out, "job/orphan"), "got %s", out)
	}))
}

func (c *cluster) removeStateAsDocumented() {
	c.t.Helper()
	for line := range strings.Lines(read(c.t, "../../docs/install.md")) {
		if args, ok := strings.CutPrefix(line, "kubectl -n orphan-reaper delete "); ok {
			c.kubectl(slices.Concat([]string{"delete"}, strings.Fields(args))...)
		}
	}
	if left := c.kubectl("get", "configmaps,leases,secrets", "-o", "name"); left != "" {
		c.t.Errorf("the commands in the docs leave %s", left)
	}
}

func (c *cluster) command(name string) string {
	c.t.Helper()
	out, err := daemon.Output(c.t.Context(), name, "--kubeconfig", c.helm.Kubeconfig, "--state-namespace", installed)
	must(c.t, err)
	return out
}

// kubectl gives its output on one line.
func (c *cluster) kubectl(args ...string) string {
	c.t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(c.t.Context(), "kubectl", append(args, "--kubeconfig", c.helm.Kubeconfig, "--cache-dir", c.Dir, "-n", installed)...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		c.t.Fatalf("kubectl %s: %v\n%s", args, err, &stderr)
	}
	return strings.Join(strings.Fields(string(out)), " ")
}
