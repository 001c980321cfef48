// Package palette is the one set of colours for the window, pictures and
// reports. Colours that tell things apart stay distinct for colour-blind
// people; most are Okabe and Ito's.
package palette

import (
	"fmt"
	"image/color"

	"github.com/mooreland/mooreland/fsm"
)

// A Color is 0xRRGGBB.
type Color uint32

// The interface, chosen to sit beside debugui's fixed greys.
const (
	Backdrop Color = 0x16181d
	Bar      Color = 0x1e1e1e
	Panel    Color = 0x2a2b2e
	Control  Color = 0x3d3f44
	Hover    Color = 0x53565d
	Border   Color = 0x46484e
	Text     Color = 0xe9e9e6
	Muted    Color = 0xa3a6ad
	Dim      Color = 0x74777f
	Accent   Color = 0x3ecfa0
	Warning  Color = 0xf0d442
	Danger   Color = 0xff7a66
	White    Color = 0xffffff
	Ink      Color = 0x1d2027
)

// The ground.
const (
	Floor Color = 0xe8dfcb
	Slow  Color = 0x5f9a86
	Wall  Color = 0x4a5268
)

// Each kind of machine keeps its colour everywhere.
const (
	Moore   Color = 0x56b4e9
	Mealy   Color = 0xe69f00
	Builtin Color = 0xcc79a7
)

// Kind returns a kind of machine's colour.
func Kind(kind fsm.Kind) Color {
	if kind == fsm.Mealy {
		return Mealy
	}
	return Moore
}

// Driver returns a machine's colour, or with none that of built-in agents.
func Driver(m *fsm.Machine) Color {
	if m == nil {
		return Builtin
	}
	return Kind(m.Kind)
}

// Role returns the colour of a role, counted from 0. Each shows on the floor and on a panel.
func Role(index int) Color {
	colors := [...]Color{0x2f8fd6, 0xe8681a, 0x00a87b, 0xcc79a7, 0xd9b600, 0x8d6fd0}
	return colors[index%len(colors)]
}

// Of returns a colour without its opacity.
func Of(c color.NRGBA) Color { return Color(c.R)<<16 | Color(c.G)<<8 | Color(c.B) }

// Numbered returns the colour of an action or a condition; 0 is none.
func Numbered(number int) Color {
	if number == 0 {
		return Control
	}
	colors := [...]Color{0x9a9da5, 0x009e73, 0xd55e00, 0xf0e442, 0xcc79a7, 0x0072b2, 0xb8e0d2, 0x8c6d31, 0x56b4e9, 0xe69f00, 0x7b5ea7, 0xf2b8a2, 0x5c8a2e, 0x882255, 0xddddd0}
	return colors[(number-1)%len(colors)]
}

// Solid returns the opaque colour.
func (c Color) Solid() color.NRGBA { return c.Alpha(1) }

// Alpha returns the colour at an opacity from 0 to 1.
func (c Color) Alpha(opacity float64) color.NRGBA {
	return color.NRGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), uint8(255*min(max(opacity, 0), 1) + 0.5)}
}

// Mix returns the colour a share t of the way to other.
func (c Color) Mix(other Color, t float64) (mixed Color) {
	for shift := 0; shift < 24; shift += 8 {
		from, to := float64(c>>shift&255), float64(other>>shift&255)
		mixed |= Color(from+(to-from)*t+0.5) << shift
	}
	return mixed
}

// Hex returns "#rrggbb".
func (c Color) Hex() string { return fmt.Sprintf("#%06x", uint32(c)) }

// Ground returns the colour of a penalty. Even slightly slow ground shows.
func Ground(penalty int) Color {
	switch {
	case penalty >= 100:
		return Wall
	case penalty == 0:
		return Floor
	}
	return Floor.Mix(Slow, 0.12+0.88*float64(penalty)/100)
}
