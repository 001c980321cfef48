package simtest_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/evolve/experiment"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/pong"
	"github.com/mooreland/mooreland/sim/simtest"
)

func ExampleCheckWorld() {
	// In a test: if err := simtest.CheckWorld(myWorld{}, 50); err != nil { t.Fatal(err) }
	fmt.Println(simtest.CheckWorld(pong.World{}, 10, "balls=2"))
	// Output: <nil>
}

// dice is a small world with at most one fault planted in it.
type dice struct {
	fault   string
	declare func(*sim.Spec)
}

func (w dice) Spec() sim.Spec {
	spec := sim.Spec{
		Name: "dice", Actions: []sim.Term{{Name: "Roll"}}, Conditions: []sim.Term{{Name: "Even"}},
		Sensors:   []sim.Sensor{{Term: sim.Term{Name: "Sum"}, Max: 50, Step: 5}},
		Params:    []sim.Param{sim.WeightParam("w_sum", "pip", 1), {Name: "die", Choices: []string{"fair", "loaded"}}},
		Measures:  []sim.Measure{{Term: sim.Term{Name: "sum"}, Weight: "w_sum", Goal: true}, {Term: sim.Term{Name: "ticks"}}},
		Scenarios: []string{`<scenario name="dice" world="dice"><map builtin="field"/></scenario>`},
	}
	if w.declare != nil {
		w.declare(&spec)
	}
	return spec
}

type table struct {
	fault  string
	shared rand.PCG
}

func (w dice) NewTask(_ *mapfmt.Map, params sim.Values) (sim.Task, error) {
	if w.fault == "misspelt parameter" {
		params.Float("w_summ")
	}
	return &table{fault: w.fault}, nil
}

type game struct {
	*table
	runner     *fsm.Runner
	random     *rand.PCG
	sum, ticks int
}

func (t *table) NewScene(layout uint64, agents []sim.Agent) (sim.Scene, error) {
	g := &game{table: t, runner: fsm.NewRunner(agents[0].Machine), random: &rand.PCG{}}
	if t.fault == "unseeded" {
		layout = t.shared.Uint64()
	} else if t.fault == "shared" {
		g.random = &t.shared
	}
	g.random.Seed(layout, 0)
	g.runner.Start(g)
	return g, nil
}

func (g *game) rollIf(fault string) {
	if g.fault == fault {
		g.Update(1)
	}
}

func (g *game) Condition(int) bool { return g.sum%2 == 0 }
func (g *game) Sensor(int) float64 { return float64(g.sum) }
func (g *game) Enter(int)          {}
func (g *game) Exit(int)           {}
func (g *game) Update(int)         { g.sum += 1 + int(g.random.Uint64()%6) }
func (g *game) Over() bool         { return g.ticks == 20 && g.fault != "endless" }

func (g *game) Tick() {
	if g.ticks < 20 {
		g.runner.Tick(g)
		g.ticks++
	}
}

func (g *game) Outcome(out *sim.Outcome) {
	out.Set(g.sum > 60, g.runner, float64(g.sum), float64(g.ticks))
	switch g.fault {
	case "unreported":
		out.Measures = out.Measures[:1]
	case "undeclared":
		out.Measures = append(out.Measures, 0)
	case "nan":
		out.Measures[1] = math.NaN()
	}
}

func (g *game) Things() []sim.Thing {
	if g.fault == "no agent" {
		return nil
	}
	return []sim.Thing{{ID: 1, Kind: sim.AgentKind, Runner: g.runner}}
}

func (g *game) Inspect(sim.ID) (sim.Insight, bool) {
	g.rollIf("inspecting")
	return sim.Insight{}, true
}

func (g *game) Draw(sim.Canvas, sim.View) {
	g.rollIf("drawing")
	if g.fault == "panic" {
		panic("no brush")
	}
}

func (g *game) Snapshot() sim.Scene {
	twin := *g
	twin.runner = g.runner.Clone()
	if g.fault != "shallow" {
		twin.random = new(*g.random)
	}
	return &twin
}

type scorer struct {
	*table
	played int
	taping bool
}

func (t *table) NewScorer(sim.Agent) (sim.Scorer, error) { return &scorer{table: t}, nil }

func (s *scorer) Record(tape *fsm.Tape) { s.taping = tape != nil }

func (s *scorer) Score(m *fsm.Machine, layout uint64, out *sim.Outcome) error {
	err := sim.Stepwise(s.table, sim.Agent{}).Score(m, layout, out)
	s.played++
	switch {
	case s.fault == "fast" || s.fault == "stale" && s.played > 4 || s.fault == "taping" && s.taping:
		out.Measures[0]++
	case s.fault == "unfired":
		out.Fired = nil
	}
	return err
}

