// Package textfile reads text and numbers as people and their editors save them.
package textfile

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/internal/base/suggest"
)

// Number reads a finite number, allowing spaces around it, a decimal comma
// and a typographic minus.
func Number(text string) (float64, error) {
	clean := strings.Replace(strings.TrimSpace(text), "−", "-", 1)
	clean = strings.Replace(clean, ",", ".", 1)
	value, err := strconv.ParseFloat(clean, 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) || strings.ContainsAny(clean, "xX_") {
		return 0, fmt.Errorf("%q is not a number", suggest.Shorten(text))
	}
	return value, nil
}

// Format gives the shortest digits that read back as value.
func Format(value float64) string {
	if value == 0 {
		return "0" // not "-0"
	}
	if size := math.Abs(value); size < 1e-9 || size >= 1e21 {
		return strconv.FormatFloat(value, 'g', -1, 64)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// Rounded formats value for people, with at most the given decimals.
func Rounded(value float64, decimals int) string {
	scale := math.Pow10(decimals)
	return Format(math.Round(value*scale) / scale)
}

// Count gives "1 flame" or "2 flames".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Numbered gives "Flame 3".
func Numbered(noun string, n int) string { return noun + " " + strconv.Itoa(n) }
