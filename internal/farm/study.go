package farm

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/mooreland/mooreland/internal/base/remote"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/study"
)

type recordOrder struct {
	Plans []plan.Whole // of the arms, in a worker's first order
	Arm   int
	Seed  uint64
}

// Study is [study.Study.Run], with a run at a time for each worker. The pool may be nil.
func Study(ctx context.Context, pool remote.Pool, s study.Study, results *study.Results, finished func(study.Record) error) error {
	if pool == nil {
		return s.Run(ctx, results, finished)
	}
	staff := &remote.Staff{Pool: pool, Job: studyJob}
	defer staff.Close()
	plans := make([]plan.Whole, len(s.Arms))
	for i, arm := range s.Arms {
		var err error
		plans[i], err = arm.Plan.Whole()
		if err != nil {
			return err
		}
	}
	var briefed sync.Map
	s.Workers = pool.Size()
	s.Delegate = func(ctx context.Context, arm int, seed uint64) (result *lab.Result, err error) {
		worker, err := staff.Borrow(ctx)
		if err != nil {
			return nil, err
		}
		order := recordOrder{Arm: arm, Seed: seed}
		if _, was := briefed.LoadOrStore(worker, true); !was {
			order.Plans = plans
		}
		record, err := remote.Ask[[]byte](ctx, worker, order)
		staff.Return(worker, err)
		if err == nil {
			err = json.Unmarshal(record, &result)
		}
		return result, err
	}
	return s.Run(ctx, results, finished)
}

func (w Worker) record(server *remote.Server) {
	var arms []*lab.Prepared
	remote.Answer(server, func(ctx context.Context, order recordOrder) ([]byte, error) {
		for _, whole := range order.Plans {
			p, err := whole.Load(w.Worlds, "the study")
			if err != nil {
				return nil, err
			}
			prepared, err := lab.Prepare(p)
			if err != nil {
				return nil, err
			}
			arms = append(arms, prepared)
		}
		result, err := arms[order.Arm].Record(ctx, order.Seed)
		if err != nil {
			return nil, err
		}
		return json.Marshal(result)
	})
}
