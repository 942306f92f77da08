package promises

import (
	"fmt"
	"go/format"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// An outline is the API of the public packages as one Go file without function bodies. It is source,
// because Go's export data is only readable by the toolchains of its own time. It is one package,
// because apidiff compares a type of any other package by its name alone: it would miss a field that
// leaves an internal type behind an alias, and refuse a harmless move of that type.
//
// The public name rules.Config becomes Rules_Config. A type that is only reached through a public
// name becomes unexported, as ledger_Record, so apidiff checks its contents and lets its name change.
type outline struct {
	module  string
	public  []*types.Package
	own     map[string]*types.Package
	imports map[string]bool
	// reached has each object to declare. It grows while they are declared.
	reached []types.Object
}

func outlineOf(t *testing.T, module string, public []*types.Package) string {
	t.Helper()
	o := &outline{module: module, public: public, own: map[string]*types.Package{}, imports: map[string]bool{}}
	for _, pkg := range public {
		for _, name := range pkg.Scope().Names() {
			if obj := pkg.Scope().Lookup(name); obj.Exported() {
				o.reached = append(o.reached, obj)
			}
		}
	}
	var body, imports strings.Builder
	for i := 0; i < len(o.reached); i++ {
		body.WriteString(o.declare(o.reached[i]) + "\n\n")
	}
	for _, path := range slices.Sorted(maps.Keys(o.imports)) {
		fmt.Fprintf(&imports, "%s %q\n", importName(path), path)
	}
	source, err := format.Source(fmt.Appendf(nil, "package api\n\nimport (\n%s)\n\n%s", &imports, &body))
	must(t, err)
	return string(source)
}

// importName is unique, which a package's own name is not.
func importName(path string) string { return regexp.MustCompile(`\W`).ReplaceAllString(path, "_") }

// name gives an object's name in the outline, and sees to it that the object is declared.
func (o *outline) name(obj types.Object) string {
	if !slices.Contains(o.reached, obj) {
		o.reached = append(o.reached, obj)
	}
	prefix := obj.Pkg().Name()
	if obj.Exported() && slices.Contains(o.public, obj.Pkg()) {
		prefix = strings.ToUpper(prefix[:1]) + prefix[1:]
	}
	return prefix + "_" + obj.Name()
}

// go/types lets a caller write the package in front of a name but not the name, so text marks the
// module's own packages and then replaces each mark together with the name after it.
var markedName = regexp.MustCompile(`«(.*?)»\.(\w+)`)

func (o *outline) text(t types.Type) string {
	marked := types.TypeString(t, func(pkg *types.Package) string {
		if strings.HasPrefix(pkg.Path(), o.module+"/") {
			o.own[pkg.Path()] = pkg
			return "«" + pkg.Path() + "»"
		}
		o.imports[pkg.Path()] = true
		return importName(pkg.Path())
	})
	return markedName.ReplaceAllStringFunc(marked, func(match string) string {
		parts := markedName.FindStringSubmatch(match)
		return o.name(o.own[parts[1]].Scope().Lookup(parts[2]))
	})
}

func (o *outline) signature(f *types.Func) string {
	return strings.TrimPrefix(o.text(f.Type()), "func")
}

func (o *outline) declare(obj types.Object) string {
	switch obj := obj.(type) {
	case *types.Const:
		if basic, ok := obj.Type().(*types.Basic); ok && basic.Info()&types.IsUntyped != 0 {
			return fmt.Sprintf("const %s = %s", o.name(obj), obj.Val().ExactString())
		}
		return fmt.Sprintf("const %s %s = %s", o.name(obj), o.text(obj.Type()), obj.Val().ExactString())
	case *types.Var:
		return fmt.Sprintf("var %s %s", o.name(obj), o.text(obj.Type()))
	case *types.Func:
		return "func " + o.name(obj) + o.signature(obj)
	}
	if alias, ok := obj.Type().(*types.Alias); ok {
		return fmt.Sprintf("type %s = %s", o.text(alias), o.text(alias.Rhs()))
	}
	named := obj.Type().(*types.Named)
	declaration := fmt.Sprintf("type %s %s", o.text(named), o.underlying(named))
	for method := range named.Methods() {
		if method.Exported() {
			declaration += fmt.Sprintf("\n\nfunc (%s) %s%s", o.text(method.Signature().Recv().Type()), method.Name(), o.signature(method))
		}
	}
	return declaration
}

// underlying leaves out a struct's private fields, and keeps the one thing that a program can tell
// of them: whether the struct can be compared.
func (o *outline) underlying(named *types.Named) string {
	fields, ok := named.Underlying().(*types.Struct)
	if !ok {
		return o.text(named.Underlying())
	}
	var lines []string
	for field := range fields.Fields() {
		// The outline renames types, so an embedded field's own name needs a line beside the embedding.
		if field.Exported() && (!field.Embedded() || !strings.Contains(o.text(field.Type()), ".")) {
			lines = append(lines, field.Name()+" "+o.text(field.Type()))
		}
		if field.Embedded() {
			lines = append(lines, o.text(field.Type()))
		}
	}
	if !types.Comparable(fields) {
		lines = append(lines, "_ [0]func()")
	}
	return "struct {\n" + strings.Join(lines, "\n") + "\n}"
}
