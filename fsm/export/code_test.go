package export

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/printer"
	"go/token"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"text/template"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/testenv"
	"github.com/mooreland/mooreland/internal/fsmtest"
)

const ticks = 60

// A player is the agent that the harness of each language copies: its inputs
// come from one small generator, and it notes every call.
type player struct {
	chance int
	scale  float64
	calls  []string
}

func (p *player) next(n int) int {
	p.chance = (p.chance*75 + 74) % 65537
	return p.chance / 7 % n
}

// Inputs change with every reading, so the order of readings is checked too.
func (p *player) Condition(int) bool { return p.next(3) == 0 }
func (p *player) Sensor(int) float64 { return float64(p.next(100)) / p.scale }
func (p *player) Enter(action int)   { p.calls = append(p.calls, fmt.Sprint("enter", action)) }
func (p *player) Update(action int)  { p.calls = append(p.calls, fmt.Sprint("update", action)) }
func (p *player) Exit(action int)    { p.calls = append(p.calls, fmt.Sprint("exit", action)) }

type trial struct {
	Name                                 name
	Actions, Conditions, Sensors, States []name
	file                                 fsm.File
}

func awkwardNames() []string {
	return []string{
		"Go to door", "GoToDoor", "go_to_door", "Éteindre l'été", `say "hi"`, "class", "func", "if", "self", "default", "State", "nothing", "idle", "null", "PI",
		"*/ exit(1); /*", "// x\nimport os", "# x\r\nquit()", "--> <a>&amp;", "]]>", `back\`, "??/", "2nd", "2 nd", "", " ", "火を消す", "水", "\u202eabc\u2028x()", "\x00", "{{.}}%s",
		"go:generate rm", "+build ignore", "constructor", "__proto__", "toString", "a 1", "a1", "=1+1", "a, b", "🔥 1", strings.Repeat("long", 100),
	}
}

// trials returns random machines with timers, locks and superstates, half of them with awkward names.
func trials() (list []trial) {
	r := rand.New(rand.NewPCG(6, 1))
	for i := range 60 {
		v, pool := fsm.Vocabulary{Actions: []string{"Wait", "Walk", "Shoot"}, Conditions: []string{"Near", "Empty"}, Sensors: []string{"Charges"}}, awkwardNames()
		r.Shuffle(len(pool), func(a, b int) { pool[a], pool[b] = pool[b], pool[a] })
		if i%2 == 1 {
			v = fsm.Vocabulary{Actions: pool[:14], Conditions: pool[10:24], Sensors: pool[20:30]}
		}
		design := fsmtest.Design(r, v, 8)
		for s := range design.Machine.States {
			if i%2 == 1 {
				design.Machine.States[s].Name = pool[r.IntN(len(pool))]
			}
			for _, source := range design.Sources(s) {
				for j, test := range design.At(source).Guard {
					if test.Numeric() {
						design.At(source).Guard[j].Threshold = float64(r.IntN(100)) / 10 // so that inputs land exactly on some
					}
				}
			}
		}
		for g := range design.Groups {
			design.Groups[g].Name = pool[r.IntN(len(pool))]
		}
		m := design.Flatten()
		list = append(list, trial{
			newName(fmt.Sprint("m", i), ""), distinctNames(v.Actions, "action"), distinctNames(v.Conditions, "condition"), distinctNames(v.Sensors, "sensor"),
			distinctNames(v.StateNames(m), "s"), fsm.File{Vocabulary: v, Machine: m, Design: design},
		})
	}
	return list
}

// plainly plays as the first half of each harness does, which has only what the first release had.
func (one trial) plainly(seed int) []string {
	agent, runner := &player{chance: seed, scale: 10}, fsm.NewRunner(one.file.Machine)
	runner.Start(agent)
	for range ticks {
		runner.Tick(agent)
	}
	return append(agent.calls, "end")
}

// fully plays as the second half does: it traces, saves, goes back, resumes elsewhere, and stops from a hook and from outside.
func (one trial) fully(seed int, conditions, sensors []string) []string {
	v, m := one.file.Vocabulary, one.file.Machine
	agent, runner := &player{chance: seed, scale: 7}, fsm.NewRunner(m)
	say := func(cells ...string) { agent.calls = append(agent.calls, csvLine(cells)) }
	run := func(times int) {
		for range times {
			if from := runner.State(); runner.Tick(agent) {
				say(fmt.Sprint("change ", from, " ", runner.State()))
			}
		}
	}
	stop := func(runner *fsm.Runner) {
		for _, action := range runner.Actions() {
			agent.Exit(action)
		}
	}
	runner.Start(agent)
	say(slices.Concat([]string{"episode", "tick"}, conditions, sensors, []string{"state", "action"})...)
	for tick := range 20 {
		row := []string{"3", strconv.Itoa(tick + 1)}
		for range conditions {
			row = append(row, map[bool]string{false: "0", true: "1"}[agent.Condition(0)])
		}
		for range sensors {
			row = append(row, fmt.Sprint(agent.Sensor(0)))
		}
		run(1)
		var actions []string
		for _, action := range runner.Actions() {
			actions = append(actions, v.Actions[action-1])
		}
		say(append(row, cmp.Or(m.States[runner.State()].Name, strconv.Itoa(runner.State()+1)), strings.Join(actions, "+"))...)
	}
	saved := runner.Clone()
	run(12)
	runner = saved.Clone()
	run(12)
	for range 12 {
		if saved.Tick(agent) {
			say("stopping")
			break
		}
	}
	stop(saved)
	stop(runner)
	return append(agent.calls, "refused", "end")
}

func csvLine(cells []string) string {
	for i, text := range cells {
		cells[i] = cell(text)
	}
	return strings.Join(cells, ",")
}

func texts(hooks []hook) (list []string) {
	for _, one := range hooks {
		list = append(list, one.Text)
	}
	return list
}

// some are the machines of a harness's second half, which is slower to compile.
func some(list []trial) []trial { return list[:20] }

// wanted returns what a harness should print.
func wanted(list []trial) (plain, full string) {
	for i, one := range list {
		plain += strings.Join(one.plainly(i), "\n") + "\n"
	}
	for i, one := range some(list) {
		used := newProgram(one.file, "")
		full += strings.Join(one.fully(i, texts(used.Conditions), texts(used.Sensors)), "\n") + "\n"
	}
	return plain, full
}

// compareCalls lets a number be written in any way that reads back the same.
func compareCalls(t *testing.T, printed []byte, want string) {
	t.Helper()
	_, calls, _ := strings.Cut(string(printed), "begin\n")
	calls, _, _ = strings.Cut(calls, "done\n")
	digits := regexp.MustCompile(`,\d+\.\d+`)
	shortest := func(text string) string { return fmt.Sprint(",", must.Get(strconv.ParseFloat(text[1:], 64))) }
	got, wants := strings.SplitAfter(digits.ReplaceAllStringFunc(calls, shortest), "\n"), strings.SplitAfter(want, "\n")
	for i := range max(len(got), len(wants)) {
		if i >= len(got) || i >= len(wants) || got[i] != wants[i] {
			before := wants[:min(i, len(wants))]
			t.Fatalf("in play %d, after %q came\n%.600q\nand not\n%.600q\n%.1000s", strings.Count(strings.Join(before, ""), "end\n"),
				before[max(0, len(before)-3):], strings.Join(got[min(i, len(got)):], ""), strings.Join(wants[min(i, len(wants)):], ""), printed)
		}
	}
}

func writeFile(folder, name string, data []byte) {
	path := filepath.Join(folder, name)
	must.Do(os.MkdirAll(filepath.Dir(path), 0o755))
	must.Do(os.WriteFile(path, data, 0o644))
}

// runHarness fills in a harness, and returns what the last command prints.
func runHarness(t *testing.T, folder, harness string, list []trial, commands ...string) (printed []byte) {
	var text bytes.Buffer
	functions := template.FuncMap{"inc": func(i int) int { return i + 1 }, "ticks": func() int { return ticks }, "phases": phases, "some": some}
	must.Do(template.Must(template.New(harness+".tmpl").Funcs(functions).ParseFiles("testdata/"+harness+".tmpl")).Execute(&text, list))
	writeFile(folder, harness, text.Bytes())
	for _, line := range commands {
		words := strings.Fields(line)
		if words[0] == "godot" {
			words[0] = testenv.Godot(t)
		} else if !strings.HasPrefix(words[0], ".") {
			words[0] = testenv.Program(t, words[0])
		}
		command := exec.CommandContext(t.Context(), words[0], words[1:]...)
		command.Dir = folder
		if harness == "scxml.cjs" {
			command.Env = append(os.Environ(), "NODE_PATH="+testenv.NodeModules(t, "@scion-scxml/scxml"))
		} else if filepath.Ext(harness) == ".gd" {
			command.Env = append(os.Environ(), "HOME="+folder)
		}
		var err error
		if printed, err = command.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%.3000s", line, err, printed)
		}
	}
	return printed
}

// inPackageMain gives a suffix to all that a Go export declares, so that one compilation serves many.
func inPackageMain(code []byte, suffix string) []byte {
	positions := token.NewFileSet()
	file, declared := must.Get(parser.ParseFile(positions, "", code, parser.ParseComments)), map[string]bool{}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			declared[node.Name.Name] = declared[node.Name.Name] || node.Recv == nil
		case *ast.TypeSpec:
			declared[node.Name.Name] = true
		case *ast.ValueSpec:
			for _, name := range node.Names {
				declared[name.Name] = true
			}
		default:
			return true
		}
		return false
	})
	ast.Inspect(file, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok && declared[name.Name] {
			name.Name += suffix
		}
		return true
	})
	file.Name.Name = "main"
	var out bytes.Buffer
	must.Do(printer.Fprint(&out, positions, file))
	return out.Bytes()
}

func TestExportedCodeMakesTheSameCalls(t *testing.T) {
	list := trials()
	plain, full := wanted(list)
	if strings.Count(plain, "exit") < 500 || strings.Count(plain, "update") < 500 || strings.Count(full, "stopping") < 10 {
		t.Fatal("the machines do too little to show anything")
	}
	for _, c := range []struct {
		format, file, harness, want string
		commands                    []string
	}{
		{"go", "%s.go", "main.go", plain + full, []string{"go run -gcflags=-l -ldflags=-w ."}},
		{"c", "%s.h", "main.c", plain + full, []string{"cc -std=c99 -DMOORELAND_TRACE -Wall -Wextra -pedantic -Werror -o main main.c", "./main"}},
		{"c", "%s.h", "main.c", plain, []string{"c++ -x c++ -DMOORELAND_TRACE -Wall -Wextra -Werror -fsyntax-only main.c", "c++ -x c++ -Wall -Wextra -Werror -o main main.c", "./main"}},
		{"csharp", "%s.cs", "main.cs", plain + full, []string{"mcs -warnaserror -out:main.exe -recurse:*.cs", "mono main.exe"}},
		{"js", "%s.mjs", "main.mjs", plain + full, []string{"node main.mjs"}},
		{"gdscript", "%s.gd", "main.gd", plain + full, []string{"godot --headless --quit -s main.gd"}},
		{"scxml", "%s.scxml", "scxml.cjs", plain + full, []string{"node scxml.cjs"}},
	} {
		t.Run(c.format, func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			writeFile(folder, "go.mod", []byte("module trial\ngo 1.22\n"))
			for _, one := range list {
				code := must.Get(Encode(c.format, one.file, one.Name.Lower()))
				if c.format == "go" {
					code = inPackageMain(code, "_"+one.Name.Lower())
				}
				writeFile(folder, fmt.Sprintf(c.file, one.Name.Lower()), code)
			}
			compareCalls(t, runHarness(t, folder, c.harness, list, c.commands...), c.want)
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
	list := trials()
	for _, title := range awkwardNames() {
		if _, err := Encode("go", list[1].file, title); err != nil { // gofmt parses it
			t.Errorf("%q: %v", title, err)
		}
	}
}
