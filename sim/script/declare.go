package script

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"
	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/library"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/starbox"
	"github.com/mooreland/mooreland/sim"
)

const (
	maxDeclared = 64 // of each kind
	maxTicks    = 1_000_000
)

// A loader collects what a script declares.
type loader struct {
	*world
	thread *thread

	line    int // of the call to world()
	ground  string
	reading mapReading
	ticks   int
	size    number
	search  *starlark.Dict

	declarations, checks []declaration       // the checks come last
	weights              map[string][]number // all that each name of a measure is given
	headcount            number
}

func load(source setup.Source) (*world, error) {
	const mostPrinted = 1000
	base := filepath.Base(source.Name)
	l := &loader{
		world: &world{source: source, spec: sim.Spec{Name: base, Title: strings.TrimSuffix(base, filepath.Ext(base)), TickSeconds: 0.05, NoRoutes: true, NoRanges: true}},
		line:  1, ticks: 500, size: -1, search: &starlark.Dict{}, weights: map[string][]number{},
	}
	l.outline, l.predeclared = newOutline(), predeclared()
	l.thread = newThread(starbox.HeapCeiling(), func(line string) {
		if len(l.early) < mostPrinted {
			l.early = append(l.early, line)
		}
		l.printed = keepLast(l.printed, suggest.Shorten(line))
	})
	l.thread.SetLocal(loaderKey, l)
	files := starbox.Loader{Runner: l.thread.Runner, Source: &l.source, Predeclared: l.predeclared, Resolved: l.outline.add}
	globals, err := files.Run()
	if err != nil {
		return nil, err
	}
	l.globals, l.source.Reading = globals, setup.Reading{}
	if err := cmp.Or(l.settle(), l.freezeDeclared()); err != nil {
		return nil, err
	}
	if err := l.finish(globals); err != nil {
		return nil, fmt.Errorf("%s: %w", source.Name, err)
	}
	return l.world, nil
}

func predeclared() starlark.StringDict {
	names := starbox.Predeclared()
	for name, declare := range map[string]func(*loader, call) error{
		"world": (*loader).describe, "param": (*loader).param, "action": (*loader).action, "condition": (*loader).condition,
		"sensor": (*loader).sensor, "measure": (*loader).measure, "map_object": (*loader).object, "role": (*loader).role,
	} {
		names[name] = builtin(name, func(c call) (starlark.Value, error) {
			l, loading := c.thread.Local(loaderKey).(*loader)
			if !loading {
				return nil, errors.New("this belongs at the top of the script, not in a function that runs later")
			}
			return starlark.None, declare(l, c)
		})
	}
	maps.Copy(names, helpers())
	return names
}

func (l *loader) describe(c call) error {
	l.line = int(c.thread.CallStack()[0].Pos.Line) // in the first file
	seconds := number(l.spec.TickSeconds)
	err := c.unpack("title?", &l.spec.Title, "about?", &l.spec.Summary, "map?", &l.ground, "ticks?", &l.ticks,
		"tick_seconds?", &seconds, "size_weight?", &l.size, "search?", &l.search,
		"level??", &l.reading.level, "layers??", &l.reading.layers, "skip_layers??", &l.reading.skipped, "penalty??", &l.reading.penalties)
	l.spec.TickSeconds = float64(seconds)
	if err == nil && (l.ticks < 1 || l.ticks > maxTicks || seconds < 0.001 || seconds > 10) {
		return fmt.Errorf("ticks must be from 1 to %d, and tick_seconds from 0.001 to 10", maxTicks)
	}
	return err
}

// fresh checks the name of one more of some things.
func fresh[T any](name string, things []T, term func(T) string) error {
	switch {
	case strings.TrimSpace(name) == "" || len(name) > 100:
		return errors.New("a name needs 1 to 100 characters")
	case len(things) >= maxDeclared:
		return fmt.Errorf("there are more than the limit of %d", maxDeclared)
	case slices.ContainsFunc(things, func(thing T) bool { return strings.EqualFold(term(thing), name) }):
		return fmt.Errorf("%q is declared twice", name)
	}
	return nil
}

func termName(t sim.Term) string { return t.Name }

// key checks a name that goes into commands and files as it is.
func key(name string) error {
	if !regexp.MustCompile(`^[a-z][a-z0-9_]*$`).MatchString(name) || strings.HasPrefix(name, "xml") {
		return fmt.Errorf("%q must be lower-case letters, digits and _, and start with a letter", name)
	}
	return nil
}

