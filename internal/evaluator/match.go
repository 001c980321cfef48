package evaluator

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/sim"
)

type teamRequest struct {
	Protocol int                        `json:"protocol"`
	ID       int64                      `json:"id"`
	Seed     uint64                     `json:"seed"`
	Counts   map[string]int             `json:"counts"`
	Machines map[string]json.RawMessage `json:"machines"`
	Senses   []string                   `json:"senses,omitempty"` // the roles whose senses would be of use
}

type teamAnswer struct {
	Heading
	Roles map[string]json.RawMessage `json:"roles,omitempty"` // a score, or a list with one for each agent
}

// A teamTask has scenes only for scoring.
type teamTask struct{ *world }

var _ sim.Stager = teamTask{}

func (teamTask) NewScene(uint64, []sim.Agent) (sim.Scene, error) { return nil, errNoScene }

func (t teamTask) NewStage() (sim.Stage, error) {
	specs := make([]sim.Spec, len(t.spec.Roles))
	for role := range specs {
		specs[role] = t.spec.For(role)
	}
	return &match{world: t.world, specs: specs}, nil
}

// A match is a stage, and the episode on it. The judge is asked at the first look, when it is known which runners
// record. Its ticks then only pass on what the judge's agents sensed, so with no senses it is over at once.
type match struct {
	*world
	specs []sim.Spec // by role

	ctx         context.Context
	seed        uint64
	agents      []sim.Agent
	runners     []*fsm.Runner
	scores      []*Score // by agent
	asked       bool
	err         error
	tick, ticks int
}

var _ sim.Teamed = (*match)(nil)

func (m *match) Scene(ctx context.Context, layout uint64, agents []sim.Agent) (sim.Scene, error) {
	*m = match{world: m.world, specs: m.specs, ctx: ctx, seed: seedOf(layout), agents: agents}
	for _, agent := range agents {
		m.runners = append(m.runners, fsm.NewRunner(agent.Machine))
	}
	return m, nil
}

func (m *match) Things() (things []sim.Thing) {
	for i, agent := range m.agents {
		things = append(things, sim.Thing{ID: sim.ID(i + 1), Kind: sim.AgentKind, Role: agent.Role, Runner: m.runners[i]})
	}
	return things
}

func (m *match) Inspect(sim.ID) (sim.Insight, bool) { return sim.Insight{}, false }
func (m *match) Draw(sim.Canvas, sim.View)          {}

func (m *match) Over() bool {
	if !m.asked {
		m.asked, m.err = true, m.play()
	}
	return m.err != nil || m.tick >= m.ticks
}

func (m *match) Tick() {
	if m.Over() {
		return
	}
	for i, own := range m.scores {
		if m.tick < len(own.Senses) {
			m.runners[i].Tick(tick{len(m.specs[m.agents[i].Role].Conditions), own.Senses[m.tick]})
		}
	}
	m.tick++
}

var errNotYet = errors.New("a judge tells only how an episode ended")

func (m *match) Outcome(out *sim.Outcome) { m.AgentOutcome(0, out) }

func (m *match) AgentOutcome(agent int, out *sim.Outcome) {
	out.Set(false, nil)
	switch {
	case !m.Over():
		out.Err = errNotYet
	case m.err != nil:
		out.Err = m.err
	default:
		out.Err = m.pool.report(m.scores[agent], m.runners[agent], out)
	}
}

