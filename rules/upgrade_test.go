package rules_test

import (
	"slices"
	"strings"
	"testing"

	"orphan-reaper/rules"
)

// An upgrade starts no new kind of deletion. If a test here fails, make the new rule opt-in, or
// leave the new key to the user's nodeKeys. The lists are those of the first release, and stay.

func TestNoNewRuleFollowsTheTopLevelMode(t *testing.T) {
	want := []string{
		"arangodb-finalizers remove-finalizer persistentvolumeclaims",
		"csi-nodes delete csinodes.storage.k8s.io",
		"medik8s-finalizers remove-finalizer selfnoderemediations.self-node-remediation.medik8s.io",
		"nifi-leftovers-configmaps delete configmaps",
		"nifi-leftovers-secrets delete secrets",
		"nifi-leftovers-services delete services",
		"node-leases delete leases.coordination.k8s.io",
		"pinned-jobs delete jobs.batch",
		"pinned-pods delete pods",
		"selected-node remove-annotation persistentvolumeclaims",
		"storage-capacity delete csistoragecapacities.storage.k8s.io",
		"unpublish-jobs delete jobs.batch",
		"volume-attachments delete volumeattachments.storage.k8s.io",
	}
	var got []string
	for _, r := range load(t, allPacks+"mode: enforce").Rules {
		if r.Mode == rules.ModeEnforce {
			got = append(got, r.Name+" "+string(r.Action)+" "+r.Target.Resource.String())
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("mode: enforce now enforces:\n%s", strings.Join(got, "\n"))
	}
	if load(t, allPacks).Enforces() {
		t.Error("a shipped rule acts without being asked to")
	}
}

func TestNoNewDefaultNodeKey(t *testing.T) {
	want := []string{
		"directpv.min.io/node", "kubernetes.io/hostname", "openebs.io/nodename",
		"topology.hostpath.csi/node", "topology.topolvm.cybozu.com/node", "topology.topolvm.io/node",
	}
	got := slices.Sorted(slices.Values(load(t, "").NodeKeys))
	if !slices.Equal(got, want) {
		t.Errorf("the default node keys are now %q", got)
	}
	for _, key := range want {
		check(t, "mode: enforce", "pinned-pods", given(key, acts, object(pods, "app/p", "spec: {nodeSelector: {"+key+": gone}}")))
	}
}

func TestCustomRuleKeepsANameThatAShippedRuleTookLater(t *testing.T) {
	for _, name := range []string{"local-claims-jobs", "kept-volumes", "kept-volumes-bound", "kept-volumes-returned"} {
		r := find(t, load(t, "{mode: enforce, customRules: {"+name+": {target: {resource: pods}, when: 'true', action: delete}}}"), name)
		if r.Pack != "" || r.Mode != rules.ModeEnforce {
			t.Errorf("%s is of the pack %q, in the mode %s", name, r.Pack, r.Mode)
		}
	}
}
