package fsm_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
)

func TestNoKeyIsPassedOver(t *testing.T) {
	for want, change := range map[string][2]string{
		`m.json:7: unknown key "if"; did you mean "when"?`:             {`"when"`, `"if"`},
		`m.json:6: unknown key "action"; did you mean "do"?`:           {`"do"`, `"action"`},
		`unknown key "transition"; did you mean "transitions"?`:        {`"transitions"`, `"transition"`},
		`unknown key "above"; did you mean "at_least"?`:                {`"below"`, `"above"`},
		`unknown key "superstate"; did you mean "superstates"?`:        {`"superstates"`, `"superstate"`},
		`unknown key "colour"; choose from name, do, locked`:           {`"locked"`, `"colour"`},
		`m.json:7: the key "to" stands twice`:                          {`"to": 3`, `"to": 3, "to": 1`},
		`the key "is" stands twice`:                                    {`"is": "Red"`, `"is": "Red", "is": "Green"`},
		`the key "to" is missing`:                                      {`"to": 3,`, ``},
		`the key "after" cannot stand here; it belongs in a test`:      {`"to": 3`, `"to": 3, "after": 2`},
		`the key "when" cannot stand here; it belongs on a transition`: {`"name": "Driving"`, `"when": []`},
		`the key "do" cannot stand here`:                               {`"name": "Moving"`, `"do": ["Go"]`},
		`"places" has a list of 3 where it takes 2`:                    {`[0, 0]`, `[0, 0, 0]`},
	} {
		if _, err := parse(strings.Replace(sampleOfVersion2(), change[0], change[1], 1)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := parse(strings.Replace(sampleOfVersion2(), `"locked": true`, `"transitions": null`, 1)); err != nil {
		t.Error(err)
	}
}

func TestAFileWithoutListsOfNamesFitsByThoseItUses(t *testing.T) {
	bare := regexp.MustCompile(`"actions".*`).ReplaceAllString(sampleOfVersion2(), "")
	file := must.Get(parse(bare))
	if got := strings.Join(file.Vocabulary.Actions, " "); got != "Go Stop Wait" {
		t.Errorf("its actions are %s", got)
	}
	if got, want := words.Describe(must.Get(file.For(words)).Machine), words.Describe(must.Get(parse(sampleOfVersion2())).Machine); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestOnlyAnUnchosenRestartGetsAWarning(t *testing.T) {
	old := strings.Replace(sampleOfVersion2(), `"version": 2`, `"version": 1`, 1)
	if got := must.Get(must.Get(parse(old)).For(words)).Warnings; len(got) != 1 || !strings.HasPrefix(got[0], "m.json: superstate 1: transition 1 enters state 2 again") {
		t.Errorf("got %q", got)
	}
	chosen := must.Get(parse(strings.Replace(old, `"to": 2}`, `"to": 2, "restart": false}`, 1)))
	if chosen.Warnings != nil || len(chosen.Machine.States[1].Transitions) != 2 {
		t.Errorf("got %q for\n%s", chosen.Warnings, words.Describe(chosen.Machine))
	}
}

func TestGenomesAsTheThesisPrintsThem(t *testing.T) {
	const mealy, moore = "020,300,001/050,400,002", "020,300,001"
	for text, want := range map[string]string{
		"Individuo: 0,2,0 || 3,0,0 || 0,0,1 ---> f = 1021.5\n0,5,0 || 4,0,0 || 0,0,2":                     mealy,
		"Individuo:\r\n0,2,0 || 3,0,0 || 0,0,1 || ---> f = -3,5\r\n   0,5,0 || 4,0,0 || 0,0,2 ||\r\n":     mealy,
		"Individuo: 0,2,0 || 3,0,0 || 0,0,1 ---> f = 12 0,5,0 || 4,0,0 || 0,0,2":                          mealy,
		"Individuo: 020,300,001 —> f = …\n050,400,002":                                                    mealy,
		"Individuo: 0,2,0 || 3,0,0 || 0,0,1 ---> f = 7.25":                                                moore,
		"Individuo: 0,2,0 || 3,0,0 ---> f = 7.25\n0,0,1":                                                  moore,
		"Individuo: 0,2,0 || 3,0, ---> f = 7.25\n0 || 0,0,1":                                              moore,
		"0,2,0 || 3,0,0 || 0,0,1\n0,5,0 || 4,0,0 || 0,0,2":                                                mealy,
		"Individuo: 0,2,0 || 3,0,0 || 0,0,1 ---> f = 1\n0,5,0 || 4,0 || 0,0,2":                            "among its actions, row 2 has 2 genes",
		"Individuo: 0,2,0 || 3,0,0 || 0,0,1 ---> f = 1\nIndividuo: 0,2,0 || 3,0,0 || 0,0,1 ---> f = 2.25": "it holds 2 individuals",
	} {
		x, err := fsm.ParseMatrix(text)
		if !fsm.LooksLikeMatrix(text) || err != nil && !strings.Contains(err.Error(), want) || err == nil && x.String() != want {
			t.Errorf("%q: got %v, %v; want %s", text, x, err, want)
		}
	}
	for _, name := range []string{"2.json", "guard", "runs/02,10", "Individuo"} {
		if fsm.LooksLikeMatrix(name) {
			t.Errorf("%q is taken for a genome", name)
		}
	}
}
