package park

import (
	"math"
	"testing"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/park/internal/intent"
	"github.com/mooreland/mooreland/sim/park/internal/pose"
)

func TestDesires(t *testing.T) {
	// H = 1000, M = 200 and T = 600, so the fraction is 0.5: Ω is 0.5 after a success, and otherwise 0.6.
	for _, c := range []struct {
		role, goal string
		r, t, s, d float64
		ending     intent.Ending
		want       float64
	}{
		{"adult", "Rest", 15, 40, 80, 50, intent.Never, 0},
		{"adult", "Rest", 14, 40, 80, 50, intent.Never, 86},
		{"adult", "Stroll", 60, 40, 80, 50, intent.Achieved, 18.4}, // (18 + 28) · 0.8 · 0.5
		{"adult", "Stroll", 60, 40, 80, 50, intent.Bored, 22.08},
		{"adult", "Meet", 60, 40, 80, 50, intent.Achieved, 24},           // 60 · 0.8 · 0.5
		{"child", "Chat", 60, 10, 50, 50, intent.Never, 27},              // 90 · 0.5 · 0.6
		{"adult", "Read", 60, 40, 80, 50, intent.Achieved, 16},           // 40 · 0.8 · 0.5
		{"child", "ChaseBirds", 60, 40, 80, 50, intent.Achieved, 7.0488}, // e^2.646 · 0.5
		{"child", "ChaseBirds", 90, 40, 80, 90, intent.Never, 60},        // e^7.14 is over 100
		{"child", "Seesaw", 60, 40, 80, 50, intent.Achieved, 19.5},       // (30 + 30) · 0.65 · 0.5
		{"child", "Roundabout", 100, 20, 30, 90, intent.Anxious, 32.4},   // (50 + 40) · 0.6 · 0.6
		{"adult", "Exercise", 60, 40, 80, 50, intent.Achieved, 15},       // 60 · 0.5 · 0.5
		{"adult", "Exercise", 24, 40, 80, 50, intent.Achieved, 0},
		{"adult", "Watch", 60, 40, 80, 60, intent.Achieved, 20}, // (55 − 15) · 0.5
		{"adult", "Drink", 60, 40, 80, 50, intent.Achieved, 25}, // thirst 80 is half way from 60 to 100
		{"bird", "Eat", 60, 0, 0, 0, intent.Achieved, 70},
		{"bird", "Sleep", 20, 0, 0, 0, intent.Achieved, 80},
		{"bird", "Stroll", 60, 0, 0, 0, intent.Achieved, 6},
	} {
		s := scenes(staged("1..", "role="+c.role, "family=1"))(1)
		a := s.agent(1)
		index := a.index(t, c.goal)
		s.now, a.levels = 1000, [numbers + maxFeelings]float64{energy: c.r, shyness: c.t, sociability: c.s, dynamism: c.d, thirst: 80, hunger: 70}
		for i := range a.goals {
			a.intent.Goals()[i].Chosen = 200
		}
		a.intent.Goals()[index].Chosen, a.intent.Goals()[index].Ending = 600, c.ending
		if got := s.desire(a, index); math.Abs(got-c.want) > 1e-4 {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestADesireStopsAt100(t *testing.T) {
	s := scenes(staged("1..", "sociability=100", "shyness=5"))(1)
	if got := s.desire(s.agent(1), s.agent(1).index(t, "Meet")); got != 100 { // 95 · 1.2
		t.Errorf("got %v", got)
	}
}

func TestFeasibility(t *testing.T) {
	for _, c := range []struct{ inSight, there, fullness, want float64 }{
		{1, 1, 0, 100},
		{1, 1, 0.25, 740.0 / 9}, // 5/9 free, and 4/9 filling
		{1, 1, 0.5, 60},
		{1, 1, 0.75, 30},
		{1, 1, 1, 0},
		{0, 1, 0, 30},
		{0, 1, 0.5, 20},
		{0, 0.35, 0, 15},
		{0, 0.1, 0, 0},
	} {
		if got := fuzzyFeasibility(c.inSight, c.there, c.fullness); math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

// TestTraitsShow gives every other person a low or a high trait, in one crowd.
func TestTraitsShow(t *testing.T) {
	for _, c := range []struct {
		trait, role string
		pose        pose.Pose
	}{
		{"sociability", "adult", pose.Talking}, {"sociability", "child", pose.Talking},
		{"dynamism", "adult", pose.Exercising}, {"dynamism", "child", pose.Riding},
	} {
		const each, ticks = 8, 20 * minute
		scenario := shipped("park", "role="+c.role, "people=0")
		for i := range 2 * each {
			scenario.Agents = append(scenario.Agents, sim.Agent{Own: map[string]float64{c.trait: [2]float64{20, 80}[i%2]}})
		}
		var percent [2]float64
		newScene, seeds := scenes(scenario), effort(3)
		for seed := range seeds {
			for s := newScene(seed); s.now < ticks; s.run(second) {
				for i := range 2 * each {
					percent[i%2] += 100 * truth(s.agents[i].pose == c.pose) * second / float64(seeds*each*ticks)
				}
			}
		}
		t.Logf("%s %s: %.1f %% of the time with %s 20, and %.1f %% with 80", c.role, c.pose, percent[0], c.trait, percent[1])
		if percent[1] < 1.3*percent[0] || percent[1] < 5 {
			t.Errorf("%s does not show in a %s's %s", c.trait, c.role, c.pose)
		}
	}
}
