package script

import (
	"context"
	"slices"

	"github.com/mooreland/mooreland/sim"
)

var _ sim.Stager = (*task)(nil)

// NewStage implements [sim.Stager].
func (t *task) NewStage() (sim.Stage, error) { return &stage{task: t, router: &router{task: t}}, nil }

// A stage is its own scene. That ticks on the compiled script, and if that gives up, plays
// the episode so far again on the interpreter. The runners stay, so their tapes are filled anew.
type stage struct {
	*scene
	task     *task
	router   *router
	compiled *compiled
	patience

	lineup []sim.Agent
	layout uint64
	quick  bool // the episode is still on the compiled script
}

var _ sim.Teamed = (*stage)(nil)

func (g *stage) Scene(ctx context.Context, layout uint64, agents []sim.Agent) (sim.Scene, error) {
	roles, err := g.task.rolesOf(agents)
	if err != nil {
		return nil, err
	}
	if g.scene == nil || !slices.EqualFunc(g.agents, roles, func(a agent, role int) bool { return a.me.role == role }) {
		g.scene = g.task.sceneOf(g.router, roles)
		g.compiled = compile(g.scene)
	}
	if g.quick {
		g.succeeded()
	}
	g.heed(ctx)
	for i := range g.agents {
		g.agents[i].runner.Record(nil)
	}
	g.lineup, g.layout = append(g.lineup[:0], agents...), layout
	g.quick = g.log == nil && g.tries() // an episode that is played twice would print twice
	g.unboxes = g.quick
	if g.quick {
		g.reset(layout, agents...)
		g.quickly(g.compiled.begin)
	} else {
		g.begin(layout, agents...)
	}
	return g, g.withOtherWrongAnswers(g.err)
}

// quickly reports whether compiled code did a step. If not, the interpreter has the episode, as it was before that step.
func (g *stage) quickly(step func()) bool {
	if !g.quick {
		return false
	}
	ticks := g.tick
	if try(step) {
		return true
	}
	g.compiled.recover()
	g.quick, g.unboxes = false, false
	g.failed()
	g.begin(g.layout, g.lineup...)
	for g.tick < ticks && !g.Over() {
		g.scene.Tick()
	}
	return false
}

func (g *stage) Tick() {
	if !g.Over() && !g.quickly(g.compiled.tickAll) {
		g.scene.Tick()
	}
}

func (g *stage) Outcome(out *sim.Outcome) { g.AgentOutcome(0, out) }

func (g *stage) AgentOutcome(agent int, out *sim.Outcome) {
	if !g.quickly(func() { g.compiled.turnTo(&g.agents[agent]).outcome(out) }) {
		g.scene.AgentOutcome(agent, out)
	}
}
