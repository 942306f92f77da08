package e2e

import (
	"cmp"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"orphan-reaper/test/internal/cases"
	"orphan-reaper/test/internal/daemon"
	"orphan-reaper/test/internal/object"
	"orphan-reaper/test/internal/proc"
)

// asList prints objects as kubectl does, with the List's kind after its items.
func asList(t *testing.T, items []*unstructured.Unstructured) string {
	t.Helper()
	text, err := yaml.Marshal(map[string]any{"apiVersion": "v1", "kind": "List", "items": items})
	must(t, err)
	return string(text)
}

func without(items []*unstructured.Unstructured, kinds ...string) []*unstructured.Unstructured {
	return slices.DeleteFunc(slices.Clone(items), func(u *unstructured.Unstructured) bool { return slices.Contains(kinds, u.GetKind()) })
}

func readCase(t *testing.T, name string) *cases.Case {
	t.Helper()
	c, err := cases.Read(name)
	must(t, err)
	return c
}

func scanDump(t *testing.T, config, dump string, args ...string) daemon.Report {
	t.Helper()
	report, err := daemon.Scan(t.Context(), append(args, "--config", config, "-f", dump)...)
	must(t, err)
	return report
}

// scanWarned gives the findings, and the warnings.
func scanWarned(t *testing.T, args ...string) ([]string, string) {
	t.Helper()
	result, err := daemon.Command{Args: append([]string{"scan", "-o", "json"}, args...)}.Run(t.Context())
	must(t, err)
	var report daemon.Report
	if err := json.Unmarshal([]byte(result.Stdout), &report); err != nil || result.Code != 0 {
		t.Fatalf("%v: %v: %+v", args, err, result)
	}
	return summary(report.Findings), result.Stderr
}

func gzipped(t *testing.T, text string) string {
	t.Helper()
	var packed strings.Builder
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte(text))
	must(t, cmp.Or(err, w.Close()))
	return packed.String()
}

func writeFolder(t *testing.T, files map[string]string) string {
	t.Helper()
	root := t.TempDir()
	for name, content := range files {
		must(t, os.MkdirAll(filepath.Join(root, path.Dir(name)), 0o700))
		must(t, os.WriteFile(filepath.Join(root, name), []byte(content), 0o600))
	}
	return root
}

func TestDumpAsPeopleSaveIt(t *testing.T) {
	t.Parallel()
	storage := readCase(t, "storage")
	reference := scanDump(t, storage.ConfigPath, storage.DumpPath)
	must(t, storage.JudgeScan(reference))
	want := summary(reference.Findings)

	list := asList(t, storage.Objects)
	forms, folder := asSaved(t, list), t.TempDir()
	for i, u := range storage.Objects {
		document, err := yaml.Marshal(u)
		must(t, err)
		forms["documents"] += "---\n" + string(document)
		must(t, os.WriteFile(filepath.Join(folder, fmt.Sprintf("%d.yaml", i)), document, 0o600))
	}
	forms["anchors"] = strings.ReplaceAll(strings.Replace(list, "Name: local-nvme", "Name: &class local-nvme", 1), "Name: local-nvme", "Name: *class")
	forms["gzip"] = gzipped(t, list)
	forms["the same objects twice"] = list + "---\n" + list
	for name, form := range forms {
		t.Run(name, func(t *testing.T) {
			sameLines(t, "findings", summary(scanDump(t, storage.ConfigPath, writeFile(t, "dump.yaml", form)).Findings), want)
		})
	}
	sameLines(t, "findings from a folder", summary(scanDump(t, storage.ConfigPath, folder).Findings), want)

	result, err := daemon.Command{Args: []string{"scan", "-o", "json", "--config", storage.ConfigPath, "-f", "-"}, Stdin: list}.Run(t.Context())
	must(t, err)
	var piped daemon.Report
	must(t, json.Unmarshal([]byte(result.Stdout), &piped))
	sameLines(t, "findings from stdin", summary(piped.Findings), want)
}

func TestTruncatedDumpIsAnError(t *testing.T) {
	t.Parallel()
	list := asList(t, readCase(t, "jobs").Objects)
	forms := asSaved(t, list)
	cuts := []string{list[:strings.LastIndex(list, "\n- apiVersion")+1]} // Valid YAML, one item short.
	for _, whole := range []string{list, forms["JSON"], forms["UTF-16"]} {
		for part := 1; part < 6; part++ {
			cuts = append(cuts, whole[:len(whole)*part/6])
		}
	}
	for _, cut := range cuts {
		mentions(t, refuses(t, "scan", "-f", writeFile(t, "cut.yaml", cut)), "cut.yaml")
	}
}

