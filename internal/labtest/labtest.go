// Package labtest makes plans and studies for tests.
package labtest

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/study"
	"github.com/mooreland/mooreland/internal/worlds"
	"github.com/mooreland/mooreland/mapfmt"
)

// JSON is a way to compare results.
func JSON[T any](value T) string { return string(must.Get(json.Marshal(value))) }

// Open returns a scenario's plan with settings written as key=value.
func Open(t testing.TB, scenario string, settings ...string) plan.Plan {
	t.Helper()
	p, _, err := lab.Open(worlds.All(), scenario)
	if err != nil {
		t.Fatal(err)
	}
	var list []setup.Setting
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		list = append(list, setup.Setting{Key: key, Value: value})
	}
	return must.Get(p.With(list...))
}

// OnMap returns the plan on another map.
func OnMap(p plan.Plan, name string) plan.Plan {
	p.Scenario.Maps = []setup.NamedMap{{Name: name, Map: must.Get(setup.LoadMap(worlds.All().List, name, mapfmt.Options{})).Map}}
	return p
}

// Study has an arm for each plan.
func Study(runs int, plans ...plan.Plan) study.Study {
	s := study.Study{Runs: runs}
	for i, p := range plans {
		s.Arms = append(s.Arms, study.Arm{Name: fmt.Sprint("arm ", i+1), Plan: p})
	}
	return s
}

// Finish does all the runs of a study.
func Finish(t testing.TB, s study.Study) *study.Results {
	t.Helper()
	results := must.Get(s.Begin())
	if err := s.Run(t.Context(), results, func(study.Record) error { return nil }); err != nil {
		t.Fatal(err)
	}
	return results
}

// Summary does a study, and sums it up.
func Summary(t testing.TB, runs int, plans ...plan.Plan) study.Summary {
	t.Helper()
	return Finish(t, Study(runs, plans...)).Summary()
}
