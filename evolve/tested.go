package evolve

import (
	"cmp"
	"math"
	"slices"
)

// Tested is a genome and the episodes that it has played, oldest first. It never changes.
type Tested[G, T any] struct {
	Genome   G            `json:"genome"`
	Episodes []Episode[T] `json:"episodes"`
	Shape    Shape        `json:"shape"`
	ID       uint64       `json:"id"` // stays as the episodes change

	Mean   Standing `json:"mean"`
	Reach  float64  `json:"reach"`
	Marks  Marks    `json:"marks"`
	Solved bool     `json:"solved"` // in all
	Spread float64  `json:"spread"` // of fitness between layouts; partly its parent's, until it has a few
}

// having returns the genome with other episodes.
func (t Tested[G, T]) having(episodes []Episode[T]) *Tested[G, T] {
	n := float64(len(episodes))
	t.Episodes, t.Mean, t.Reach, t.Marks, t.Solved = episodes, Standing{}, 0, Marks{}, true
	for _, e := range episodes {
		t.Mean.Fitness, t.Mean.Goal = t.Mean.Fitness+e.Fitness, t.Mean.Goal+e.Goal
		t.Reach += e.Reach / n
		t.Marks, t.Solved = t.Marks.with(e.Marks), t.Solved && e.Solved
	}
	t.Mean.Fitness, t.Mean.Goal = t.Mean.Fitness/n, t.Mean.Goal/n
	t.Shape.Clutter = max(t.Shape.Clutter, episodes[0].Clutter)
	squares := 0.0
	for _, e := range episodes {
		squares += square(e.Fitness - t.Mean.Fitness)
	}
	if n >= 4 {
		t.Spread = math.Sqrt(squares / (n - 1))
	} else if n > 1 {
		t.Spread = math.Sqrt((squares + square(t.Spread)) / n)
	}
	return &t
}

func square(x float64) float64 { return float64(x * x) }

// adding returns the genome with one more episode, and only so many of the latest.
func (t *Tested[G, T]) adding(e Episode[T], keep int) *Tested[G, T] {
	shed := max(0, len(t.Episodes)+1-keep)
	return t.having(append(slices.Clip(t.Episodes[shed:]), e))
}

// latest returns the genome with no more than so many episodes.
func (t *Tested[G, T]) latest(count int) *Tested[G, T] {
	if len(t.Episodes) <= count {
		return t
	}
	return t.having(slices.Clone(t.Episodes[len(t.Episodes)-count:]))
}

// steady reports whether several layouts have all given the same fitness.
func (t *Tested[G, T]) steady() bool {
	return len(t.Episodes) > 1 && !slices.ContainsFunc(t.Episodes, func(e Episode[T]) bool { return e.Fitness != t.Episodes[0].Fitness })
}

func (t *Tested[G, T]) score() Score {
	return Score{Fitness: t.worth(1), Goal: t.Mean.Goal, Solved: t.Solved, Clutter: t.Shape.Clutter}
}

func (s Shape) worth(thrift float64) float64 {
	return float64((thrift + float64((1-thrift)*sizeThrift)) * s.Fitness)
}

func (t *Tested[G, T]) worth(thrift float64) float64 {
	return t.Mean.worth(thrift) + t.Shape.worth(thrift)
}

// doubt is how much of its worth may well be luck. Episodes that nearly agree prove little.
func (t *Tested[G, T]) doubt() float64 {
	n := float64(len(t.Episodes))
	if len(t.Episodes) >= steadyLayouts && t.steady() {
		return 0
	}
	return t.Spread/math.Sqrt(n) + float64(fluke*math.Abs(t.Mean.Goal))/n
}

func (t *Tested[G, T]) assured(thrift float64) float64 { return t.worth(thrift) - t.doubt() }

// surer orders the best first, by what luck is unlikely to have given.
func surer[G, T any](thrift float64, a, b *Tested[G, T]) int {
	return cmp.Or(cmp.Compare(b.assured(thrift), a.assured(thrift)), a.Shape.Clutter-b.Shape.Clutter)
}

// merit is what an elite is kept for, and how much of that may be luck. Until there is
// any gain, the best to build on is a small genome that gets to its events soon and every time.
func (t *Tested[G, T]) merit() (merit, doubt float64) {
	if t.Mean.Goal == 0 && t.Marks.Events != 0 {
		return t.reach()
	}
	return t.worth(archiveThrift), t.doubt()
}

func (t *Tested[G, T]) reach() (events, doubt float64) {
	return t.Reach - float64(reachAPart*float64(t.Shape.Parts)), reachLuck / float64(len(t.Episodes))
}

// seemsBetter takes no account of luck.
func (t *Tested[G, T]) seemsBetter(other *Tested[G, T]) bool {
	ours, _ := t.merit()
	theirs, _ := other.merit()
	return ours > theirs
}

func (t *Tested[G, T]) displaces(elite *Tested[G, T]) bool {
	ours, ourDoubt := t.merit()
	theirs, theirDoubt := elite.merit()
	return cmp.Or(cmp.Compare(ours-ourDoubt, theirs-theirDoubt), elite.Shape.Clutter-t.Shape.Clutter) > 0
}

// fitter orders the best first, for genomes whose episodes leave no doubt.
func fitter[G, T any](a, b *Tested[G, T]) int {
	return cmp.Or(cmp.Compare(b.worth(1), a.worth(1)), a.Shape.Clutter-b.Shape.Clutter)
}
