package park

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/park/internal/art"
)

func TestSpeechNeverCoversSpeech(t *testing.T) {
	s, v := scenes(shipped("park", "people=120"))(1), sim.View{Blend: 1, Pixel: 1.0 / 16}
	e, lifted := art.NewEasel(nil, sim.Point{}, 1, v), 0
	for range 30 {
		bubbles := s.run(second).bubbles(e, v)
		for i, b := range bubbles {
			lifted += int(truth(b.box != e.BubbleBox(b.tip, b.speaker.speech)))
			for _, other := range bubbles[:i] {
				if other.box.Overlaps(b.box) {
					t.Fatalf("%s covers %s at %s", b.speaker.name, other.speaker.name, clock(s.now))
				}
			}
			if got, _ := s.Pick(s.inWorld(b.box.Center()), v); got != sim.ID(b.speaker.id) {
				t.Fatalf("%s's words pick %d", b.speaker.name, got)
			}
		}
	}
	if lifted == 0 {
		t.Error("none would have")
	}
}

func TestTheGoalsTabSaysWhyTheActiveGoalComesFirst(t *testing.T) {
	s := scenes(staged("1.........b.", "facing=e", "energy=4"))(1).run(4 * second)
	a := s.agent(1)
	if row := fmt.Sprint(s.goalsPanel(a).Rows[a.intent.Active]); !strings.Contains(row, "anxiety 3 won at 0:01 with 100 × 95.8, and stays until it ends") {
		t.Error(row)
	}
}
