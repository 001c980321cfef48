package simtest_test

import (
	"context"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/simtest"
)

// casino has a game of dice for each agent of two roles, and at most one fault.
type casino struct{ fault string }

func (casino) Spec() sim.Spec {
	spec := dice{}.Spec()
	spec.Params = append(spec.Params, sim.Param{Name: "guests", Default: 2, Min: 1, Max: 9, Whole: true})
	spec.Roles = []sim.Role{{Term: sim.Term{Name: "guest"}, Count: "guests"}, {Term: sim.Term{Name: "bank"}, Measures: []sim.Measure{{Term: sim.Term{Name: "takings"}}}}}
	return spec
}

func (c casino) NewTask(*mapfmt.Map, sim.Values) (sim.Task, error) { return c, nil }

type evening struct {
	sim.Scene // the first game
	fault     string
	agents    []sim.Agent
	games     []*game
}

func (c casino) open(layout uint64, agents []sim.Agent) *evening {
	e := &evening{fault: c.fault, agents: agents}
	for i := range agents {
		scene, _ := (&table{}).NewScene(layout+uint64(i), agents[i:])
		e.games = append(e.games, scene.(*game))
	}
	e.Scene = e.games[0]
	return e
}

func (c casino) NewScene(layout uint64, agents []sim.Agent) (sim.Scene, error) {
	if c.fault == "not teamed" {
		return struct{ sim.Scene }{c.open(layout, agents)}, nil
	}
	return c.open(layout, agents), nil
}

func (e *evening) Tick() {
	for _, g := range e.games {
		g.Tick()
	}
}

func (e *evening) AgentOutcome(agent int, out *sim.Outcome) {
	e.games[agent].Outcome(out)
	if e.agents[agent].Role == 1 && e.fault != "unreported" {
		out.Measures = append(out.Measures, 0)
	} else if e.fault == "other outcome" {
		out.Measures[0]++
	}
}

func (e *evening) Inspect(id sim.ID) (sim.Insight, bool) {
	if id == 3 && e.fault == "inspecting" {
		e.games[2].Update(1)
	}
	return sim.Insight{}, id == 1 || e.fault != "opaque"
}

func (e *evening) Things() (things []sim.Thing) {
	for i, g := range e.games {
		things = append(things, sim.Thing{ID: sim.ID(i + 1), Kind: sim.AgentKind, Role: e.agents[i].Role, Runner: g.runner})
	}
	if e.fault == "no role" {
		things[2].Role = 0
	} else if e.fault == "one runner" {
		things[1].Runner = things[0].Runner
	}
	return things
}

type backRoom struct {
	casino
	runner fsm.Runner
}

func (c casino) NewStage() (sim.Stage, error) { return &backRoom{casino: c}, nil }

func (b *backRoom) Scene(_ context.Context, layout uint64, agents []sim.Agent) (sim.Scene, error) {
	e := b.open(layout, agents)
	if b.fault == "staged" {
		e.games[2].sum += 2
	} else if b.fault == "kept tape" {
		b.runner.Load(agents[1].Machine)
		e.games[1].runner = &b.runner
	}
	return e, nil
}

func TestEachPlantedFaultOfRolesIsCaught(t *testing.T) {
	if err := simtest.CheckWorld(casino{}, 10, "guests=3"); err != nil {
		t.Fatal(err)
	}
	for fault, want := range map[string]string{
		"not teamed": "must have the method AgentOutcome", "unreported": `agent 2, of the role bank: the dice world never reports its measure "takings"`,
		"other outcome": "is not its first agent's", "inspecting": "inspecting changed the episode, for agent 2", "opaque": "agent 1, of the role guest, cannot be inspected",
		"no role": "agent 2, of the role bank, is not in its place", "one runner": "shares its Runner",
		"staged": "the stage differs from the scene", "kept tape": "a tape of the episode before",
	} {
		if err := simtest.CheckWorld(casino{fault}, 10); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "for the role bank") {
			t.Errorf("%s: %v", fault, err)
		}
	}
}