func TestUnusableDumpIsRefused(t *testing.T) {
	t.Parallel()
	jobs := readCase(t, "jobs").Objects
	scan := func(content string) string {
		t.Helper()
		path := writeFile(t, "dump.yaml", content)
		return strings.ReplaceAll(refuses(t, "scan", "-f", path), filepath.Dir(path), "")
	}
	mentions(t, scan(asList(t, without(jobs, "Node"))), "Node")
	scan("")
	mentions(t, scan("NAME       STATUS   ROLES\nworker-a   Ready    <none>\n"), "dump.yaml")

	huge := jobs[len(jobs)-1].DeepCopy()
	huge.SetAnnotations(map[string]string{"ballast": strings.Repeat("x", 20<<20)})
	asJSON, err := json.Marshal(map[string]any{"apiVersion": "v1", "kind": "List", "items": append(jobs, huge)})
	must(t, err)
	mentions(t, scan(string(asJSON)), "limit")
}

func TestKindMissingFromADumpIsNotAssumedEmpty(t *testing.T) {
	t.Parallel()
	operators := readCase(t, "operators")
	dump := writeFile(t, "dump.yaml", asList(t, without(operators.Objects, "CassandraDatacenter")))
	claims := func(report daemon.Report) int {
		return len(slices.DeleteFunc(report.Findings, func(f daemon.Finding) bool { return f.Rule != "cassandra-claims" }))
	}

	report := scanDump(t, operators.ConfigPath, dump)
	mentions(t, fmt.Sprint(report.Skipped), "cassandra-claims", "kubectl get", "cassandradatacenters", "--assume-empty")
	if n := claims(report); n != 0 {
		t.Errorf("%d claims were found orphaned without a look at their datacenters", n)
	}
	if n := claims(scanDump(t, operators.ConfigPath, dump, "--assume-empty", "cassandradatacenters.cassandra.datastax.com")); n != 3 {
		t.Errorf("with no datacenter, want all 3 claims, got %d", n)
	}
}

func TestCostlyExpressionMakesOnlyItsObjectUnknown(t *testing.T) {
	t.Parallel()
	costly := "true"
	for _, variable := range "abcdefgh" {
		costly = fmt.Sprintf("[0,1,2,3,4,5,6,7,8,9].all(%c, %s)", variable, costly)
	}
	when := fmt.Sprintf("object.metadata.name == 'upgrade' || (object.metadata.name == 'gpu' && %s)", costly)
	config := writeFile(t, "config.yaml", customRule("target: {resource: jobs.batch}\naction: report\nwhen: \""+when+"\""))

	report := scanDump(t, config, readCase(t, "jobs").DumpPath)
	if len(report.Unknown) != 1 || report.Unknown[0].Name != "gpu" {
		t.Fatalf("want only gpu unknown, got %+v", report.Unknown)
	}
	mentions(t, report.Unknown[0].Reason, "cost")
	mentions(t, strings.Join(summary(report.Findings), "\n"), "my-rule Job storage/upgrade")
}

func TestClusterInfoDump(t *testing.T) {
	c := newCluster(t)
	c.create(object.PinnedPod(apps, "stranded", gone), object.PinnedPod(apps, "waiting", live), object.PinnedPod("default", "elsewhere", gone))
	config := writeFile(t, "config.yaml", enforce)
	all := summary(c.scan(enforce).Findings)
	if len(all) != 2 {
		t.Fatalf("want two stranded Pods, got %q", all)
	}
	kubectl, err := proc.Find("kubectl")
	c.must(err)
	dump := func(args ...string) string {
		t.Helper()
		out, err := exec.CommandContext(c.ctx, kubectl, c.asAdmin(append([]string{"cluster-info", "dump", "--cache-dir", t.TempDir()}, args...)...)...).Output()
		c.must(err)
		return string(out)
	}
	for _, format := range []string{"json", "yaml"} {
		printed := dump("-A", "-o", format)
		mentions(t, printed, "==== START logs")
		findings, warnings := scanWarned(t, "--config", config, "-f", writeFile(t, "dump.txt", printed))
		sameLines(t, "findings from stdout in "+format, findings, all)
		mentions(t, warnings, "no leases", "no namespaces")
		mentions(t, refuses(t, "scan", "-f", writeFile(t, "cut.txt", printed[:strings.Index(printed, "==== END")])), "cut short")

		folder := t.TempDir()
		dump("--namespaces", apps, "-o", format, "--output-directory", folder)
		findings, warnings = scanWarned(t, "--config", config, "-f", folder)
		sameLines(t, "findings from a folder of "+format, findings, []string{"pinned-pods Pod apps/stranded delete enforce [old-1]"})
		mentions(t, warnings, "passed over 2 files", "pods for single namespaces")
	}
}

