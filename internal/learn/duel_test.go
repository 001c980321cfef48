package learn

import (
	"fmt"
	"math"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/labtest"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/sim"
)

// chaser moves once a sensor of the duel is so far from 0, until it is within near.
func chaser(sensor int, far, near float64) *fsm.Machine {
	const idle, up, down = 1, 2, 3
	way := func(op fsm.Op, threshold float64, to int) fsm.Transition {
		return fsm.Transition{Guard: fsm.Guard{{Op: op, Input: sensor, Threshold: threshold}}, To: to}
	}
	return &fsm.Machine{States: []fsm.State{
		{Actions: []int{idle}, Transitions: []fsm.Transition{way(fsm.AtLeast, far, 1), way(fsm.Below, -far, 2)}},
		{Actions: []int{up}, Transitions: []fsm.Transition{way(fsm.Below, near, 0)}},
		{Actions: []int{down}, Transitions: []fsm.Transition{way(fsm.AtLeast, -near, 0)}},
	}}
}

const ballOffset, heading = 1, 5

// duel is seen from the right, against a rival who follows the ball.
func duel(t testing.TB) plan.Plan {
	p := must.Get(labtest.Open(t, "pong-duel", "k2=0", "k4=0").Only("right"))
	p.Scenario.Agents = []sim.Agent{{Machine: chaser(ballOffset, 2, 1)}}
	return p
}

// BenchmarkDuel learns stand-ins of several skills from six matches, and lists their scores beside those of their models.
func BenchmarkDuel(b *testing.B) {
	var gap, count float64
	for b.Loop() {
		for _, player := range []labtest.StandIn{
			{Habit: chaser(heading, 2, 1.5), Late: 0.3, Least: 1, Most: 3},
			{Habit: chaser(heading, 3, 3), Late: 1, Least: 1, Most: 4},
			{Habit: chaser(heading, 3, 4), Late: 1, Least: 3, Most: 7},
			{Habit: chaser(ballOffset, 1, 1), Late: 0.3, Least: 1, Most: 3},
			{Habit: chaser(ballOffset, 1, 1), Late: 0.2, Least: 4, Most: 12},
			{Habit: chaser(ballOffset, 2, 2), Late: 1, Least: 1, Most: 4},
			{Habit: chaser(ballOffset, 3, 3), Late: 1, Least: 4, Most: 9},
		} {
			p := duel(b)
			_, score := player.Play(b, p, 99, 200)
			line := fmt.Sprintf("%3.0f %% late by %d to %2d: %4.0f; models", 100*player.Late, player.Least, player.Most, score)
			for seed := range uint64(2) {
				play, _ := player.Play(b, p, seed, 6)
				result := must.Get(FromPlay(b.Context(), p, play))
				model := must.Get(lab.Score(b.Context(), p, result.Machine.Machine, 200)).Fitness
				line += fmt.Sprintf(" %4.0f", model)
				gap, count = gap+math.Abs(model-score), count+1
			}
			fmt.Println(line)
		}
	}
	b.ReportMetric(gap/count, "mean-gap")
}

func TestASlowPlayerGetsASlowModel(t *testing.T) {
	p, habit := duel(t), chaser(ballOffset, 1, 1)
	score := func(m *fsm.Machine) float64 { return must.Get(lab.Score(t.Context(), p, m, 100)).Fitness }
	for _, player := range []labtest.StandIn{{Habit: habit, Late: 1, Least: 2, Most: 5}, {Habit: habit, Late: 0.25, Least: 4, Most: 12}} {
		play, _ := player.Play(t, p, 1, 5)
		_, own := player.Play(t, p, 2, 40)
		file := must.Get(FromPlay(t.Context(), p, play)).Machine
		if model := score(file.Machine); math.Abs(model-own) > (score(habit)-own)/2 {
			t.Errorf("%+v scores %.0f, its habit with no delay %.0f, and its model %.0f:\n%s", player, own, score(habit), model, file.Vocabulary.Describe(file.Machine))
		}
	}
}
