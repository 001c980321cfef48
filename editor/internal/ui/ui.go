package ui

import (
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/pen"
	"github.com/mooreland/mooreland/internal/palette"
)

// A UI lays widgets out and takes their input in Update, and keeps a list of
// what to paint for Draw.
type UI struct {
	*Painter
	Input
	Screen geom.Rect
	// Blocked holds back all input, as under a dialog.
	Blocked bool
	// Targets has where each named control is in this frame.
	Targets map[string]geom.Rect
	// Refused is told why a field did not take what was typed.
	Refused func(error)

	strokes []func()
	clip    geom.Rect
	held    string // the control that the pointer went down on
	cursor  ebiten.CursorShapeType
	field   *field
	tabFrom string // the field that Tab has just left
	tabbed  bool   // the next field takes the focus
	typed   bool   // a field had the keys in this frame
	menu    *menu
	tip     tooltip
}

type tooltip struct {
	text, wanted string
	since        time.Time
	floating     string // shown at once
	at           geom.Point
}

// New returns a UI with nothing in it.
func New() *UI {
	return &UI{Painter: newPainter(), Input: Input{keyboard: newKeyboard()}, Targets: map[string]geom.Rect{}}
}

// Begin starts a frame.
func (u *UI) Begin() {
	u.Input.read(u.Scale)
	clear(u.strokes)
	clear(u.Targets)
	u.strokes, u.clip, u.cursor, u.tip.wanted, u.Blocked = u.strokes[:0], u.Screen, ebiten.CursorShapeDefault, "", false
	if !u.Down && !u.Released {
		u.held = ""
	}
	u.beginField()
}

// End adds what floats above all else.
func (u *UI) End() {
	u.Blocked = false
	u.endField()
	u.showMenu()
	u.showTooltip()
	if ebiten.CursorShape() != u.cursor {
		ebiten.SetCursorShape(u.cursor)
	}
}

// Render paints the frame.
func (u *UI) Render(screen *ebiten.Image) {
	u.onto(screen, func() { run(u.strokes) })
	u.textures.endFrame()
}

func run(strokes []func()) {
	for _, stroke := range strokes {
		stroke()
	}
}

// Paint adds to what the frame paints. It may be called in several draws, or in none.
func (u *UI) Paint(stroke func()) { u.strokes = append(u.strokes, stroke) }

// Record lays out widgets within a box, and returns what paints them.
func (u *UI) Record(box geom.Rect, layOut func()) (paint func()) {
	outer, outerClip := u.strokes, u.clip
	u.strokes = nil
	u.clip = geom.Rect{Min: geom.Pt(max(box.Min.X, outerClip.Min.X), max(box.Min.Y, outerClip.Min.Y)), Max: geom.Pt(min(box.Max.X, outerClip.Max.X), min(box.Max.Y, outerClip.Max.Y))}
	layOut()
	strokes := u.strokes
	u.strokes, u.clip = outer, outerClip
	return func() { u.Clipped(box, func() { run(strokes) }) }
}

// Within lays out widgets that show and answer only inside a box.
func (u *UI) Within(box geom.Rect, layOut func()) { u.Paint(u.Record(box, layOut)) }

// Over reports whether the pointer is on a box, and free to act on it.
func (u *UI) Over(box geom.Rect) bool {
	return !u.Blocked && u.menu == nil && u.held == "" && box.Contains(u.Mouse) && u.clip.Contains(u.Mouse)
}

// Control names a box as a control with a tooltip, and reports whether the
// pointer went down on it. Controls laid out first win.
func (u *UI) Control(name string, box geom.Rect, tip string) (pressed bool) {
	u.Targets[name] = box
	u.Tip(box, tip)
	pressed = u.Pressed && u.Over(box)
	if pressed {
		u.held = name
	}
	return pressed
}

// Held reports whether the pointer went down on a control and is still down, or
// has only just come up.
func (u *UI) Held(name string) bool { return u.held == name }

// Cursor sets the pointer's shape for this frame.
func (u *UI) Cursor(shape ebiten.CursorShapeType) { u.cursor = shape }

// Tip shows text when the pointer rests on a box.
func (u *UI) Tip(box geom.Rect, text string) {
	if text != "" && u.Over(box) {
		u.tip.wanted = text
	}
}

func (u *UI) showTooltip() {
	if u.tip.wanted != u.tip.text || u.Down {
		u.tip.text, u.tip.since = u.tip.wanted, time.Now()
	}
	// After a click, what the tooltip would cover matters more than what it says.
	if u.Mouse.Dist(u.lastPlace) < 8 {
		u.tip.since = time.Now()
	}
	if u.tip.floating != "" {
		u.note(u.tip.at, u.tip.floating)
		u.tip.floating = ""
	} else if u.tip.text != "" && time.Since(u.tip.since) > 500*time.Millisecond {
		u.note(u.Mouse, u.tip.text)
	}
}

