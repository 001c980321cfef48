package kit

import (
	"github.com/mooreland/mooreland/internal/base/pen"
	"github.com/mooreland/mooreland/mapfmt"
)

// A Pen is the Polygon, Circle, Line and Text of a canvas.
type Pen = pen.Pen

// Moved is a [Pen] that draws on its field Pen, scaled by Scale and then shifted by Shift.
type Moved = pen.Moved

// RoundedBox returns the outline of a box with round corners.
func RoundedBox(box mapfmt.Rect, radius float64) []mapfmt.Point { return pen.Rounded(box, radius) }

// TextWidth measures one line as a canvas writes it.
func TextWidth(text string, size float64) float64 { return pen.TextWidth(text, size) }
