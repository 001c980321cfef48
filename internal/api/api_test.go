// Package api_test holds the public packages to the record in api.txt.
package api_test

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/testenv"
)

const module = "github.com/mooreland/mooreland/"

// A compiled package is one line of go list.
type compiled struct{ path, name, export, folder, doc string }

func packages(t *testing.T) (public []compiled, exports map[string]string) {
	out, err := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}}|{{.Name}}|{{.Export}}|{{.Dir}}|{{.Doc}}", module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	exports = map[string]string{}
	for line := range strings.Lines(string(out)) {
		f := strings.SplitN(strings.TrimSpace(line), "|", 5)
		p := compiled{f[0], f[1], f[2], f[3], f[4]}
		exports[p.path] = p.export
		if strings.HasPrefix(p.path, module) && !strings.Contains(p.path, "/internal") && p.name != "main" && !strings.HasPrefix(p.path, module+"examples") {
			public = append(public, p)
		}
	}
	return public, exports
}

// describe gives a line for an exported name, and one for each of its fields and methods.
func describe(object types.Object) (lines []string) {
	short := func(p *types.Package) string { return p.Name() }
	name := object.Pkg().Name() + "." + object.Name()
	if constant, ok := object.(*types.Const); ok {
		return []string{fmt.Sprint(name, " const ", types.TypeString(object.Type(), short), " = ", constant.Val())}
	} else if _, isType := object.(*types.TypeName); !isType {
		return []string{name + " " + types.TypeString(object.Type(), short)}
	}
	methods := types.NewMethodSet(types.NewPointer(object.Type()))
	switch kind := object.Type().Underlying().(type) {
	case *types.Struct:
		lines = []string{name + " struct"}
		for i := range kind.NumFields() {
			if field := kind.Field(i); field.Exported() {
				lines = append(lines, strings.TrimSpace(fmt.Sprint(name, ".", field.Name(), " ", types.TypeString(field.Type(), short), " ", kind.Tag(i))))
			}
		}
	case *types.Interface:
		// A method more would break those who implement it.
		return []string{name + " " + types.TypeString(kind, short)}
	default:
		lines = []string{name + " type " + types.TypeString(kind, short)}
	}
	for method := range methods.Methods() {
		if method.Obj().Exported() {
			lines = append(lines, name+"."+method.Obj().Name()+" "+types.TypeString(method.Type(), short))
		}
	}
	return lines
}

func TestThePublicAPIIsAsRecorded(t *testing.T) {
	public, exports := packages(t)
	reader := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	var lines []string
	for _, p := range public {
		read, err := reader.Import(p.path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range read.Scope().Names() {
			if token.IsExported(name) {
				lines = append(lines, describe(read.Scope().Lookup(name))...)
			}
		}
	}
	for i, line := range lines { // the compiler makes up these names for results
		lines[i] = regexp.MustCompile(`#rv\d+ `).ReplaceAllString(line, "")
	}
	testenv.CompareRecord(t, "api.txt", lines)
}

func TestEachPublicPackageHasADocCommentAndAnExample(t *testing.T) {
	public, _ := packages(t)
	for _, p := range public {
		tests, _ := filepath.Glob(filepath.Join(p.folder, "*_test.go"))
		if p.doc == "" || !slices.ContainsFunc(tests, func(path string) bool {
			text, _ := os.ReadFile(path)
			return strings.Contains(string(text), "\nfunc Example") && strings.Contains(string(text), "// Output:")
		}) {
			t.Errorf("%s lacks one of them", p.path)
		}
	}
	if len(public) < 10 {
		t.Errorf("only %d packages were listed", len(public))
	}
}
