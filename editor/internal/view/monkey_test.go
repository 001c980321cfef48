package view

import (
	"bufio"
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/must"
)

// randomInput returns one click, drag, turn of the wheel or key, as xdotool's commands.
func randomInput(r *rand.Rand, targets []geom.Rect) []string {
	place := func() string {
		box := geom.XYWH(0, 0, minWidth, minHeight)
		if r.IntN(4) > 0 {
			box = targets[r.IntN(len(targets))]
		}
		return fmt.Sprintf("mousemove %d %d", max(0, int(box.Min.X+r.Float64()*box.Dx())), max(0, int(box.Min.Y+r.Float64()*box.Dy())))
	}
	keys := strings.Fields("1 2 3 4 5 1 2 5 0 9 e e g r n f d v p w b x o t c h space comma period minus plus bracketleft Return Return Escape Escape Tab Delete BackSpace " +
		"Up Down Left Right shift+Up Home Prior Next ctrl+z ctrl+z ctrl+y ctrl+a ctrl+c ctrl+x ctrl+v ctrl+d ctrl+g ctrl+s ctrl+n question")
	key := func() string { return "key --delay 0 " + keys[r.IntN(len(keys))] }
	switch r.IntN(12) {
	case 0, 1, 2, 3:
		return []string{key()}
	case 4, 5:
		button := []string{"1", "1", "1", "3"}[r.IntN(4)]
		return []string{place() + " mousedown " + button, place(), key(), "mouseup " + button}
	case 6:
		return []string{place() + " mousedown 1", place(), "mouseup 1"}
	case 7:
		if r.IntN(3) == 0 {
			return []string{place() + " click --delay 0 1", "click --delay 0 1"}
		}
		return []string{place() + " click --delay 0 " + []string{"4", "5"}[r.IntN(2)]}
	}
	return []string{place() + " mousedown 1", "mouseup 1"}
}

// hand returns a function that sends an xdotool command, and waits for the display to have it.
func (u *user) hand() func(command string) {
	xdotool := exec.CommandContext(u.Context(), "xdotool", "-")
	commands, answers := must.Get(xdotool.StdinPipe()), bufio.NewReader(must.Get(xdotool.StdoutPipe()))
	must.Do(xdotool.Start())
	u.Cleanup(func() { xdotool.Wait() })
	return func(command string) {
		fmt.Fprintf(commands, "%s\ngetmouselocation\n", command)
		must.Get(answers.ReadString('\n'))
	}
}

// A footprint is what the process holds while no search runs.
type footprint struct{ heapMB, residentMB, goroutines int }

func (u *user) footprint() footprint {
	u.do(func() { u.app.s.Run.Stop(); u.app.s.Comparison.Stop() })
	for busy := true; busy; {
		u.do(func() { busy = u.app.s.Run.Active() || u.app.s.Comparison.Running() })
	}
	debug.FreeOSMemory()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	pages := must.Get(strconv.Atoi(strings.Fields(string(must.Get(os.ReadFile("/proc/self/statm"))))[1]))
	return footprint{int(memory.HeapAlloc >> 20), pages * os.Getpagesize() >> 20, runtime.NumGoroutine()}
}

// MOORELAND_MONKEY sets the number of inputs; the manual has the long run, under the race detector.
func TestRandomInputBreaksNothing(t *testing.T) {
	inputs := must.Get(strconv.Atoi(cmp.Or(os.Getenv("MOORELAND_MONKEY"), "600")))
	seed := must.Get(strconv.ParseUint(cmp.Or(os.Getenv("MOORELAND_SEED"), "1"), 10, 64))
	u, r := newUser(t).start("fire-moore"), rand.New(rand.NewPCG(seed, 10))
	u.do(func() { theHost.fenced = true; ebiten.SetTPS(ebiten.SyncWithFPS); ebiten.SetVsyncEnabled(false) })
	defer u.do(func() { theHost.fenced = false; ebiten.SetTPS(ebiten.DefaultTPS); ebiten.SetVsyncEnabled(true) })
	const sampleEvery, leastSamples = 1000, 10 // until then, caches and lists are still filling
	var heaps, residents []int
	send, screens, worlds, searching, arrived := u.hand(), map[screen]int{}, map[string]int{}, 0, theHost.acted.Load()
	for done := range inputs {
		// Each event is sent between two updates, so that the app meets it by itself, however slowly it runs.
		var commands []string
		u.do(func() {
			a, targets := u.app, []geom.Rect{geom.XYWH(0, 0, minWidth, barHeight)}
			if done%50 == 0 { // chance alone would seldom leave a world
				a.dialogs = nil
				a.s.Report(a.s.OpenScenario(a.s.Scenarios[r.IntN(len(a.s.Scenarios))]))
				a.goTo(a.screen)
			}
			if done%25 == 0 && !a.s.Run.Active() {
				a.s.Evolve(false)
			}
			for _, name := range slices.Sorted(maps.Keys(a.u.Targets)) {
				targets = append(targets, a.u.Targets[name])
			}
			screens[a.screen]++
			if worlds[a.s.Spec.Name]++; a.s.Run.Active() {
				searching++
			}
			commands = randomInput(r, targets)
			send(commands[0])
		})
		for _, command := range commands[1:] {
			u.do(func() { send(command) })
		}
		if inputs >= sampleEvery*leastSamples && (done+1)%sampleEvery == 0 {
			held := u.footprint()
			heaps, residents = append(heaps, held.heapMB), append(residents, held.residentMB)
			t.Logf("after %d inputs: %+v", done+1, held)
		}
	}
	arrived = theHost.acted.Load() - arrived
	t.Logf("inputs by view: %v; by world: %v; %d with a search running; %d presses arrived", screens, worlds, searching, arrived)
	if len(screens) < 5 || len(worlds) < 3 || searching < inputs/10 || int(arrived) < inputs {
		t.Error("too little of the app was reached")
	}
	if heaps == nil {
		return
	}
	for what, sizes := range map[string][]int{"heap": heaps, "resident memory": residents} {
		if early, late := slices.Max(sizes[:len(sizes)/2]), slices.Min(sizes[len(sizes)-3:]); late > early*5/4 {
			t.Errorf("the %s grew from %d to %d MB", what, early, late)
		}
	}
}
