// Package suggest words the error for a misspelt name.
package suggest

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Unknown reports that name is no known kind of thing. It offers the nearest
// known name or, when none is near, all of them.
func Unknown(kind, name string, known []string) error {
	name = Shorten(name)
	letters := utf8.RuneCountInString(name)
	best, least := "", min(letters/3+2, max(letters, 1)) // a name with no letter in common is not near
	for _, candidate := range known {
		if d := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate)); d < least {
			best, least = candidate, d
		}
	}
	switch {
	case best != "":
		return fmt.Errorf("unknown %s %q; did you mean %q?", kind, name, best)
	case len(known) == 0:
		return fmt.Errorf("unknown %s %q; there is none to choose from", kind, name)
	}
	return fmt.Errorf("unknown %s %q; choose from %s", kind, name, strings.Join(known, ", "))
}

// Slip returns the known name that name is, but for letter case, punctuation or a slip
// of the fingers. It is stricter than [Unknown], for where unknown names are allowed.
func Slip(name string, known ...string) (meant string, found bool) {
	name = Fold(Shorten(name))
	for _, slack := range []bool{false, true} {
		for _, candidate := range known {
			folded := Fold(candidate)
			if folded == name || slack && len(folded) > 3 && levenshtein.ComputeDistance(name, folded) <= min(2, (len(folded)+1)/3) {
				return candidate, true
			}
		}
	}
	return "", false
}

// Fold keeps a name's letters and digits, in lower case, so that "Spawn Point" is "spawn_point".
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Shorten cuts user text to a length that fits in a message.
func Shorten(text string) string {
	const most = 60
	count := 0
	for i := range text {
		count++
		if count > most {
			return text[:i] + "…"
		}
	}
	return text
}
