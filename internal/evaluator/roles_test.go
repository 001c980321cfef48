//go:build unix

package evaluator

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

const twoRoles = `{"protocol": 2, "conditions": ["C"], "roles": [{"name": "cat", "count": 2.0, "actions": ["A"]}, {"name": "rat", "actions": ["B"], "conditions": ["D"]}]}`

func newMatch(w *world) *match { return must.Get(teamTask{w}.NewStage()).(*match) }

func catsAndRat() []sim.Agent {
	m := oneLoop(fsm.Test{Input: 1})
	return []sim.Agent{{Machine: m}, {Machine: m}, {Role: 1, Machine: m}}
}

// playRoles is [play], with a tape for the second cat.
func playRoles(t *testing.T, command string) string {
	var said log
	w := must.Get(read(twoRoles))
	w.pool = &Pool{Command: `while read -r line; do id=${line#*'"id":'}; id=${id%%,*}; ` + command + "; done", Timeout: time.Minute, Log: &said}
	defer w.pool.Close(time.Second)
	m, tape := newMatch(w), fsm.NewTape(1, 0)
	must.Get(m.Scene(t.Context(), 5<<33, catsAndRat())).Things()[1].Runner.Record(tape)
	var out sim.Outcome
	sim.TickWhile(m, &out, func(int) bool { return false })
	result := fmt.Sprint(tape.Ticks(), " ticks")
	for role := range 2 {
		sim.RoleOutcome(m, m.agents, role, &out, &sim.Outcome{})
		if out.Err != nil {
			return out.Err.Error()
		}
		result += fmt.Sprint(" ", out.Measures, out.Solved, out.Fired)
	}
	said.Lock()
	defer said.Unlock()
	return result + " " + strings.ReplaceAll(said.text.String(), w.pool.Command, "") + "."
}

func TestWhatJudgesAnswerForRoles(t *testing.T) {
	const rat = `, "rat": {"fitness": 1, "fired": []}}`
	for _, c := range [][2]string{
		{`{"cat": {"fitness": 7, "goal": 2, "solved": true}` + rat, "0 ticks [7 2] true [{0 0}] [1 1] false [] ."},
		{`{"cat": [{"fitness": 7, "solved": true, "senses": [[0]]}, {"fitness": 8, "senses": [[0], [0], [1]]}]` + rat, "3 ticks [7.5 7.5] false [{0 0}] [1 1] false [] ."},
		{`{"cat": {"fitness": 7, "senses": [[0]]}` + rat, `gives one "senses" for the 2 agents of the role cat`},
		{`{"cat": {"fitness": 7, "solvd": true}` + rat, `did you mean "solved"?`},
		{`{"cat": {"fitness": '$id'}` + rat, "first cat fitness 1, goal 1, solved false; rat fitness 1, goal 1, solved false, and then cat fitness 2"},
		{`{"cat": {"fitness": 7}}`, `which lacks "rat" in its "roles"`},
		{`{"cats": {"fitness": 7}` + rat, `unknown role "cats"; did you mean "cat"?`},
		{`{"cat": [{"fitness": 7}]` + rat, "a list of 1, but the role has 2 agents"},
		{`{"cat": 7` + rat, `answered "cat: 7", which is not a JSON object`},
		{`{"cat": null` + rat, `answered "cat: null", which lacks a "fitness"`},
		{`{"cat": {"fitness": 7, "fired": [[2, 1]]}` + rat, "transition 1 of state 2 fired, but there is none"},
		{`{"cat": {"fitness": 7}, "rat": {"fitness": 7, "senses": [[1]]}}`, `"senses" of the role rat, but there are 2`},
		{`{}, "error": "no level"`, "reported: no level"},
	} {
		if got := playRoles(t, answering(`"roles": `+c[0])); !strings.Contains(got, c[1]) {
			t.Errorf("%s\ngot  %s\nwant %s", c[0], got, c[1])
		}
	}
	sent := playRoles(t, `echo "sent $line"; `+answering(`"roles": {"cat": {"fitness": 1}`+rat))
	for _, want := range []string{`{"protocol":2,"id":1,"seed":5,"counts":{"cat":2,"rat":1},"machines":{"cat":{`, `"actions":["B"],"conditions":["C","D"]`, `"senses":["cat"]}`} {
		if !strings.Contains(sent, want) {
			t.Errorf("%s lacks %s", sent, want)
		}
	}
}

func TestADescriptionGivesRoles(t *testing.T) {
	w := must.Get(read(twoRoles))
	base := setup.Scenario{World: w, Params: must.Get(sim.Defaults(w.spec.Params).With("count_rat", "4"))}
	again := must.Get(read(string(must.Get((&Pool{}).describe(&base))))).spec
	if got := fmt.Sprint(must.Get(again.Counts(sim.Defaults(again.Params))), again.For(1).Vocabulary(), again.NoTimers, again.Check()); got != "[2 4] {[B] [C D] []} true <nil>" {
		t.Error(got)
	}
	if own := must.Get(read(`{"roles": ["its own"], ` + plain[1:])).spec; own.Roles != nil {
		t.Error("a description of protocol 1 was given roles")
	}
	const cat = `{"name": "cat", "actions": ["A"], "conditions": ["C"]`
	for roles, want := range map[string]string{
		`[]`:                                  `1 to 16 "roles"`,
		`[` + cat + `}], "protocol": 3`:       "protocol 3",
		`[` + cat + `}, {"name": "rat"}]`:     `the role "rat": it has no "actions"`,
		`[` + cat + `}, {"name": "Cat"}]`:     `the role "Cat": it is declared twice`,
		`[{"name": "a=b"}]`:                   `the role "a=b": its "name" must be`,
		`[` + cat + `, "count": 0}]`:          `the role "cat": its "count" must be`,
		`[` + cat + `}], "conditions": ["c"]`: `the role "cat": it needs`,
		`[` + cat + `}, {"name": "rat", "count": 500, "actions": ["A"], "conditions": ["C"]}]`: "501 agents in all",
	} {
		if _, err := read(`{"roles": ` + roles + `}`); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", roles, err)
		}
	}
}

func FuzzRoles(f *testing.F) {
	f.Add(twoRoles)
	f.Add(`{"id": 1, "roles": {"cat": [{"fitness": 2, "senses": [[true]]}, {"fitness": 1}], "rat": {"fitness": 0}}}`)
	f.Fuzz(func(t *testing.T, line string) {
		if w, err := read(line); err == nil && len(w.spec.Roles) > 0 && len(w.spec.For(0).Actions) == 0 {
			t.Error("a role with no action was taken")
		}
		w := must.Get(read(twoRoles))
		w.pool = &Pool{Log: &log{}}
		scores, err := newMatch(w).readScores([]byte(line), teamRequest{ID: 1, Counts: map[string]int{"cat": 2, "rat": 1}})
		if err == nil && (len(scores) != 3 || scores[0].Fitness == nil) {
			t.Errorf("%d scores were taken", len(scores))
		}
	})
}
