package rules

import (
	"slices"

	"orphan-reaper/rules/internal/expr"
	"orphan-reaper/rules/internal/pin"
	"orphan-reaper/rules/internal/spec"
)

// pinning is a compiled nodeGone or pinnedBy.
type pinning struct {
	source *expr.Expr
	// read is nil where source gives names.
	read func(map[string]any, []string) ([]pin.Ref, error)
	// byVolume means that a PersistentVolume names the nodes, which a tenant cannot make up.
	byVolume bool
}

func (c *compilation) compilePin(path string, def spec.Pin) *pinning {
	c.rule.needs = append(c.rule.needs, []*Watch{c.rule.nodes.nodes})
	if countSet(def.Name != "", def.PodSpec != "", def.Volume != "", def.Labels != "") != 1 {
		c.faults.Add(path, "set exactly one of name, podSpec, volume and labels")
		return nil
	}
	partly := func(key, source string, paths [][]string) *expr.Expr {
		x := c.expression(c.compiler, path+"."+key, source, expr.Map)
		flow, _ := c.reads(x)
		for _, p := range paths {
			flow.At(p...).Whole()
		}
		return x
	}
	switch {
	case def.PodSpec != "":
		return &pinning{source: partly("podSpec", def.PodSpec, pin.PodSpecPaths), read: pin.PodSpec}
	case def.Volume != "":
		return &pinning{source: partly("volume", def.Volume, pin.VolumePaths), read: pin.Volume, byVolume: true}
	case def.Labels != "":
		return &pinning{source: c.whole(path+".labels", def.Labels, expr.Map), read: pin.Labels}
	}
	return &pinning{source: c.whole(path+".name", def.Name, expr.Texts)}
}

func (p *pinning) refs(e *evaluation) ([]pin.Ref, error) {
	if p.read != nil {
		value, err := p.source.Map(e.variable)
		if err != nil || value == nil {
			return nil, err
		}
		return p.read(value, e.rule.nodes.keys)
	}
	names, err := p.source.Strings(e.variable)
	if err != nil {
		return nil, err
	}
	var refs []pin.Ref
	for _, name := range names {
		refs = append(refs, pin.Ref{Value: name})
	}
	return pin.Limit(refs)
}

func countSet(set ...bool) int {
	return len(slices.DeleteFunc(set, func(isSet bool) bool { return !isSet }))
}
