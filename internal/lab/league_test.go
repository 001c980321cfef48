package lab_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/labtest"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/trial"
	"github.com/mooreland/mooreland/internal/worlds"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/simtest"
)

const tag = "testdata/tag.star"

func TestASeedFixesALeagueWithAnyWorkersAndAcrossResumes(t *testing.T) {
	for _, settings := range [][]string{{tag}, {tag, "search=classic"}, {"pong-duel", "points=1", "encoding=matrix"}, {"fire-team", "flames=2", "time_limit=0.2"}} {
		p := labtest.Open(t, settings[0], append(settings[1:], "population=4", "generations=6", "episodes=2")...)
		p.Workers = 1
		straight := must.Get(lab.Start(p))
		for !straight.Done() {
			must.Get(straight.Step(t.Context()))
		}
		p.Workers, p.Stepwise = 3, true
		run := must.Get(lab.Start(p))
		for !run.Done() {
			must.Get(run.Step(t.Context()))
			run = must.Get(lab.Resume(p, "checkpoint", must.Get(run.Checkpoint())))
		}
		if got, want := labtest.JSON(must.Get(run.Champion(t.Context()))), labtest.JSON(must.Get(straight.Champion(t.Context()))); got != want {
			t.Errorf("%v: resumed after each generation, it gives\n%.300s\nand not\n%.300s", settings, got, want)
		}
	}
}

func TestASavedLeagueReplaysAndExtends(t *testing.T) {
	p := labtest.Open(t, tag, "population=6", "generations=3")
	result := must.Get(lab.Evolve(t.Context(), p))
	data := must.Get(lab.EncodeRun(p, result))
	opened, saved, err := lab.Decode(worlds.All(), "run.json", data)
	if err != nil {
		t.Fatal(err)
	}
	for role, name := range p.Spec().RoleNames() {
		seen := saved.Replay(opened).SeenBy(role)
		report := must.Get(lab.Score(t.Context(), seen, seen.Scenario.Trainee().Machine, lab.UnseenEpisodes))
		if own := result.Roles[name]; report.Fitness != own.Fitness || report.Roles[name].Solved != own.SolvedShare || own.Machine.Role != name {
			t.Errorf("%s replays as %v, and was saved with %v", name, report, own.Fitness)
		}
	}
	if table := saved.Matchups[0]; !slices.Equal(table.Generations, []int{0, 1, 2, 3}) || table.Roles != [2]string{"seeker", "hider"} {
		t.Errorf("the matchup is of %v in %v", table.Roles, table.Generations)
	}
	p.Settings.Generations = 5
	run := must.Get(lab.Extend(p, "run.json", data))
	for !run.Done() {
		must.Get(run.Step(t.Context()))
	}
	if labtest.JSON(must.Get(run.Finish(t.Context()))) != labtest.JSON(must.Get(lab.Evolve(t.Context(), p))) {
		t.Error("an extended league differs from a straight one")
	}
}

func TestRivalsImproveAgainstThePast(t *testing.T) {
	table := must.Get(must.Get(lab.Prepare(labtest.Open(t, "pong-duel", "points=1", "population=25", "generations=16"))).Record(t.Context(), 1)).Matchups[0]
	last := len(table.Cells) - 1
	if table.Partners() || table.Cells[last][0].Solved[0] < 0.7 || table.Cells[0][last].Solved[1] < 0.7 {
		t.Errorf("against the first rivals, the last champions win %v and %v", table.Cells[last][0].Solved[0], table.Cells[0][last].Solved[1])
	}
}

func TestALongLeagueKeepsFewSeasonsWithItsFirstAndLast(t *testing.T) {
	table := must.Get(lab.Evolve(t.Context(), labtest.Open(t, tag, "population=2", "episodes=1", "generations=100"))).Matchups[0]
	if n := len(table.Generations); n != 24 || table.Generations[0] != 0 || table.Generations[n-1] != 100 || !slices.IsSorted(table.Generations) || len(table.Cells[n-1]) != n {
		t.Errorf("it keeps %v", table.Generations)
	}
}

func TestPartnersAreToldFromRivals(t *testing.T) {
	for sign, want := range map[float64]bool{1: true, -1: false, 0: false} {
		cell := func(score float64) lab.Meeting { return lab.Meeting{TaskScore: [2]float64{score, 5 + sign*score}} }
		if got := (lab.Matchup{Cells: [][]lab.Meeting{{cell(0), cell(3)}, {cell(1), cell(9)}}}).Partners(); got != want {
			t.Errorf("with a slope of %v, partners is %t", sign, got)
		}
	}
}

func against(p plan.Plan, role int, machines ...*fsm.Machine) plan.Plan {
	var designs []fsm.Design
	for _, m := range machines {
		designs = append(designs, fsm.Design{Machine: m})
	}
	p.Scenario = p.Scenario.WithMachines(role, designs...)
	return p
}

