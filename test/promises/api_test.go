package promises

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"

	"orphan-reaper/test/internal/daemon"
)

const (
	module  = "orphan-reaper"
	apiFile = "api.go.txt"
)

var publicPackages = []string{"collector", "metrics", "rules"}

func TestGoAPI(t *testing.T) {
	// This makes `go test` drop a cached result when the sources change, and shows any compile error.
	_, err := daemon.Binary()
	must(t, err)
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", exportData)
	var public []*types.Package
	for _, name := range publicPackages {
		pkg, err := compiled.Import(module + "/" + name)
		must(t, err)
		public = append(public, pkg)
	}
	current := outlineOf(t, module, public)
	if *recording != "" {
		releaseOf(*recording).keep(t, apiFile, current)
	}
	eachRelease(t, func(t *testing.T, r release) {
		if broken := incompatible(t, compiled, read(t, r.path(apiFile)), current); len(broken) > 0 {
			t.Errorf("a program written against this release may no longer compile:\n%s", strings.Join(broken, "\n"))
		}
	})
}

func exportData(path string) (io.ReadCloser, error) {
	cmd := exec.Command("go", "list", "-export", "-f", "{{.Export}}", path)
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	file, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("compiling %s: %w", path, err)
	}
	return os.Open(strings.TrimSpace(string(file)))
}

func typeCheck(imports types.Importer, path, source string) (*types.Package, error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	return (&types.Config{Importer: imports, IgnoreFuncBodies: true}).Check(path, files, []*ast.File{file}, nil)
}

// incompatible lists the changes between two outlines that could break a program.
func incompatible(t *testing.T, imports types.Importer, released, current string) (messages []string) {
	t.Helper()
	before, err := typeCheck(imports, "api", released)
	must(t, err)
	after, err := typeCheck(imports, "api", current)
	must(t, err)
	for _, change := range apidiff.Changes(before, after).Changes {
		if !change.Compatible {
			messages = append(messages, change.Message)
		}
	}
	return messages
}

const (
	samplePublic = `package shop
import "sample/internal/books"
const Limit = 10
type Mode string
const Fast Mode = "fast"
type Record = books.Record
type Source interface{ Find(name string) (*Record, error) }
type Options struct{ Mode Mode; retries int }
func Open(source Source, options Options) error
`
	sampleInternal = `package books
type Summary struct{ ID string }
func (Summary) Short() string
type Record struct{ Summary; Kind string; Lines []Line; Manifest map[string]any }
type Line struct{ Text string }
type Speed string
func Helper()
`
)

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

// sampleOutline is that of a small module, after the replacements in its source.
func sampleOutline(t *testing.T, replacements ...string) string {
	t.Helper()
	edit := strings.NewReplacer(replacements...).Replace
	internal := importerFunc(func(path string) (*types.Package, error) { return typeCheck(nil, path, edit(sampleInternal)) })
	pkg, err := typeCheck(internal, "sample/shop", edit(samplePublic))
	must(t, err)
	return outlineOf(t, "sample", []*types.Package{pkg})
}

func TestGoAPICheckTellsBreaksFromGrowth(t *testing.T) {
	for _, c := range []struct {
		name string
		edit []string
		want string // Empty for a change that breaks nothing.
	}{
		{"removed name", []string{"func Open", "func open"}, "Shop_Open: removed"},
		{"changed signature", []string{"options Options)", "options *Options)"}, "Shop_Open: changed from"},
		{"method added to an interface", []string{"interface{", "interface{ Close();"}, "Shop_Source.Close: added"},
		{"changed constant", []string{`"fast"`, `"quick"`}, "Shop_Fast: value changed"},
		{"field removed behind an alias", []string{"Kind string;", ""}, "books_Record.Kind: removed"},
		{"field retyped two types deep", []string{"Text string", "Text []byte"}, "books_Line.Text: changed from"},
		{"promoted field removed", []string{"ID string", "id string"}, "books_Record.ID: removed"},
		{"promoted method removed", []string{"Short()", "short()"}, "books_Summary.Short: removed"},
		{"embedded type renamed", []string{"Summary", "Header"}, "books_Record.Summary: removed"},
		{"struct made incomparable in private", []string{"retries int", "retries []int"}, "Shop_Options: old is comparable"},

		{"new name", []string{"const Limit", "func Close()\nconst Limit"}, ""},
		{"new generic type", []string{"const Limit", "type List[T any] struct{ Items []T }\nfunc (*List[T]) Add(T)\nconst Limit"}, ""},
		{"new field", []string{"Kind string;", "Kind, User string;"}, ""},
		{"private field renamed", []string{"retries", "attempts"}, ""},
		{"internal function removed", []string{"func Helper()", ""}, ""},
		{"internal types moved and renamed", []string{"books.Record", "ledger.Entry", "type Record struct", "type Entry struct", "books", "ledger"}, ""},
		{"public type moved behind an alias", []string{"type Mode string", "type Mode = books.Speed"}, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := incompatible(t, nil, sampleOutline(t), sampleOutline(t, c.edit...))
			reported := slices.ContainsFunc(got, func(message string) bool { return strings.HasPrefix(message, c.want) })
			if reported != (c.want != "") {
				t.Errorf("want %s, got %q", cmp.Or(c.want, "no break"), got)
			}
		})
	}
}
