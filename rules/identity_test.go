package rules_test

import "testing"

func TestNodeThatIsBackWithoutItsLabel(t *testing.T) {
	was := object(departed, "i-1", labelled("kubernetes.io/hostname: gone"))
	check(t, enforceAll, "local-claims",
		given("not labelled yet", none, claim, volume, was, object(nodes, "i-1")),
		given("with another value", acts, claim, volume, was, node("i-1")),
		given("another Node", acts, claim, volume, was, object(nodes, "i-2")),
	)
}

func TestFencedMachineUnderEitherName(t *testing.T) {
	const ids = "status: {nodeInfo: {systemUUID: a, machineID: b}}"
	was := object(departed, "gone", ids)
	check(t, enforceAll, "local-claims", given("a new name", "reports: Node renamed has", claim, volume, was, node("renamed", ids, outOfUse)))
	check(t, "rules: {local-claims: {mode: enforce, storageClasses: [local], orFenced: true}}", "local-claims",
		given("its own", acts, claim, volume, was, node("gone", ids, outOfUse)))
}

func TestEachSelectedWitnessMustKnowTheCluster(t *testing.T) {
	const machines = "machines.cluster.x-k8s.io"
	machine := func(pool, name string) item {
		return object(machines, "capi/"+name, labelled("pool: "+pool), "status: {nodeRef: {name: "+name+"}}")
	}
	witness := func(pool string) string {
		return "- {resource: " + machines + ", name: object.status.nodeRef.name, labels: pool=" + pool + "}\n"
	}
	check(t, "nodeWitnesses:\n"+witness("a")+witness("b")+onWidgets("nodeGone: {name: object.spec.node}"), "mine",
		given("both do", acts, on("gone"), machine("a", "live"), machine("b", "n1"), node("n1")),
		given("one does", "unknown: names none", on("gone"), machine("a", "live"), machine("typo", "n1"), node("n1")),
		given("one by another domain", acts, on("gone"), machine("a", "live"), machine("b", "n1.ec2.internal"), node("n1.corp.example")),
		given("one by a like address", "unknown: names none", on("gone"), machine("a", "live"), machine("b", "10.0.0.1"), node("10.0.0.2")),
	)
}
