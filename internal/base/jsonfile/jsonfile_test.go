package jsonfile

import (
	"net/netip"
	"strings"
	"testing"
)

func TestErrorsSpeakOfTheFileAndNotOfGo(t *testing.T) {
	type Score struct {
		Fitness *float64 `json:"fitness"`
	}
	type record struct {
		Score
		Seed   uint64     `json:"seed"`
		Solved bool       `json:"solved"`
		Host   netip.Addr `json:"host"`
	}
	type file struct {
		Header
		Records []record `json:"records"`
	}
	with := func(records string) string {
		return "{\"format\": \"log\", \"version\": 1,\n\"records\": " + records + "}"
	}
	for text, want := range map[string]string{
		with(`[{"fitness": "n/a"}]`):        `f:2: "records.fitness" cannot be a JSON string; it takes a number`,
		with(`[{"seed": -1}]`):              `f:2: "records.seed" cannot be a JSON number -1; it takes a whole number from 0`,
		with(`[{"solved": 1}]`):             `f:2: "records.solved" cannot be a JSON number; it takes true or false`,
		with(`[{"host": 1}]`):               `f:2: "records.host" cannot be a JSON number; it takes text in quotes`,
		with(`[3]`):                         `f:2: "records" cannot be a JSON number; it takes an object in { }`,
		with(`{}`):                          `f:2: "records" cannot be a JSON object; it takes a list in [ ]`,
		`{"format": "log", "version": 1.5}`: `f:1: "version" cannot be a JSON number 1.5; it takes a whole number`,
		`{"version": 1}`:                    `f: this is not a log file: it has no "format" key`,
		"// mine\n" + with(`[]`):            `f: this is not a log file: it does not start with {`,
	} {
		if _, err := Decode[file]("f", []byte(text), Header{"log", 1}); err == nil || err.Error() != want {
			t.Errorf("%s\ngot  %v\nwant %s", text, err, want)
		}
	}
}

func TestTheFormatIsFoundWhereverItStands(t *testing.T) {
	long := `"best": [` + strings.Repeat("1, ", 50_000) + "1]"
	for text, want := range map[string]string{
		`{"format": "log", "broken`:                       "log",
		`{"format": "log"}` + "\n" + `{"format": "line"}`: "log",
		`{` + long + `, "version": "1", "format": "log"}`: "log",
		`{` + long + `, "inner": {"format": "log"}}`:      "",
		`["format", "log"]`:                               "",
	} {
		if got := Format([]byte(text)); got != want {
			t.Errorf("%.40s: got %q, want %q", text, got, want)
		}
	}
}
