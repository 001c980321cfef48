package view

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/internal/geom"
)

// randomInput returns one click, drag, turn of the wheel or key, as xdotool's words.
func randomInput(r *rand.Rand, targets []geom.Rect) string {
	const pause = " sleep 0.012 "
	place := func() string {
		box := geom.XYWH(0, 0, minWidth, minHeight)
		if r.IntN(4) > 0 {
			box = targets[r.IntN(len(targets))]
		}
		return fmt.Sprintf("mousemove %d %d", max(0, int(box.Min.X+r.Float64()*box.Dx())), max(0, int(box.Min.Y+r.Float64()*box.Dy()))) + pause
	}
	keys := strings.Fields("1 2 3 4 5 1 2 5 0 9 e e g r n f d v p w b x o t c h space comma period minus plus bracketleft Return Return Escape Escape Tab Delete BackSpace " +
		"Up Down Left Right shift+Up Home Prior Next ctrl+z ctrl+z ctrl+y ctrl+a ctrl+c ctrl+x ctrl+v ctrl+d ctrl+g ctrl+s ctrl+n question")
	switch r.IntN(12) {
	case 0, 1, 2, 3:
		return "key --delay 0 " + keys[r.IntN(len(keys))] + pause
	case 4, 5:
		button := strconv.Itoa([]int{1, 1, 1, 3}[r.IntN(4)])
		return place() + "mousedown " + button + pause + place() + "key --delay 0 " + keys[r.IntN(len(keys))] + pause + "mouseup " + button + pause
	case 6:
		return place() + "mousedown 1" + pause + place() + "mouseup 1" + pause
	case 7:
		return place() + "click --delay 12 " + []string{"4", "5", "--repeat 2 1"}[r.IntN(3)] + pause
	}
	return place() + "click --delay 0 1" + pause
}

// MOORELAND_MONKEY sets the number of inputs; the manual has the long run, under the race detector.
func TestRandomInputBreaksNothing(t *testing.T) {
	inputs, _ := strconv.Atoi(cmp.Or(os.Getenv("MOORELAND_MONKEY"), "600"))
	seed, _ := strconv.ParseUint(cmp.Or(os.Getenv("MOORELAND_SEED"), "1"), 10, 64)
	u, r := newUser(t).start("fire-moore"), rand.New(rand.NewPCG(seed, 10))
	u.do(func() { theHost.fenced = true; ebiten.SetTPS(200) })
	defer u.do(func() { theHost.fenced = false; ebiten.SetTPS(ebiten.DefaultTPS) })
	const batch, samples = 5, 10
	var heaps []uint64
	screens, worlds, searching := map[screen]int{}, map[string]int{}, 0
	for done := 0; done < inputs; done += batch {
		var targets []geom.Rect
		u.do(func() {
			a := u.app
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
		})
		var words []string
		for range batch {
			words = append(words, strings.Fields(randomInput(r, append(targets, geom.XYWH(0, 0, minWidth, barHeight))))...)
		}
		if out, err := exec.Command("xdotool", words...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		if (done+batch)%(inputs/samples) < batch {
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			heaps = append(heaps, memory.HeapAlloc>>20)
			t.Logf("%d inputs, %d MB", done+batch, memory.HeapAlloc>>20)
		}
	}
	t.Logf("batches by view: %v; by world: %v; %d with a search running; live heap in MB: %v", screens, worlds, searching, heaps)
	if len(screens) < 5 || len(worlds) < 3 || searching < inputs/batch/10 {
		t.Error("too little of the app was reached")
	}
	if early, late := slices.Max(heaps[:len(heaps)/2]), slices.Min(heaps[len(heaps)-3:]); late > early*3/2+20 {
		t.Errorf("the heap grew from %d to %d MB", early, late)
	}
}
