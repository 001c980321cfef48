package evolve

import (
	"context"
	"encoding/json"
	"math"
	"slices"

	"github.com/mooreland/mooreland/internal/base/rng"
)

// AutoOptions size an auto search. Generation 0 may play Population × Layouts
// episodes, and each later one twice as many. What one leaves passes to the next.
type AutoOptions struct {
	Population int
	Layouts    int     // in one evaluation
	Wary       bool    // the caller holds no final, so climbers play more layouts
	Reserve    float64 // the share of the episodes that is left to the caller
	Seed       uint64
}

// Accounts are what an auto search has spent.
type Accounts struct {
	Candidates int     `json:"candidates"`  // played or not
	Played     float64 `json:"played"`      // episodes; one that was broken off counts its share of the ticks
	FirstSolve int     `json:"first_solve"` // the first candidate to solve the layouts of an evaluation, or 0
}

// Auto is the search that usually does best. It goes in rounds of four jobs, which
// can run side by side. Two explore: they build on an archive of genomes that made
// something new happen. Two climb: each improves one genome, on ever more layouts,
// and changes over to a better one when the archive or the other has it. A child
// races its parent on the parent's layouts, and is dropped once it is behind.
//
// What it does never depends on how many generations are to come, so a run can be extended.
type Auto[G, T any] struct {
	problem Problem[G, T]
	options AutoOptions
	autoState[G, T]
	restored    bool // from a checkpoint, and so without its traces
	challengers []G  // for the first round after a rematch
}

type autoState[G, T any] struct {
	Accounts
	Generation int  `json:"generation"`
	Round      int  `json:"round"`
	Varied     bool `json:"varied"` // layouts have been seen to make a difference

	Archive  archive[G, T]           `json:"archive"`
	Climbers [climbers]climber[G, T] `json:"climbers"`
	Proven   *Tested[G, T]           `json:"proven"`  // the best to solve many layouts in a row
	Summits  []*Tested[G, T]         `json:"summits"` // the best of the climbs that have ended
}

var _ Search[int] = (*Auto[int, int])(nil)

// NewAutoFor returns the auto search for a problem.
func NewAutoFor[G, T any](problem Problem[G, T], options AutoOptions) *Auto[G, T] {
	a := &Auto[G, T]{problem: problem, options: options}
	a.Archive.Tried = make([]uint64, triedWords)
	return a
}

// Step makes a generation, which is only a count of episodes. Its best is the best
// so far, which can fall as that plays more layouts.
func (a *Auto[G, T]) Step(ctx context.Context) (Generation[G], error) {
	if err := a.replay(ctx); err != nil {
		return Generation[G]{}, err
	}
	budget := float64(a.options.Population * (1 + 2*a.Generation) * a.options.Layouts)
	due := max(a.Played, float64(budget*(1-a.options.Reserve))-a.spared(budget))
	var tried average
	for rounds := max(1, int(math.Round((due-a.Played)/a.roundLength()))); rounds > 0; rounds-- {
		if err := a.round(ctx, (due-a.Played)/float64(rounds), budget-a.Played, &tried); err != nil {
			return Generation[G]{}, err
		}
	}
	a.Generation++
	best := a.leader()
	made := Generation[G]{Number: a.Generation - 1, Best: Scored[G]{best.Genome, best.score()}, Mean: best.worth(1)}
	made.Best.Score.Solved = best.Solved && a.Proven != nil
	if tried.count > 0 {
		made.Mean = tried.mean()
	}
	return made, nil
}

// spared is the episodes that go to the caller beyond the reserve. Where luck is as large as
// fitness itself, the reserve of a small budget could not tell the finalists apart.
func (a *Auto[G, T]) spared(budget float64) float64 {
	if a.options.Reserve == 0 || budget <= sparingFrom || !a.Varied {
		return 0
	} else if best := a.leader(); best.Spread < noisy*math.Abs(best.worth(1)) {
		return 0
	}
	return max(0, min(float64(sparing*(budget-sparingFrom)), ampleReserve-float64(budget*a.options.Reserve)))
}

