package script

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/internal/starbox"
)

// A callSite hands arguments to the library. Nothing there keeps the slices, so they are used again.
type callSite struct {
	scene       *scene
	frame       *frame
	line        int32
	args        []argument
	checkGrowth func()

	call
	pairs starlark.Tuple // under kwargs
}

func (c *compiler) callSite(args []argument, line int32) *callSite {
	c.values(args)
	c.metered = true
	site := &callSite{scene: c.scene, frame: c.frame, line: line, args: args, checkGrowth: c.growthCheck()}
	site.thread, site.pairs = &c.scene.thread.Thread, make(starlark.Tuple, 2*len(args))
	for i, arg := range args {
		site.pairs[2*i] = starlark.String(arg.name)
	}
	return site
}

// load works the arguments out, and reports whether any is a function, which might do anything.
func (s *callSite) load() (withFunction bool) {
	positional, named := s.call.args[:0], s.kwargs[:0]
	for i := range s.args {
		arg := &s.args[i]
		value := arg.get().box()
		switch value.(type) {
		case *starlark.Function, *starlark.Builtin:
			withFunction = true
		}
		switch arg.name {
		case "":
			positional = append(positional, value)
		case spreadItems:
			positional, withFunction = append(positional, s.scene.thread.meter.spreadItems(value)...), true
		case spreadPairs:
			named, withFunction = append(named, s.scene.thread.meter.spreadPairs(value)...), true
		default:
			s.pairs[2*i+1] = value
			named = append(named, s.pairs[2*i:2*i+2:2*i+2])
		}
	}
	s.call.args, s.kwargs = positional, named
	return withFunction
}

func (m *meter) spreadItems(value starlark.Value) starlark.Tuple {
	iterable, ok := value.(starlark.Iterable)
	if !ok {
		giveUp()
	}
	check(m.Note(value))
	if items, ok := value.(starlark.Tuple); ok {
		return items
	}
	return slices.AppendSeq(make(starlark.Tuple, 0, starbox.Length(value)), starlark.Elements(iterable))
}

func (m *meter) spreadPairs(value starlark.Value) []starlark.Tuple {
	table, ok := value.(*starlark.Dict)
	if !ok {
		giveUp()
	}
	check(m.Note(value))
	pairs := table.Items()
	for _, pair := range pairs {
		if _, isName := pair[0].(starlark.String); !isName {
			giveUp()
		}
	}
	return pairs
}

// finish calls a function on the loaded arguments. A built-in one that calls no other needs no frame.
func (s *callSite) finish(function starlark.Value, withFunction, costly bool) datum {
	thread := s.scene.thread
	s.scene.chance.line = s.line
	builtin, isBuiltin := function.(*starlark.Builtin)
	var result starlark.Value
	var err error
	switch {
	case !isBuiltin || withFunction:
		if costly {
			function = starbox.MeteredMethod(function)
		}
		thread.compiledCaller = s.frame
		result, err = starlark.Call(s.thread, function, s.call.args, s.kwargs)
		thread.compiledCaller = nil
		s.checkGrowth()
		check(thread.Halted())
		return admit(result, err)
	case costly && builtin.Receiver() != nil:
		result, err = thread.Invoke(builtin, s.thread, s.call.args, s.call.kwargs)
	default:
		result, err = builtin.CallInternal(s.thread, s.call.args, s.kwargs)
	}
	if tooLong(builtin.Receiver()) || thread.Halted() != nil {
		giveUp()
	}
	return admit(result, err)
}
