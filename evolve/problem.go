package evolve

import (
	"context"
	"math/rand/v2"
)

// A Problem is what the auto search works on, an episode at a time. T is the trace
// of an episode, which the search only carries. No method changes what it is
// given, and all but Each are called from several jobs at once.
type Problem[G, T any] interface {
	// Start returns a genome to begin with.
	Start(r *rand.Rand) G
	// Near returns a genome a step from the parent. It may borrow from the mate. A
	// step that explores should make something new happen, whatever that costs.
	Near(parent, mate *Tested[G, T], exploring bool, r *rand.Rand) G
	// Informed returns the problem as it is to one who has seen how some genomes did.
	Informed(examples []*Tested[G, T], r *rand.Rand) Problem[G, T]
	// Breadth is about how many different steps lead from there.
	Breadth(parent *Tested[G, T]) int
	Shape(g G) Shape
	// Foresee returns the child's trace, if it would do just what the parent did.
	Foresee(parent G, trace T, child G) (T, bool)
	// Trim drops what took no part in the episodes, and fits their traces to what is left.
	Trim(g G, episodes []Episode[T]) (G, []Episode[T])
	// Each does the jobs from 0 up, side by side if it can.
	Each(jobs int, do func(job int, play Play[G, T]) error) error
}

// A Shape is what can be told of a genome without playing it.
type Shape struct {
	Fitness float64 `json:"fitness"` // what its size adds, which is seldom above 0
	Parts   int     `json:"parts"`   // its size
	Clutter int     `json:"clutter"` // see [Score]
	Key     uint64  `json:"-"`       // equal for equal genomes; 0 if there is no telling
}

// Play plays one episode; equal genomes and layouts must give equal ones. It may
// show goOn how things stand, at the same ticks in every episode, and break off if
// that says no.
type Play[G, T any] func(ctx context.Context, g G, layout int, goOn func(soFar Standing) bool) (Episode[T], error)

// A Standing is how far an episode has come.
type Standing struct {
	Fitness float64 `json:"fitness"` // apart from the genome's size
	Goal    float64 `json:"goal"`    // progress, whatever it cost
	Ticks   int     `json:"-"`
	Marks   Marks   `json:"-"`
}

// worth counts only a share of the costs.
func (s Standing) worth(thrift float64) float64 {
	if thrift == 1 {
		return s.Fitness
	}
	return s.Goal + float64(thrift*(s.Fitness-s.Goal))
}

// An Episode is how a genome did on one layout. A checkpoint leaves out what
// playing it again will tell.
type Episode[T any] struct {
	Standing
	Clutter int  `json:"-"` // that only playing tells
	Solved  bool `json:"solved,omitempty"`
	// Print differs between episodes that went differently, even if they come to the same.
	Print float64 `json:"-"`
	Trace T       `json:"-"`

	// The search sets these.
	Layout int     `json:"layout"`
	Reach  float64 `json:"reach"` // how many events there had been, on average over its pace
	pace   []Standing
}

// Marks say what happened in an episode, with a bit for each thing.
type Marks struct {
	Deeds  uint64 `json:"deeds"`  // what the genome did, and paid for
	Events uint64 `json:"events"` // what came of it
	Sights uint64 `json:"sights"` // finer things, which count only while they are rare
}

func (m Marks) with(other Marks) Marks {
	return Marks{m.Deeds | other.Deeds, m.Events | other.Events, m.Sights | other.Sights}
}
