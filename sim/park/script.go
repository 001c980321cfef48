package park

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/dialect"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/park/internal/intent"
)

// The most that a script may add.
const (
	maxNewGoals   = 16
	maxFeelings   = 8
	maxKinds      = 32
	maxConditions = 32
	maxParams     = 64
	maxSide       = 4 // of an object, in cells
)

var _ dialect.Scriptable = World{}

// Claims implements [dialect.Scriptable]: a park script calls park().
func (World) Claims(text string) bool { return dialect.Calls(text, "park") }

// ReadWorld implements [dialect.Scriptable].
func (World) ReadWorld(source dialect.Source) (sim.World, error) {
	r := &reader{rules: builtinRules(), title: "Park", scenario: dialect.Scenario{World: "park", Map: "park"}}
	script, err := dialect.Load(source, r.declarations())
	if err != nil {
		return nil, err
	}
	r.numberGoals()
	w := scripted{World{changed: r.rules}, script, r.spec()}
	r.scenario.Search = append([][2]string{
		{"machine", "mealy"}, {"encoding", "rules"}, {"states", "4"}, {"population", "16"}, {"generations", "15"}, {"episodes", "1"},
	}, r.scenario.Search...)
	own, err := r.scenario.XML()
	w.spec.Title, w.spec.Summary, w.spec.Scenarios = r.title, cmp.Or(r.scenario.About, w.spec.Summary), []string{own}
	return w, err
}

// scripted is the park as a script has changed it.
type scripted struct {
	World
	script *dialect.Script
	spec   sim.Spec
}

var (
	_ dialect.Sourced = scripted{}
	_ sim.Printer     = scripted{}
)

func (w scripted) Spec() sim.Spec { return w.spec }

func (w scripted) Source() (dialect.Source, string) { return w.script.Source, w.spec.Name }

func (w scripted) Prints() (early []string, more bool) { return w.script.Printed, w.script.UsesPrint }

// A reader changes the rules as a script declares.
type reader struct {
	*rules
	title    string
	scenario dialect.Scenario
	declared []*goal // added or changed
	params   int
}

func (r *reader) declarations() map[string]dialect.Declaration {
	all := map[string]dialect.Declaration{
		"use": r.use, "approach": r.approach, "stay": stay, "roam": roam, "say": say, "circle": circle, "box": box, "triangle": triangle,
	}
	for name, declare := range map[string]func(dialect.Call) error{
		"park": r.park, "param": r.addParam, "feeling": r.addFeeling, "object_kind": r.addKind, "place": r.place, "goal": r.goal, "condition": r.addCondition,
	} {
		all[name] = func(c dialect.Call) (starlark.Value, error) { return starlark.None, declare(c) }
	}
	return all
}

func (r *reader) park(c dialect.Call) error {
	if r.scenario.Line > 0 {
		return errors.New("a script calls this once")
	}
	s := &r.scenario
	s.Line = c.Line
	return c.Unpack("title?", &r.title, "about?", &s.About, "map?", &s.Map, "set?", (*settingList)(&s.Params), "search?", (*settingList)(&s.Search))
}

// checkKey checks a name that goes into commands and files as it is.
func checkKey(name string) error {
	if !regexp.MustCompile(`^[a-z][a-z0-9_]{0,39}$`).MatchString(name) || strings.HasPrefix(name, "xml") {
		return fmt.Errorf("%s must be up to 40 lower-case letters, digits and _, and start with a letter", quoted(name))
	}
	return nil
}

