package experiment

import (
	"context"
	"fmt"

	"github.com/mooreland/mooreland/internal/learn"
	"github.com/mooreland/mooreland/internal/tracefile"
)

// Learned has a field for each key of "mooreland learn --json", such as Machine, Agreement and Baseline.
type Learned = learn.Result

// Learn finds a small machine that plays as the traces do, as "mooreland learn" does. Each is CSV, as from [Plan.WriteTrace].
func (p Plan) Learn(ctx context.Context, traces ...[]byte) (*Learned, error) {
	var play []tracefile.Episode
	var warnings []string
	for i, trace := range traces {
		episodes, more, err := tracefile.ReadPlay(ctx, fmt.Sprint("trace ", i+1), trace, p.plan.Spec().Vocabulary())
		if err != nil {
			return nil, err
		}
		play, warnings = append(play, episodes...), append(warnings, more...)
	}
	learned, err := learn.FromPlay(ctx, p.plan, play)
	if err != nil {
		return nil, err
	}
	learned.Warnings = append(warnings, learned.Warnings...)
	return learned, nil
}
