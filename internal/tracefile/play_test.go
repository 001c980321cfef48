package tracefile

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"testing"
)

func playIn(text string) (string, error) {
	episodes, warnings, err := ReadPlay(context.Background(), "t.csv", []byte(text), guard().Vocabulary)
	var all []string
	for _, episode := range episodes {
		var ticks []string
		for _, tick := range episode {
			ticks = append(ticks, fmt.Sprintf("%b %g %s%v", tick.Sensed[0], tick.Sensed.Sensor(1), tick.State, tick.Actions))
		}
		all = append(all, strings.Join(ticks, ", "))
	}
	return strings.Join(append(all, warnings...), "; "), err
}

func TestReadingPlay(t *testing.T) {
	const header = "episode,tick,Sees,Hears,Range,action\n"
	for text, want := range map[string]string{
		clean: "0 1234.5 a, b[], 1 0.25 2[2 1]",
		header + "1,1,0,1,3,walk\n2,1,0,0,4,idle\n1,2,1,1,5,Walk + =run\n": "10 3 [1], 11 5 [1 2]; 0 4 []",
		header + "1,1,0,0,3,Walk\n1,2,0,0,3,Walk":                          "0 3 [1], 0 3 [1]",
		header + "1,1,0,0,3,Walk\n1,2,0,0,3,Wa":                            "0 3 [1]; t.csv:3: the last row is cut short, and is left out",
		header + "1,1,0,0,3,Walk\n1,2,0,0,3,":                              "0 3 [1]; t.csv:3: the last row is cut short, and is left out",
		header + "1,1,0,0,3,Wlak\n":                                        `t.csv:2: unknown action "Wlak"; did you mean "Walk"?`,
		"tick,Sees,Hears,Range,state\n":                                    `t.csv:1: there is no column "action"; add one that names what the player did in each tick`,
		"tick,Sees,Hears,Range\n":                                          `t.csv:1: this is not a trace without a column "action"; add one that names what the player did in each tick`,
		"Sees,Hears,Range,action\n":                                        `t.csv:1: this is not a trace without a column "tick"; add one that counts the rows of each episode from 1`,
		"tick,Sees,Hears,Rang,action\n":                                    `t.csv:1: there is no column "Range"; if that is "Rang", rename it`,
		"tick,Sees,Range,action\n":                                         `t.csv:1: there is no column "Hears"; log it in each tick, or fill one with 0 if the player could not sense it`,
	} {
		got, err := playIn(text)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q\ngives %s\n want %s", text, got, want)
		}
	}
}

func FuzzReadPlay(f *testing.F) {
	f.Add(clean)
	f.Add("tick;action;Sees;Hears;Range\n0;walk;true;0;1,5\n1;;0;1;nan\n0;idle;0;0;0")
	f.Fuzz(func(t *testing.T, text string) {
		episodes, _, err := ReadPlay(t.Context(), "t.csv", []byte(text), guard().Vocabulary)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "t.csv") {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		var written bytes.Buffer
		writer := NewWriter(&written, guard())
		for _, episode := range episodes {
			if err := writer.Play(episode); err != nil {
				t.Fatal(err)
			}
		}
		if again, _, err := ReadPlay(t.Context(), "t.csv", written.Bytes(), guard().Vocabulary); err != nil || len(again) != len(episodes) {
			t.Errorf("%d episodes were written, and %d read: %v", len(episodes), len(again), err)
		}
	})
}
