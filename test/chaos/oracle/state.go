package oracle

import (
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"time"

	"orphan-reaper/test/internal/plane"
)

var electionLease = Key{"leases", plane.StateNamespace, "orphan-reaper"}

func (v version) heldBy(replica string) bool {
	return v.object != nil && v.object.Spec.HolderIdentity != "" && v.write.UserAgent == replica
}

// The API server ignores this parameter, but logs it.
const sentParameter = "chaosSent"

// Stamp notes in a request when it left the daemon.
func Stamp(request *url.URL, now time.Time) {
	query := request.Query()
	query.Set(sentParameter, now.UTC().Format(time.RFC3339Nano))
	request.RawQuery = query.Encode()
}

func sentAt(e *plane.AuditEvent) time.Time {
	if uri, err := url.Parse(e.RequestURI); err == nil {
		if sent, err := time.Parse(time.RFC3339Nano, uri.Query().Get(sentParameter)); err == nil {
			return sent
		}
	}
	return e.Received
}

// leadership requires that the writer made the last write to the Lease, and that this had not run out
// when the write was sent. A server that is starting can leave a request unread for longer than a Lease.
func (j *judge) leadership(key Key, write *plane.AuditEvent) {
	sent := sentAt(write)
	if !slices.ContainsFunc(j.world[electionLease], func(v version) bool {
		return v.heldBy(write.UserAgent) && !v.possible.within(span{sent, write.Finished}).empty() &&
			sent.Sub(v.write.Received) < v.object.leaseDuration()
	}) {
		j.fail(NotLeader, key, "%s", who(write))
	}
}

// election requires that a replica neither takes nor releases a Lease that another still holds.
func (j *judge) election(before, after version) {
	if before.object == nil || before.object.Spec.HolderIdentity == "" || before.heldBy(after.write.UserAgent) {
		return
	}
	// client-go compares renewals in whole seconds, so it may overlook the last second's.
	if age := after.write.Finished.Sub(before.write.Received); age < before.object.leaseDuration()-time.Second {
		j.fail(NotLeader, electionLease, "%s, %s after %s renewed it", who(after.write), age.Round(time.Millisecond), before.write.UserAgent)
	}
}

// recordKey is what a record must say: the action, and which object its manifest is of.
type recordKey struct {
	action action
	uid    string
}

type record struct {
	secret          Key
	resourceVersion string
	stored          time.Time
}

func recordsOf(audit []plane.AuditEvent) (map[recordKey][]record, error) {
	records := map[recordKey][]record{}
	for i := range audit {
		e := &audit[i]
		key := keyOf(e)
		if e.Verb != "create" || !e.Succeeded() || key.Resource != "secrets" || key.Namespace != plane.StateNamespace {
			continue
		}
		var secret struct{ Data map[string][]byte }
		var content struct {
			Action   action
			Manifest Object
		}
		err := json.Unmarshal(e.ResponseObject, &secret)
		if err == nil {
			err = json.Unmarshal(secret.Data["record.json"], &content)
		}
		if err != nil {
			return nil, fmt.Errorf("the ledger record %s: %w", key.Name, err)
		}
		about := recordKey{content.Action, content.Manifest.Metadata.UID}
		records[about] = append(records[about], record{key, content.Manifest.version(), e.Finished})
	}
	return records, nil
}

// recorded assumes a ledger with room for the whole run, from which no record of a change may go.
func (j *judge) recorded(key Key, a action, before *Object, write *plane.AuditEvent) {
	if !slices.ContainsFunc(j.records[recordKey{a, before.Metadata.UID}], func(r record) bool {
		return r.resourceVersion == before.version() && !r.stored.After(write.Received) && j.stays(r)
	}) {
		j.fail(Unrecorded, key, "%s", who(write))
	}
}

// recordedKeeping lets the record of a later attempt on the claim take the place of this attempt's.
func (j *judge) recordedKeeping(volume Key, claim *Object, write *plane.AuditEvent) {
	records := j.records[recordKey{remove, claim.Metadata.UID}]
	there := func(r record) bool {
		return !r.stored.After(write.Received) && j.world.at(write.Received)(r.secret) != nil
	}
	if !slices.ContainsFunc(records, there) || !slices.ContainsFunc(records, j.stays) {
		j.fail(Unrecorded, volume, "%s", who(write))
	}
}

func (j *judge) stays(r record) bool { return j.world.at(forever)(r.secret) != nil }
