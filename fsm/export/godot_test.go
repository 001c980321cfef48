package export

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
)

func TestTheGodotNodeMakesTheSameCalls(t *testing.T) {
	t.Parallel()
	list, folder := trials()[:12], t.TempDir()
	var plain, full, traces string
	for i, one := range list {
		one.file.TickSeconds = 0.25
		for _, part := range must.Get(Godot(one.file, one.Name.Lower())) {
			writeFile(folder, part.Name, part.Data)
		}
		plain += strings.Join(one.plainly(i), "\n") + "\n"
		for _, line := range one.fully(i, one.file.Vocabulary.Conditions, one.file.Vocabulary.Sensors) {
			if strings.HasPrefix(line, "episode,") {
				traces += line + "\n"
			} else if row, isRow := strings.CutPrefix(line, "3,"); isRow {
				traces += "1," + row + "\n"
			} else {
				full += line + "\n"
			}
		}
	}
	compareCalls(t, runHarness(t, folder, "nodes.gd", list, "godot --headless --quit-after 10 -s nodes.gd"), plain+full)
	written := []byte("begin\n")
	for i := range list {
		written = append(written, must.Get(os.ReadFile(filepath.Join(folder, fmt.Sprint("trace", i, ".csv"))))...)
	}
	compareCalls(t, written, traces)
}

func TestTheInspectorHasEachThresholdOnce(t *testing.T) {
	file := must.Get(fsm.ParseFile("m.json", must.Get(os.ReadFile("../testdata/design-v2.json"))))
	file.TickSeconds = 0.5
	parts := must.Get(Godot(file, "Car"))
	got := strings.Join(regexp.MustCompile(`var \w+ := .*`).FindAllString(string(parts[1].Data), -1), "\n")
	want := `var tick_seconds := 0.5
var braking_to_waiting_after := 3
var waiting_to_driving_after := 1
var moving_to_braking_gap_below := 1.0`
	if got != want || parts[0].Name != "car_hooks.gd" || !parts[0].Once {
		t.Errorf("%s comes with\n%s", parts[0].Name, got)
	}
}