// round spends about so many episodes, and never more than the limit.
func (a *Auto[G, T]) round(ctx context.Context, episodes, limit float64, tried *average) error {
	shares := a.shares()
	stints := make([]*stint[G, T], len(shares))
	// What is left over goes to the first jobs, so that the least of budgets plays something.
	spare := max(0, int(limit)-int(episodes))
	for job, share := range shares {
		stints[job] = &stint[G, T]{
			search: a, ctx: ctx, r: rng.New(a.options.Seed, uint64(a.Round), uint64(job)).Rand,
			due: float64(share * episodes), limit: float64(share*episodes) + float64(spare/len(shares)), varied: a.Varied, proven: a.Proven,
		}
	}
	if a.Round == 0 {
		stints = a.opening(stints, limit)
	}
	climbing := a.Climbers
	err := a.problem.Each(len(stints), func(job int, play Play[G, T]) error {
		s := stints[job]
		s.player, s.archive = play, a.Archive.clone()
		s.inform(rng.New(a.options.Seed, uint64(a.Round), uint64(job), 1).Rand)
		if job < climbers && a.Round > 0 {
			s.climb(&climbing[job], a.thrift(job))
		} else {
			s.explore()
		}
		return s.err
	})
	if err != nil {
		return err
	}
	before := a.Archive.clone()
	for _, s := range stints {
		if a.FirstSolve == 0 && s.FirstSolve > 0 {
			a.FirstSolve = a.Candidates + s.FirstSolve
		}
		a.Candidates, a.Played = a.Candidates+s.Candidates, a.Played+s.Played
		a.Varied = a.Varied || s.varied
		if a.Proven == nil || s.proven != nil && fitter(s.proven, a.Proven) < 0 {
			a.Proven = s.proven
		}
		tried.sum, tried.count = tried.sum+s.tried.sum, tried.count+s.tried.count
		a.Archive.merge(&before, &s.archive)
	}
	a.Climbers, a.challengers = climbing, nil
	a.Round++
	a.Archive.forget(a.Round)
	a.reseat()
	return nil
}

// opening shares the first round evenly, among as many jobs as can play a whole episode.
func (a *Auto[G, T]) opening(stints []*stint[G, T], limit float64) []*stint[G, T] {
	episodes := 0.0
	for _, s := range stints {
		episodes += s.due
	}
	stints = stints[:max(1, min(len(stints), int(limit)))]
	for _, s := range stints {
		s.due, s.limit = episodes/float64(len(stints)), math.Floor(limit/float64(len(stints)))
	}
	return stints
}

// age is the episodes played, as if a small generation had the usual number.
func (a *Auto[G, T]) age() float64 {
	return float64(a.Played * max(1, usualGeneration/float64(2*a.options.Population*a.options.Layouts)))
}

// shares divides a round between the climbers and the explorers, who follow them.
// Exploring comes first, and again whenever climbing gets nowhere.
func (a *Auto[G, T]) shares() (shares [2 * climbers]float64) {
	age := a.age()
	if a.Proven != nil && !a.settled() {
		age *= solvedAgeing
	}
	early := lateExploring + (earlyExploring-lateExploring)/(1+square(age/exploringHalved))
	exploring := 0.0
	for i, c := range a.Climbers {
		stale := square(float64(c.Stale))
		given := max(early, earlyExploring*stale/(stale+square(halfGivenUp)))
		if a.Round > 0 && a.Archive.kinds() < fewKinds {
			given = 0 // there is little to find
		} else if a.settled() {
			given = early // what is left to gain is in new climbs
		} else if c.At != nil && c.At.Mean.Goal <= 0 && c.At.steady() && c.Stale > barren {
			given = max(given, earlyExploring)
		}
		shares[i] = (1 - given) / climbers
		exploring += given / climbers
	}
	for i := range climbers {
		shares[climbers+i] = exploring / climbers
	}
	return shares
}

// thrift is the share of the costs that a climber counts. At first they would pull
// it to a genome that does nothing.
func (a *Auto[G, T]) thrift(climber int) float64 {
	if c := a.Climbers[climber]; a.settled() && (c.At == nil || c.Alone && !c.At.Solved) {
		return 0 // a new climb is as the search was at first
	}
	grown := a.age() / thriftyAt
	if !a.Varied || grown >= 1 {
		return 1
	}
	least := [climbers]float64{boldThrift, waryThrift}[climber]
	return least + float64((1-least)*float64(grown*square(grown)))
}

