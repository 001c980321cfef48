//go:build unix

package evaluator

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

type log struct {
	sync.Mutex
	text strings.Builder
}

func (l *log) Write(data []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return l.text.Write(data)
}

const plain = `{"actions": ["A"], "conditions": ["C"]}`

func read(description string) (*world, error) {
	w, err := Reader{}.ReadWorld(setup.Source{Name: "description", Text: description})
	if err != nil {
		return nil, err
	}
	return w.(*world), nil
}

func oneLoop(guard ...fsm.Test) *fsm.Machine {
	return &fsm.Machine{States: []fsm.State{{Actions: []int{1}, Transitions: []fsm.Transition{{Guard: guard}}}}}
}

// play has a judge run a command for each request, with its $id, and returns all that came of it.
func play(command string, m *fsm.Machine) string {
	var said log
	w := must.Get(read(plain))
	w.pool = &Pool{Command: `while read -r line; do id=${line#*'"id":'}; id=${id%%,*}; ` + command + "; done", Timeout: time.Minute, Log: &said}
	defer w.pool.Close(time.Second)
	var out sim.Outcome
	if err := (&scorer{world: w, ctx: context.Background()}).Score(m, 0, &out); err != nil {
		return err.Error()
	}
	said.Lock()
	defer said.Unlock()
	return fmt.Sprint(out.Measures, out.Fired, " ", strings.ReplaceAll(said.text.String(), w.pool.Command, ""), ".")
}

func answering(keys string) string { return `echo '{"id": '$id'.0, ` + keys + `}'` }

func TestWhatJudgesAnswer(t *testing.T) {
	for _, c := range [][2]string{
		{answering(`"fitness": 7.0, "fired": [[1.0, 1e0]], "error": null`), "[7 7] [{0 0}] ."},
		{`[ $id = 1 ] && printf 'Engine v4\r\n\n42\n{level}\n'; ` + answering(`"fitness": 7`), "[7 7] [{0 0}] Engine v4\n42\n{level}\n."},
		{answering(`"fitness": 7, "solvd": true`), `unknown key "solvd"; did you mean "solved"?`},
		{answering(`"fitness": 7, "solved": null`), `"solved" cannot be or hold null`},
		{answering(`"fitness": 7, "goal": null`), `whose "goal" is null`},
		{answering(`"fitness": 7, "solved": 1`), `"solved" cannot be a JSON number; it takes true or false`},
		{answering(`"fitness": null`), `which lacks a "fitness"`},
		{answering(`"fitness": 7, "senses": [[null]]`), `"senses" must be rows of numbers, true and false, not null`},
		{answering(`"fitness": 7, "fired": [[1, 1.5]]`), `must be pairs of whole numbers`},
		{answering(`"fitness": '$id'`), "answered the same request differently: for one machine and seed 0, first fitness 1, goal 1, solved false, and then fitness 2"},
		{`echo "{'id': $id, 'fitness': 7}"`, "takes double quotes"},
		{`sleep 3600 & echo Crashed; exit 3`, `ended before it answered (exit status 3); its last line, "Crashed", is not a JSON object`},
		{`kill -TTIN 0`, "it asked at the terminal"},
	} {
		if got := play(c[0], oneLoop()); !strings.Contains(got, c[1]) {
			t.Errorf("%s\ngot  %s\nwant %s", c[0], got, c[1])
		}
	}
	if got := play(answering(`"fitness": 7`), oneLoop(fsm.Timer(2))); !strings.Contains(got, `has not described itself with "timers": true`) {
		t.Errorf("with a timer: %s", got)
	}
}

func TestAStuckJudgeEndsWithTheContext(t *testing.T) {
	w := must.Get(read(plain))
	w.pool = &Pool{Command: "sleep 3600", Timeout: time.Hour, Log: &log{}}
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if err := (&scorer{world: w, ctx: ctx}).Score(oneLoop(), 0, &sim.Outcome{}); !errors.Is(err, ctx.Err()) || len(w.pool.workers) > 0 {
		t.Error(err)
	}
}

func TestADescriptionGivesRulesAndTimers(t *testing.T) {
	ruled := must.Get(read(`{"actions": ["A", {"name": "B", "requires": ["C"], "min_ticks": 5.0}], "conditions": ["C"]}`)).spec
	if want := []sim.ActionRule{{Action: "B", Requires: []string{"C"}, MinTicks: 5}}; !reflect.DeepEqual(ruled.Rules, want) || ruled.NoTimers {
		t.Errorf("got %+v", ruled)
	}
	borrowed := must.Get((&Pool{}).describe(&setup.Scenario{World: &world{spec: ruled}}))
	if again := must.Get(read(string(borrowed))).spec; !reflect.DeepEqual(again.Rules, ruled.Rules) {
		t.Errorf("from a scenario: %s", borrowed)
	}
	if !must.Get(read(plain)).spec.NoTimers || must.Get(read(`{"timers": true, `+plain[1:])).spec.NoTimers {
		t.Error("only a judge that asks for timers may get them")
	}
	for action, want := range map[string]string{
		`{"name": "A", "require": ["C"]}`:  `did you mean "requires"?`,
		`{"name": "A", "requires": ["D"]}`: `the action "A": unknown condition "D"`,
		`{"name": "A", "min_ticks": 1.5}`:  `"min_ticks" must be a whole number`,
		`null`:                             `an action is a name in quotes`,
	} {
		if _, err := read(`{"actions": [` + action + `], "conditions": ["C"]}`); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", action, err)
		}
	}
}

func FuzzLines(f *testing.F) {
	f.Add(`{"id": 1.0, "fitness": 2, "fired": [[1, 1]], "senses": [[true]]}`)
	f.Add(`{"actions": [{"name": "A", "min_ticks": 2}], "sensors": [{"name": "S", "min": 0, "max": 1}]}`)
	f.Fuzz(func(t *testing.T, line string) {
		if got, err := (&Pool{Log: &log{}}).readAnswer([]byte(line), 1); err == nil && got.Fitness == nil {
			t.Error("an answer with no fitness was taken")
		}
		if w, err := read(line); err == nil && len(w.spec.Actions) == 0 {
			t.Error("a description with no action was taken")
		}
	})
}
