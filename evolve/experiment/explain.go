package experiment

import (
	"context"
	"io"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/explain"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

type (
	// An Explanation has a field for each key of "mooreland explain --json": its States have a Name, a Sentence,
	// a Share and a Worth, and its Transitions have From, To, a Sentence, Fired and a Worth. Worst and Best are layouts.
	Explanation = explain.Explanation
	// A Comparison has a field for each key of "mooreland check --json", such as Agrees, FirstDifference and Senses.
	Comparison = explain.Comparison
)

// Explain says what each state and transition of a machine does for its [Plan.Score].
func (p Plan) Explain(ctx context.Context, m *fsm.Machine, episodes int) (*Explanation, error) {
	return explain.Machine(ctx, p.plan, setup.MachineFile(p.plan.Spec(), m), episodes)
}

// WriteTrace writes CSV with a row for each tick of those episodes, as "mooreland run --trace" does.
func (p Plan) WriteTrace(ctx context.Context, m *fsm.Machine, episodes int, to io.Writer) error {
	return explain.WriteTrace(ctx, p.plan, []sim.Agent{p.plan.Scenario.Trainee().DrivenAs(sim.Agent{Machine: m})}, episodes, to)
}

// Check compares such a trace from a game with the machine, and its senses with those of so many episodes here.
func (p Plan) Check(ctx context.Context, m *fsm.Machine, episodes int, trace []byte) (*Comparison, error) {
	return explain.Check(ctx, p.plan, m, "the trace", trace, episodes)
}
