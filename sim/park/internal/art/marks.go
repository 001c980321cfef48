package art

import (
	"fmt"
	"strings"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

// Untinted is the colour of a mark that takes that of what it is part of.
const Untinted kit.Color = 1 << 24

// A Mark is a convex outline, or with one point a disc, that a script has drawn.
type Mark struct {
	Points []sim.Point
	Radius float64
	Color  kit.Color
}

func (b brush) marks(marks []Mark, ink kit.Color) {
	for _, m := range marks {
		color := m.Color
		if color == Untinted {
			color = ink
		}
		var coordinates []float64
		for _, p := range m.Points {
			coordinates = append(coordinates, p.X, p.Y)
		}
		if len(m.Points) == 1 {
			b.dot(color, m.Points[0].X, m.Points[0].Y, m.Radius)
		} else {
			b.shape(color, coordinates...)
		}
	}
}

// Lettered is the first letter of a name, for the goal of that number among a script's.
func Lettered(name string, number int) Icon {
	letter, colors := strings.ToUpper(name[:1]), [...]kit.Color{0xb0305a, 0x1c6fa0, 0x7a6a00, 0x6a3fa0, 0x2b7a4b, 0xa04a1c}
	return Icon{"letter " + letter, colors[number%len(colors)], func(b brush, ink, _ kit.Color) { b.pen.Text(b.at, 1.3, letter, ink.Solid()) }}
}

// Tinted returns the icon in another colour.
func (i Icon) Tinted(color kit.Color) Icon {
	i.color = color
	return i
}

// Drawn returns the icon with another picture, which is within ±1.
func (i Icon) Drawn(marks []Mark) Icon {
	i.name, i.glyph = fmt.Sprint(marks), func(b brush, ink, _ kit.Color) { b.marks(marks, ink) }
	return i
}

// DrawObject draws a script's own kind about its middle. With no marks, it is a box with its name.
func DrawObject(e Easel, at, size sim.Point, name string, color kit.Color, marks []Mark) {
	b := brush{pen: e, at: at, size: 1}
	b.shadow(0, 0.12-size.Y/2, size.X/2+0.05, 0.16)
	b.marks(marks, color)
	if marks == nil {
		box := kit.Around(at, size).Inset(0.05)
		e.Polygon(kit.RoundedBox(box, 0.15), color.Mix(kit.Ink, 0.4).Solid())
		e.Polygon(kit.RoundedBox(box.Inset(0.06), 0.1), color.Mix(kit.White, 0.45).Solid())
		e.Text(at, min(0.5, 8*size.X/kit.TextWidth(name, 10)), name, kit.Ink.Solid())
	}
}
