package study_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/labtest"
	"github.com/mooreland/mooreland/internal/report"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/study"
	"github.com/mooreland/mooreland/mapfmt"
)

// race has one setting under which a search can succeed, and four that punish each flame put out.
func race(t *testing.T, ownK1 string) study.Study {
	base := labtest.Open(t, "fire-mealy", "search=classic", "states=1", "encoding=rules", "population=12", "generations=6", "flames=2", "episodes=1", "shoot_range=99", "k1="+ownK1)
	base.Scenario.Maps = []setup.NamedMap{{Map: mapfmt.New(4, 4)}}
	return study.Study{Runs: 8, Race: true, Arms: must.Get(study.Entrants(base, nil, []string{"k1"}, axes("k1=-400:-100:100,150")))}
}

func TestARaceDropsLosersAndConfirmsItsWinnerOnFreshSeeds(t *testing.T) {
	results := labtest.Finish(t, race(t, "-100"))
	summary := results.Summary()
	tuning, raced := summary.Tuning, map[uint64]bool{}
	var runs []int
	for _, arm := range tuning.Race {
		runs = append(runs, arm.Runs)
		for _, result := range arm.Results {
			raced[result.Seed] = true
		}
	}
	if done, planned := results.Progress(); !slices.Equal(runs, []int{8, 8, 4, 2, 2}) || done != 40 || planned != 40 {
		t.Errorf("runs in the race: %v; %d of %d", runs, done, planned)
	}
	if tuning.Settings["k1"] != "150" || !tuning.Better || summary.Arms[0].Name != tuning.Winner || summary.Arms[1].Settings["k1"] != "-100" {
		t.Errorf("got %s", labtest.JSON(summary))
	}
	for _, arm := range summary.Arms {
		for _, result := range arm.Results {
			if raced[result.Seed] || arm.Runs != 8 {
				t.Errorf("%s has %d runs, and one with the seed %d", arm.Name, arm.Runs, result.Seed)
			}
		}
	}
	if table := must.Get(report.Encode("t.csv", results, nil)); bytes.Count(table, []byte(",fresh,")) != 16 || bytes.Count(table, []byte(",race,")) != 24 {
		t.Errorf("%s", table)
	}
}

func TestARaceSaysWhenNothingIsBetter(t *testing.T) {
	results := labtest.Finish(t, race(t, "150"))
	summary := results.Summary()
	if done, planned := results.Progress(); done != planned || len(summary.Arms) != 1 || summary.Tuning.Better || !strings.Contains(summary.Tuning.Verdict[0], "None of the other 4") {
		t.Errorf("%d of %d runs: %s", done, planned, labtest.JSON(summary))
	}
}

func TestARaceResumesAnywhereWithAnyWorkers(t *testing.T) {
	s := race(t, "-100")
	s.Workers = 1
	want, file := must.Get(labtest.Finish(t, s).Encode()), must.Get(must.Get(s.Begin()).Encode())
	for ended := false; !ended; s.Workers = 1 + s.Workers%4 {
		results, earlier, added := must.Get(s.Begin()), must.Get(study.DecodeResults("race", file)), 0
		must.Do(results.Continue("race", earlier))
		must.Get(report.Encode("r.html", earlier, nil))
		ctx, cancel := context.WithCancel(t.Context())
		err := s.Run(ctx, results, func(record study.Record) error {
			file, added = append(file, must.Get(record.Encode())...), added+1
			if added == 7 {
				cancel()
			}
			return nil
		})
		cancel()
		ended = !errors.Is(err, context.Canceled)
	}
	merged, warnings, err := study.Merge([]study.Part{{Results: must.Get(study.DecodeResults("race", file))}})
	if err != nil || warnings != nil || !bytes.Equal(must.Get(merged.Encode()), want) {
		t.Errorf("it differs from an unbroken race: %v, %v", warnings, err)
	}
	s.Runs++
	if err := must.Get(s.Begin()).Continue("race", merged); err == nil {
		t.Error("more runs would take the fresh seeds into the race")
	}
	if _, _, err := study.Merge([]study.Part{{Results: merged}, {Results: must.Get(s.Begin())}}); err == nil {
		t.Error("two races were merged")
	}
}

func TestEntrants(t *testing.T) {
	names := func(keys ...string) (names []string, err error) {
		arms, err := study.Entrants(quick(t), nil, keys, nil)
		for _, arm := range arms {
			names = append(names, strings.TrimPrefix(arm.Name, "fire-moore "))
		}
		return names, err
	}
	for key, want := range map[string]string{
		"k2": "[k2=-20 k2=0 k2=-5 k2=-10 k2=-40 k2=-80]", "states": "[states=5 states=1 states=3]", "machine": "[machine=moore machine=mealy]", "seed": "luck", "k9": "unknown",
	} {
		if got := fmt.Sprint(names(key)); !strings.Contains(got, want) {
			t.Errorf("%s: %s", key, got)
		}
	}
	if many := must.Get(names("k2", "k3", "k4")); len(many) != 64 || many[0] != "k2=-20 k3=0 k4=-0.5" || !slices.Equal(many, must.Get(names("k2", "k3", "k4"))) {
		t.Error(many)
	}
}
