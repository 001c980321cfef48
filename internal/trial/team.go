package trial

import (
	"cmp"
	"context"
	"fmt"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/sim"
)

// mostTaped is the largest team for which all that each agent sensed is kept.
const mostTaped = 8

// A match is a scene under way, as the first of its cast sees it. It counts its ticks, and is over when the work is called off.
type match struct {
	sim.Scene
	ctx     context.Context
	ticks   int
	teamed  sim.Teamed // nil in a world with no roles
	agents  []sim.Agent
	role    int
	runners []*fsm.Runner // of the agents that its machine drives
	spare   sim.Outcome
}

func (m *match) Tick() {
	m.Scene.Tick()
	m.ticks++
}

func (m *match) Over() bool { return m.Scene.Over() || m.ctx.Err() != nil }

func (m *match) Outcome(out *sim.Outcome) {
	if m.teamed != nil {
		sim.RoleOutcome(m.teamed, m.agents, m.role, out, &m.spare)
		return
	}
	m.Scene.Outcome(out)
	for i := 0; i < len(m.runners) && len(m.runners) > 1; i++ {
		out.NoteFired(m.runners[i].Fired())
	}
}

// lineUp settles who plays, and reports whether that is one agent alone.
func (p *Player) lineUp(cast Cast, e Episode) (alone bool) {
	p.match.agents = p.company.Lineup(p.match.agents[:0], cast, e.Layout)
	return len(p.match.agents) == 1 && len(p.arena.Spec.Roles) == 0
}

// begin lays out the episode of those who are lined up.
func (p *Player) begin(ctx context.Context, first sim.Agent, e Episode) (*match, error) {
	m := &p.match
	scene, err := p.scene(ctx, e)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.arena.maps[e.Map].Name, err)
	}
	m.Scene, m.ctx, m.ticks, m.role, m.runners, m.teamed = scene, ctx, 0, first.Role, m.runners[:0], nil
	if spec := &p.arena.Spec; len(spec.Roles) > 0 {
		m.teamed, _ = scene.(sim.Teamed)
		if m.teamed == nil {
			return nil, fmt.Errorf("the %s world has roles, so its scenes must have the method AgentOutcome", spec.Name)
		}
	}
	for i, thing := range scene.Things() {
		ours := m.teamed == nil || i < len(m.agents) && m.agents[i].Role == first.Role
		if ours && thing.Runner != nil && thing.Runner.Machine() == first.Machine {
			m.runners = append(m.runners, thing.Runner)
		}
	}
	return m, nil
}

func (p *Player) scene(ctx context.Context, e Episode) (_ sim.Scene, err error) {
	task := p.arena.tasks[e.Map]
	stager, quick := task.(sim.Stager)
	if !quick || p.arena.stepwise {
		return sim.NewScene(ctx, task, e.Layout, p.match.agents)
	}
	if p.stages[e.Map] == nil {
		p.stages[e.Map], err = stager.NewStage()
		if err != nil {
			return nil, err
		}
	}
	return p.stages[e.Map].Scene(ctx, e.Layout, p.match.agents)
}

// tickScene plays the episode of those who are lined up. The tape, which may be nil, is for the first of the team.
func (p *Player) tickScene(ctx context.Context, first sim.Agent, e Episode, tape *fsm.Tape, watch Watcher) (taped bool, err error) {
	m, err := p.begin(ctx, first, e)
	if err != nil {
		return false, err
	}
	taped = tape != nil && len(m.runners) > 0
	if taped {
		m.runners[0].Record(tape)
		p.tapeMates(m.runners[1:])
	}
	var goOn func(int) bool
	if taped && watch != nil {
		goOn = func(ticks int) bool { return tape.Ticks() != ticks || watch(&p.outcome, tape) }
	}
	sim.TickWhile(m, &p.outcome, goOn)
	// A world that restarts or holds its machine has more to it than the tape tells.
	for _, mate := range p.mates {
		p.partial = p.partial || mate.Ticks() != m.ticks
	}
	return taped && tape.Ticks() == m.ticks, cmp.Or(ctx.Err(), p.outcome.Err)
}

func (p *Player) tapeMates(runners []*fsm.Runner) {
	p.partial = len(runners) >= mostTaped
	for i := 0; i < len(runners) && !p.partial; i++ {
		if p.mateTapes[i] == nil {
			p.mateTapes[i] = fsm.NewTape(len(p.arena.Spec.Conditions), len(p.arena.Spec.Sensors))
		}
		runners[i].Record(p.mateTapes[i])
		p.mates = p.mateTapes[:i+1]
	}
}
