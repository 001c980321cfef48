package park

import (
	"slices"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/park/internal/art"
)

// A bubble is an agent's speech, and where it is drawn.
type bubble struct {
	speaker *agent
	tip     sim.Point
	box     mapfmt.Rect
}

// bubbles lifts each clear of those before it, the selected agent's being first. One that would end far from its speaker is left out.
func (s *scene) bubbles(e art.Easel, v sim.View) (placed []bubble) {
	const mostLifts = 4
	place := func(a *agent) {
		if a.gone || s.now >= a.silent {
			return
		}
		icon, radius := s.iconPlace(e, v, a)
		b := bubble{speaker: a, tip: icon.Add(kit.Pt(0, radius))}
		b.box = e.BubbleBox(b.tip, a.speech)
		for range mostLifts + 1 {
			under := slices.IndexFunc(placed, func(other bubble) bool { return other.box.Inset(-2 * e.Pixel).Overlaps(b.box) })
			if under < 0 {
				placed = append(placed, b)
				return
			}
			b.box = kit.XYWH(b.box.Min.X, placed[under].box.Max.Y+3*e.Pixel, b.box.Dx(), b.box.Dy())
		}
	}
	if a, ok := s.present(v.Selected); ok {
		place(a)
	}
	for i := range s.agents {
		if a := &s.agents[i]; sim.ID(a.id) != v.Selected && e.Pixel <= 1.0/speechFrom {
			place(a)
		}
	}
	return placed
}

// drawSpeech draws the tails first, so that none crosses another's words.
func (s *scene) drawSpeech(e art.Easel, v sim.View) {
	bubbles := s.bubbles(e, v)
	for _, b := range bubbles {
		e.BubbleTail(b.tip, b.box)
	}
	for _, b := range bubbles {
		e.Bubble(b.box, b.speaker.speech)
	}
}
