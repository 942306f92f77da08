package decide

import "orphan-reaper/collector/internal/brake"

// Result is how an attempt ended.
type Result int

// The results.
const (
	// Done means that the API server accepted the write.
	Done Result = iota
	// ObjectGone means that the object was deleted or replaced.
	ObjectGone
	// Contradicted means that the live re-check found no orphan, or another than the cache showed.
	Contradicted
	// Verified means that a re-check with no write agrees with a cache that was contradicted before.
	Verified
	// Unrecordable means that the ledger has no room for the object.
	Unrecordable
	// Ineffective means that the write was accepted, and changed nothing.
	Ineffective
	// RecheckFailed means that something which the rule reads could not be read.
	RecheckFailed
	// Failed means that the record or the write failed.
	Failed
	// Interrupted means that the object changed, or the action was no longer allowed.
	Interrupted
)

// Retried reports whether the same job is to be tried again.
func (r Result) Retried() bool { return r == RecheckFailed || r == Failed || r == Interrupted }

// Outcome is the end of one attempt.
type Outcome struct {
	ID     brake.ID
	Result Result
	Err    error
}
