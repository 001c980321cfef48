package race

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/testenv"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/driver"
)

// replayedRace returns the states of a race on the map, as finely as Godot's vectors hold them, and what the Go
// drivers make of those. The cars pass, yield, spin and leave the road.
func replayedRace(t *testing.T, course *task, agents []sim.Agent) (states []byte, want []driver.Controls) {
	const seconds = 1.0 / 60 // not the world's own, to show that they heed it
	r, reasons := lineUp(course, 1, agents...), ""
	var drivers []*driver.Driver
	var cars []*driver.Car
	for ; r.now < 2400; r.tick() {
		for i := range r.cars {
			c := &r.cars[i]
			if r.now == 1500+200*i {
				c.Heading, c.Yaw = c.Heading.Rotate(2), 2
			}
			coarse := func(p sim.Point) sim.Point {
				p = geom.Pt(float64(float32(p.X)), float64(float32(p.Y)))
				states = fmt.Appendf(states, "%.17f %.17f ", p.X, p.Y)
				return p
			}
			state := driver.State{At: coarse(course.onMap(c.At)).Mul(course.enlarged), Heading: coarse(c.Heading), Velocity: coarse(course.onMap(c.Velocity)).Mul(course.enlarged), Yaw: c.Yaw, Gear: c.Gear}
			states = fmt.Appendf(states, "%.17f %.17f %d\n", c.Yaw, seconds, c.Gear)
			if r.now == 0 {
				drivers = append(drivers, c.plan.Driver(state))
				cars = append(cars, &drivers[i].Car)
			}
			drivers[i].Observe(state, seconds)
		}
		for _, d := range drivers {
			want = append(want, d.Drive(cars...))
			if word := d.Why(1); !strings.Contains(reasons, word) {
				reasons += word
			}
		}
	}
	for _, deed := range []string{"braking", "overtaking", "leaving room", "yielding", "keeping to", "making for the road"} {
		if !strings.Contains(reasons, deed) {
			t.Errorf("no car was %s", deed)
		}
	}
	return states, want
}

func TestExportedDriversGiveTheSameControls(t *testing.T) {
	t.Parallel()
	course := taskOn(reshaped(ofWidth(randomTrack, 4.5, 9)(4), geom.Pt(0.1, 0.1), 0.1), "car=tenth")
	agents := []sim.Agent{
		{Builtin: tunedName},
		{Builtin: basicName, Own: map[string]float64{"gentle_speed": 27, "least_pedal": 60}},
		{Builtin: tunedName, Own: map[string]float64{"power": 0.4, "cornering": 0.5, "look_time": 0.3, "length": 5}},
	}
	states, want := replayedRace(t, course, agents)
	for format, extension := range map[string]string{"gdscript": ".gd", "csharp": ".cs"} {
		t.Run(format, func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			files := map[string][]byte{"states.txt": states, "project.godot": nil, "replay" + extension: must.Get(os.ReadFile("testdata/replay" + extension))}
			for i, agent := range agents {
				files[fmt.Sprint("car", i, extension)] = must.Get(course.Export(agent, format, fmt.Sprint("Car", i)))
			}
			for name, data := range files {
				must.Do(os.WriteFile(filepath.Join(folder, name), data, 0o644))
			}
			run := func(program string, arguments ...string) string {
				command := exec.CommandContext(t.Context(), program, arguments...)
				command.Dir, command.Env, command.Stderr = folder, append(os.Environ(), "HOME="+folder), t.Output()
				out, err := command.Output()
				if err != nil {
					t.Fatalf("%v\n%s", err, out)
				}
				return string(out)
			}
			var out string
			if format == "csharp" {
				run(testenv.Program(t, "mcs"), "-warnaserror", "-out:replay.exe", "-recurse:*.cs")
				out = run(testenv.Program(t, "mono"), "replay.exe")
			} else {
				out = run(testenv.Godot(t), "--headless", "--no-header", "--quit-after", "1", "--path", folder, "-s", "replay.gd")
			}
			lines := strings.Split(strings.TrimSpace(out), "\n")
			if len(lines) != len(want) {
				t.Fatalf("%d lines, not %d: %.500s", len(lines), len(want), out)
			}
			for i, line := range lines {
				var got driver.Controls
				must.Get(fmt.Sscan(line, &got.Wheel, &got.Pedal, &got.Brake))
				if !(math.Abs(got.Wheel-want[i].Wheel) < 1e-5 && math.Abs(got.Pedal-want[i].Pedal) < 0.1 && math.Abs(got.Brake*course.enlarged-want[i].Brake) < 10) {
					t.Fatalf("in step %d, car %d has %+v, not %+v", i/len(agents), i%len(agents), got, want[i])
				}
			}
		})
	}
}
