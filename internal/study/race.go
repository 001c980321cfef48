package study

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/base/stats"
	"github.com/mooreland/mooreland/internal/base/textfile"
)

// A race halves the arms in each round, and doubles the seeds, up to the study's Runs in the last.
// Then its winner and the first arm, which has the scenario's own settings, do as many runs again
// with the seeds that follow. All of it can be told from the records, so it resumes as any study does.

// A stage is some arms, and the runs that each of them must have.
type stage struct {
	arms     []int
	from, to int
}

// rounds returns how many arms each round has, and up to which run they go.
func rounds(arms, runs int) (sizes, ends []int) {
	for left := bits.Len(uint(arms - 1)); left > 0; left-- {
		share := 1 << (left - 1)
		sizes, ends = append(sizes, arms), append(ends, max(min(2, runs), (runs+share-1)/share))
		arms = (arms + 1) / 2
	}
	return sizes, ends
}

// A standing is how an arm has done in the race.
type standing struct {
	arm, runs, solved int
	fitness, effort   float64 // sums; effort is the evaluations to solve
}

// A course is a race as far as it has got.
type course struct {
	standings []standing // those who got furthest first, and the better of them
	next      stage      // the first round that is not complete, or else the confirmation
	decided   bool
}

func (f *studyFile) course() course {
	outlines, byArm := f.outlines(), make([]map[int]*Record, len(f.Arms))
	c, scales := course{standings: make([]standing, len(f.Arms))}, make([]scale, len(f.Arms))
	for arm := range f.Arms {
		c.standings[arm].arm, byArm[arm], scales[arm] = arm, map[int]*Record{}, f.scale(outlines, arm)
	}
	for i, record := range f.Records {
		byArm[record.Arm][record.Run] = &f.Records[i]
	}
	sizes, ends := rounds(len(f.Arms), f.Runs)
	for round, end := range ends {
		left, complete := c.standings[:sizes[round]], true
		c.next = stage{to: end}
		for i, s := range left {
			s = standing{arm: s.arm}
			for run := range end {
				if record := byArm[s.arm][run]; record != nil {
					s.add(record, scales[s.arm])
				}
			}
			left[i], c.next.arms, complete = s, append(c.next.arms, s.arm), complete && s.runs == end
		}
		if !complete {
			return c
		}
		slices.SortFunc(left, func(a, b standing) int {
			return cmp.Or(b.solved-a.solved, cmp.Compare(b.fitness, a.fitness), cmp.Compare(a.effort, b.effort), a.arm-b.arm)
		})
	}
	c.next, c.decided = stage{slices.Compact([]int{c.standings[0].arm, 0}), f.Runs, 2 * f.Runs}, true
	return c
}

func (s *standing) add(record *Record, weights scale) {
	s.runs, s.fitness = s.runs+1, s.fitness+weights.weigh(record.Result).Fitness
	if record.Solved {
		s.solved++
	}
	if record.EvaluationsToSolve != nil {
		s.effort += float64(*record.EvaluationsToSolve)
	}
}

// raceRuns counts all that it plans. Until it is decided, two arms are to be confirmed.
func (f *studyFile) raceRuns() int {
	sizes, ends := rounds(len(f.Arms), f.Runs)
	planned, before := 2*f.Runs, 0
	for round, end := range ends {
		planned, before = planned+sizes[round]*(end-before), end
	}
	if c := f.course(); c.decided && len(c.next.arms) == 1 {
		planned -= f.Runs
	}
	return planned
}

// A Tuning is the outcome of a race. The summary's arms are then the winner and
// the scenario's own settings, with only the runs on seeds that the race never used.
type Tuning struct {
	Winner   string            `json:"winner,omitempty"` // none until the race is decided
	Settings map[string]string `json:"settings,omitempty"`
	// Better is so if, by more than chance, it solves more of the fresh seeds, or no fewer and ends fitter.
	Better bool         `json:"better"`
	Race   []ArmSummary `json:"race"` // those that got furthest first

	Verdict []string `json:"-"`
}

// tuned returns the summary of a race.
func (r *Results) tuned() Summary {
	c := r.file.course()
	var order []int
	for _, s := range c.standings {
		order = append(order, s.arm)
	}
	tuning := &Tuning{Race: r.sumUp(order, 0, r.file.Runs).Arms}
	if !c.decided {
		summary := r.sumUp(nil, 0, 0)
		summary.Tuning, tuning.Verdict = tuning, []string{"The race is not over; go on with --resume."}
		return summary
	}
	summary := r.sumUp(c.next.arms, c.next.from, c.next.to)
	summary.compare()
	summary.Tuning = tuning
	winner, own := summary.Arms[0], summary.Arms[len(summary.Arms)-1]
	tuning.Winner, tuning.Settings = winner.Name, winner.Settings
	switch {
	case min(winner.Runs, own.Runs) < r.file.Runs:
		tuning.Verdict = []string{"The winner is not confirmed yet; go on with --resume."}
	case len(summary.Arms) == 1:
		tuning.Verdict = []string{fmt.Sprintf("None of the other %s beat the scenario's own, which solves %d of %s.",
			textfile.Count(len(order)-1, "setting"), own.Solved, textfile.Count(own.Runs, "fresh seed"))}
	default:
		tuning.judge(summary)
	}
	return summary
}

func (t *Tuning) judge(summary Summary) {
	winner, own, fitness := summary.Arms[0], summary.Arms[1], summary.Comparisons[0]
	solves := stats.MannWhitney(winner.solves(), own.solves())
	t.Better = solves.P < level && winner.Solved > own.Solved || winner.Solved >= own.Solved && fitness.Different && fitness.Effect > 0.5
	t.Verdict = []string{fmt.Sprintf("On %s the winner solves %d, and the scenario's own settings %d (%s).",
		textfile.Count(winner.Runs, "fresh seed"), winner.Solved, own.Solved, pText(solves.P))}
	var flags []string
	for _, key := range summary.Varied {
		if winner.Settings[key] != own.Settings[key] {
			flags = append(flags, "--set "+key+"="+winner.Settings[key])
		}
	}
	if t.Better {
		t.Verdict = append(t.Verdict, "It is better by more than chance: "+strings.Join(flags, " "))
	} else {
		t.Verdict = append(t.Verdict, fmt.Sprintf("So none of the %d settings that raced is shown to be better than the scenario's own.", len(t.Race)))
	}
}

func (a ArmSummary) solves() []float64 {
	solves := make([]float64, a.Runs)
	for i := range a.Solved {
		solves[i] = 1
	}
	return solves
}