// What is foreseen for a team must hold for each of its agents, or the search scores a machine by another's episode.
func TestWhatIsForeseenForATeamIsWhatItPlays(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	p := labtest.Open(t, tag, "count_seeker=3").Part(0)
	p = against(p, 1, simtest.Machine(random, p.Spec().For(1), 3))
	bench, foreseen := must.Get(trial.NewArena(p, p.Scenario.Maps)).NewBench(1), 0
	err := bench.Each(400, func(job int, player *trial.Player) error {
		parent := simtest.Machine(random, p.Spec(), 3)
		child, state := parent.Clone(), random.IntN(len(parent.States))
		extra := fsm.Transition{Guard: fsm.Guard{{Input: 1, Op: fsm.Not}, {Input: 1, Op: fsm.Below, Threshold: float64(random.IntN(6))}}, To: random.IntN(len(parent.States))}
		child.States[state].Transitions = append([]fsm.Transition{extra}, child.States[state].Transitions...)
		episode := trial.Episode{Layout: uint64(job)}
		outcome, trace, err := player.Trace(t.Context(), trial.Cast{{Machine: parent}}, episode, nil)
		before := slices.Clone(outcome.Measures)
		if expected, ok := trace.Foresee(parent, child); ok && err == nil {
			foreseen++
			outcome, trace, err = player.Trace(t.Context(), trial.Cast{{Machine: child}}, episode, nil)
			if !slices.Equal(outcome.Measures, before) || !slices.Equal(trace.Fired, expected.Fired) {
				t.Errorf("episode %d: %v and %v were foreseen as %v and %v", job, outcome.Measures, trace.Fired, before, expected.Fired)
			}
		}
		return err
	})
	if err != nil || foreseen < 40 || foreseen > 380 {
		t.Errorf("%d were foreseen: %v", foreseen, err)
	}
}

func TestATournamentAgreesWithScoresAndRanks(t *testing.T) {
	p := labtest.Open(t, "pong-duel", "points=1")
	still := &fsm.Machine{States: []fsm.State{{}}}
	good := must.Get(lab.LoadMachine(p, "../../examples/teams/pong-duel.right.2.json"))
	entrants := []lab.Entrant{{Name: "still", Machine: still}, {Name: "good", Machine: good}}
	s := must.Get(lab.Tournament(t.Context(), p, [][]lab.Entrant{entrants, entrants}, 40))
	want := must.Get(lab.Score(t.Context(), against(p, 1, still), good, 40))
	if got := s.Pairings[2]; got.Machines["left"] != "good" || got.Machines["right"] != "still" || got.Roles["left"].Fitness != want.Fitness || got.Roles["right"].Fitness != want.Roles["right"].Fitness {
		t.Errorf("the third pairing is %v, and its score %v", got, want)
	}
	first, second := s.Ranking["left"][0], s.Ranking["left"][1]
	mean := (s.Pairings[2].Roles["left"].Fitness + s.Pairings[3].Roles["left"].Fitness) / 2
	if first.Machine != "good" || first.Behind || !second.Behind || math.Abs(first.Fitness-mean) > 1e-9 || first.FitnessInterval[0] >= mean || first.FitnessInterval[1] <= mean {
		t.Errorf("the ranking is %+v", s.Ranking["left"])
	}
	if _, err := lab.Tournament(t.Context(), p, [][]lab.Entrant{entrants, nil}, 40); err == nil || !strings.Contains(err.Error(), "the role right has no machine") {
		t.Error(err)
	}
}

func TestACrewHasOneScoreHoweverItIsCast(t *testing.T) {
	p := labtest.Open(t, "fire-team", "flames=6")
	m := must.Get(lab.LoadMachine(p, "0201,3000,0000,4000/0205,3000,0000,4000"))
	whole, listed := must.Get(lab.Score(t.Context(), p, m, 4)), must.Get(lab.ScoreTeam(t.Context(), p, slices.Repeat([]sim.Agent{{Machine: m}}, 5), 4))
	p.Scenario.Agents = p.Scenario.Agents[:1]
	if alone := must.Get(lab.Score(t.Context(), p, m, 4)); whole.Fitness != listed.Fitness || whole.Measures["state_changes"] <= alone.Measures["state_changes"] {
		t.Errorf("as a crew %v, listed %v, alone %v", whole, listed, alone)
	}
}

func TestAgentsThatASearchLeavesOutAreNamed(t *testing.T) {
	p := labtest.Open(t, "park", "ticks=2", "people=2", "birds=0", "population=2", "generations=0")
	p.Scenario.Agents = []sim.Agent{{}, {Builtin: p.Spec().Builtins[0].Name}}
	if warnings := must.Get(lab.Evolve(t.Context(), p)).Warnings; len(warnings) == 0 || !strings.Contains(warnings[0], "only the first of the scenario's 2 agents") {
		t.Error(warnings)
	}
}
