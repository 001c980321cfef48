package kit

import (
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/palette"
)

// A Color is 0xRRGGBB. Solid() and Alpha(opacity) give what a canvas takes, and
// Mix(other, share) blends two.
type Color = palette.Color

// The window's colours.
const (
	White        = palette.White
	Ink          = palette.Ink   // for lines and letters on the floor
	TextColor    = palette.Text  // for letters on a dark ground
	Muted        = palette.Muted // for lesser letters there
	Dim          = palette.Dim   // and the least
	ControlColor = palette.Control
	Accent       = palette.Accent
	Warning      = palette.Warning
	Danger       = palette.Danger
	FloorColor   = palette.Floor
	WallColor    = palette.Wall
)

// Each kind of driver keeps its colour everywhere.
const (
	MooreColor   = palette.Moore
	MealyColor   = palette.Mealy
	BuiltinColor = palette.Builtin
)

// KindColor returns a kind of machine's colour.
func KindColor(kind fsm.Kind) Color { return palette.Kind(kind) }

// DriverColor returns a machine's colour, or for nil that of built-in agents.
func DriverColor(m *fsm.Machine) Color { return palette.Driver(m) }

// RoleColor returns the colour of a role, counted from 0.
func RoleColor(role int) Color { return palette.Role(role) }

// GroundColor returns the colour of a penalty.
func GroundColor(penalty int) Color { return palette.Ground(penalty) }
