package rules

import (
	"fmt"
	"slices"
	"strconv"

	"orphan-reaper/rules/internal/expr"
)

// index finds objects by keys that are computed from them.
type index struct {
	watch  *Watch
	prefix string
	keys   func(*Object) ([]string, error)
}

// An object whose keys cannot be computed might have any, so every search must come across it.
const brokenKey = "!"

func (l *loader) newIndex(w *Watch, selector string, keys func(*Object) ([]string, error)) index {
	l.indexes++
	ix := index{watch: w.use(selector), prefix: strconv.Itoa(l.indexes), keys: keys}
	w.indexes = append(w.indexes, func(o *Object) []string {
		values, err := keys(o)
		if err != nil {
			return []string{ix.prefix + brokenKey}
		}
		return prefixed(ix.prefix+"=", values)
	})
	return ix
}

func (ix index) find(src Source, query Query, values []string) ([]*Object, error) {
	if len(values) == 0 {
		return nil, nil
	}
	query.Watch, query.Keys = ix.watch, append(prefixed(ix.prefix+"=", values), ix.prefix+brokenKey)
	found, err := src.Find(query)
	for _, o := range sortedByName(found) {
		if _, err := ix.keys(o); err != nil {
			return nil, fmt.Errorf("%s %s: %w", ix.watch.Resource, fullName(o), err)
		}
	}
	return found, err
}

func stringsOf(x *expr.Expr) func(*Object) ([]string, error) {
	return func(o *Object) ([]string, error) {
		return x.Strings(func(string) (any, error) { return o.Object, nil })
	}
}

// Sources differ in their order, and a rule that reads list[0] must not.
func sortedByName(objects []*Object) []*Object {
	slices.SortFunc(objects, func(a, b *Object) int {
		return slices.Compare([]string{a.GetNamespace(), a.GetName()}, []string{b.GetNamespace(), b.GetName()})
	})
	return objects
}
