package lab

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/rng"
	"github.com/mooreland/mooreland/internal/genome"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/trial"
)

// A league evolves all roles together. Each has a run of its own, with the same search
// as a lone agent's. They go in seasons, between which each meets new machines of the others.
type league struct {
	plan  plan.Plan
	runs  []*Run // by role
	bench *trial.Bench
	hall  hall
}

// leagueState is a league between two generations.
type leagueState struct {
	Runs []state `json:"runs"`
	Hall hall    `json:"hall"`
}

func (a *Arenas) prepareLeague(p plan.Plan) (*Prepared, error) {
	whole := &Prepared{plan: p.SeenBy(0)}
	for role := range p.Spec().Roles {
		prepared, err := a.prepare(p.Part(role))
		if err != nil {
			return nil, err
		}
		whole.parts = append(whole.parts, *prepared)
	}
	whole.training, whole.blank = whole.parts[0].training, whole.parts[0].blank
	return whole, nil
}

func (p Prepared) newLeague(saved state) (*league, error) {
	l := &league{plan: p.plan, bench: p.training.NewBench(p.plan.Workers)}
	if saved.League != nil && len(saved.League.Runs) != len(p.parts) {
		return nil, fmt.Errorf("it has %d roles, not %d", len(saved.League.Runs), len(p.parts))
	} else if saved.League != nil {
		l.hall = saved.League.Hall
	}
	for role, part := range p.parts {
		part.plan.Seed, part.plan.Workers = rng.Derive(p.plan.Seed, plan.LeagueStream, uint64(role), 0), p.plan.Workers
		own := state{}
		if saved.League != nil {
			own = saved.League.Runs[role]
		} else if saved.Accounts.Archive != nil {
			own.Accounts.Archive = &archive{}
		}
		run, err := part.start(own)
		if err != nil {
			return nil, err
		}
		run.leagued, l.runs = true, append(l.runs, run)
	}
	for role, run := range l.runs {
		run.face(l.company(role, l.sparring))
	}
	return l, nil
}

// company lists by role the machines that choose picks for a role to meet.
func (l *league) company(role int, choose func(role, other int) []*fsm.Machine) [][]*fsm.Machine {
	machines := make([][]*fsm.Machine, len(l.runs))
	for other := range l.runs {
		if other != role {
			machines[other] = choose(role, other)
		}
	}
	return machines
}

// sparring begins with the machines that the scenario gives a role, or else with one for each action, which does only that.
func (l *league) sparring(role, other int) (machines []*fsm.Machine) {
	if l.hall.Seasons != nil {
		return l.hall.sparring(role, other)
	}
	machines = l.plan.Scenario.Machines(other)
	if machines != nil {
		return machines
	}
	for action := range l.runs[other].bench.Spec.Actions {
		machines = append(machines, &fsm.Machine{States: []fsm.State{{Actions: []int{action + 1}}}})
	}
	return machines
}

func (r *Run) face(machines [][]*fsm.Machine) {
	r.bench.Face(machines)
	r.aligned.Face(machines)
}

// endsSeason is so of the first generations, in which most changes, and then of every third.
func endsSeason(generation int) bool {
	return generation < 3 || generation%3 == 1
}

func (l *league) reason() string {
	elapsed := l.runs[0].past.Elapsed
	for _, run := range l.runs[1:] {
		elapsed += run.past.Elapsed
	}
	reason := ""
	for _, run := range l.runs {
		reason = run.stop.Reason(run.past.Best, run.past.Champion.Score.Solved, elapsed)
		if reason == "" {
			break
		}
	}
	return reason
}

func (l *league) step(ctx context.Context) (Progress, error) {
	generation := len(l.runs[0].past.Best)
	latest, roles := season{Generation: generation}, make([]Progress, len(l.runs))
	for role, run := range l.runs {
		var err error
		if generation > 0 && endsSeason(generation-1) {
			err = run.rematch(ctx, l.veterans(role, 1))
		}
		if err == nil {
			roles[role], err = run.Step(ctx)
		}
		if err != nil {
			return Progress{}, err
		}
		latest.Champions = append(latest.Champions, run.past.Champion.Genome)
	}
	if endsSeason(generation) {
		hall, err := l.hall.enrolling(ctx, l.plan, l.bench, latest)
		if err != nil {
			return Progress{}, err
		}
		l.hall = hall
		for role, run := range l.runs {
			run.face(l.company(role, l.sparring))
		}
	}
	progress := roles[0]
	for _, other := range roles[1:] {
		progress.Evaluations += other.Evaluations
	}
	progress.Roles, progress.Matchups = roles, l.hall.Tables
	return progress, nil
}