// Float shows a reading beside a point, at once and above all else.
func (u *UI) Float(at geom.Point, text string) { u.tip.floating, u.tip.at = text, at }

// note shows text in a bubble beside a point, kept in sight.
func (u *UI) note(at geom.Point, text string) {
	style, size := Style{Size: 12}, geom.Pt(0, 10)
	for _, line := range u.wrapped(text, 300, style) {
		size = geom.Pt(max(size.X, u.Width(line, style)+18), size.Y+style.lineHeight())
	}
	corner := geom.Pt(max(min(at.X+12, u.clip.Max.X-size.X-2), u.clip.Min.X), at.Y+18)
	if corner.Y+size.Y > u.clip.Max.Y {
		corner.Y = max(at.Y-size.Y-8, u.clip.Min.Y)
	}
	box := geom.Rect{Min: corner, Max: corner.Add(size)}
	u.Card(box, palette.Backdrop, palette.Dim)
	u.Paragraph(geom.XYWH(corner.X+8, corner.Y+5, 300, size.Y), text, style)
}

// Fill paints a box.
func (u *UI) Fill(box geom.Rect, color palette.Color) { u.Paint(func() { u.Rect(box, color.Solid()) }) }

// Round paints a box with round corners.
func (u *UI) Round(box geom.Rect, color palette.Color) {
	u.Paint(func() { u.Polygon(pen.Rounded(box, 4), color.Solid()) })
}

// Card paints a round box with a rim.
func (u *UI) Card(box geom.Rect, fill, rim palette.Color) {
	u.Round(box, rim)
	u.Round(box.Inset(1), fill)
}

// Label writes one line in a box. If it is cut short, a tooltip has the whole.
func (u *UI) Label(box geom.Rect, text string, style Style) {
	if text == "" || box.Dx() <= 0 || !box.Overlaps(u.clip) {
		return
	}
	shown := u.shortened(text, box.Dx(), style)
	if shown != text && u.tip.wanted == "" {
		u.Tip(box, text)
	}
	u.Paint(func() { u.Write(shown, geom.Pt(box.Min.X+style.Align*box.Dx(), box.Center().Y), style) })
}

// Paragraph writes wrapped text from the top of a box.
func (u *UI) Paragraph(box geom.Rect, text string, style Style) {
	for _, line := range u.wrapped(text, box.Dx(), style) {
		u.Label(CutTop(&box, style.lineHeight()), line, style)
	}
}

// Height returns how tall a paragraph is.
func (u *UI) Height(text string, width float64, style Style) float64 {
	return float64(len(u.wrapped(text, width, style))) * style.lineHeight()
}

// CutTop takes a strip off the top of a box, and returns it.
func CutTop(box *geom.Rect, height float64) geom.Rect {
	box.Min.Y += height
	return geom.XYWH(box.Min.X, box.Min.Y-height, box.Dx(), height)
}

// CutBottom takes a strip off the bottom of a box, and returns it.
func CutBottom(box *geom.Rect, height float64) geom.Rect {
	box.Max.Y -= height
	return geom.XYWH(box.Min.X, box.Max.Y, box.Dx(), height)
}

// CutLeft takes a strip off the left of a box, and returns it.
func CutLeft(box *geom.Rect, width float64) geom.Rect {
	box.Min.X += width
	return geom.XYWH(box.Min.X-width, box.Min.Y, width, box.Dy())
}

// CutRight takes a strip off the right of a box, and returns it.
func CutRight(box *geom.Rect, width float64) geom.Rect {
	box.Max.X -= width
	return geom.XYWH(box.Max.X, box.Min.Y, width, box.Dy())
}

// Pad shrinks a box by x at the sides and y at the top and bottom.
func Pad(box geom.Rect, x, y float64) geom.Rect {
	return geom.Rect{Min: box.Min.Add(geom.Pt(x, y)), Max: box.Max.Sub(geom.Pt(x, y))}
}

// Columns splits a box into equal parts with a gap between them.
func Columns(box geom.Rect, count int, gap float64) []geom.Rect {
	parts, width := make([]geom.Rect, count), (box.Dx()+gap)/float64(count)
	for i := range parts {
		left := math.Round(box.Min.X + float64(i)*width)
		parts[i] = geom.XYWH(left, box.Min.Y, math.Round(box.Min.X+float64(i+1)*width-gap)-left, box.Dy())
	}
	return parts
}
