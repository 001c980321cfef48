package starbox

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.starlark.net/lib/math"
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/setup"
)

// Predeclared returns the names that every script has: math, and what keeps it within the limits.
func Predeclared() starlark.StringDict {
	names := guards()
	names["math"], names["range"], names[repeatName] = math.Module, boundedRange(), boundedRepeat()
	return names
}

// A Loader runs the files of one script.
type Loader struct {
	Runner      *Runner
	Source      *setup.Source       // it keeps the files that are loaded
	Predeclared starlark.StringDict // with all of [Predeclared]
	Resolved    func(*syntax.File)  // if set, it is shown each file as it is written

	running []module                       // each loads the next
	loaded  map[string]starlark.StringDict // by key
	failure error                          // of a loaded file, which names its own place
}

// Run returns the first file's globals, frozen.
func (l *Loader) Run() (starlark.StringDict, error) {
	l.loaded, l.Runner.Load = map[string]starlark.StringDict{}, l.loadModule
	l.Runner.StopWith(l.Source.Context)
	return l.run(module{filepath.Base(l.Source.Name), l.Source.Name, l.Source.Text})
}

// A module is one file of a script.
type module struct {
	key   string // its path from the first file's folder, with slashes
	shown string // in messages
	text  string
}

func (m module) parse() (*syntax.File, error) {
	if before, _, found := strings.Cut(m.text, "\x00"); found { // Starlark would take it for the end
		return nil, fmt.Errorf("%s:%d: there is a NUL byte here, so this is no text", m.shown, 1+strings.Count(before, "\n"))
	}
	// What is loaded is a global, so that it can be a hook.
	options := &syntax.FileOptions{While: true, Set: true, LoadBindsGlobally: true}
	tree, err := options.Parse(m.shown, m.text, 0)
	if at, ok := errors.AsType[syntax.Error](err); ok && at.Pos.Col == 1 && at.Pos.Line > 1 && strings.HasPrefix(at.Msg, "got newline") {
		return nil, fmt.Errorf("%s:%d: %s", m.shown, at.Pos.Line-1, at.Msg) // Starlark names the line after
	} else if err != nil {
		return nil, err
	}
	boundRepeats(tree)
	return tree, nil
}

// withSuggestion offers one of our names for an undefined one; Starlark offers only the script's own.
func withSuggestion(err error, names []string) error {
	_, name, undefined := strings.Cut(err.Error(), ": undefined: ")
	names = slices.DeleteFunc(names, func(name string) bool { return strings.ContainsAny(name, "<*") })
	if _, offer, near := strings.Cut(suggest.Unknown("name", name, names).Error(), "; did you mean"); undefined && near {
		return fmt.Errorf("%w; did you mean%s", err, offer)
	}
	return err
}

// run runs a file, and freezes its globals. The compiler gets the file as it is written, and the interpreter gets it with guards.
func (l *Loader) run(m module) (starlark.StringDict, error) {
	plain, err := m.parse()
	if err != nil {
		return nil, err
	}
	if err := resolve.File(plain, l.Predeclared.Has, starlark.Universe.Has); err != nil {
		return nil, withSuggestion(err, l.Predeclared.Keys())
	}
	if l.Resolved != nil {
		l.Resolved(plain)
	}
	tree, _ := m.parse() // as before
	addGuards(tree)
	program, err := starlark.FileProgram(tree, l.Predeclared.Has)
	if err != nil {
		return nil, err
	}
	l.running = append(l.running, m)
	globals, err := program.Init(&l.Runner.Thread, l.Predeclared)
	l.running = l.running[:len(l.running)-1]
	if l.failure != nil {
		return nil, l.failure
	} else if err != nil {
		return nil, l.Runner.explain(err)
	}
	maps.DeleteFunc(globals, func(name string, _ starlark.Value) bool { return strings.HasPrefix(name, temporary) })
	for _, global := range plain.Module.(*resolve.Module).Globals {
		if _, err := l.Runner.Freeze(globals[global.First.Name]); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", global.First.NamePos, global.First.Name, err)
		}
	}
	return globals, nil
}

// loadModule serves a load statement. A file runs once, however many load it.
func (l *Loader) loadModule(_ *starlark.Thread, name string) (starlark.StringDict, error) {
	key := strings.ReplaceAll(name, `\`, "/")
	if !path.IsAbs(key) {
		key = path.Join(path.Dir(l.running[len(l.running)-1].key), key)
	}
	if globals, done := l.loaded[key]; done {
		return globals, nil
	}
	if first := slices.IndexFunc(l.running, func(m module) bool { return m.key == key }); first >= 0 {
		var circle []string
		for _, m := range l.running[first:] {
			circle = append(circle, m.key)
		}
		return nil, fmt.Errorf("these files load each other in a circle: %s, %s", strings.Join(circle, ", "), key)
	}
	text, err := l.Source.Load(key)
	if err != nil {
		return nil, err
	}
	globals, err := l.run(module{key, l.Source.Path(key), text})
	l.loaded[key], l.failure = globals, err
	return globals, err
}

// CallsUndefined reports whether a statement at the top of a script calls a function that the script does not define.
// A text that does not parse gives the same error whatever kind of script it is taken for.
func CallsUndefined(text, function string) bool {
	if !strings.Contains(text, function) {
		return false
	}
	tree, err := module{text: text}.parse()
	if err != nil {
		return false
	}
	_ = resolve.File(tree, func(string) bool { return true }, starlark.Universe.Has) // running it reports the faults
	return slices.ContainsFunc(tree.Stmts, func(s syntax.Stmt) bool {
		statement, _ := s.(*syntax.ExprStmt)
		if statement == nil {
			return false
		}
		call, _ := statement.X.(*syntax.CallExpr)
		if call == nil {
			return false
		}
		name, _ := call.Fn.(*syntax.Ident)
		return name != nil && name.Name == function && name.Binding.(*resolve.Binding).Scope == resolve.Predeclared
	})
}