func (l *loader) addParam(p sim.Param) error {
	err := fresh(p.Name, l.spec.Params, func(p sim.Param) string { return p.Name })
	if err == nil && p.Choices == nil {
		_, err = p.Parse(p.Format(p.Default))
	}
	l.spec.Params = append(l.spec.Params, p)
	return err
}

func (l *loader) param(c call) error {
	var p sim.Param
	var value starlark.Value
	var start number
	low, high := number(-1e9), number(1e9)
	if err := c.unpack("name", &p.Name, "default", &value, "min?", &low, "max?", &high, "help?", &p.Help); err != nil {
		return err
	}
	if err := start.Unpack(value); err != nil {
		return fmt.Errorf("for parameter default: %w", err)
	}
	_, p.Whole = value.(starlark.Int)
	p.Default, p.Min, p.Max = float64(start), float64(low), float64(high)
	l.declarations = append(l.declarations, later(c, func() error {
		if l.hasRoles() && slices.Contains(reservedFields(), p.Name) {
			return fmt.Errorf("in a script with roles each agent has a me.%s already, so give this another name", p.Name)
		}
		return cmp.Or(key(p.Name), l.addParam(p))
	}))
	return nil
}

func (l *loader) action(c call) error {
	var term sim.Term
	var steps [phases]starlark.Callable
	var requires nameList
	var least number
	var roles roleNames
	err := c.unpack("name", &term.Name, "enter??", &steps[enter], "update??", &steps[update], "exit??", &steps[exit], "help?", &term.Help,
		"requires??", &requires, "min_ticks??", &least, "role??", &roles)
	if err != nil {
		return err
	} else if least < 0 || least > fsm.MaxTimer || least != number(int(least)) {
		return fmt.Errorf("min_ticks must be a whole number from 0 to %d, not %v", fsm.MaxTimer, least)
	}
	l.declarations = append(l.declarations, l.forRoles(c, roles, func(p *part) error {
		if requires != nil || least > 0 {
			p.declared.Rules = append(p.declared.Rules, sim.ActionRule{Action: term.Name, Requires: requires, MinTicks: int(least)})
		}
		err := fresh(term.Name, p.declared.Actions, termName)
		p.declared.Actions, p.actions = append(p.declared.Actions, term), append(p.actions, steps)
		return err
	}))
	l.checks = append(l.checks, l.forRoles(c, roles, func(p *part) error { return p.checkRequired(requires) }))
	return nil
}

func (l *loader) condition(c call) error {
	var term sim.Term
	var test starlark.Callable
	var roles roleNames
	if err := c.unpack("name", &term.Name, "test", &test, "help?", &term.Help, "role??", &roles); err != nil {
		return err
	}
	l.declarations = append(l.declarations, l.forRoles(c, roles, func(p *part) error {
		err := fresh(term.Name, p.declared.Conditions, termName)
		p.declared.Conditions, p.conditions = append(p.declared.Conditions, term), append(p.conditions, test)
		return err
	}))
	return nil
}

func (l *loader) sensor(c call) error {
	var term sim.Term
	var read starlark.Callable
	var low, high, step number
	var roles roleNames
	if err := c.unpack("name", &term.Name, "read", &read, "min", &low, "max", &high, "step?", &step, "help?", &term.Help, "role??", &roles); err != nil {
		return err
	}
	step = cmp.Or(step, (high-low)/20)
	if high <= low || step < 1e-9 {
		return errors.New("max must be above min, and step above 0")
	}
	sensor := sim.Sensor{Term: term, Min: float64(low), Max: float64(high), Step: float64(step)}
	l.declarations = append(l.declarations, l.forRoles(c, roles, func(p *part) error {
		err := fresh(term.Name, p.declared.Sensors, func(s sim.Sensor) string { return s.Name })
		p.declared.Sensors, p.sensors = append(p.declared.Sensors, sensor), append(p.sensors, read)
		return err
	}))
	return nil
}

func (l *loader) measure(c call) error {
	var m sim.Measure
	var read starlark.Callable
	var weight number
	var roles roleNames
	if err := c.unpack("name", &m.Name, "read", &read, "weight?", &weight, "goal?", &m.Goal, "help?", &m.Help, "role??", &roles); err != nil {
		return err
	}
	l.weights[m.Name] = append(l.weights[m.Name], weight)
	l.declarations = append(l.declarations, l.forRoles(c, roles, func(p *part) error {
		p.measures = append(p.measures, read)
		return l.addMeasure(p, m, weight)
	}))
	return nil
}

