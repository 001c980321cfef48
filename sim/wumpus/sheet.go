package wumpus

import (
	"math"
	"strings"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

// A sheet lays out the true board and the known one, with a key and a caption below.
type sheet struct {
	truth, known place
	letter       float64 // the size of text
	key, caption mapfmt.Rect
	whole        mapfmt.Rect
}

const (
	captionLines = 3
	keySize      = 0.8 // of the key's letters, against the caption's
)

func (s *scene) sheet() sheet {
	g := s.board.Grid
	width, height := float64(g.Width), float64(g.Height)
	sh := sheet{truth: place{Grid: g, side: 1}, known: place{Grid: g, side: 1}}
	if width > 2*height && g.Width > defaultSide {
		sh.letter = max(width/44, height/10, 0.2)
		sh.truth.origin.Y = height + 4*sh.letter
	} else {
		sh.letter = (max(width, height, defaultSide) + 1) / 25
		sh.known.origin.X = max(width+3*sh.letter, 11*sh.letter)
	}
	boards := sh.truth.box().Union(sh.known.box())
	wide := max(boards.Dx()+4*sh.letter, 47*sh.letter)
	sh.key = kit.XYWH(boards.Center().X-wide/2, -3.2*sh.letter, wide, 1.5*sh.letter)
	sh.caption = kit.XYWH(sh.key.Min.X, sh.key.Min.Y-(0.4+1.3*captionLines)*sh.letter, wide, 1.3*captionLines*sh.letter)
	sh.whole = kit.Bounds(sh.caption.Min.Sub(kit.Pt(0, 0.3*sh.letter)), kit.Pt(sh.key.Max.X, boards.Max.Y+2*sh.letter))
	return sh
}

var _ sim.Framed = (*scene)(nil)

// Frame implements [sim.Framed].
func (s *scene) Frame(sim.View) mapfmt.Rect { return s.sheet().whole }

// drawKey explains the marks and the tiles, in one row.
func (s *scene) drawKey(e easel, sh sheet) {
	size := keySize * sh.letter
	if size < leastLetter*e.pixel {
		return
	}
	items := []struct {
		name   string
		tile   kit.Color
		sprite sim.Sprite
	}{
		{"breeze", kit.FloorColor, warningSprite(pit)}, {"stench", kit.FloorColor, warningSprite(monster)},
		{"entry", kit.FloorColor, doorSprite(entryKind)}, {"exit", kit.FloorColor, doorSprite(exitKind)},
		{name: "unknown", tile: unknownTile.Mix(kit.White, 0.08)}, {name: "safe", tile: safeTile},
		{name: "suspected", tile: suspectedTile}, {name: "proved", tile: provedTile},
		{name: map[bool]string{false: "% is the risk of death", true: "F = g (cost) + h (danger)"}[s.agent.Classic]},
	}
	width := func(name string) float64 { return kit.TextWidth(name, 100) / 100 * size }
	x, y := sh.key.Center().X+0.5*size, sh.key.Center().Y
	for _, item := range items {
		x -= (width(item.name) + 2.6*size) / 2
	}
	for _, item := range items {
		at := kit.Pt(x+0.6*size, y)
		if item.tile != 0 {
			e.canvas.Polygon(kit.Around(at, kit.Pt(1.3*size, 1.3*size)).Corners(), item.tile.Solid())
		}
		if item.sprite.Paint != nil {
			e.canvas.Sprite(item.sprite, at, 0.55*size, 0)
		}
		e.write(kit.Pt(x+1.6*size+width(item.name)/2, y), size, item.name, kit.Muted)
		x += width(item.name) + 2.6*size
	}
}

// drawCaption writes this turn's reasoning, as large as fits. In a thumbnail it
// takes the key's room too, and gives what it can of the choice alone.
func (s *scene) drawCaption(e easel, sh sheet) {
	const spacing = 1.3
	t, accent := s.journal[len(s.journal)-1], kit.Accent
	if s.Over() && s.ending != won || s.doomed {
		accent = kit.Danger
	}
	box, size, least := sh.caption, sh.letter, leastLetter*e.pixel
	lay := func(text string) []string { return wrap(text, 0.95*box.Dx()/size) }
	room := func() int { return int(1.01 * box.Dy() / (spacing * size)) }
	learnt := sentences(t.sensed, t.deduced)
	if keySize*sh.letter < least {
		box, size, learnt = box.Union(sh.key), 1.5*least, ""
	}
	for learnt != "" && len(lay(learnt))+len(lay(t.chose)) > room() && 0.92*size > least {
		size *= 0.92
	}
	plain, lines := len(lay(learnt)), append(lay(learnt), lay(t.chose)...)
	for i, line := range lines[:min(room(), len(lines))] {
		if i+1 == room() && i+1 < len(lines) {
			line += "…"
		}
		ink := kit.TextColor
		if i >= plain {
			ink = accent
		}
		e.write(kit.Pt(box.Center().X, box.Max.Y-(float64(i)+0.5)*spacing*size), size, line, ink)
	}
}

// wrap breaks text into lines of a width, in letter heights.
func wrap(text string, width float64) (lines []string) {
	used := math.Inf(1)
	for word := range strings.FieldsSeq(text) {
		needs := kit.TextWidth(" "+word, 100) / 100
		used += needs
		if used > width {
			lines, used = append(lines, word), needs
		} else {
			lines[len(lines)-1] += " " + word
		}
	}
	return lines
}
