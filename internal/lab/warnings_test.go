package lab_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/labtest"
)

func TestAJitteryChampionGetsAWarningAndMinTicksCalmsIt(t *testing.T) {
	const script = `
world(ticks = 60)
def setup(me):
    me.looks = 0
def look(me):
    me.looks += 1
action("LookLeft", enter = look, min_ticks = LEAST)
action("LookRight", enter = look, min_ticks = LEAST)
condition("Late", lambda me: me.tick > 50)
measure("looks", lambda me: me.looks, weight = 1, goal = True)
`
	for least, changes := range map[string]float64{"0": 60, "4": 12} {
		path := filepath.Join(t.TempDir(), "sentry.star")
		must.Do(os.WriteFile(path, []byte(strings.ReplaceAll(script, "LEAST", least)), 0o666))
		result := must.Get(lab.Evolve(t.Context(), labtest.Open(t, path, "generations=2")))
		warned := slices.ContainsFunc(result.Warnings, func(warning string) bool { return strings.Contains(warning, "min_ticks") })
		if result.Measures["state_changes"] != changes || warned != (least == "0") {
			t.Errorf("with min_ticks = %s there are %v changes, and the warnings %q", least, result.Measures["state_changes"], result.Warnings)
		}
	}
}