func (l *loader) object(c call) error {
	var kind sim.ObjectKind
	if err := c.unpack("kind", &kind.Name, "help?", &kind.Help); err != nil {
		return err
	}
	err := cmp.Or(key(kind.Name), fresh(kind.Name, l.spec.Objects, func(k sim.ObjectKind) string { return k.Name }))
	l.spec.Objects = append(l.spec.Objects, kind)
	return err
}

// freezeDeclared is for lambdas, which may be in no global.
func (l *loader) freezeDeclared() error {
	var functions []starlark.Callable
	for _, p := range l.parts {
		functions = slices.Concat(functions, p.conditions, p.sensors, p.measures)
		for _, steps := range p.actions {
			functions = append(functions, steps[:]...)
		}
	}
	for _, function := range functions {
		if _, err := l.thread.Freeze(function); err != nil {
			return fmt.Errorf("%s: %w", l.where(function), err)
		}
	}
	return nil
}

func (l *loader) finish(globals starlark.StringDict) (err error) {
	for i, name := range hookNames() {
		if i == setupSharedHook && !l.hasRoles() {
			break
		}
		hook, ok := globals[name].(starlark.Callable)
		if !ok && globals.Has(name) {
			return fmt.Errorf("%s must be a function", name)
		}
		l.hooks[i] = hook
	}
	switch {
	case len(l.parts[0].actions) == 0:
		return errors.New("the script declares no action(); 'mooreland new NAME' writes one to start from")
	case !l.anyPart(func(p *part) bool { return len(p.conditions)+len(p.sensors) > 0 }):
		return errors.New("the script declares no condition() and no sensor()")
	case !l.anyPart(func(p *part) bool {
		return slices.ContainsFunc(p.declared.Measures, func(m sim.Measure) bool { return m.Goal })
	}):
		return errors.New("the script declares no measure() with goal=True, so a search has nothing to climb")
	}
	l.spec.SizeWeight = "w_size"
	for i := range l.parts {
		err = cmp.Or(err,
			l.addMeasure(&l.parts[i], sim.Measure{Term: sim.Term{Name: "ticks", Help: "Ticks until the episode ended"}}, 0),
			l.addMeasure(&l.parts[i], sim.Measure{Term: sim.Term{Name: "state_changes", Help: "Transitions fired"}}, 0))
	}
	if err := cmp.Or(err,
		l.addParam(sim.WeightParam("w_size", "transition in the machine", float64(l.size))),
		l.addParam(sim.Param{Name: "ticks", Help: "The longest episode", Default: float64(l.ticks), Min: 1, Max: maxTicks, Whole: true}),
	); err != nil {
		return fmt.Errorf("%w; every scripted world has ticks, state_changes and w_size already", err)
	}
	l.publish()
	scenario, err := l.scenario()
	l.spec.Scenarios = []string{scenario}
	return err
}

// scenario writes what world() said as XML, on the line of that call so that errors name it.
func (l *loader) scenario() (string, error) {
	doc := etree.NewDocument()
	root := doc.CreateElement("scenario")
	root.SetText(strings.Repeat("\n", l.line-1))
	root.CreateElement("about").SetText(strings.Join(strings.Fields(l.spec.Summary), " "))
	l.usesMap, l.ground = l.usesMap || l.ground != "", cmp.Or(l.ground, "house")
	_, builtin := library.Map(l.ground)
	ground := root.CreateElement("map")
	l.reading.write(ground)
	ground.CreateAttr(map[bool]string{true: "builtin", false: "file"}[builtin || filepath.Ext(l.ground) == ""], l.ground)
	search := root.CreateElement("search")
	search.CreateAttr("encoding", "rules")
	richest := slices.MaxFunc(l.parts, func(a, b part) int { return len(a.actions) - len(b.actions) })
	search.CreateAttr("states", strconv.Itoa(min(len(richest.actions)+2, fsm.MaxStates)))
	for name, value := range l.search.Entries() {
		if err := key(text(name)); err != nil {
			return "", fmt.Errorf("in search: %w", err)
		}
		search.CreateAttr(text(name), text(value))
	}
	return doc.WriteToString()
}