// checkTitle checks the name of a goal or a condition.
func checkTitle(name string) error {
	if !regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]{0,23}$`).MatchString(name) || strings.HasPrefix(strings.ToLower(name), "xml") {
		return fmt.Errorf("%s must be up to 24 letters, digits and _, and start with a letter", quoted(name))
	}
	return nil
}

func checkRoom(count, most int, things string) error {
	if count >= most {
		return fmt.Errorf("a script may add at most %d %s", most, things)
	}
	return nil
}

// checkNumberName checks the name of a parameter or a feeling, which share me, --set and the attributes of <agent>.
func (r *reader) checkNumberName(name string) error {
	if sim.Defaults(r.rules.params()).Has(name) || slices.Contains(ownAttributes(), name) || slices.Contains([]string{"machine", "builtin", "policy", "x", "y"}, name) {
		return fmt.Errorf("the name %q is in use already", name)
	}
	return checkKey(name)
}

func (r *reader) addParam(c dialect.Call) error {
	var p sim.Param
	var start starlark.Value
	const unbounded = 1e9
	value, low, high := amount(0), amount(-unbounded), amount(unbounded)
	if err := c.Unpack("name", &p.Name, "default", &start, "min?", &low, "max?", &high, "help?", &p.Help); err != nil {
		return err
	} else if err := value.Unpack(start); err != nil {
		return fmt.Errorf("for parameter default: %w", err)
	}
	_, p.Whole = start.(starlark.Int)
	p.Default, p.Min, p.Max = float64(value), float64(low), float64(high)
	p.Live = -unbounded < low && low < high && high < unbounded // a slider needs two ends
	_, err := p.Parse(p.Format(p.Default))
	err = cmp.Or(r.checkNumberName(p.Name), checkRoom(r.params, maxParams, "parameters"), err)
	r.settings, r.params = append(r.settings, p), r.params+1
	return err
}

// A feeling is a script's own, from 0 to 100.
type feeling struct {
	sim.Param
	roles role
	rate  formula // for a second
	start span
}

func (r *reader) addFeeling(c dialect.Call) error {
	f := feeling{Param: sim.Param{Help: "A feeling of the script's", Max: intent.Full}, roles: people}
	if err := c.Unpack("name", &f.Name, "rate?", &f.rate, "start?", &f.start, "who?", &f.roles, "help?", &f.Help); err != nil {
		return err
	} else if err := cmp.Or(r.checkNumberName(f.Name), checkRoom(len(r.feelings), maxFeelings, "feelings")); err != nil {
		return err
	}
	r.feelings = append(r.feelings, f)
	return nil
}

func (r *reader) addKind(c dialect.Call) error {
	m, users := &model{width: 1, height: 1, places: 1, color: 0x8a8d95}, people
	err := c.Unpack("name", &m.Name, "help?", &m.Help, "width?", &m.width, "height?", &m.height, "seats?", &m.places, "sit?", &m.mounted,
		"queue?", &m.queue, "heard?", &m.heard, "who?", &users, "color?", (*tint)(&m.color), "shapes?", (*markList)(&m.marks))
	if err != nil {
		return err
	}
	mostSeats := min(maxSeats, 2*(m.width+m.height))
	if m.mounted {
		mostSeats = m.width
	}
	var anyone role
	if _, known := r.kindNamed(m.Name); known || m.Name == sim.AgentKind || anyone.Unpack(starlark.String(m.Name)) == nil {
		return fmt.Errorf("the name %q is in use already", m.Name)
	} else if users != people && users != bird {
		return errors.New(`who is "people" or "bird" here; a goal says which people want it`)
	}
	m.forBirds, m.Help = users == bird, cmp.Or(m.Help, "An object of the script's")
	r.models = append(r.models, m)
	return cmp.Or(checkKey(m.Name), checkRoom(len(r.models)-1-int(kinds), maxKinds, "kinds of object"),
		checkRange("width", m.width, 1, maxSide), checkRange("height", m.height, 1, maxSide), checkRange("seats", m.places, 1, mostSeats),
		checkRange("queue", m.queue, 0, maxQueue), checkRange("heard", m.heard, 0, creaking))
}

func checkRange(name string, value, least, most int) error {
	if value < least || value > most {
		return fmt.Errorf("%s must be from %d to %d, not %d", name, least, most, value)
	}
	return nil
}

func (r *rules) kindNames() (names []string) {
	for _, m := range r.models {
		names = append(names, m.Name)
	}
	return names
}

func (r *reader) place(c dialect.Call) error {
	var name string
	var x, y amount
	if err := c.Unpack("kind", &name, "x", &x, "y", &y); err != nil {
		return err
	} else if _, known := r.kindNamed(name); !known {
		return kit.Unknown("kind of object", name, r.kindNames())
	} else if len(r.scenario.Objects) == maxFixtures {
		return errCluttered
	}
	r.scenario.Objects = append(r.scenario.Objects, mapfmt.Object{Kind: name, At: kit.Pt(float64(x), float64(y))})
	return nil
}

func (r *reader) addCondition(c dialect.Call) error {
	var named sim.Term
	var test callback
	if err := c.Unpack("name", &named.Name, "test", &test, "help?", &named.Help); err != nil {
		return err
	} else if slices.ContainsFunc(r.conditions, func(other condition) bool { return strings.EqualFold(other.Name, named.Name) }) {
		return fmt.Errorf("the name %q is in use already", named.Name)
	}
	r.conditions = append(r.conditions, condition{named, func(s *scene, a *agent) bool { return s.holds(test, a, nil) }})
	return cmp.Or(checkTitle(named.Name), checkRoom(len(r.conditions)-1-len(allConditions()), maxConditions, "conditions"))
}
