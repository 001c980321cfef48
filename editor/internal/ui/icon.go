package ui

import (
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/palette"
)

// An Icon is figures in a square of 16, parted by semicolons. Each is a word
// (line, outline, fill, ring or dot) and then its coordinates.
type Icon string

const (
	PointerIcon   Icon = "fill 3 1 3 13 12 10; line 7 10 10 15"
	PolygonIcon   Icon = "outline 7 1 15 6 12 14 3 14 1 6"
	RectangleIcon Icon = "outline 1 3 15 3 15 13 1 13"
	WallIcon      Icon = "fill 0 12 12 0 16 4 4 16"
	BrushIcon     Icon = "fill 13 0 16 3 8 10 6 8; dot 4.5 11.5 3; fill 0 16 2 11 6 14"
	FillIcon      Icon = "outline 6 1 13 8 7 14 1 8; fill 1 8 13 8 7 14; dot 14.5 13 1.8"
	EraserIcon    Icon = "outline 10 1 15 6 7 14 4 14 1 10; fill 10 1 15 6 11 10 5.5 5.5; line 7 14 15 14"
	PinIcon       Icon = "ring 8 5.5 4; fill 4.5 8.5 11.5 8.5 8 16"
	RouteIcon     Icon = "dot 2.5 13.5 2.5; dot 13.5 2.5 2.5; line 2.5 13.5 4 7 12 9 13.5 2.5"
	FitIcon       Icon = "line 1 6 1 1 6 1; line 10 1 15 1 15 6; line 15 10 15 15 10 15; line 6 15 1 15 1 10"
	PlusIcon      Icon = "line 3 8 13 8; line 8 3 8 13"
	MinusIcon     Icon = "line 3 8 13 8"
	PlayIcon      Icon = "fill 4 2 14 8 4 14"
	PauseIcon     Icon = "fill 3 2 7 2 7 14 3 14; fill 9 2 13 2 13 14 9 14"
	StepIcon      Icon = "fill 2 3 10 8 2 13; fill 11 3 14 3 14 13 11 13"
	BackIcon      Icon = "fill 14 3 6 8 14 13; fill 5 3 2 3 2 13 5 13"
	StopIcon      Icon = "fill 3 3 13 3 13 13 3 13"
	RestartIcon   Icon = "line 4 4.5 8 2.5 12 4 13.5 8 12 12 8 13.5 4 12 2.5 9; fill 1 1 7 7 1 7"
	DiceIcon      Icon = "outline 1.5 1.5 14.5 1.5 14.5 14.5 1.5 14.5; dot 5 5 1.4; dot 8 8 1.4; dot 11 11 1.4"
	UndoIcon      Icon = "line 4 6 11 6 14 8 14 11 11 13 6 13; fill 0 6 6 1 6 11"
	RedoIcon      Icon = "line 12 6 5 6 2 8 2 11 5 13 10 13; fill 16 6 10 1 10 11"
	tickIcon      Icon = "line 4.5 8 7 10.5 11.5 5.5"
	downIcon      Icon = "line 4.5 6.5 8 10 11.5 6.5"
)

func (icon Icon) draw(p *Painter, center geom.Point, ink palette.Color) {
	for figure := range strings.SplitSeq(string(icon), ";") {
		words := strings.Fields(figure)
		number := func(i int) float64 {
			value, _ := strconv.ParseFloat(words[i], 64) // icons are constants
			return value
		}
		var points []geom.Point
		for i := 1; i+1 < len(words); i += 2 {
			points = append(points, center.Add(geom.Pt(number(i)-8, number(i+1)-8)))
		}
		switch words[0] {
		case "line":
			p.Line(points, 1.6, ink.Solid())
		case "outline":
			p.Outline(points, 1.5, ink.Solid())
		case "fill":
			p.Polygon(points, ink.Solid())
		case "ring":
			p.Ring(points[0], number(3), 1.8, ink.Solid())
		case "dot":
			p.Circle(points[0], number(3), ink.Solid())
		}
	}
}
