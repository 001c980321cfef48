package learn

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/rng"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/labtest"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/tracefile"
	"github.com/mooreland/mooreland/internal/trial"
)

// In this world the senses go their own way, and it pays to do nothing but C.
const weather = `
world(ticks = 150)
def setup(me):
    me.bell, me.red, me.heat, me.paid = False, False, 50.0, 0
def tick(me):
    me.bell = random() < 0.12
    me.red = me.red != (random() < 0.2)
    me.heat = min(max(me.heat + 30 * random() - 15, 0), 100)
def pay(me):
    me.paid += 1
action("A")
action("B")
action("C", update = pay)
condition("Bell", lambda me: me.bell)
condition("Red", lambda me: me.red)
sensor("Heat", lambda me: me.heat, min = 0, max = 100, step = 10)
measure("paid", lambda me: me.paid, weight = 1, goal = True)
`

func script(t *testing.T, source string) plan.Plan {
	path := filepath.Join(t.TempDir(), "weather.star")
	if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	return labtest.Open(t, path)
}

// played returns a machine's episodes, without its states.
func played(t *testing.T, p plan.Plan, m *fsm.Machine, seed uint64, episodes int) (play []tracefile.Episode) {
	cast := (&audition{plan: p}).cast(m)
	bench := must.Get(lab.ArenaFor(p, cast, episodes)).NewBench(1)
	err := bench.Each(episodes, func(i int, player *trial.Player) error {
		_, tape, err := player.Follow(t.Context(), cast, trial.Episode{Layout: rng.Derive(seed, uint64(i))})
		if err == nil {
			play = append(play, tracefile.Played(m, tape))
			for tick := range play[i] {
				play[i][tick].State = ""
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return play
}

func agreement(m *fsm.Machine, play []tracefile.Episode) float64 {
	var r Result
	r.compare(m, play, 0)
	return r.Agreement
}

func to(state int, tests ...fsm.Test) fsm.Transition { return fsm.Transition{Guard: tests, To: state} }

func doing(action int, transitions ...fsm.Transition) fsm.State {
	return fsm.State{Actions: []int{action}, Transitions: transitions}
}

func moore(states ...fsm.State) *fsm.Machine { return &fsm.Machine{States: states} }

func bell() fsm.Test            { return fsm.Test{Input: 1} }
func red() fsm.Test             { return fsm.Test{Input: 2} }
func hot(from float64) fsm.Test { return fsm.Test{Op: fsm.AtLeast, Input: 1, Threshold: from} }
func thermostat() *fsm.Machine {
	return moore(doing(1, to(1, hot(65), red())), doing(2, to(0, hot(40).Negated()), to(2, bell())), doing(3, to(0, fsm.Timer(7))))
}

func TestItFindsTheMachineBehindATrace(t *testing.T) {
	p := script(t, weather)
	with := func(t fsm.Transition, actions ...int) fsm.Transition {
		t.Actions = actions
		return t
	}
	for name, m := range map[string]*fsm.Machine{
		"thresholds and a timer":    thermostat(),
		"where it came from":        moore(doing(1, to(1, bell())), doing(2, to(2, red())), doing(1, to(3, bell())), doing(3, to(0, red()))),
		"what held as it came":      moore(doing(1, to(1, bell(), red()), to(2, bell())), doing(2, to(0, fsm.Timer(5))), doing(2, to(3, fsm.Timer(5))), doing(3, to(0))),
		"a long wait after a sound": moore(doing(1, to(1, bell())), doing(1, to(2, fsm.Timer(9))), doing(2, to(0, red()))),
		"a sense that must last":    moore(doing(1, to(1, red())), doing(1, to(0, red().Negated()), to(2, fsm.Timer(3))), doing(2, to(0, bell()))),
		"Mealy, with a series": {Kind: fsm.Mealy, States: []fsm.State{
			{Transitions: []fsm.Transition{with(to(1, bell(), red()), 1, 3), with(to(1, bell()), 2)}}, {Transitions: []fsm.Transition{to(0, fsm.Timer(3))}},
		}},
	} {
		result := must.Get(FromPlay(t.Context(), p, played(t, p, m, 1, 12)))
		learned := result.Machine.Machine
		if fresh := agreement(learned, played(t, p, m, 2, 10)); fresh < 0.99 || result.Transitions > m.Transitions()+1 || result.Agreement < 0.95 || result.Warnings != nil {
			t.Errorf("%s: %.3f on fresh play, %.3f held out, %q:\n%s", name, fresh, result.Agreement, result.Warnings, result.Machine.Vocabulary.Describe(learned))
		}
	}
}

func TestItFitsTheHabitAndNotTheSlips(t *testing.T) {
	p, luck := script(t, weather), rng.New(1)
	late, _ := labtest.StandIn{Habit: thermostat(), Late: 0.2, Least: 1, Most: 3}.Play(t, p, 1, 15)
	fumbled := played(t, p, thermostat(), 1, 15)
	for _, episode := range fumbled {
		for i := range episode {
			if luck.IntN(20) == 0 {
				episode[i].Actions = []int{1 + luck.IntN(3)}
			}
		}
	}
	for name, play := range map[string][]tracefile.Episode{"late": late, "fumbled": fumbled} {
		result := must.Get(FromPlay(t.Context(), p, play))
		learned := result.Machine.Machine
		if fresh := agreement(learned, played(t, p, thermostat(), 2, 10)); fresh < 0.97 || result.Transitions != 4 {
			t.Errorf("%s: %.3f with the habit:\n%s", name, fresh, result.Machine.Vocabulary.Describe(learned))
		}
		if name == "late" && labtest.JSON(result) != labtest.JSON(must.Get(FromPlay(t.Context(), p, play))) {
			t.Error("the same play gave another result")
		}
	}
}

func TestNamedStatesTellWhatActionsHide(t *testing.T) {
	p := script(t, weather)
	counter := moore(doing(1, to(1, bell())), doing(1, to(2, bell())), doing(1, to(3, bell())), doing(1, to(4, bell())), doing(2, to(0, red())))
	play := played(t, p, counter, 1, 10)
	for _, episode := range play {
		player := tracefile.NewPlayer(counter)
		for i := range episode {
			player.Tick(episode[i].Sensed)
			episode[i].State = tracefile.StateText(counter, player.State)
		}
	}
	if result := must.Get(FromPlay(t.Context(), p, play)); result.Agreement != 1 || result.Transitions != 5 {
		t.Errorf("%.3f with\n%s", result.Agreement, result.Machine.Vocabulary.Describe(result.Machine.Machine))
	}
}

func TestTheMachineKeepsRulesThatThePlayerBroke(t *testing.T) {
	free := script(t, weather)
	ruled := script(t, strings.NewReplacer(`"A"`, `"A", requires = ["Red"]`, `"B"`, `"B", min_ticks = 3`).Replace(weather))
	result := must.Get(FromPlay(t.Context(), ruled, played(t, free, thermostat(), 1, 6)))
	if breaches := ruled.Spec().ActionRules().Breaches(result.Machine.Drawn(), result.Machine.Vocabulary); breaches != nil || result.Agreement <= result.Baseline {
		t.Errorf("%q; agreement %.2f, baseline %.2f", breaches, result.Agreement, result.Baseline)
	}
}

func TestWhatIsHeldOut(t *testing.T) {
	p := script(t, weather)
	blinker := moore(doing(1, to(1, red())), doing(2, to(0, red().Negated())))
	if one := must.Get(FromPlay(t.Context(), p, played(t, p, blinker, 1, 1))); one.HeldOutTicks != 30 || one.Agreement != 1 || one.Transitions != 2 {
		t.Errorf("of one episode: %s", labtest.JSON(one))
	}
	// The fifth episode is played the other way about, which the first four cannot tell.
	play := append(played(t, p, blinker, 1, 4), played(t, p, moore(doing(2, to(1, red())), doing(1, to(0, red().Negated()))), 2, 1)...)
	reds := len(slices.DeleteFunc(slices.Clone(play[4]), func(tick tracefile.Tick) bool { return !tick.Sensed.Condition(2) }))
	five := must.Get(FromPlay(t.Context(), p, play))
	if five.HeldOutTicks != 150 || five.Agreement != 0 || five.Baseline != float64(max(reds, 150-reds))/150 || len(five.Warnings) != 1 {
		t.Errorf("of five: %s", labtest.JSON(five))
	}
}

func TestAnIdlePlayerStaysIdleThoughWorkPays(t *testing.T) {
	p := script(t, weather)
	result := must.Get(FromPlay(t.Context(), p, played(t, p, moore(doing(1)), 1, 2)))
	if m := result.Machine.Machine; m.Transitions() != 0 || !slices.Equal(m.States[0].Actions, []int{1}) || !strings.Contains(result.Warnings[0], "never changes") {
		t.Error(labtest.JSON(result))
	}
}

func TestRefusals(t *testing.T) {
	p := script(t, weather)
	play := played(t, p, thermostat(), 1, 1)
	for _, little := range [][]tracefile.Episode{nil, {nil}, {play[0][:leastTicks-1]}} {
		if _, err := FromPlay(t.Context(), p, little); !errors.Is(err, ErrTooLittle) {
			t.Errorf("%d ticks: %v", ticksIn(little), err)
		}
	}
	if _, err := FromPlay(t.Context(), labtest.Open(t, "pong"), play); err == nil || !strings.Contains(err.Error(), "not those of pong") {
		t.Errorf("another world's play: %v", err)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := FromPlay(stopped, p, play); !errors.Is(err, context.Canceled) {
		t.Errorf("once stopped: %v", err)
	}
}

func TestAnyPlayGivesAMachineThatRuns(t *testing.T) {
	p := script(t, strings.Replace(weather, `"B"`, `"B", requires = ["Bell"], min_ticks = 2`, 1))
	values := []float64{0, -0.5, 3, 1e-320, math.MaxFloat64, -math.MaxFloat64, math.Inf(1), math.Inf(-1), math.NaN()}
	for seed := range uint64(25) {
		luck := rng.New(seed)
		var play []tracefile.Episode
		for longest := []int{1, 4, 90}[seed%3]; ticksIn(play) < leastTicks; {
			episode := make(tracefile.Episode, 1+luck.IntN(longest))
			for i := range episode {
				episode[i] = tracefile.Tick{
					Sensed:  fsm.Moment{luck.Uint64() % 4, math.Float64bits(values[luck.IntN(len(values))])},
					Actions: []int{2, 1, 3}[:luck.IntN(3)], State: "xy"[luck.IntN(2):],
				}
			}
			play = append(play, episode)
		}
		result, spec := must.Get(FromPlay(t.Context(), p, play)), p.Spec()
		if err := result.Machine.Machine.Check(spec.Vocabulary()); err != nil || result.HeldOutTicks == 0 || spec.ActionRules().Breaches(result.Machine.Drawn(), spec.Vocabulary()) != nil {
			t.Errorf("seed %d: %v: %+v", seed, err, result)
		}
	}
}

func TestRoundest(t *testing.T) {
	for _, c := range [][3]float64{{6.9, 7.05, 7}, {2, 3, 3}, {-1, 0, 0}, {0, 0.004, 0.002}, {-0.62, -0.41, -0.5}, {61, 68, 65}, {0.29, 0.31, 0.3}} {
		if got := roundest(c[0], c[1]); got != c[2] {
			t.Errorf("between %g and %g: %g", c[0], c[1], got)
		}
	}
}
