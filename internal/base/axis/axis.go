// Package axis numbers the axes of charts, in the window and in reports.
package axis

import (
	"math"

	"github.com/mooreland/mooreland/internal/base/textfile"
)

// Ticks returns at most about so many round numbers between two values.
func Ticks(low, high, most float64) (ticks []float64) {
	rough := (high - low) / max(1, most)
	step := math.Pow10(int(math.Floor(math.Log10(rough))))
	for _, factor := range []float64{1, 2, 5, 10} {
		if factor*step >= rough {
			step *= factor
			break
		}
	}
	for i := math.Ceil(low / step); i*step <= high && len(ticks) < 50; i++ {
		ticks = append(ticks, i*step)
	}
	return ticks
}

// Label writes a number for an axis.
func Label(value float64) string {
	switch size := math.Abs(value); {
	case size >= 1e6:
		return textfile.Rounded(value/1e6, 2) + "M"
	case size >= 1e4:
		return textfile.Rounded(value/1e3, 1) + "k"
	}
	return textfile.Rounded(value, 3)
}