func TestBundles(t *testing.T) {
	t.Parallel()
	operators := readCase(t, "operators")
	want := summary(scanDump(t, operators.ConfigPath, operators.DumpPath).Findings)
	const badEvent = `{"apiVersion":"v1","kind":"Event","metadata":{"name":"e","namespace":"apps"},"count":"many"}`
	mustGather := map[string]string{
		"timestamp":                        "2026-03-01 08:00:00 +0000 UTC\n",
		"etcd_info/member_list.json":       `{"members":[]}`,
		"aggregated-discovery-api.yaml":    "apiVersion: apidiscovery.k8s.io/v2\nitems:\n- metadata: {}\nkind: APIGroupDiscoveryList\n",
		"namespaces/apps/core/events.yaml": "---\n" + badEvent + "\n",
	}
	troubleshoot := map[string]string{
		"version.yaml":                       "apiVersion: troubleshoot.sh/v1beta2\nkind: SupportBundle\nspec:\n  versionNumber: v0.123.0\n",
		"analysis.json":                      "[]",
		"cluster-resources/resources.json":   `[{"kind":"APIResourceList","apiVersion":"v1","groupVersion":"v1","resources":[]}]`,
		"cluster-resources/events/apps.json": `{"kind":"EventList","apiVersion":"v1","items":[` + badEvent + `]}`,
	}
	lists := map[string][]*unstructured.Unstructured{}
	for _, u := range operators.Objects {
		resource, _ := meta.UnsafeGuessKindToResource(u.GroupVersionKind())
		scope := "cluster-scoped-resources"
		if u.GetNamespace() != "" {
			scope = "namespaces/" + u.GetNamespace()
		}
		text, err := yaml.Marshal(u)
		must(t, err)
		mustGather[path.Join(scope, cmp.Or(resource.Group, "core"), resource.Resource, u.GetName()+".yaml")] = "---\n" + string(text)

		name := resource.Resource
		if strings.Contains(resource.Group, ".") && !strings.HasSuffix(resource.Group, ".k8s.io") {
			name = "custom-resources/" + resource.GroupResource().String()
		}
		name = path.Join("cluster-resources", name, u.GetNamespace()) + ".json"
		lists[name] = append(lists[name], u)
	}
	for name, items := range lists {
		text, err := json.MarshalIndent(items, "", "  ")
		must(t, err)
		if troubleshoot[name] = string(text); !strings.Contains(name, "custom-resources") {
			troubleshoot[name] = fmt.Sprintf(`{"kind":"%sList","apiVersion":%q,"items":%s}`, items[0].GetKind(), items[0].GetAPIVersion(), text)
		}
	}

	for name, files := range map[string]map[string]string{"must-gather": mustGather, "Troubleshoot": troubleshoot} {
		t.Run(name, func(t *testing.T) {
			findings, warnings := scanWarned(t, "--config", operators.ConfigPath, "-f", writeFolder(t, files))
			sameLines(t, "findings", findings, want)
			mentions(t, warnings, "passed over 3 files", `Event "apps/e" is malformed`, "for single namespaces")

			for file, whole := range files {
				if strings.Contains(file, "/nodes") || strings.Contains(file, "/cassandradatacenters") {
					files[file] = whole[:strings.Index(whole, "metadata")+4]
					mentions(t, refuses(t, "scan", "--config", operators.ConfigPath, "-f", writeFolder(t, files)), file)
					files[file] = whole
				}
			}
		})
	}
}

func TestHostileDumpFitsUnderAMemoryCap(t *testing.T) {
	t.Parallel()
	binary, err := daemon.Binary()
	must(t, err)
	const node = "apiVersion: v1\nkind: Node\nmetadata:\n  name: a\n  annotations:\n"
	var keys strings.Builder
	for i := range 30_000 {
		fmt.Fprintf(&keys, "    key-%d: value\n", i)
	}
	for name, tc := range map[string]struct {
		text, says string
		code       int
	}{
		"aliases":          {node + "    a: &a " + strings.Repeat("x", 500_000) + "\nb: [" + strings.Repeat("*a,", 10_000) + "]\n", "aliasing", 1},
		"appended objects": {strings.Repeat(node, 2000), "put a line ---", 1},
		"a gzip bomb":      {strings.Repeat(gzipped(t, strings.Repeat("---\n", 1<<18)), 4096), "limit", 1},
		"30,000 keys":      {node + keys.String(), "No findings", 0},
	} {
		t.Run(name, func(t *testing.T) {
			capped := []string{"-c", `ulimit -d 524288 && exec "$0" scan -f -`, binary}
			result, err := daemon.Command{Binary: "sh", Args: capped, Stdin: tc.text, Env: []string{"GOMAXPROCS=2"}}.Run(t.Context())
			must(t, err)
			if mentions(t, result.Stdout+result.Stderr, tc.says); result.Code != tc.code {
				t.Errorf("want the exit code %d, got %d", tc.code, result.Code)
			}
		})
	}
}
