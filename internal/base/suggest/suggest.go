// Package suggest words the error for a misspelt name.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Unknown reports that name is no known kind of thing. It offers the nearest
// known name or, when none is near, all of them.
func Unknown(kind, name string, known []string) error {
	name = Shorten(name)
	best, least := "", len(name)/3+2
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
