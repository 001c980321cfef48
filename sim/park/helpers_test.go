package park

import (
	"strings"
	"testing"

	"github.com/mooreland/mooreland/assets"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// shipped returns a built-in scenario with some parameters set, as "key=value".
func shipped(name string, settings ...string) setup.Scenario {
	scenario := must.Get(setup.NewWorlds(World{}).ParseScenario(name, []byte(assets.Scenarios(name)[0])))
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		scenario.Params = must.Get(scenario.Params.With(key, value))
	}
	return scenario
}

// on returns the default scenario on another map.
func on(m *mapfmt.Map, settings ...string) setup.Scenario {
	scenario := shipped("park", settings...)
	scenario.Maps = []setup.NamedMap{{Name: "map", Map: m}}
	return scenario
}

// drawn makes a map from rows of # for a wall and a fixture's first letter, with
// c for food. It also returns where the digits are.
func drawn(picture string) (m *mapfmt.Map, marks map[rune]*sim.Point) {
	rows := strings.Fields(picture)
	grid := mapfmt.NewGrid(len(rows[0]), len(rows))
	var objects []mapfmt.Object
	marks = map[rune]*sim.Point{}
	for i, row := range rows {
		for x, letter := range row {
			cell := grid.Cell(x, len(rows)-1-i)
			if k := strings.IndexRune("bsrfc", letter); k >= 0 {
				objects = append(objects, mapfmt.Object{Kind: kind(k).String(), At: grid.Center(cell)})
			} else if letter == '#' {
				grid.Penalty[cell] = mapfmt.Wall
			} else if letter != '.' {
				marks[letter] = new(grid.Center(cell))
			}
		}
	}
	m = mapfmt.FromGrid(grid)
	m.Objects = objects
	return m, marks
}

// staged puts an agent on each digit of a picture, from 1. They are adults who are not thirsty, unless the settings differ.
func staged(picture string, settings ...string) setup.Scenario {
	m, marks := drawn(picture)
	scenario := on(m, append([]string{"people=0", "birds=0", "role=adult", "thirst=0"}, settings...)...)
	for digit := '1'; marks[digit] != nil; digit++ {
		scenario.Agents = append(scenario.Agents, sim.Agent{At: marks[digit]})
	}
	return scenario
}

// scenes returns a maker of the scenario's scenes, which share one task.
func scenes(scenario setup.Scenario) func(seed int) *scene {
	task, cast := must.Get(scenario.Task(scenario.Maps[0])), must.Get(scenario.Cast(sim.Agent{}))
	return func(seed int) *scene { return must.Get(task.NewScene(uint64(seed), cast)).(*scene) }
}

func (s *scene) run(ticks int) *scene {
	for range ticks {
		s.Tick()
	}
	return s
}

// until ticks for at most so long, and reports whether something came to hold.
func (s *scene) until(ticks int, holds func() bool) bool {
	for ; ticks > 0 && !holds(); ticks-- {
		s.Tick()
	}
	return holds()
}

func (s *scene) measure(name string) float64 {
	var out sim.Outcome
	s.Outcome(&out)
	for i, measure := range (World{}).Spec().Measures {
		if measure.Name == name {
			return out.Measures[i]
		}
	}
	panic(name)
}

func (a *agent) index(t testing.TB, name string) int {
	for i, g := range a.goals {
		if g.Name == name {
			return i
		}
	}
	t.Fatalf("%s has no goal %s", a.name, name)
	return 0
}

func (s *scene) storyOf(a *agent) string {
	var text string
	for _, row := range s.storyPanel(a).Rows {
		text = row[0] + "\n" + text
	}
	return text
}
