package farm_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/remote"
	"github.com/mooreland/mooreland/internal/base/remote/remotetest"
	"github.com/mooreland/mooreland/internal/farm"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/study"
	"github.com/mooreland/mooreland/internal/variant"
	"github.com/mooreland/mooreland/internal/worlds"
)

func planOf(words string) plan.Plan {
	fields := strings.Fields(words)
	p, _, err := lab.Open(worlds.All(), fields[0])
	must.Do(err)
	for _, field := range append([]string{"population=4", "generations=2", "seed=3"}, fields[1:]...) {
		key, value, _ := strings.Cut(field, "=")
		p = must.Get(p.With(setup.Setting{Key: key, Value: value}))
	}
	p.Workers = 1
	return p
}

// pools returns workers and their helpers. At its end the test waits for all to be let go.
func pools(t *testing.T, latency time.Duration) (workers, helpers *remotetest.Pool) {
	t.Parallel()
	helpers = &remotetest.Pool{Serve: farm.Worker{Worlds: worlds.All()}.Serve}
	workers = &remotetest.Pool{Serve: farm.Worker{Worlds: worlds.All(), Helpers: helpers, Latency: latency}.Serve}
	t.Cleanup(func() {
		workers.Serving.Wait()
		helpers.Serving.Wait()
	})
	return workers, helpers
}

// transcript is all that a window would be shown of a search. It is resumed after its first generation.
func transcript(t *testing.T, pool remote.Pool, p plan.Plan, runnersUp bool) []byte {
	var out bytes.Buffer
	search, release, err := farm.Start(t.Context(), pool, p, nil)
	for first := true; err == nil && !search.Done(); first = false {
		must.Do(json.NewEncoder(&out).Encode(must.Get(search.Step(t.Context()))))
		if breeding := search.Breeding(); breeding != nil {
			for _, survivor := range breeding.Survivors {
				out.WriteString(survivor.Genome.Key() + survivor.Genome.Phenotype().Notation)
			}
		}
		if first {
			checkpoint := must.Get(search.Checkpoint())
			release()
			search, release, err = farm.Start(t.Context(), pool, p, checkpoint)
		}
	}
	defer release()
	if err != nil {
		t.Fatal(err)
	}
	result := must.Get(search.Champion(t.Context()))
	if runnersUp {
		must.Do(search.AddRunnersUp(t.Context(), result))
	}
	return append(out.Bytes(), must.Get(lab.EncodeRun(p, result))...)
}

func TestWorkersAndTheirHelpersGiveWhatOneCoreDoes(t *testing.T) {
	t.Parallel()
	for i, words := range []string{
		"fire-moore search=classic", "fire-timed search=auto population=10", "fire-timed search=classic layout_seed=4", "fire-team search=auto", "pong-duel search=auto population=10",
	} {
		t.Run(words, func(t *testing.T) {
			workers, helpers := pools(t, 0)
			p := planOf(words)
			if here, there := transcript(t, nil, p, i == 0), transcript(t, workers, p, i == 0); !bytes.Equal(here, there) {
				t.Errorf("here:\n%s\nthere:\n%s", here, there)
			}
			if sent := helpers.Sent.Load(); sent < 200 || helpers.Opened.Load() > 6 {
				t.Errorf("%d helpers were hired, for %d messages", helpers.Opened.Load(), sent)
			}
		})
	}
}

func TestAWorkerMakesTheSameVariants(t *testing.T) {
	workers, _ := pools(t, time.Hour)
	p, wish, told := planOf("fire-moore population=2 generations=0"), must.Get(variant.Wish{}.WithAim("flames_out=0")), 0
	file := func(pool remote.Pool) []byte {
		search, release, err := farm.Start(t.Context(), pool, p, nil)
		defer release()
		must.Do(errors.Join(err, search.CheckWish(t.Context(), wish)))
		must.Get(search.Step(t.Context()))
		result := must.Get(search.Champion(t.Context()))
		told = 0
		must.Do(search.AddVariants(t.Context(), result, wish, func(variant.Progress) { told++ }))
		return must.Get(lab.EncodeRun(p, result))
	}
	if here, there := file(nil), file(workers); !bytes.Equal(here, there) || !bytes.Contains(there, []byte(`"variants"`)) || told == 0 {
		t.Errorf("after %d reports, here:\n%s\nthere:\n%s", told, here, there)
	}
}

func TestShortEpisodesAreNotSent(t *testing.T) {
	workers, helpers := pools(t, time.Hour)
	if transcript(t, workers, planOf("fire-moore"), false); helpers.Opened.Load() > 0 || workers.Opened.Load() != 2 {
		t.Errorf("%d workers and %d helpers were hired", workers.Opened.Load(), helpers.Opened.Load())
	}
}

func TestAHelperThatDiesOrAWorkerThatNeverStartsChangesNothing(t *testing.T) {
	workers, helpers := pools(t, 0)
	helpers.Lifetime = 61
	p := planOf("fire-timed search=auto population=10")
	here := transcript(t, nil, p, false)
	for _, pool := range []remote.Pool{workers, &remotetest.Pool{Serve: remote.Line.Close}} {
		if there := transcript(t, pool, p, false); !bytes.Equal(here, there) {
			t.Errorf("here:\n%s\nthere:\n%s", here, there)
		}
	}
}

func TestAStoppedSearchStillAnswersAndADeadOneSaysSo(t *testing.T) {
	workers, _ := pools(t, 0)
	search, release, err := farm.Start(t.Context(), workers, planOf("fire-moore search=auto population=50000"), nil)
	defer release()
	must.Do(err)
	ctx, stop := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer stop()
	if _, err := search.Step(ctx); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("the step gave %v", err)
	}
	if _, err := search.Champion(t.Context()); !errors.Is(err, lab.ErrNoGeneration) {
		t.Errorf("the champion gave %v", err)
	}
	workers.Lifetime = workers.Sent.Load() + 1
	if _, err := search.Checkpoint(); !errors.Is(err, remote.ErrClosed) {
		t.Errorf("the checkpoint gave %v", err)
	}
}

func TestAStudyIsTheSameOnWorkersAlsoIfOneDies(t *testing.T) {
	workers, _ := pools(t, 0)
	workers.Lifetime = 14
	s := study.Study{Runs: 4, Arms: []study.Arm{{Name: "a", Plan: planOf("fire-moore")}, {Name: "b", Plan: planOf("fire-mealy k3=4")}}}
	file := func(pool remote.Pool) []byte {
		results := must.Get(s.Begin())
		must.Do(farm.Study(t.Context(), pool, s, results, func(study.Record) error { return nil }))
		return must.Get(results.Encode())
	}
	if here, there := file(nil), file(workers); !bytes.Equal(here, there) || workers.Sent.Load() < 16 || workers.Opened.Load() > 4 {
		t.Errorf("after %d messages, here:\n%s\nthere:\n%s", workers.Sent.Load(), here, there)
	}
}
