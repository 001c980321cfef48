package explain

import (
	"cmp"
	"context"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/tracefile"
	"github.com/mooreland/mooreland/internal/trial"
	"github.com/mooreland/mooreland/sim"
)

// An Explanation is a machine's parts, as they were drawn, and what each does for its score.
type Explanation struct {
	Episodes    int          `json:"episodes"`
	Fitness     float64      `json:"fitness"`
	Solved      float64      `json:"solved"` // the share of episodes
	States      []State      `json:"states"`
	Transitions []Transition `json:"transitions"`
	Worst       Layout       `json:"worst"`
	Best        Layout       `json:"best"`
	Warnings    []string     `json:"warnings,omitempty"`
}

// A State is one of a machine's.
type State struct {
	Name     string `json:"name"` // no other state has it
	Sentence string `json:"sentence"`
	// Share is of all ticks, those that end in it. It is nil if the world cannot tell.
	Share *float64 `json:"share"`
	// Worth is what the mean score loses with no way into it. It is nil for the start.
	Worth *float64 `json:"worth"`
}

// A Transition is one of a state's or of a superstate's.
type Transition struct {
	From     string `json:"from"`
	To       string `json:"to"`
	Sentence string `json:"sentence"`
	// Fired counts over all episodes. It is nil if the world cannot tell.
	Fired *int `json:"fired"`
	// Worth is what the mean score loses without it. The charge for size is left out.
	Worth float64 `json:"worth"`
	// Edge is as [fsm.Design.At] takes it.
	Edge fsm.Edge `json:"-"`
}

// A Layout is one of the episodes.
type Layout struct {
	Episode int     `json:"episode"` // from 1
	Map     string  `json:"map"`
	Fitness float64 `json:"fitness"`
	Solved  bool    `json:"solved"`
	// Place is what plays it again.
	Place trial.Episode `json:"-"`
}

// A study is a machine's episodes, as played whole.
type study struct {
	sitting
	design  fsm.Design
	sources [][]fsm.Edge // by state and transition of the flat machine
	scores  []float64    // by episode, without the charge for size
	firedIn map[fsm.Edge][]int
	fired   map[fsm.Edge]int
	ticks   []int // by state
	blind   bool
}

