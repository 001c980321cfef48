package plan

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/xmlfile"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
)

// Encode returns the plan as a scenario file that needs no other.
func (p Plan) Encode() ([]byte, error) {
	return p.encode(setup.Setting{Key: "seed", Value: strconv.FormatUint(p.Seed, 10)})
}

func (p Plan) encode(more ...setup.Setting) ([]byte, error) {
	if p.Settings.OneRole {
		more = append(more, setup.Setting{Key: roleKey, Value: p.Spec().RoleName()})
	} else {
		p = p.SeenBy(0)
	}
	scenario, form := p.Scenario, p.Form()
	scenario.Search = more
	if p.LayoutSeed != 1 {
		scenario.Search = append(scenario.Search, setup.Setting{Key: layoutSeedKey, Value: strconv.FormatUint(p.LayoutSeed, 10)})
	}
	for _, name := range form.Names() {
		scenario.Search = append(scenario.Search, setup.Setting{Key: name, Value: form.Text(name)})
	}
	return scenario.Encode()
}

// Saved is a plan as runs and studies hold it, apart from its seed. It needs no other file.
type Saved struct {
	Scenario  string     `json:"scenario"` // as a scenario file
	TestMaps  []savedMap `json:"test_maps,omitempty"`
	Edition   int        `json:"search_edition,omitempty"`
	Evaluator string     `json:"evaluator,omitempty"` // the command that judged it, which only --evaluator can start
}

type savedMap struct {
	Name string `json:"name"`
	MP   string `json:"mp"`
}

// Save returns the plan for a file.
func (p Plan) Save() (Saved, error) {
	scenario, err := p.encode()
	saved := Saved{Scenario: string(scenario), Edition: p.Edition(), Evaluator: p.Evaluator()}
	for i := 0; i < len(p.TestMaps) && err == nil; i++ {
		var data []byte
		data, _, err = mapfmt.Encode("test map.mp", p.TestMaps[i].Map)
		saved.TestMaps = append(saved.TestMaps, savedMap{filepath.Base(p.TestMaps[i].Name), string(data)})
	}
	return saved, err
}

// Load returns the plan, which was in the file at path. The seed of its layouts
// is the given one, unless it names its own.
func (s Saved) Load(worlds setup.Worlds, path string, layoutSeed uint64) (Plan, error) {
	p, err := Parse(worlds, path+" (its scenario)", []byte(s.Scenario))
	if err != nil {
		return Plan{}, err
	}
	if p.LayoutSeed == 1 {
		p.LayoutSeed, p.original.layoutSeed = layoutSeed, layoutSeed
	}
	for _, saved := range s.TestMaps {
		decoded, err := mapfmt.Decode(path+" (its test map)", []byte(saved.MP), mapfmt.Options{})
		if err != nil {
			return Plan{}, err
		}
		p.TestMaps = append(p.TestMaps, setup.NamedMap{Name: saved.Name, Map: decoded.Map})
	}
	return p, nil
}

// Identity is equal for equal plans.
func (s Saved) Identity() string {
	return fmt.Sprint(s.Scenario, "\x00", s.TestMaps, s.Edition, "\x00", s.Evaluator)
}

// Upgraded has the plan's machines at today's version, so that it compares with a new one.
// A plan of version 1 held only flat machines, which version 2 writes in the same way.
func (s Saved) Upgraded() Saved {
	const machine = `<![CDATA[{"format":"` + fsm.FileFormat + `","version":`
	s.Scenario = strings.ReplaceAll(s.Scenario, machine+"1,", machine+"2,")
	return s
}

// split takes the parameters and search settings out of the scenario. It needs
// no world, so that a report can cover worlds that this program lacks.
func (s Saved) split() (settings []etree.Attr, rest Saved) {
	file, err := xmlfile.Parse("scenario", []byte(s.Scenario))
	if err != nil {
		return nil, s
	}
	for _, element := range file.Root().ChildElements() {
		if element.Tag == "parameters" || element.Tag == "search" {
			settings, element.Attr = append(settings, element.Attr...), nil
		}
	}
	s.Scenario = string(xmlfile.Encode(etree.NewDocumentWithRoot(file.Root())))
	return settings, s
}

// Setting returns the text of a parameter or search setting, or "".
func (s Saved) Setting(key string) string {
	settings, _ := s.split()
	if index := slices.IndexFunc(settings, func(a etree.Attr) bool { return a.Key == key }); index >= 0 {
		return settings[index].Value
	}
	return ""
}

// Unlike lists, as key=value, the settings that differ from other's, but for the ignored.
func (s Saved) Unlike(other Saved, ignored ...string) (unlike []string) {
	settings, _ := s.split()
	theirs, _ := other.split()
	for _, ours := range settings {
		if !slices.Contains(ignored, ours.Key) && slices.ContainsFunc(theirs, func(a etree.Attr) bool { return a.Key == ours.Key && a.Value != ours.Value }) {
			unlike = append(unlike, ours.Key+"="+ours.Value)
		}
	}
	if s.Evaluator != other.Evaluator && s.Evaluator != "" {
		unlike = append(unlike, "evaluator="+s.Evaluator)
	}
	return unlike
}

// AgreesWith reports whether two plans are the same but for their editions, the
// ignored settings, and those that only one of them has. So a later release can resume work.
func (s Saved) AgreesWith(other Saved, ignored ...string) bool {
	_, ours := s.Upgraded().split()
	_, theirs := other.Upgraded().split()
	theirs.Edition = ours.Edition
	return s.Unlike(other, ignored...) == nil && ours.Identity() == theirs.Identity()
}
