package plan_test

import (
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/plan"
)

func TestWorkResumesOverAMachineOfAnEarlierVersion(t *testing.T) {
	const old = `<scenario world="pong"><agent><![CDATA[{"format":"mooreland-machine","version":1,"kind":"moore","actions":["A","B"],"conditions":["C"],"start":1,"states":[{"do":["A"]}]}]]></agent></scenario>`
	now := strings.Replace(old, `"version":1`, `"version":2`, 1)
	if saved := (plan.Saved{Scenario: old}); !saved.AgreesWith(plan.Saved{Scenario: now}) || saved.AgreesWith(plan.Saved{Scenario: strings.Replace(now, `["A"]`, `["B"]`, 1)}) {
		t.Error("plans are told apart by their machine's version, or not by its states")
	}
}
