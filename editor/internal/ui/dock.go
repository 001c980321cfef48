package ui

import (
	"fmt"
	"image"

	"github.com/ebitengine/debugui"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/palette"
)

// A Dock is the side panel: a debugui window that stays at the right edge, with
// our own widgets in cells among debugui's. Its font is fixed, so its controls are
// left blank and get captions in ours.
type Dock struct {
	debug    debugui.DebugUI
	ctx      *debugui.Context
	u        *UI
	visible  geom.Rect
	cells    []*cell
	expanded map[string]bool // by header, which debugui forgets with its window
	opening  map[string]bool // how each stood when the window was made
	window   string
}

// A cell's widgets are laid out after debugui has had the input.
type cell struct {
	box, visible geom.Rect
	layOut       func(geom.Rect)
	paint        func()
	caption      bool // painted over debugui's control
}

const (
	titleHeight = 24 // debugui's; its resize corner is as large
	markWidth   = 20 // of a tick or an arrow
)

func toRect(r image.Rectangle) geom.Rect {
	return geom.XYWH(float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy()))
}

// Show lays the panel out in a box at the screen's right edge: fixed at its top,
// and scrolling below that.
func (d *Dock) Show(u *UI, name string, box geom.Rect, fixed, scrolling func()) error {
	d.u = u
	// A window keeps its first bounds, so a new size needs a new one.
	window := fmt.Sprint(name, box, u.Scale)
	// debugui reads the pointer by itself, so under a dialog it gets no update
	// unless it has nothing to show.
	held := u.Blocked || u.MenuOpen()
	if window != d.window || !held || !u.Down && !u.Released && u.Wheel == 0 {
		if window != d.window {
			d.window, d.opening = window, map[string]bool{}
		}
		d.cells = nil
		state, err := d.debug.Update(func(ctx *debugui.Context) error {
			d.ctx = ctx
			ctx.SetScale(int(u.Scale))
			ctx.IDScope(window, func() { d.layOut(box, fixed, scrolling) })
			return nil
		})
		if err != nil {
			return err
		}
		if state&debugui.InputCapturingStateFocus != 0 && u.held == "" {
			u.held = "debugui" // a drag of its scroll bar may cross our widgets
		}
	}
	for _, c := range d.cells {
		c.paint = nil
		if c.box.Inset(-40).Overlaps(c.visible) {
			c.paint = u.Record(c.visible, func() { c.layOut(c.box) })
		}
	}
	u.Paint(func() {
		u.flush()
		d.debug.Draw(u.target)
	})
	for _, c := range d.cells {
		if c.caption && c.paint != nil {
			u.Paint(c.paint)
		}
	}
	return nil
}

// layOut puts the title bar and the resize corner off the screen, where nobody can drag them.
func (d *Dock) layOut(box geom.Rect, fixed, scrolling func()) {
	ctx := d.ctx
	ctx.Window("", image.Rect(int(box.Min.X), -titleHeight, int(box.Max.X), int(d.u.Screen.Max.Y)+titleHeight), func(debugui.ContainerLayout) {
		d.visible = box
		d.Cell(box.Min.Y-4, func(geom.Rect) {})
		fixed()
		var top int
		ctx.SetGridLayout(nil, []int{1})
		ctx.GridCell(func(bounds image.Rectangle) { top = bounds.Max.Y + 4 })
		ctx.SetGridLayout(nil, []int{max(40, int(box.Max.Y)-top)})
		ctx.Panel(func(layout debugui.ContainerLayout) {
			d.visible = toRect(layout.BodyBounds)
			scrolling()
		})
	})
}

// Width returns about how wide a cell is.
func (d *Dock) Width() float64 { return d.visible.Dx() - 10 }

// Row makes the next controls a row of the given widths; −1 shares what is left.
func (d *Dock) Row(height int, widths ...int) { d.ctx.SetGridLayout(widths, []int{height}) }

// Cell is a whole row for our own widgets.
func (d *Dock) Cell(height float64, layOut func(box geom.Rect)) {
	d.Row(max(1, int(height)))
	d.Place(layOut)
}

// Place is the next place in a row, for our own widgets.
func (d *Dock) Place(layOut func(box geom.Rect)) {
	d.around(layOut, func(c *cell) {
		d.ctx.DrawOnlyWidget(func(screen *ebiten.Image) {
			if c.paint != nil {
				d.u.onto(screen, c.paint)
			}
		})
	})
}

func (d *Dock) around(layOut func(geom.Rect), widget func(*cell)) {
	d.ctx.GridCell(func(bounds image.Rectangle) {
		c := &cell{box: toRect(bounds), visible: d.visible, layOut: layOut}
		d.cells = append(d.cells, c)
		d.ctx.SetGridLayout(nil, []int{bounds.Dy()})
		widget(c)
	})
}

// control gives one of debugui's widgets a name, a tooltip and a caption.
func (d *Dock) control(name, tip string, caption, widget func(box geom.Rect)) {
	d.around(func(box geom.Rect) {
		d.u.Targets[name] = box
		d.u.Tip(box, tip)
		caption(box)
	}, func(c *cell) {
		c.caption = true
		d.ctx.IDScope(name, func() { widget(c.box) })
	})
}

// Button is the next place in a row.
func (d *Dock) Button(name, tip string, press func()) {
	d.control(name, tip,
		func(box geom.Rect) { d.u.Label(Pad(box, 3, 0), name, Style{Align: 0.5}) },
		func(geom.Rect) { d.ctx.Button("").On(press) })
}

// Checkbox is the next place in a row.
func (d *Dock) Checkbox(name, tip string, on *bool) {
	d.control(name, tip, func(box geom.Rect) {
		CutLeft(&box, markWidth)
		d.u.Label(box, name, Style{Size: 12})
	}, func(geom.Rect) { d.ctx.Checkbox(on, "") })
}

// Dropdown is the next place in a row. Its list is a menu of ours.
func (d *Dock) Dropdown(name, tip string, options []string, chosen int, choose func(int)) {
	d.control(name, tip, func(box geom.Rect) {
		arrow := CutRight(&box, markWidth).Center()
		d.u.Paint(func() { downIcon.draw(d.u.Painter, arrow, palette.Text) })
		CutLeft(&box, 6)
		d.u.Label(box, options[chosen], Style{})
	}, func(box geom.Rect) {
		d.ctx.Button("").On(func() {
			items := make([]Item, len(options))
			for i, option := range options {
				items[i] = Item{Text: option, Do: func() { choose(i) }}
			}
			items[chosen].Keys, items[chosen].Do = "•", func() {}
			d.u.OpenMenu(box, items)
		})
	})
}

// Section is a header that folds its content away.
func (d *Dock) Section(name string, open bool, content func()) {
	if d.expanded == nil {
		d.expanded = map[string]bool{}
	}
	if _, made := d.opening[name]; !made {
		if was, known := d.expanded[name]; known {
			open = was
		}
		d.opening[name] = open
	}
	// A header is laid out by debugui alone, so a sliver above it tells where it is.
	d.Row(1)
	d.around(func(sliver geom.Rect) {
		header := geom.XYWH(sliver.Min.X, sliver.Max.Y+4, sliver.Dx(), 18)
		d.u.Targets[name] = header
		CutLeft(&header, markWidth)
		d.u.Label(header, name, Style{Size: 12, Bold: true})
	}, func(c *cell) { c.caption = true })
	d.expanded[name] = false
	d.ctx.IDScope(name, func() {
		d.ctx.Header("", d.opening[name], func() {
			d.expanded[name] = true
			content()
		})
	})
}
