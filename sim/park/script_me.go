package park

import (
	"cmp"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/sim/dialect"
)

// me is an agent as a script's functions see it, for the length of one call.
type me struct {
	opaque
	scene    *scene
	agent    *agent
	errand   *errand // nil outside a goal
	writable bool
}

var _ starlark.HasSetField = (*me)(nil)

func (m *me) Type() string   { return "me" }
func (m *me) String() string { return m.agent.name }

// ownAttributes are those that are neither a feeling nor a parameter.
func ownAttributes() []string {
	return []string{"fear", "finds", "near", "role", "spent", "time", "whim"}
}

func (m *me) AttrNames() []string {
	r, names := m.scene.task.rules, ownAttributes()
	for n := range r.numbers() {
		names = append(names, r.param(n).Name)
	}
	for _, p := range r.settings {
		names = append(names, p.Name)
	}
	return names
}

func (m *me) number(name string) (number, bool) {
	index := slices.Index(m.scene.task.numberNames, name)
	return number(index), index >= 0
}

func (m *me) Attr(name string) (starlark.Value, error) {
	s, a := m.scene, m.agent
	if n, ok := m.number(name); ok {
		return starlark.Float(a.levels[n]), nil
	}
	switch name {
	case "fear":
		return starlark.Float(a.fear), nil
	case "role":
		return starlark.String(a.role.String()), nil
	case "time":
		return starlark.Float(float64(s.now) / second), nil
	case "spent":
		return starlark.Float(cmp.Or(m.errand, &errand{}).spent), nil
	case "whim":
		return starlark.Float(cmp.Or(m.errand, &errand{}).whim), nil
	case "finds":
		return m.looker(name, func(q quarry) starlark.Value { return starlark.Float(s.find(a, q, 0, false).feasibility) }), nil
	case "near":
		return m.looker(name, func(q quarry) starlark.Value { return starlark.MakeInt(s.perceived(a, q)) }), nil
	}
	index := s.task.setting(name)
	if index < 0 {
		return nil, nil
	} else if s.task.settings[index].Whole {
		return starlark.MakeInt(int(a.settings[index])), nil
	}
	return starlark.Float(a.settings[index]), nil
}

// looker makes a method that takes a kind of object or of agent.
func (m *me) looker(name string, look func(quarry) starlark.Value) starlark.Value {
	return starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		var what string
		if err := starlark.UnpackArgs(name, args, kwargs, "what", &what); err != nil {
			return nil, err
		}
		q, err := m.scene.task.quarry(what)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return look(q), nil
	})
}

// perceived counts the things of a quarry that are seen or heard now.
func (s *scene) perceived(a *agent, q quarry) (count int) {
	for _, p := range a.company.held() {
		count += int(truth(s.agent(p.thing).role&q.roles != 0))
	}
	for _, p := range a.attractions.held() {
		count += int(truth(q.roles == 0 && s.fixture(p.thing).kind == q.kind))
	}
	return count
}

func (m *me) SetField(name string, value starlark.Value) error {
	n, ok := m.number(name)
	var level amount
	if !ok {
		return fmt.Errorf("me.%s cannot be set: it is no trait or feeling; feeling(%[1]q) would declare one", name)
	} else if !m.writable {
		return fmt.Errorf("me.%s cannot be set here: only a goal's steps and its then change anything", name)
	} else if err := level.Unpack(value); err != nil {
		return fmt.Errorf("me.%s: %w", name, err)
	}
	m.agent.levels[n] = within(float64(level))
	return nil
}

// call returns None once the scene has an error.
func (s *scene) call(function callback, a *agent, e *errand, writable bool) starlark.Value {
	if s.err != nil {
		return starlark.None
	} else if s.scratch.caller == nil {
		s.scratch.caller = dialect.NewCaller(s.ctx)
	}
	s.scratch.me = me{scene: s, agent: a, errand: e, writable: writable}
	value, err := s.scratch.caller.Call(function.Function, &s.scratch.me)
	s.err = err
	return value
}

// refuse ends the episode, unless something else has.
func (s *scene) refuse(function callback, given starlark.Value, wanted string) {
	if s.err == nil {
		s.err = fmt.Errorf("%s: %s gave %s; want %s", function.Position(), function.Name(), dialect.Brief(given), wanted)
	}
}

func (s *scene) evaluate(f formula, a *agent, e *errand) float64 {
	result := f.fixed
	if f.Function != nil {
		if value := s.call(f.callback, a, e, false); result.Unpack(value) != nil {
			s.refuse(f.callback, value, "a number")
		}
	}
	return float64(result)
}

func (s *scene) holds(test callback, a *agent, e *errand) bool {
	value := s.call(test, a, e, false)
	if _, ok := value.(starlark.Bool); !ok {
		s.refuse(test, value, "True or False")
	}
	return value == starlark.True
}

// perform calls a function for what it sets.
func (s *scene) perform(function callback, a *agent, e *errand) {
	if value := s.call(function, a, e, true); value != starlark.None {
		s.refuse(function, value, "nothing: it is called for the feelings that it sets")
	}
}

func (s *scene) renewLimit() {
	if s.scratch.caller != nil {
		s.scratch.caller.NewTick()
	}
}

// looking runs what may call a script for an onlooker, whose errors must not end the episode.
func (s *scene) looking(look func()) error {
	before := s.err
	s.renewLimit()
	look()
	met := s.err
	s.err = before
	return met
}