// Machine explains the trainee's machine, on the layouts that a score uses.
func Machine(ctx context.Context, p plan.Plan, file fsm.File, episodes int) (*Explanation, error) {
	seated, err := sit(p, trainee(p, file.Machine), episodes)
	if err != nil {
		return nil, err
	}
	s := &study{
		sitting: seated, design: *cmp.Or(file.Design, &fsm.Design{Machine: file.Machine}),
		firedIn: map[fsm.Edge][]int{}, fired: map[fsm.Edge]int{}, ticks: make([]int, len(file.Machine.States)),
	}
	for state := range file.Machine.States {
		s.sources = append(s.sources, s.design.Sources(state))
	}
	e := &Explanation{Episodes: episodes, Transitions: []Transition{}}
	total := trial.Total{Measures: make([]float64, len(s.Spec.Measures)), Episodes: episodes}
	err = s.follow(ctx, func(episode int, outcome sim.Outcome, tapes []*fsm.Tape) error {
		s.note(episode, outcome, tapes)
		for i, value := range outcome.Measures {
			total.Measures[i] += value
		}
		if outcome.Solved {
			total.Solved++
		}
		place := s.episodes[episode]
		layout := Layout{episode + 1, p.Scenario.Maps[place.Map].Name, s.Weights.Fitness(outcome.Measures, s.cast.Transitions()), outcome.Solved, place}
		if episode == 0 || layout.Fitness < e.Worst.Fitness {
			e.Worst = layout
		}
		if episode == 0 || layout.Fitness > e.Best.Fitness {
			e.Best = layout
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	e.Fitness, e.Solved = s.Fitness(total, s.cast.Transitions()), float64(total.Solved)/float64(episodes)
	if s.blind {
		e.Warnings = []string{"time and firings are not counted: " + blind}
	}
	words := newWording(s.design, s.Spec.Vocabulary())
	if err := s.addTransitions(ctx, e, words); err != nil {
		return nil, err
	}
	return e, s.addStates(ctx, e, words)
}

func (s *study) note(episode int, outcome sim.Outcome, tapes []*fsm.Tape) {
	s.scores = append(s.scores, s.Weights.Fitness(outcome.Measures, 0))
	mark := func(flat fsm.Edge) fsm.Edge {
		drawn := s.sources[flat.State][flat.Index]
		if in := s.firedIn[drawn]; len(in) == 0 || in[len(in)-1] != episode {
			s.firedIn[drawn] = append(in, episode)
		}
		return drawn
	}
	if tapes == nil { // any may have fired
		s.blind = true
		for state, sources := range s.sources {
			for index := range sources {
				mark(fsm.Edge{State: state, Index: index})
			}
		}
		return
	}
	for _, tape := range tapes {
		player := tracefile.NewPlayer(s.cast[0].Machine)
		for tick := range tape.Len() {
			if edge := player.Tick(tape.At(tick)); edge.Index >= 0 {
				s.fired[mark(edge)]++
			}
			s.ticks[player.State]++
		}
	}
}

// edges lists the transitions as drawn: the superstates' first, since they are tried first.
func (s *study) edges() (edges []fsm.Edge) {
	states := s.design.Machine.States
	for i, group := range s.design.Groups {
		for index := range group.Transitions {
			edges = append(edges, fsm.Edge{State: len(states) + i, Index: index})
		}
	}
	for i, state := range states {
		for index := range state.Transitions {
			edges = append(edges, fsm.Edge{State: i, Index: index})
		}
	}
	return edges
}

func (s *study) addTransitions(ctx context.Context, e *Explanation, words wording) error {
	for _, edge := range s.edges() {
		worth, err := s.worth(ctx, edge)
		if err != nil {
			return err
		}
		t := Transition{From: words.names[edge.State], To: words.names[s.design.At(edge).To], Sentence: words.transition(edge), Worth: worth, Edge: edge}
		if !s.blind {
			t.Fired = new(s.fired[edge])
		}
		e.Transitions = append(e.Transitions, t)
	}
	return nil
}

func (s *study) addStates(ctx context.Context, e *Explanation, words wording) error {
	all := 0
	for _, ticks := range s.ticks {
		all += ticks
	}
	for i, ticks := range s.ticks {
		state := State{Name: words.names[i], Sentence: words.state(i)}
		if !s.blind {
			state.Share = new(float64(ticks) / float64(max(1, all)))
		}
		if i != s.design.Machine.Start {
			worth, err := s.worth(ctx, slices.DeleteFunc(s.edges(), func(edge fsm.Edge) bool { return s.design.At(edge).To != i })...)
			if err != nil {
				return err
			}
			state.Worth = &worth
		}
		e.States = append(e.States, state)
	}
	return nil
}

// worth plays again, without some transitions, the episodes in which they fired. The rest cannot change.
func (s *study) worth(ctx context.Context, gone ...fsm.Edge) (float64, error) {
	var episodes []int
	for _, edge := range gone {
		episodes = append(episodes, s.firedIn[edge]...)
	}
	slices.Sort(episodes)
	episodes = slices.Compact(episodes)
	without := s.cast[0]
	without.Machine = without.Machine.Clone()
	for state, sources := range s.sources {
		var kept []fsm.Transition
		for index, transition := range without.Machine.States[state].Transitions {
			if !slices.Contains(gone, sources[index]) {
				kept = append(kept, transition)
			}
		}
		without.Machine.States[state].Transitions = kept
	}
	losses := make([]float64, len(episodes))
	err := s.Each(len(episodes), func(job int, player *trial.Player) error {
		outcome, err := player.Play(ctx, trial.Cast{without}, s.episodes[episodes[job]])
		if err == nil {
			losses[job] = s.scores[episodes[job]] - s.Weights.Fitness(outcome.Measures, 0)
		}
		return err
	})
	sum := 0.0
	for _, loss := range losses {
		sum += loss
	}
	return sum / float64(len(s.episodes)), err
}
