package farm

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/mooreland/mooreland/evolve"
	"github.com/mooreland/mooreland/internal/base/remote"
	"github.com/mooreland/mooreland/internal/genome"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/variant"
)

// A Search is a [lab.Run], here or in a worker.
type Search interface {
	Done() bool
	Step(ctx context.Context) (lab.Progress, error)
	Breeding() *evolve.Breeding[genome.Genome]
	Checkpoint() ([]byte, error)
	Champion(ctx context.Context) (*lab.Result, error)
	AddRunnersUp(ctx context.Context, result *lab.Result) error
	CheckWish(ctx context.Context, wish variant.Wish) error
	AddVariants(ctx context.Context, result *lab.Result, wish variant.Wish, progress func(variant.Progress)) error
}

// Start begins a search, or with a checkpoint resumes it. The pool may be nil. Call release when done with it.
func Start(ctx context.Context, pool remote.Pool, p plan.Plan, checkpoint []byte) (_ Search, release func(), err error) {
	if pool != nil {
		if worker, err := remote.Hire(ctx, pool, searchJob); err == nil {
			s := &proxy{worker: worker}
			whole, err := p.Whole()
			if err == nil {
				_, err = s.ask(context.WithoutCancel(ctx), searchOrder{Verb: begin, Plan: &whole, Checkpoint: checkpoint})
			}
			return s, worker.Close, err
		}
	}
	run, err := startHere(p, checkpoint)
	return run, func() {}, err
}

func startHere(p plan.Plan, checkpoint []byte) (*lab.Run, error) {
	if checkpoint != nil {
		return lab.Resume(p, "the run's checkpoint", checkpoint)
	}
	return lab.Start(p)
}

type verb int

const (
	begin verb = iota
	step
	checkpoint
	checkWish
	goOn // after news of variants in the making

	// These are answered with the result.
	champion
	runnersUp
	variants
)

type searchOrder struct {
	Verb       verb
	Plan       *plan.Whole
	Checkpoint []byte
	Wish       variant.Wish
}

type searchNews struct {
	Done         bool
	Progress     lab.Progress
	Breeding     *evolve.Breeding[specimen]
	File         []byte // a checkpoint, or a saved run
	NoGeneration bool
	Making       *variant.Progress
}

type proxy struct {
	worker   *remote.Client
	done     bool
	breeding *evolve.Breeding[genome.Genome]
}

func (s *proxy) ask(ctx context.Context, order searchOrder) (searchNews, error) {
	news, err := remote.Ask[searchNews](ctx, s.worker, order)
	if news.NoGeneration {
		err = lab.ErrNoGeneration
	}
	s.done = news.Done
	return news, err
}

func (s *proxy) Done() bool { return s.done }

func (s *proxy) Breeding() *evolve.Breeding[genome.Genome] { return s.breeding }

func (s *proxy) Step(ctx context.Context) (lab.Progress, error) {
	news, err := s.ask(ctx, searchOrder{Verb: step})
	s.breeding = genome.Recast(news.Breeding, specimen.genome)
	return news.Progress, err
}

func (s *proxy) Checkpoint() ([]byte, error) {
	news, err := s.ask(context.Background(), searchOrder{Verb: checkpoint})
	return news.File, err
}

func (s *proxy) CheckWish(ctx context.Context, wish variant.Wish) error {
	_, err := s.ask(ctx, searchOrder{Verb: checkWish, Wish: wish})
	return err
}

func (s *proxy) Champion(ctx context.Context) (*lab.Result, error) {
	result := &lab.Result{}
	if err := s.fill(ctx, result, searchOrder{Verb: champion}, nil); err != nil {
		return nil, err
	}
	return result, nil
}

func (s *proxy) AddRunnersUp(ctx context.Context, result *lab.Result) error {
	return s.fill(ctx, result, searchOrder{Verb: runnersUp}, nil)
}

func (s *proxy) AddVariants(ctx context.Context, result *lab.Result, wish variant.Wish, progress func(variant.Progress)) error {
	if wish.IsZero() {
		return nil
	}
	return s.fill(ctx, result, searchOrder{Verb: variants, Wish: wish}, progress)
}

// fill replaces a result with the worker's, once that has done as it is told.
func (s *proxy) fill(ctx context.Context, result *lab.Result, order searchOrder, progress func(variant.Progress)) error {
	news, err := s.ask(ctx, order)
	for ; err == nil && news.Making != nil; news, err = s.ask(ctx, searchOrder{Verb: goOn}) {
		if progress != nil {
			progress(*news.Making)
		}
	}
	if err != nil {
		return err
	}
	file, err := lab.ParseRunFile("a worker's run", news.File)
	if err == nil {
		*result = file.Result
	}
	return err
}

// A searcher is a worker's side of a search.
type searcher struct {
	Worker
	server  *remote.Server
	helpers *remote.Staff
	plan    plan.Plan
	run     *lab.Run
	result  *lab.Result
	telling sync.Mutex
	told    time.Time
}

func (w Worker) search(server *remote.Server) {
	s := &searcher{Worker: w, server: server, helpers: &remote.Staff{Pool: w.Helpers, Job: episodeJob, Latency: w.Latency}}
	defer s.helpers.Close()
	remote.Answer(server, func(ctx context.Context, order searchOrder) (searchNews, error) {
		news, err := s.do(ctx, order)
		if errors.Is(err, lab.ErrNoGeneration) {
			return searchNews{NoGeneration: true}, nil
		}
		news.Done = err == nil && s.run.Done()
		return news, err
	})
}

func (s *searcher) do(ctx context.Context, order searchOrder) (news searchNews, err error) {
	switch order.Verb {
	case begin:
		err = s.begin(order)
	case step:
		news.Progress, err = s.run.Step(ctx)
		news.Breeding = genome.Recast(s.run.Breeding(), specimenOf)
	case checkpoint:
		news.File, err = s.run.Checkpoint()
	case champion:
		s.result, err = s.run.Champion(ctx)
	case runnersUp:
		err = s.run.AddRunnersUp(ctx, s.result)
	case checkWish:
		err = s.run.CheckWish(ctx, order.Wish)
	case variants:
		err = s.run.AddVariants(ctx, s.result, order.Wish, s.tell)
	}
	if order.Verb >= champion && err == nil {
		news.File, err = lab.EncodeRun(s.plan, s.result)
	}
	return news, err
}

// tell passes on some of the progress of the variants.
func (s *searcher) tell(making variant.Progress) {
	s.telling.Lock()
	defer s.telling.Unlock()
	if time.Since(s.told) > 100*time.Millisecond && remote.Reply(s.server, searchNews{Making: &making}, nil) == nil {
		_, _, _ = remote.Next[searchOrder](s.server) // if the client is gone, the work's context has ended
		s.told = time.Now()
	}
}

func (s *searcher) begin(order searchOrder) (err error) {
	s.plan, err = order.Plan.Load(s.Worlds, "the run")
	if err != nil {
		return err
	}
	s.plan.Workers = 1
	if s.Helpers != nil && s.Helpers.Size() > 1 {
		s.plan.Workers, s.plan.Helpers = s.Helpers.Size(), s.helpers
	}
	s.run, err = startHere(s.plan, order.Checkpoint)
	return err
}
