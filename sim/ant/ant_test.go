package ant_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/testenv"
	"github.com/mooreland/mooreland/internal/fsmtest"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/ant"
	"github.com/mooreland/mooreland/sim/simtest"
)

// published reads a machine as the papers list it: state, input, next state, action.
func published(t *testing.T, name string) *fsm.Machine {
	m := &fsm.Machine{Kind: fsm.Mealy}
	for line := range strings.Lines(string(must.Get(os.ReadFile(testenv.Data(t, "ant/"+name+".txt"))))) {
		var from, food, to int
		var action string
		if _, err := fmt.Sscan(line, &from, &food, &to, &action); err != nil {
			continue // a comment
		}
		if from == len(m.States) {
			m.States = append(m.States, fsm.State{})
		}
		m.States[from].Transitions = append(m.States[from].Transitions, fsm.Transition{
			Guard: fsm.Guard{{Op: []fsm.Op{fsm.Not, fsm.Is}[food], Input: 1}}, To: to, Actions: []int{1 + strings.Index("MLRN", action)},
		})
	}
	return m
}

func play(t *testing.T, trail *mapfmt.Map, steps string, m *fsm.Machine) sim.Outcome {
	task := must.Get(ant.World{}.NewTask(trail, must.Get(sim.Defaults(ant.World{}.Spec().Params).With("steps", steps))))
	out, err := simtest.NewChecker(ant.World{}.Spec(), task).CheckScorer(0, sim.Agent{Machine: m})
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestPublishedMachinesOnTheJohnMuirTrail(t *testing.T) {
	trail := must.Get(setup.LoadMap([]sim.World{ant.World{}}, testenv.Data(t, "ant/john-muir.txt"), mapfmt.Options{})).Map
	for name, food := range map[string]float64{"jefferson-fig3-4state": 42, "jefferson-fig6-5state": 81, "jefferson-fig8-joyner-13state": 89} {
		if got := play(t, trail, "200", published(t, name)); !slices.Equal(got.Measures, []float64{food, 200}) || got.Solved != (food == 89) {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestFastEqualsStepwise(t *testing.T) {
	r, trail := rand.New(rand.NewPCG(1, 1)), must.Get(setup.LoadMap([]sim.World{ant.World{}}, "trail", mapfmt.Options{})).Map
	for range 3000 {
		play(t, trail, "150", fsmtest.Machine(r, ant.World{}.Spec().Vocabulary(), 6))
	}
}

func TestOneMoveATickAndNoneBeforeTheFirst(t *testing.T) {
	trail := must.Get(ant.World{}.ReadMap("trail", []byte(".###.\n.....\n"))).Map
	if got := play(t, trail, "9", &fsm.Machine{States: []fsm.State{{Actions: []int{1, 1}}}}); !slices.Equal(got.Measures, []float64{3, 3}) {
		t.Errorf("got %+v", got)
	}
}

func TestTrailFiles(t *testing.T) {
	want := must.Get(ant.World{}.ReadMap("trail", []byte(".#..\n..##\n")))
	for _, text := range []string{"\uFEFF.#..\r\n..##", "My own trail, with gaps\n\n. # . .\n. . # # \n", "# A comment\n.#..\n..##\n\nThe end\n"} {
		if got, err := (ant.World{}).ReadMap("trail", []byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{"S#..\n.S##\n": "trail:2: this is a second S", "2 1\n #\n#\n": "trail:3: there are more rows", "999 9\n#\n": "over the limit", ".#..\n.x##\n": "trail:2: 'x' is neither"} {
		if _, err := (ant.World{}).ReadMap("trail", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
	for _, other := range []string{"########\n# A grid.\n0 1.5\n", "type octile\nheight 1\nwidth 99\nmap\n" + strings.Repeat(".", 99), "\x00\x00\x03" + strings.Repeat(".", 99), "<!--\n....\n-->\n<World/>"} {
		if got, err := (ant.World{}).ReadMap("other", []byte(other)); got != nil || err != nil {
			t.Errorf("%q was taken for a trail (%v)", other, err)
		}
	}
}

func TestOtherProgramsTrails(t *testing.T) {
	want := must.Get(ant.World{}.ReadMap("trail", []byte(".#..\n....\n..#.\n"))).Map
	for text, warning := range map[string]string{
		"4 3\r\n #\r\n\r\n .#":             "",
		"4 3\n. # . .\n. . . .\n. . # .\n": "",
		".#..\n....\n. .#.\n":              "trail:3: this row is 5 characters long",
		".#\n....\n..#.\n":                 "trail:1: this row has 2 cells, but the trail is 4 wide",
		".#..\n....#\n..#.\n":              "trail:2: this row has 5 cells, but the trail is 4 wide; its end was left out, with 1 piece",
	} {
		got := must.Get(ant.World{}.ReadMap("trail", []byte(text)))
		if said := strings.Join(got.Warnings, ""); !reflect.DeepEqual(got.Map, want) || !strings.HasPrefix(said, warning) || (said == "") != (warning == "") {
			t.Errorf("%q: %+v, %q", text, got.Map.Base, got.Warnings)
		}
	}
	marked := must.Get(ant.World{}.ReadMap("trail", []byte(".....\n.S##.\n"))).Map
	if got := play(t, marked, "9", &fsm.Machine{States: []fsm.State{{Actions: []int{1}}}}); !slices.Equal(got.Measures, []float64{2, 2}) {
		t.Errorf("from S: %+v", got)
	}
}

func TestPublicTrailsOfECJAndDEAP(t *testing.T) {
	load := func(name string) *mapfmt.Decoded {
		return must.Get(setup.LoadMap([]sim.World{ant.World{}}, testenv.Data(t, "ant/"+name), mapfmt.Options{}))
	}
	food := func(d *mapfmt.Decoded) int {
		return strings.Count(string(d.Map.Base.Penalty), string(rune(mapfmt.Wall)))
	}
	if deap := load("deap-santafe.txt"); deap.Map.Bounds.Max != (sim.Point{X: 32, Y: 32}) || food(deap) != 89 || len(deap.Warnings) != 1 || !strings.Contains(deap.Warnings[0], ":25: ") {
		t.Errorf("DEAP: %v, %d food, %q", deap.Map.Bounds, food(deap), deap.Warnings)
	}
	if ecj := load("losaltos.trl"); ecj.Map.Base.Width != 100 || ecj.Map.Base.Height != 100 || food(ecj) != 156 || ecj.Warnings != nil {
		t.Errorf("Los Altos: %v, %q", ecj.Map.Bounds, ecj.Warnings)
	}
}

func FuzzTrail(f *testing.F) {
	f.Add([]byte("4 3\n #.\n\nS #"))
	f.Add([]byte("Title\n.#..\n..##\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := (ant.World{}).ReadMap("trail", data); m != nil && (err != nil || m.Map.Check() != nil) {
			t.Errorf("an invalid map was accepted: %v", m.Map.Check())
		}
	})
}
