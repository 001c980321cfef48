package park

import (
	"strings"
	"testing"
)

func TestEveryConstantChangesThePark(t *testing.T) {
	newScene := scenes(shipped("park", "people=12", "birds=3", "hunger=60", "energy=35"))
	plain := newScene(1).run(3 * minute)
	for _, p := range plain.task.settings {
		s, value := newScene(1), p.Max
		if strings.HasSuffix(p.Name, "_desire") || p.Name == "seesaw_patience" {
			value = 0
		}
		if err := s.Adjust(0, p.Name, value); err != nil {
			t.Fatal(err)
		}
		// A record shows a changed desire even where it changes no choice.
		if sameAgents(plain, s.run(3*minute)) {
			t.Errorf("%s changes nothing", p.Name)
		}
	}
}

func TestAConstantIsTheSameSetOrAdjusted(t *testing.T) {
	set, adjusted := scenes(shipped("park", "rest_below=70"))(1), scenes(shipped("park"))(1)
	before := adjusted.clone()
	if err := adjusted.Adjust(0, "rest_below", 70); err != nil || !sameAgents(set.run(minute), adjusted.run(minute)) || sameAgents(set, before.run(minute)) {
		t.Errorf("they differ, or a snapshot took the change: %v", err)
	}
}