// depth is how many layouts a climber plays. Gains get smaller, and take more to tell from luck.
func (a *Auto[G, T]) depth() int {
	if !a.Varied {
		return 1
	}
	least := max(fewestLayouts, a.options.Layouts)
	if a.options.Wary {
		least = max(least, steadyLayouts)
	}
	return min(least+int(a.Played/episodesALayout), max(mostLayouts, 2*a.options.Layouts))
}

// proof is how many layouts a solution must solve in a row. A small search cannot spare the full number.
func (a *Auto[G, T]) proof() int {
	return max(min(fullProof, a.options.Population*a.options.Layouts*2), a.options.Layouts)
}

// settled reports whether there is a solution in which luck plays no part. Only new climbs can better that.
func (a *Auto[G, T]) settled() bool { return a.Proven != nil && a.Proven.steady() }

func (a *Auto[G, T]) roundLength() float64 { return float64(max(usualRound, 8*a.depth())) }

func (a *Auto[G, T]) order(x, y *Tested[G, T]) int {
	if a.Varied {
		return surer(1, x, y)
	}
	return fitter(x, y)
}

// records lists all the genomes that the search holds.
func (a *Auto[G, T]) records() []**Tested[G, T] {
	var all []**Tested[G, T]
	if a.Proven != nil {
		all = append(all, &a.Proven)
	}
	for i := range a.Summits {
		all = append(all, &a.Summits[i])
	}
	for i := range a.Climbers {
		if c := &a.Climbers[i]; c.At != nil {
			all = append(all, &c.Peak, &c.At)
		}
	}
	for i := range a.Archive.Cells {
		all = append(all, &a.Archive.Cells[i].Elite)
	}
	return all
}

// ranked lists all that it holds, best first. Where an evaluation has more layouts than an elite keeps,
// those that have played as many come first: of hundreds of elites, some have won all of their few by luck.
func (a *Auto[G, T]) ranked() []*Tested[G, T] {
	var tried, others []*Tested[G, T]
	for _, t := range a.records() {
		if a.Varied && a.options.Layouts > mostForElite && len((*t).Episodes) >= a.options.Layouts {
			tried = append(tried, *t)
		} else {
			others = append(others, *t)
		}
	}
	slices.SortStableFunc(tried, a.order)
	slices.SortStableFunc(others, a.order)
	return append(tried, others...)
}

func (a *Auto[G, T]) leader() *Tested[G, T] {
	best := a.ranked()[0]
	if a.settled() && best.Solved && (best.steady() || len(best.Episodes) == 1) {
		return a.Proven // the other is yet to be proved
	}
	return best
}

// Finalists lists all that it holds, best first, some more than once. The best may
// owe its place to luck, so choose among the first few on fresh layouts.
func (a *Auto[G, T]) Finalists() (genomes []G) {
	ranked := a.ranked()
	if a.Proven != nil { // it may be a little less fit, but it is known to solve
		ranked = slices.Insert(ranked, 1, a.Proven)
	}
	for _, t := range ranked {
		genomes = append(genomes, t.Genome)
	}
	return genomes
}

func (a *Auto[G, T]) MarshalJSON() ([]byte, error) { return json.Marshal(a.autoState) }

func (a *Auto[G, T]) UnmarshalJSON(data []byte) error {
	a.restored = true
	return json.Unmarshal(data, &a.autoState)
}

// replay gets back what a checkpoint leaves out. Those episodes were counted when they were first played.
func (a *Auto[G, T]) replay(ctx context.Context) error {
	if !a.restored {
		return nil
	}
	a.restored = false
	records := a.records()
	return a.problem.Each(len(records), func(job int, play Play[G, T]) error {
		t := *records[job]
		for i, saved := range t.Episodes {
			e, _, err := playWhile(ctx, play, t.Genome, saved.Layout, nil)
			if err != nil {
				return err
			}
			t.Episodes[i] = e
		}
		return nil
	})
}