// veterans lists so many of the best past champions of a role, and of each role that could swap machines with it.
func (l *league) veterans(role, count int) (veterans []genome.Phenotype) {
	own := l.runs[role]
	for other, run := range l.runs {
		alike := own.plan.StartMachine() == nil && run.plan.StartMachine() == nil && reflect.DeepEqual(own.blank.Vocabulary, run.blank.Vocabulary) &&
			reflect.DeepEqual(own.bench.Spec.Rules, run.bench.Spec.Rules)
		if other == role || alike {
			best := l.hall.veterans(other)
			veterans = append(veterans, best[:min(count, len(best))]...)
		}
	}
	return veterans
}

// rematch forgets the scores that were made in other company.
func (r *Run) rematch(ctx context.Context, challengers []genome.Phenotype) error {
	if r.accounts.Archive != nil {
		r.accounts.Archive = &archive{}
	}
	return r.search.rematch(ctx, challengers)
}

// champion holds a final for each role in turn, against all of the hall, and then has the winners meet.
func (l *league) champion(ctx context.Context) (*Result, error) {
	if l.hall.Seasons == nil {
		return nil, ErrNoGeneration
	}
	winners, played := season{Generation: len(l.runs[0].past.Best) - 1}, make([]int, len(l.runs))
	for role, run := range l.runs {
		run.face(l.company(role, func(role, other int) []*fsm.Machine {
			if _, partners := l.hall.against(role, other); partners && other < role {
				return []*fsm.Machine{winners.Champions[other].Machine}
			}
			return l.hall.examiners(role, other)
		}))
		winner, episodes, err := run.final(ctx, run.entrants(l.veterans(role, 3)...), max(run.allowance(), run.accounts.Played/finalOfLeague))
		if err != nil {
			return nil, err
		}
		winners.Champions, played[role] = append(winners.Champions, winner), episodes
	}
	hall := l.hall
	if last := len(hall.Seasons) - 1; hall.Seasons[last].Generation == winners.Generation {
		hall.Seasons = hall.Seasons[:last]
	}
	hall, err := hall.enrolling(ctx, l.plan, l.bench, winners)
	if err != nil {
		return nil, err
	}
	results := make([]*Result, len(l.runs))
	for role, run := range l.runs {
		run.face(l.company(role, func(_, other int) []*fsm.Machine { return []*fsm.Machine{winners.Champions[other].Machine} }))
		results[role], err = run.result(ctx, winners.Champions[role], played[role])
		if err != nil {
			return nil, err
		}
	}
	return l.gather(results, hall), nil
}

const finalOfLeague = 10 // a role's final may play this share of what its search did

// gather returns the first role's result, with all the roles in it.
func (l *league) gather(results []*Result, hall hall) *Result {
	whole := *results[0]
	whole.Seed, whole.Matchups, whole.Roles = l.plan.Seed, hall.Tables, map[string]*RoleResult{}
	whole.Evaluations, whole.EpisodesPlayed, whole.Warnings = 0, hall.Played, nil
	for role, name := range l.plan.Spec().RoleNames() {
		own := results[role]
		whole.Roles[name] = own.asRole()
		whole.Evaluations, whole.EpisodesPlayed = whole.Evaluations+own.Evaluations, whole.EpisodesPlayed+own.EpisodesPlayed
		for _, warning := range own.Warnings {
			whole.Warnings = append(whole.Warnings, name+": "+warning)
		}
	}
	return &whole
}

func (l *league) addRunnersUp(ctx context.Context, result *Result) error {
	for role, name := range l.plan.Spec().RoleNames() {
		own := result.seenBy(name)
		err := l.runs[role].AddRunnersUp(ctx, own)
		result.Roles[name].Leaders, result.Roles[name].Front = own.Leaders, own.Front
		if role == 0 {
			result.Leaders, result.Front = own.Leaders, own.Front
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *league) state(timed bool) (state, error) {
	saved := state{League: &leagueState{Hall: l.hall}}
	for _, run := range l.runs {
		own, err := run.state(timed)
		if err != nil {
			return state{}, err
		}
		saved.League.Runs = append(saved.League.Runs, own)
	}
	return saved, nil
}

// heirlooms returns a state that starts over from the best of this one.
func (s state) heirlooms() state {
	if s.League == nil {
		return state{Past: history{Heirloom: &s.Past.Champion.Genome}, Accounts: accounts{Archive: &archive{}}}
	}
	runs := slices.Clone(s.League.Runs)
	for i := range runs {
		runs[i] = runs[i].heirlooms()
	}
	return state{League: &leagueState{Runs: runs}}
}

// generations counts those made after the first.
func (s state) generations() int {
	if s.League != nil && len(s.League.Runs) > 0 {
		s = s.League.Runs[0]
	}
	return len(s.Past.Best) - 1
}
