package export

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"text/template"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/testenv"
	"github.com/mooreland/mooreland/internal/fsmtest"
)

const ticks = 60

// A player is the agent that the harness of each language copies: its inputs
// come from one small generator, and it notes every call.
type player struct {
	chance int
	calls  []string
}

func (p *player) next(n int) int {
	p.chance = (p.chance*75 + 74) % 65537
	return p.chance / 7 % n
}

// Inputs change with every reading, so the order of readings is checked too.
func (p *player) Condition(int) bool { return p.next(3) == 0 }
func (p *player) Sensor(int) float64 { return float64(p.next(100)) / 10 }
func (p *player) Enter(action int)   { p.calls = append(p.calls, fmt.Sprint("enter", action)) }
func (p *player) Update(action int)  { p.calls = append(p.calls, fmt.Sprint("update", action)) }
func (p *player) Exit(action int)    { p.calls = append(p.calls, fmt.Sprint("exit", action)) }

type trial struct {
	Name                         name
	Actions, Conditions, Sensors []name
	file                         fsm.File
}

func awkwardNames() []string {
	return []string{
		"Go to door", "GoToDoor", "go_to_door", "Éteindre l'été", `say "hi"`, "class", "func", "if", "self", "default", "State", "nothing", "idle", "null", "PI",
		"*/ exit(1); /*", "// x\nimport os", "# x\r\nquit()", "--> <a>&amp;", "]]>", `back\`, "??/", "2nd", "2 nd", "", " ", "火を消す", "水", "\u202eabc\u2028x()", "\x00", "{{.}}%s",
		"go:generate rm", "+build ignore", "constructor", "__proto__", "toString", "a 1", "a1", strings.Repeat("long", 100),
	}
}

// trials returns random machines, half of them with awkward names, and the calls that each makes here.
func trials() (list []trial, want string) {
	r := rand.New(rand.NewPCG(6, 1))
	for i := range 60 {
		v, pool := fsm.Vocabulary{Actions: []string{"Wait", "Walk", "Shoot"}, Conditions: []string{"Near", "Empty"}, Sensors: []string{"Charges"}}, awkwardNames()
		r.Shuffle(len(pool), func(a, b int) { pool[a], pool[b] = pool[b], pool[a] })
		if i%2 == 1 {
			v = fsm.Vocabulary{Actions: pool[:14], Conditions: pool[10:24], Sensors: pool[20:30]}
		}
		m := fsmtest.Machine(r, v, 8)
		for s, state := range m.States {
			if i%2 == 1 {
				m.States[s].Name = pool[r.IntN(len(pool))]
			}
			for _, t := range state.Transitions {
				for j := range t.Guard {
					if t.Guard[j].Numeric() {
						t.Guard[j].Threshold = float64(r.IntN(100)) / 10 // so that inputs land exactly on some
					}
				}
			}
		}
		list = append(list, trial{
			newName(fmt.Sprint("m", i), ""), distinctNames(v.Actions, "action"), distinctNames(v.Conditions, "condition"), distinctNames(v.Sensors, "sensor"),
			fsm.File{Vocabulary: v, Machine: m},
		})
		agent, runner := &player{chance: i}, fsm.NewRunner(m)
		runner.Start(agent)
		for range ticks {
			runner.Tick(agent)
		}
		want += strings.Join(append(agent.calls, "end\n"), "\n")
	}
	return list, want
}

func TestExportedCodeMakesTheSameCalls(t *testing.T) {
	list, want := trials()
	if strings.Count(want, "exit") < 500 || strings.Count(want, "update") < 500 {
		t.Fatal("the machines do too little to show anything")
	}
	for _, c := range []struct {
		format, file, harness string
		commands              []string
	}{
		{"go", "%[1]s/%[1]s.go", "main.go", []string{"go mod init trial", "go run ."}},
		{"c", "%s.h", "main.c", []string{"cc -std=c99 -Wall -Wextra -pedantic -Werror -o main main.c", "./main"}},
		{"c", "%s.h", "main.c", []string{"c++ -x c++ -Wall -Wextra -Werror -o main main.c", "./main"}},
		{"csharp", "%s.cs", "main.cs", []string{"mcs -warnaserror -out:main.exe -recurse:*.cs", "mono main.exe"}},
		{"js", "%s.mjs", "main.mjs", []string{"node main.mjs"}},
		{"gdscript", "%s.gd", "main.gd", []string{"godot3-server --no-window -s main.gd"}},
		{"scxml", "%s.scxml", "scxml.cjs", []string{"node scxml.cjs"}},
	} {
		t.Run(c.format, func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			write := func(name string, data []byte, err error) {
				if path := filepath.Join(folder, name); err != nil || os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, data, 0o644) != nil {
					t.Fatal(name, err)
				}
			}
			for _, one := range list {
				code, err := Encode(c.format, one.file, one.Name.Lower())
				write(fmt.Sprintf(c.file, one.Name.Lower()), code, err)
			}
			var harness strings.Builder
			functions := template.FuncMap{"inc": func(i int) int { return i + 1 }, "ticks": func() int { return ticks }, "phases": phases}
			err := template.Must(template.New(c.harness+".tmpl").Funcs(functions).ParseFiles("testdata/"+c.harness+".tmpl")).Execute(&harness, list)
			write(c.harness, []byte(harness.String()), err)
			var got []byte
			for _, line := range c.commands {
				words := strings.Fields(line)
				if !strings.HasPrefix(words[0], ".") {
					words[0] = testenv.Program(t, words[0])
				}
				command := exec.CommandContext(t.Context(), words[0], words[1:]...)
				command.Dir = folder
				if c.format == "scxml" {
					command.Env = append(os.Environ(), "NODE_PATH="+testenv.NodeModules(t, "@scion-scxml/scxml"))
				} else if c.format == "gdscript" {
					command.Env = append(os.Environ(), "HOME="+folder)
				}
				got, err = command.CombinedOutput()
				if err != nil {
					t.Fatalf("%s: %v\n%.3000s", line, err, got)
				}
			}
			_, calls, _ := strings.Cut(string(got), "begin\n")
			calls, _, _ = strings.Cut(calls, "done\n")
			if calls != want {
				gotTrials, wantTrials := strings.Split(calls, "end\n"), strings.Split(want, "end\n")
				for i := range gotTrials {
					if gotTrials[i] != wantTrials[i] {
						t.Fatalf("machine %d called\n%.600q\nand not\n%.600q\n%.1000s", i, gotTrials[i], wantTrials[i], got)
					}
				}
				t.Fatalf("only %d machines ran: %.1000s", len(gotTrials)-1, got)
			}
		})
	}
}

func TestNamesBecomeIdentifiers(t *testing.T) {
	var got []string
	for _, n := range distinctNames([]string{"GoToFlame", "go to flame", "Éteindre l'été", "2nd", "水", "火", "HP low"}, "action") {
		got = append(got, n.Pascal())
	}
	if want := []string{"GoToFlame", "GoToFlame2", "EteindreLEte", "Action2nd", "Action", "Action2", "HpLow"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAnyNameForTheMachineGivesValidGo(t *testing.T) {
	list, _ := trials()
	for _, title := range awkwardNames() {
		if _, err := Encode("go", list[1].file, title); err != nil { // gofmt parses it
			t.Errorf("%q: %v", title, err)
		}
	}
}
