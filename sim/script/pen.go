package script

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/sim"
)

func (s *scene) Draw(c sim.Canvas, v sim.View) {
	frame := s.Frame(v)
	if s.usesMap {
		c.Ground(s.grid)
	} else {
		c.Polygon(frame.Corners(), palette.Floor.Solid())
	}
	s.drawOn(c, frame.Inset(-frame.Size().Len()))
	if s.hooks[drawHook] != nil && s.err == nil {
		return
	}
	shown := s.hooks[drawHook] != nil || s.hooks[drawSharedHook] != nil
	s.each(func() {
		color := palette.Kind(s.runner.Machine().Kind)
		if s.hasRoles() {
			color = palette.Role(s.me.role)
		}
		if at, placed := s.place(); placed {
			c.Circle(at, 0.6*s.grid.CellSize, color.Solid())
			shown = true
		}
	})
	if !shown && !s.usesMap {
		c.Text(frame.Center(), 1.2, "This script has no draw(me, pen) and no me.pos", palette.Ink.Solid())
	}
}

// drawOn calls the script's draw_shared, and then its draw for each agent.
func (s *scene) drawOn(c sim.Canvas, room geom.Rect) {
	draw := func(hook int) {
		if function := s.hooks[hook]; function != nil && s.err == nil {
			s.reading = true
			value, err := s.thread.Call(function, starlark.Tuple{s.me, &pen{canvas: c, room: room}})
			s.err = s.placed(function, err)
			s.wantNothing(hook, value)
		}
	}
	if s.err != nil {
		return
	}
	s.drawErr = cmp.Or(s.drawErr, s.looking(func() {
		s.turnTo(s.common)
		draw(drawSharedHook)
		s.each(func() { draw(drawHook) })
	}))
}

// An ink is "#rrggbb", "#rrggbbaa" or the name of a colour.
type ink color.NRGBA

var _ starlark.Unpacker = (*ink)(nil)

func (i *ink) Unpack(value starlark.Value) error {
	var names []string
	name := text(value)
	for _, named := range palette.Names() {
		if named.Name == name {
			*i = ink(named.Color.Solid())
			return nil
		}
		names = append(names, named.Name)
	}
	digits, isHex := strings.CutPrefix(name, "#")
	if !isHex {
		return suggest.Unknown("colour", name, names)
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	rgba, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 8 {
		return fmt.Errorf("%q is not #rrggbb or #rrggbbaa", suggest.Shorten(name))
	}
	*i = ink{uint8(rgba >> 24), uint8(rgba >> 16), uint8(rgba >> 8), uint8(rgba)}
	return nil
}

// A pen is the canvas, for the length of one call to draw.
type pen struct {
	opaque
	canvas sim.Canvas
	room   geom.Rect // what reaches beyond it is not drawn, since that can take very long
}

var _ starlark.HasAttrs = (*pen)(nil)

func (p *pen) Type() string        { return "pen" }
func (p *pen) String() string      { return "pen" }
func (p *pen) AttrNames() []string { return []string{"circle", "line", "polygon", "text"} }

func (p *pen) Attr(name string) (starlark.Value, error) {
	if !slices.Contains(p.AttrNames(), name) {
		return nil, nil
	}
	return builtin(name, func(c call) (starlark.Value, error) { return starlark.None, p.draw(name, c) }), nil
}

func (p *pen) draw(shape string, c call) (err error) {
	var at vec
	var outline points
	var label starlark.Value
	size, fill := number(0), ink(palette.Ink.Solid())
	switch shape {
	case "circle":
		err = c.unpack("center", &at, "radius", &size, "color?", &fill)
	case "line":
		size = 0.15
		err = c.unpack("points", &outline, "color?", &fill, "width?", &size)
	case "polygon":
		err = c.unpack("points", &outline, "color?", &fill)
	case "text":
		size = 1.2
		err = c.unpack("center", &at, "text", &label, "color?", &fill, "size?", &size)
	}
	if outline == nil {
		outline = points{at.Point}
	}
	c.thread.Steps += 100 + uint64(len(outline))
	if err != nil || size < 0 || p.room.Union(geom.Bounds(outline...).Inset(-float64(size))) != p.room {
		return err
	}
	switch paint := color.NRGBA(fill); shape {
	case "circle":
		p.canvas.Circle(at.Point, float64(size), paint)
	case "line":
		p.canvas.Line(outline, float64(size), paint)
	case "text":
		p.canvas.Text(at.Point, float64(size), shown(label), paint)
	default:
		if _, err := geom.ConvexPieces(outline); err == nil { // otherwise it has no inside to fill
			p.canvas.Polygon(outline, paint)
		}
	}
	return nil
}
