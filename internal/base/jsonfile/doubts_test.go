package jsonfile

import (
	"encoding/json"
	"testing"
)

type doubted struct {
	Header
	Fitness float64            `json:"fitness"`
	ToSolve *int               `json:"to_solve"`
	Best    []float64          `json:"best,omitempty"`
	Pairs   [][2]int           `json:"pairs,omitempty"`
	Means   map[string]float64 `json:"means,omitempty"`
	Inner   []doubted          `json:"inner,omitempty"`
	Own     json.RawMessage    `json:"own,omitempty"`
}

func TestNothingIsPassedOverInSilence(t *testing.T) {
	const head = `{"format": "log", "version": 1, "to_solve": null,` + "\n"
	for rest, want := range map[string]string{
		`"Fitn\u0065ss": 1, "own": {"a": [null, "\"}"]}}`: "",
		`"fitnes": 1}`:                         `f:2: unknown key "fitnes"; did you mean "fitness"?`,
		`"best": []}`:                          `f:1: the key "fitness" is missing`,
		`"fitness": null}`:                     `f:2: "fitness" cannot be or hold null; it takes a number`,
		`"fitness": 1, "fitness": 2}`:          `f:2: the key "fitness" stands twice`,
		`"fitness": 1, "best": [1, null]}`:     `f:2: "best" cannot be or hold null; it takes a number`,
		`"fitness": 1, "means": {"hit":null}}`: `f:2: "hit" cannot be or hold null; it takes a number`,
		`"fitness": 1, "pairs": [[1, 2, 3]]}`:  `f:2: "pairs" has a list of 3 where it takes 2`,
		`"fitness": 1, "inner": [{}]}`:         `f:2: the key "format" is missing`,
	} {
		got := ""
		if _, err := DecodeExact[doubted]("f", []byte(head+rest), Header{"log", 1}); err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s\ngot  %s\nwant %s", rest, got, want)
		}
	}
}

func FuzzDoubts(f *testing.F) {
	f.Add(`{"format": "l\"", "inner": [{"pairs": [[1], null]}, 3], "means": {"a": {}}, "own": [1e3]} `)
	f.Fuzz(func(t *testing.T, text string) {
		if !json.Valid([]byte(text)) {
			return
		}
		for doubt := range Doubts[doubted](text) {
			if doubt.Offset >= len(text) {
				t.Errorf("%q is outside the text", doubt.Text)
			}
		}
	})
}
