package tracefile

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/internal/base/textfile"
)

// A precision is what a sensor's column shows of how its numbers were printed.
type precision struct {
	digits  int  // the most that any has
	inexact bool // one is no multiple of a small power of two, so sums of such have long tails
}

func (p *precision) note(text string, value float64) {
	mantissa, _, _ := strings.Cut(strings.ToLower(text), "e")
	p.digits = max(p.digits, len(strings.Trim(strings.Map(onlyDigits, mantissa), "0")))
	p.inexact = p.inexact || 1024*value != math.Round(1024*value)
}

// Blurs reports whether a sensor's value may have been on either side of a threshold before it was
// rounded, as a spreadsheet does to 15 digits. It goes by the whole column, so [Log.Each] must have run.
func (l *Log) Blurs(sensor int, value, threshold float64) bool {
	const fewest, all = 6, 16
	p := l.precision[sensor-1]
	if !p.inexact || p.digits >= all {
		return false
	}
	lastDigit := math.Pow(10, math.Floor(math.Log10(math.Abs(value)))+1-float64(max(p.digits, fewest)))
	return math.Abs(value-threshold) <= lastDigit/2
}

// number takes a decimal comma, but not where it may part thousands.
func (r *reading) number(sensor int, text string) (float64, error) {
	if value, err := strconv.ParseFloat(text, 64); err == nil && (math.IsInf(value, 0) || math.IsNaN(value)) {
		return value, nil
	}
	value, err := textfile.Number(text)
	if err != nil {
		return 0, err
	}
	if at := strings.IndexAny(text, ".,"); at >= 0 {
		switch mark, usual := text[at], &r.marks[sensor]; {
		case *usual != 0 && *usual != mark:
			return 0, fmt.Errorf("%q has %q where other rows have %q; write numbers with one decimal mark, and none between thousands", text, mark, *usual)
		case *usual == 0 && mark == ',' && r.comma != ';' && textfile.MayBeThousands(text):
			return 0, textfile.Ambiguous(text)
		default:
			*usual = mark
		}
	}
	r.precision[sensor].note(text, value)
	return value, nil
}
