// Package dialect lets a world that is written in Go take Starlark scripts of its own kind.
//
// Such a world has the methods of [Scriptable]. Its scripts then open wherever a
// scenario does, are saved inside runs, and have the limits of all other scripts.
package dialect

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/beevik/etree"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/mooreland/mooreland/internal/library"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/starbox"
	"github.com/mooreland/mooreland/mapfmt"
)

type (
	// A Source is the text of a script, and the files that it loads.
	Source = setup.Source
	// A Scriptable is a world with the methods Claims(text) bool, which knows its own
	// scripts, and ReadWorld(Source), which returns a world that is [Sourced].
	Scriptable = setup.Scriptable
	// A Sourced is a world with the method Source, which returns its script and the Scriptable's name.
	Sourced = setup.Sourced
)

// Calls reports whether a script calls, at its top, a function of that name that it does not define itself.
func Calls(text, function string) bool { return starbox.CallsUndefined(text, function) }

// A Call is one that a script makes to a function of the world's.
type Call struct {
	Args   starlark.Tuple
	Kwargs []starlark.Tuple
	Line   int // in the script's first file
}

// Unpack takes names and pointers in turn, as [starlark.UnpackArgs] does.
func (c Call) Unpack(pairs ...any) error {
	if err := starlark.UnpackArgs("", c.Args, c.Kwargs, pairs...); err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), ": "))
	}
	return nil
}

// A Declaration is a function that a script may call as it loads, and no later.
type Declaration func(Call) (starlark.Value, error)

// A Script has run. All that it handed to a [Declaration] is frozen, so any number of scenes can share it.
type Script struct {
	Source    Source
	Printed   []string // as it loaded
	UsesPrint bool
}

const (
	loadingKey  = "loading"
	mostPrinted = 1000
)

// Load runs a script. Its errors start with the file and the line.
func Load(source Source, declarations map[string]Declaration) (*Script, error) {
	type handed struct {
		at     syntax.Position
		values starlark.Tuple
	}
	var kept []handed
	s, names := &Script{Source: source}, starbox.Predeclared()
	for _, name := range slices.Sorted(maps.Keys(declarations)) {
		names[name] = starlark.NewBuiltin(name, func(t *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			if t.Local(loadingKey) == nil {
				return nil, fmt.Errorf("%s: this belongs at the top of the script, not in a function that runs later", name)
			}
			t.Steps += 100 // or a loop of these could take the memory
			value, err := declarations[name](Call{args, kwargs, int(t.CallStack()[0].Pos.Line)})
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			kept = append(kept, handed{t.CallFrame(1).Pos, slices.Concat(append(slices.Clip(kwargs), args)...)})
			return value, nil
		})
	}
	runner := starbox.NewRunner(starbox.HeapCeiling(), func(line string) {
		if len(s.Printed) < mostPrinted {
			s.Printed = append(s.Printed, line)
		}
	})
	runner.SetLocal(loadingKey, true)
	files := starbox.Loader{Runner: runner, Source: &s.Source, Predeclared: names, Resolved: s.notePrint}
	if _, err := files.Run(); err != nil {
		return nil, err
	}
	for _, call := range kept { // a lambda may be in no global
		if _, err := runner.Freeze(call.values); err != nil {
			return nil, fmt.Errorf("%s: %w", call.at, err)
		}
	}
	s.Source.Reading = setup.Reading{}
	return s, nil
}

func (s *Script) notePrint(tree *syntax.File) {
	syntax.Walk(tree, func(node syntax.Node) bool {
		name, ok := node.(*syntax.Ident)
		s.UsesPrint = s.UsesPrint || ok && name.Name == "print"
		return true
	})
}

// A Scenario is the one that a script's world starts from.
type Scenario struct {
	Line    int // that errors in it are to name
	World   string
	About   string
	Map     string          // built in, or a file beside the script
	Objects []mapfmt.Object // to add to that map, and to no other
	Params  [][2]string     // keys and values
	Search  [][2]string
}

// XML is for the world's Spec.
func (s Scenario) XML() (string, error) {
	doc := etree.NewDocument()
	root := doc.CreateElement("scenario")
	root.CreateAttr("world", s.World)
	root.SetText(strings.Repeat("\n", max(0, s.Line-1)))
	root.CreateElement("about").SetText(strings.Join(strings.Fields(s.About), " "))
	if _, builtin := library.Map(s.Map); builtin || filepath.Ext(s.Map) == "" {
		root.CreateElement("map").CreateAttr("builtin", s.Map)
	} else {
		root.CreateElement("map").CreateAttr("file", s.Map)
	}
	add := func(tag string, attrs ...[2]string) {
		element := root.CreateElement(tag)
		for _, attr := range attrs {
			element.CreateAttr(attr[0], attr[1])
		}
	}
	add("parameters", s.Params...)
	add("search", s.Search...)
	for _, object := range s.Objects {
		attrs := [][2]string{{"kind", object.Kind}, {"x", fmt.Sprint(object.At.X)}, {"y", fmt.Sprint(object.At.Y)}}
		for _, attr := range object.Attrs {
			attrs = append(attrs, [2]string{attr.Key, attr.Value})
		}
		add("object", attrs...)
	}
	return doc.WriteToString()
}