func TestEachPlantedFaultIsCaught(t *testing.T) {
	if err := simtest.CheckWorld(dice{}, 30); err != nil {
		t.Fatal(err)
	}
	for fault, want := range map[string]string{
		"unseeded": "the same layout gave another result", "shared": "playing another scene", "endless": "is not over after",
		"drawing": "drawing or inspecting changed", "inspecting": "drawing or inspecting changed", "panic": "panicked: no brush", "no agent": "is no agent",
		"unreported": `never reports its measure "ticks"`, "undeclared": "reports 3 measures", "nan": `the measure "ticks" is NaN`,
		"shallow": "a snapshot from tick", "misspelt parameter": `did you mean "w_sum"?`,
		"fast": "differs from the scene", "stale": "differs from the scene", "unfired": "differs from the scene", "taping": "while it records",
	} {
		if err := simtest.CheckWorld(dice{fault: fault}, 30); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", fault, err)
		}
	}
}

func TestAFaultyDeclarationIsRefusedWhenItIsOpened(t *testing.T) {
	rules := func(rules ...sim.ActionRule) func(*sim.Spec) { return func(s *sim.Spec) { s.Rules = rules } }
	param := func(p sim.Param) func(*sim.Spec) { return func(s *sim.Spec) { s.Params = append(s.Params, p) } }
	worlds := map[string]dice{`never reports its measure "ticks"`: {fault: "unreported"}, "reports 3 measures": {fault: "undeclared"}, `unknown parameter "w_summ"`: {fault: "misspelt parameter"}}
	for want, declare := range map[string]func(*sim.Spec){
		`the Weight of the measure "sum": unknown parameter "w_smu"; did you mean "w_sum"?`: func(s *sim.Spec) { s.Measures[0].Weight = "w_smu" },

		`SizeWeight: unknown parameter "size"`:  func(s *sim.Spec) { s.SizeWeight = "size" },
		"a choice and no number":                func(s *sim.Spec) { s.SizeWeight = "die" },
		`the sensor "Sum" has the Step 0`:       func(s *sim.Spec) { s.Sensors[0].Step = 0 },
		`the sensor "Sum" has the Step NaN`:     func(s *sim.Spec) { s.Sensors[0].Step = math.NaN() },
		"runs from 60 to 50":                    func(s *sim.Spec) { s.Sensors[0].Min = 60 },
		"runs from 0 to +Inf":                   func(s *sim.Spec) { s.Sensors[0].Max = math.Inf(1) },
		`the action "roll" is declared twice`:   func(s *sim.Spec) { s.Actions = append(s.Actions, sim.Term{Name: "roll"}) },
		`the measure "sum" is declared twice`:   func(s *sim.Spec) { s.Measures[1].Name = "sum" },
		"condition 1 has no name":               func(s *sim.Spec) { s.Conditions[0].Name = "" },
		"it has no Actions":                     func(s *sim.Spec) { s.Actions = nil },
		"TickSeconds is -1":                     func(s *sim.Spec) { s.TickSeconds = -1 },
		`unknown PerAgent parameter "w_sum"`:    func(s *sim.Spec) { s.Builtins = []sim.Builtin{{Term: sim.Term{Name: "b"}, Tuned: []string{"w_sum"}}} },
		`the Radius of "pit"`:                   func(s *sim.Spec) { s.Objects = []sim.ObjectKind{{Term: sim.Term{Name: "pit"}, Radius: "r"}} },
		`the parameter "DIE" is declared twice`: param(sim.Param{Name: "DIE"}),
		"outside its range from 0 to 0":         param(sim.Param{Name: "n", Default: 5}),
		"runs from 2 to 1":                      param(sim.Param{Name: "n", Min: 2, Max: 1}),
		"is Whole, and has the Default 0.5":     param(sim.Param{Name: "n", Default: 0.5, Max: 1, Whole: true}),
		"no index of its Choices":               param(sim.Param{Name: "n", Default: 1, Choices: []string{"a"}}),
		"must be in lower case":                 param(sim.Param{Name: "n", Choices: []string{"A"}}),
		"a name of letters":                     param(sim.Param{Name: "top speed"}),
		`unknown action "Rol"`:                  rules(sim.ActionRule{Action: "Rol"}),
		`unknown condition "Evn"`:               rules(sim.ActionRule{Action: "Roll", Requires: []string{"Evn"}}),
		"has MinTicks -1":                       rules(sim.ActionRule{Action: "Roll", MinTicks: -1}),
		"has two rules":                         rules(sim.ActionRule{Action: "Roll"}, sim.ActionRule{Action: "Roll"}),
	} {
		worlds[want] = dice{declare: declare}
	}
	for want, world := range worlds {
		if _, err := experiment.Open([]sim.World{world}, "dice"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %s, got %v", want, err)
		}
	}
	if _, err := experiment.Open([]sim.World{dice{}}, "dice"); err != nil {
		t.Error(err)
	}
}
