package park

import (
	"slices"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/park/internal/art"
)

// keySize is in lines of the key's own text.
func (s *scene) keySize() (lines, width float64) {
	longest := 0
	for _, g := range s.task.goals {
		longest = max(longest, len(g.Name))
	}
	return float64(len(s.task.goals) + 2), 1.8 + 0.37*float64(longest)
}

// keyBox is beside the map, in cells.
func (s *scene) keyBox() (box mapfmt.Rect, line float64) {
	ground := area(s.land.Bounds)
	lines, width := s.keySize()
	line = max(ground.Dy(), ground.Dx()/2) / lines
	return kit.XYWH(ground.Max.X, ground.Center().Y-line*lines/2, line*width, line*lines), line
}

var _ sim.Framed = (*scene)(nil)

// Frame implements [sim.Framed]. It leaves room for the key, and for the heads of those in the top row.
func (s *scene) Frame(sim.View) mapfmt.Rect {
	key, _ := s.keyBox()
	box := area(s.land.Bounds).Union(key)
	return kit.Bounds(s.inWorld(box.Min), s.inWorld(box.Max.Add(kit.Pt(0, 2.5))))
}

// drawKey names the icons.
func (s *scene) drawKey(e art.Easel) {
	box, line := s.keyBox()
	size, at := min(0.6*line, 14*e.Pixel), kit.Pt(box.Min.X+0.8*line, box.Max.Y-line/2)
	entry := func(icon sim.Sprite, name string) {
		e.Sprite(icon, at, 0.42*line)
		if size >= 6*e.Pixel {
			width := kit.TextWidth(name, size/e.Pixel) * e.Pixel
			e.Text(at.Add(kit.Pt(0.65*line+width/2, 0)), size, name, kit.TextColor.Solid())
		}
		at.Y -= line
	}
	var named []string
	for _, g := range s.task.goals {
		if !slices.Contains(named, g.Name) {
			named = append(named, g.Name)
			entry(g.icon.Sprite(true), g.Name)
		}
	}
	at.Y -= line / 2
	entry(art.Drink().Sprite(false), "on the way")
	entry(art.Deciding().Sprite(false), "deciding")
}
