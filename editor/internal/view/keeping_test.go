package view

import (
	"os"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/must"
)

func TestAMachineOpensInItsOwnScenarioOrAsks(t *testing.T) {
	u := newUser(t)
	write := func(name, madeIn string) {
		must.Do(os.WriteFile(name, []byte(`{"format":"mooreland-machine","version":2,"world":"firefighter",`+madeIn+`"kind":"moore","start":1,"states":[{}]}`), 0o644))
	}
	write("timed.json", `"made_in":{"scenario":"fire-timed"},`)
	write("silent.json", "")
	plays := func(machine, scenario string) {
		t.Helper()
		u.expect(machine+" in "+scenario, func() bool {
			return len(u.app.dialogs) == 0 && u.app.s.Stage.Driver.Name == machine && u.app.s.Task() == scenario
		})
	}
	open := func(name string) {
		u.do(func() { u.app.openPath(name) })
		u.settle()
	}
	u.start("timed.json")
	plays("timed.json", "fire-timed")
	open("silent.json")
	u.click("in fire-mealy")
	plays("silent.json", "fire-mealy")
	open("timed.json")
	u.click("Here")
	plays("timed.json", "fire-mealy")
	u.press("5")
	u.click("+ State")
	u.do(u.app.askToQuit)
	u.expect("a question", func() bool { return strings.Contains(u.app.dialogs[0].text, "1 edited machine") })
}
