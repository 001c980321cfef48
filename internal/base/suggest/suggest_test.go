package suggest_test

import (
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/suggest"
)

func TestOnlyANearNameIsOffered(t *testing.T) {
	for name, want := range map[string]string{"Crep": `did you mean "Creep"?`, "A": `did you mean "a"?`, "c": "choose from a, Creep", "廉焙技翠廉": "choose from a, Creep"} {
		if err := suggest.Unknown("action", name, []string{"a", "Creep"}); !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
