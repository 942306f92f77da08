// Package action has the table of what a rule can do to an object, and sends those writes.
package action

import (
	"time"

	"orphan-reaper/rules"
)

// Definition is one row of the table.
type Definition struct {
	// Verb and Subresource are as in RBAC.
	Verb, Subresource string
	// Repeatable means that the object stays, and what the action took can be put back on it.
	Repeatable bool
	// Removes means that the object may go, which can be what its owner waits for.
	Removes bool
	// Recreate means that creating the object again undoes the action.
	Recreate bool
	// PutBack gives the patch that undoes the action on the object as it is now. With neither this
	// nor Recreate, the action cannot be undone.
	PutBack func(c Change, before, now *rules.Object) (*rules.Object, error)

	// patches gives the merge patch, and then any that stand in for it on a server that finds it
	// invalid. It is nil for a delete.
	patches func(c Change, o *rules.Object, now time.Time) ([]*rules.Object, error)
}

// Change is the particulars of one action.
type Change struct {
	// Remove lists finalizers, annotation keys or taint keys.
	Remove []string
}

var table = map[rules.Action]Definition{
	rules.Delete:           {Verb: "delete", Removes: true, Recreate: true},
	rules.CompleteJob:      {Verb: "patch", Subresource: "status", patches: completeJob},
	rules.RemoveFinalizer:  {Verb: "patch", Removes: true, patches: removeFinalizers},
	rules.RemoveAnnotation: {Verb: "patch", Repeatable: true, patches: removeAnnotations, PutBack: putBackAnnotations},
	rules.RemoveTaint:      {Verb: "patch", Repeatable: true, patches: removeTaints, PutBack: putBackTaints},
}

// Of gives an action's row. That of an action which writes nothing, such as report, is empty.
func Of(a rules.Action) Definition { return table[a] }

// On gives the resource, as RBAC names it, that the action writes to.
func (d Definition) On(resource string) string {
	if d.Subresource == "" {
		return resource
	}
	return resource + "/" + d.Subresource
}
