package expr

import (
	"slices"
	"strings"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"

	"orphan-reaper/rules/internal/fields"
)

// Flow says which parts of cached objects a value may be. The zero Flow is a value made from none.
type Flow struct {
	places []*fields.Node
	// elements is for a list that the expression builds itself.
	elements []Flow
}

// From is the Flow of a value that is the given place.
func From(place *fields.Node) Flow { return Flow{places: []*fields.Node{place}} }

// ListOf is the Flow of a list whose elements are any of the given ones.
func ListOf(elements ...Flow) Flow { return Flow{elements: elements} }

// At marks a path below the value as read, and returns its Flow.
func (f Flow) At(path ...string) Flow {
	for _, step := range path {
		var next Flow
		for _, place := range f.places {
			next = next.or(From(place.At(step)))
		}
		if step == fields.Each {
			for _, element := range f.elements {
				next = next.or(element)
			}
		}
		f = next
	}
	return f
}

// Whole marks all of the value as read.
func (f Flow) Whole() {
	for _, place := range f.places {
		place.Whole()
	}
	for _, element := range f.elements {
		element.Whole()
	}
}

func (f Flow) or(g Flow) Flow {
	places := slices.Clone(f.places)
	for _, place := range g.places {
		if !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	// Elements are merged into one, or a chain of variables that each use the last twice would double them.
	elements := slices.Concat(f.elements, g.elements)
	if len(elements) > 1 {
		var merged Flow
		for _, element := range elements {
			merged = merged.or(element)
		}
		elements = []Flow{merged}
	}
	return Flow{places: places, elements: elements}
}

// Scope gives the Flow of each variable.
type Scope func(name string) Flow

func (s Scope) with(name string, f Flow) Scope {
	return func(asked string) Flow {
		if asked == name {
			return f
		}
		return s(asked)
	}
}

// Reads marks what the expression reads on its way, and returns the Flow of its result for the
// caller to mark. Whatever reaches a function that is not understood here is read whole, so a
// gap in this analysis costs memory and never changes an answer.
func (x *Expr) Reads(scope Scope) Flow {
	// A leading dot reaches past a macro's variable of the same name.
	return reads(x.tree.NativeRep().Expr(), func(name string) Flow { return scope(strings.TrimPrefix(name, ".")) })
}

func reads(e ast.Expr, scope Scope) Flow {
	switch e.Kind() {
	case ast.IdentKind:
		return scope(e.AsIdent())
	case ast.SelectKind:
		field := reads(e.AsSelect().Operand(), scope).At(e.AsSelect().FieldName())
		if e.AsSelect().IsTestOnly() {
			return Flow{}
		}
		return field
	case ast.ListKind:
		var list Flow
		for _, element := range e.AsList().Elements() {
			list = list.or(ListOf(reads(element, scope)))
		}
		return list
	case ast.MapKind:
		for _, entry := range e.AsMap().Entries() {
			reads(entry.AsMapEntry().Key(), scope).Whole()
			reads(entry.AsMapEntry().Value(), scope).Whole()
		}
	case ast.StructKind:
		for _, field := range e.AsStruct().Fields() {
			reads(field.AsStructField().Value(), scope).Whole()
		}
	case ast.ComprehensionKind:
		return comprehensionReads(e.AsComprehension(), scope)
	case ast.CallKind:
		return callReads(e.AsCall(), scope)
	}
	return Flow{}
}

// One pass over the step is enough: the macros only ever append to their accumulator.
func comprehensionReads(c ast.ComprehensionExpr, scope Scope) Flow {
	element := reads(c.IterRange(), scope).At(fields.Each)
	accumulated := reads(c.AccuInit(), scope)
	loop := scope.with(c.AccuVar(), accumulated).with(c.IterVar(), element)
	reads(c.LoopCondition(), loop)
	accumulated = accumulated.or(reads(c.LoopStep(), loop))
	return reads(c.Result(), scope.with(c.AccuVar(), accumulated))
}

func callReads(call ast.CallExpr, scope Scope) Flow {
	operands := call.Args()
	if call.IsMemberFunction() {
		operands = append([]ast.Expr{call.Target()}, operands...)
	}
	args := make([]Flow, len(operands))
	for i, operand := range operands {
		args[i] = reads(operand, scope)
	}
	switch call.FunctionName() {
	case operators.Index, operators.OptIndex, operators.OptSelect:
		if key, ok := operands[1].AsLiteral().(types.String); ok {
			return args[0].At(string(key))
		}
		args[1].Whole()
		return args[0].At(fields.Each)
	case operators.Conditional:
		return args[1].or(args[2])
	case operators.Add:
		return ListOf(args[0].At(fields.Each).or(args[1].At(fields.Each)))
	case "or", "orValue":
		return args[0].or(args[1])
	case "value", "dyn":
		return args[0]
	case "first", "last":
		return args[0].At(fields.Each)
	case "size":
		args[0].At(fields.Each)
		return Flow{}
	case "hasValue":
		if len(args) == 1 {
			return Flow{}
		}
	}
	for _, arg := range args {
		arg.Whole()
	}
	return Flow{}
}

// Keys lists the ways through the map that the expression gives, as far as its keys are written out.
func (x *Expr) Keys() [][]string { return keysOf(x.tree.NativeRep().Expr()) }

func keysOf(e ast.Expr) (paths [][]string) {
	if call := e.AsCall(); e.Kind() == ast.CallKind && call.FunctionName() == operators.Conditional {
		return slices.Concat(keysOf(call.Args()[1]), keysOf(call.Args()[2]))
	}
	if e.Kind() != ast.MapKind {
		return [][]string{nil}
	}
	for _, entry := range e.AsMap().Entries() {
		key, written := entry.AsMapEntry().Key().AsLiteral().(types.String)
		if !written {
			return [][]string{nil}
		}
		for _, rest := range keysOf(entry.AsMapEntry().Value()) {
			paths = append(paths, append([]string{string(key)}, rest...))
		}
	}
	return paths
}
