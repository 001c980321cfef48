package diagram

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/fsmtest"
	"github.com/mooreland/mooreland/sim/firefighter"
)

func TestLabelsAndStatesNeverOverlap(t *testing.T) {
	r, vocabulary, crossed := rand.New(rand.NewPCG(1, 1)), firefighter.World{}.Spec().Vocabulary(), 0
	const machines = 120
	for i := range machines {
		m := fsmtest.Machine(r, vocabulary, 12)
		d := New(t.Context(), m, vocabulary, []geom.Point{{X: 380, Y: 175}, {X: 900, Y: 560}}[i%2])
		var boxes []geom.Rect
		for _, state := range d.states {
			boxes = append(boxes, state.box)
		}
		for _, a := range d.arrows {
			boxes = append(boxes, a.label)
		}
		for j, box := range boxes {
			if slices.ContainsFunc(boxes[:j], box.Overlaps) || d.Bounds.Union(box) != d.Bounds {
				t.Fatalf("%v is covered or cut off in\n%s", box, vocabulary.Describe(m))
			}
		}
		if d.collisions > 0 {
			crossed++
		}
	}
	if crossed > machines/40 {
		t.Errorf("in %d of %d diagrams an arrow runs under a label or a state", crossed, machines)
	}
}
