package ui

import (
	"fmt"
	"image"

	"github.com/ebitengine/debugui"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/internal/geom"
)

// A Dock is the side panel: a debugui window that stays at the right edge, with
// our own widgets in cells among debugui's.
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
}

// titleHeight is debugui's; its resize corner is as large.
const titleHeight = 24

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
			u.held = "debugui" // it may be a list that has dropped over one of our widgets
		}
	}
	for _, c := range d.cells {
		if c.box.Inset(-40).Overlaps(c.visible) {
			c.paint = u.Record(c.visible, func() { c.layOut(c.box) })
		}
	}
	u.Paint(func() {
		u.flush()
		d.debug.Draw(u.target)
	})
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

// control gives one of debugui's widgets a name and a tooltip.
func (d *Dock) control(name, tip string, widget func()) {
	d.around(func(box geom.Rect) {
		d.u.Targets[name] = box
		d.u.Tip(box, tip)
	}, func(*cell) { d.ctx.IDScope(name, widget) })
}

// Button is the next place in a row.
func (d *Dock) Button(name, tip string, press func()) {
	d.control(name, tip, func() { d.ctx.Button(name).On(press) })
}

// Checkbox is the next place in a row.
func (d *Dock) Checkbox(name, tip string, on *bool) {
	d.control(name, tip, func() { d.ctx.Checkbox(on, " "+name) })
}

// Slider is the next place in a row.
func (d *Dock) Slider(name, tip string, value *int, low, high int) {
	d.control(name, tip, func() { d.ctx.Slider(value, low, high, 1) })
}

// Dropdown is the next place in a row.
func (d *Dock) Dropdown(name, tip string, options []string, chosen int, choose func(int)) {
	d.control(name, tip, func() { d.ctx.Dropdown(&chosen, options).On(func() { choose(chosen) }) })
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
	d.around(func(box geom.Rect) { d.u.Targets[name] = geom.XYWH(box.Min.X, box.Max.Y+4, box.Dx(), 18) }, func(*cell) {})
	d.expanded[name] = false
	d.ctx.IDScope(name, func() {
		d.ctx.Header(name, d.opening[name], func() {
			d.expanded[name] = true
			content()
		})
	})
}