func (m *match) play() (err error) {
	sent := teamRequest{Protocol: teamProtocol, Seed: m.seed, Counts: map[string]int{}, Machines: map[string]json.RawMessage{}}
	var subject []byte // all that decides the answer
	for i, agent := range m.agents {
		name := m.spec.Roles[agent.Role].Name
		if sent.Counts[name] == 0 {
			sent.Machines[name], err = m.pool.encode(m.specs[agent.Role], agent.Machine)
			subject = append(subject, sent.Machines[name]...)
		} else if agent.Machine != m.agents[i-1].Machine {
			err = fmt.Errorf("a judge takes one machine for all the agents of the role %s", name)
		}
		if err != nil {
			return err
		}
		sent.Counts[name]++
		if m.runners[i].Recording() && !slices.Contains(sent.Senses, name) {
			sent.Senses = append(sent.Senses, name)
		}
	}
	subject = fmt.Append(subject, sent.Counts)
	for again := true; again; {
		sent.ID = m.pool.requests.Add(1)
		line, err := ask(m.ctx, m.pool, sent)
		if err == nil {
			m.scores, err = m.readScores(line, sent)
		}
		if err != nil {
			return err
		}
		again = m.pool.remember(subject, m.seed, m.verdict())
	}
	for i, own := range m.scores {
		if err := m.pool.checkSenses(m.specs[m.agents[i].Role], own); err != nil {
			return err
		}
		m.ticks = max(m.ticks, len(own.Senses))
	}
	return nil
}

// verdict has the mean of each role.
func (m *match) verdict() string {
	var verdicts []string
	for role, name := range m.spec.RoleNames() {
		mean, count := verdict{solved: true}, 0.0
		for i, own := range m.scores {
			if v := own.verdict(); m.agents[i].Role == role {
				mean, count = verdict{mean.fitness + v.fitness, mean.goal + v.goal, mean.solved && v.solved}, count+1
			}
		}
		verdicts = append(verdicts, fmt.Sprint(name, " ", verdict{mean.fitness / count, mean.goal / count, mean.solved}))
	}
	return strings.Join(verdicts, "; ")
}

// readScores returns one for each agent.
func (m *match) readScores(line []byte, sent teamRequest) (scores []*Score, err error) {
	got, err := readPart[teamAnswer](m.pool, line, line)
	if err == nil {
		err = m.pool.checkHeading(got.Heading, line, sent.ID)
	}
	if err != nil {
		return nil, err
	}
	warnOfDoubts[teamAnswer](m.pool, line, line)
	names := m.spec.RoleNames()
	for _, name := range slices.Sorted(maps.Keys(got.Roles)) {
		if !slices.Contains(names, name) {
			return nil, m.pool.errorf("answered %s: %v", quoted(line), suggest.Unknown("role", name, names))
		}
	}
	for _, name := range names {
		if got.Roles[name] == nil {
			return nil, m.pool.errorf(`answered %s, which lacks %q in its "roles"`, quoted(line), name)
		}
		own, err := m.pool.readRole(got.Roles[name], name, sent.Counts[name])
		if err != nil {
			return nil, err
		}
		scores = append(scores, own...)
	}
	return scores, nil
}

func (p *Pool) readRole(text []byte, name string, count int) (scores []*Score, err error) {
	shown := fmt.Appendf(nil, "%s: %s", name, text)
	each := []json.RawMessage{text}
	if text[0] == '[' {
		each = nil
		if json.Unmarshal(text, &each) != nil || len(each) != count {
			return nil, p.errorf("answered %s, a list of %d, but the role has %s", quoted(shown), len(each), textfile.Count(count, "agent"))
		}
	}
	for _, text := range each {
		own, err := readPart[Score](p, text, shown)
		if err == nil {
			warnOfDoubts[Score](p, text, shown)
			err = p.checkScore(own, text, shown)
		}
		if err != nil {
			return nil, err
		}
		scores = append(scores, own)
	}
	if len(scores) == count {
		return scores, nil
	}
	if scores[0].Senses != nil {
		p.warnf("senses", `gives one "senses" for the %d agents of the role %s, which is of no use; answer with a list, one object for each agent`, count, name)
		scores[0].Senses = nil
	}
	return slices.Repeat(scores, count), nil
}

func ask[T request | teamRequest](ctx context.Context, p *Pool, sent T) ([]byte, error) {
	line, err := jsonfile.EncodeLine(sent)
	if err != nil {
		return nil, err
	}
	return p.ask(ctx, line)
}
