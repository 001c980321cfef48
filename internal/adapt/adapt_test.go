package adapt_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/adapt"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/stats"
	"github.com/mooreland/mooreland/internal/labtest"
	"github.com/mooreland/mooreland/internal/tracefile"
	"github.com/mooreland/mooreland/sim"
)

// A standIn is a program that plays the right paddle of the duel as no machine can: late, and with an unsteady eye.
type standIn struct {
	name     string
	late     int     // ticks, and up to as many again
	unsteady float64 // units
	sensor   int     // that it goes by: 1 BallOffset or 5 Heading
}

func standIns() []standIn {
	return []standIn{{"novice", 3, 2, 1}, {"middling", 2, 1.2, 5}, {"expert", 1, 0.6, 5}}
}

func (s standIn) game(c adapt.Coach, task sim.Task, rival *fsm.Machine, r *rand.Rand) (episode tracefile.Episode, won bool) {
	const idle, up, down = 1, 2, 3
	scene := must.Get(task.NewScene(r.Uint64(), []sim.Agent{{Machine: rival}, {Role: 1, Machine: rival}}))
	me := scene.Things()[1]
	insight, _ := scene.Inspect(me.ID)
	recorder := must.Get(adapt.NewRecorder(c.Plan.Spec().For(1), me.Runner))
	doing, due, miss := idle, -1, 0.0
	for tick := 0; !scene.Over(); tick++ {
		if tick%25 == 0 {
			miss = s.unsteady * r.NormFloat64()
		}
		off, wanted := insight.Senses.Sensor(s.sensor)+miss, idle
		if ahead := float64(s.late); off > 1.5 || doing == up && off > 0.5+ahead {
			wanted = up
		} else if off < -1.5 || doing == down && off < -0.5-ahead {
			wanted = down
		}
		if wanted == doing {
			due = -1
		} else if due < 0 {
			due = tick + s.late + r.IntN(s.late+1)
		}
		if tick == due {
			doing, due = wanted, -1
		}
		me.Runner.Command(doing)
		scene.Tick()
		recorder.Note()
	}
	var outcome sim.Outcome
	scene.(sim.Teamed).AgentOutcome(1, &outcome)
	return must.Get(recorder.Episode()), outcome.Solved
}

func (s standIn) round(c adapt.Coach, rival *fsm.Machine, games int, r *rand.Rand) adapt.Round {
	task, round := must.Get(c.Plan.Scenario.Task(c.Plan.Scenario.Maps[0])), adapt.Round{Rival: rival, Games: games}
	for range games {
		episode, won := s.game(c, task, rival, r)
		round.Play = append(round.Play, episode)
		if won {
			round.Won++
		}
	}
	return round
}

// coached returns the stand-in's true share of wins against the opener and after each round, and the longest time that adapting took.
func (s standIn) coached(t testing.TB, share float64, rounds, games int, seed uint64) (shares []float64, longest time.Duration) {
	c, r := adapt.Coach{Plan: labtest.Open(t, "pong-duel", fmt.Sprint("seed=", seed)), Player: 1, Share: share}, rand.New(rand.NewPCG(seed, 7))
	rival := must.Get(c.Opener(t.Context()))
	c.Strong = new(rival.Drawn())
	for round := 0; ; round++ {
		shares = append(shares, float64(s.round(c, rival.Machine, 300, r).Won)/300)
		if round == rounds {
			return shares, longest
		}
		c.Rounds = append(c.Rounds, s.round(c, rival.Machine, games, r))
		began := time.Now()
		rival, longest = must.Get(c.Next(t.Context())).Machine, max(longest, time.Since(began))
	}
}

func TestARivalIsWeakenedForANovice(t *testing.T) {
	if shares, _ := standIns()[0].coached(t, 0.5, 2, 5, 1); shares[0] > 0.2 || math.Abs(shares[2]-0.5) > 0.25 {
		t.Errorf("in two short rounds, the novice wins %v", shares)
	}
	if shares, _ := standIns()[0].coached(t, 0.5, 5, adapt.GamesARound, 1); math.Abs(shares[5]-0.5) > 0.15 {
		t.Errorf("the novice wins %v", shares)
	}
}

func TestARivalThatSuitsIsKept(t *testing.T) {
	s, r := standIns()[0], rand.New(rand.NewPCG(1, 7))
	c := adapt.Coach{Plan: labtest.Open(t, "pong-duel"), Player: 1, Share: 0.5}
	opener := must.Get(c.Opener(t.Context()))
	c.Strong, c.Rounds = new(opener.Drawn()), []adapt.Round{s.round(c, opener.Machine, 5, r)}
	first, again := must.Get(c.Next(t.Context())), must.Get(c.Next(t.Context()))
	if first.Changes == nil || again.Changes != nil || again.Expected != first.Expected {
		t.Errorf("with no more play, %q at %v is followed by %q at %v", first.Changes, first.Expected, again.Changes, again.Expected)
	}
}

func TestWhatCannotAdaptSaysWhy(t *testing.T) {
	duel := labtest.Open(t, "pong-duel")
	for want, c := range map[string]adapt.Coach{
		"no two roles": {Plan: labtest.Open(t, "pong"), Share: 0.5}, "left is the player's": {Plan: duel, Share: 0.5},
		"from 0.05 to 0.95": {Plan: duel, Player: 1, Share: math.NaN()}, "no play": {Plan: duel, Player: 1, Share: 0.5},
	} {
		if _, err := c.Next(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v does not say %q", err, want)
		}
	}
}

// BenchmarkAdapting coaches each stand-in for five rounds, six times to each of three shares of wins.
func BenchmarkAdapting(b *testing.B) {
	var misses []float64
	var longest time.Duration
	for _, s := range standIns() {
		for _, share := range slices.Repeat([]float64{0.3, 0.5, 0.7}, 6) {
			shares, took := s.coached(b, share, 5, adapt.GamesARound, uint64(101+len(misses)))
			fmt.Printf("%s, to win %.1f: %.2f\n", s.name, share, shares)
			misses, longest = append(misses, math.Abs(shares[5]-share)), max(longest, took)
		}
	}
	b.ReportMetric(stats.Quantile(misses, 0.5), "median-miss")
	b.ReportMetric(slices.Max(misses), "worst-miss")
	b.ReportMetric(float64(len(slices.DeleteFunc(misses, func(miss float64) bool { return miss > 0.15 }))), "within-0.15")
	b.ReportMetric(longest.Seconds(), "s/longest-round")
}
