package cli

import (
	"strings"
	"testing"
)

func TestMachinesAsPeopleGiveThem(t *testing.T) {
	t.Chdir(t.TempDir())
	plain, _ := succeed(t, "run fire-mealy --episodes 2 --machine 02,30/02,30")
	if pasted, _ := succeed(t, "run fire-mealy --episodes 2 --machine", "Individuo: 0,2 || 3,0 ---> f = 12.5\n0,2 || 3,0"); pasted != plain {
		t.Errorf("the pasted genome scores\n%sand not\n%s", pasted, plain)
	}
	put("old.json", `{"format": "mooreland-machine", "version": 1, "kind": "moore", "start": 1, "states": [{"do": ["GoToFlame"]}],
		"superstates": [{"states": [1], "transitions": [{"when": [{"is": "MoreFlames"}], "to": 1}]}]}`)
	if _, log := succeed(t, "run fire-moore --episodes 1 --machine old.json"); !strings.Contains(log, `give it "restart": false`) {
		t.Errorf("the warnings are %q", log)
	}
}
