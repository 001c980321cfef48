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

// MayBeThousands reports whether a number's comma or point may part thousands, as in 1,000.
func MayBeThousands(text string) bool {
	text = strings.TrimLeft(strings.TrimSpace(text), "+-−")
	mark := strings.IndexAny(text, ",.")
	return mark >= 1 && mark <= 3 && len(text) == mark+4 && text[0] != '0' && !strings.ContainsAny(text, "eE")
}

// Ambiguous is the error for a number that [MayBeThousands].
func Ambiguous(text string) error {
	text = strings.TrimSpace(text)
	return fmt.Errorf("%q may be thousands or a fraction; write %s, or %s0", text, strings.NewReplacer(",", "", ".", "").Replace(text), text)
}

// LoneNumber is Number where no other number shows what a comma means, so that 1,000 is refused.
func LoneNumber(text string) (float64, error) {
	value, err := Number(text)
	if err == nil && strings.Contains(text, ",") && MayBeThousands(text) {
		return 0, Ambiguous(text)
	}
	return value, err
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

// List gives "a", "a and b" or "a, b and c".
func List(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return strings.Join(words, "")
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
