package lab

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/rng"
	"github.com/mooreland/mooreland/internal/genome"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/trial"
)

const (
	mostSeasons = 24 // that a hall keeps
	// From this correlation of their fitness, two roles count as partners.
	partnership = 0.3
)

// A hall has the past champions of a league's roles, and how they do against each other.
type hall struct {
	Seasons []season  `json:"seasons"`
	Tables  []Matchup `json:"tables"` // for each two roles
	Played  int       `json:"played"` // episodes
}

type season struct {
	Generation int                `json:"generation"`
	Champions  []genome.Phenotype `json:"champions"` // by role
}

// A Matchup is the champions of one role against those of another, on the same layouts.
type Matchup struct {
	Roles       [2]string `json:"roles"`
	Generations []int     `json:"generations"` // of the rows, and of the columns
	// Cells has a row for each champion of the first role. Other roles play with their champion of the later generation.
	Cells [][]Meeting `json:"cells"`
}

// A Meeting is how two machines did together: first the row's, then the column's.
type Meeting struct {
	TaskScore [2]float64 `json:"task_score"`
	Solved    [2]float64 `json:"solved"` // the share of layouts
}

// Partners reports whether what is good for one role has been good for the other.
func (m Matchup) Partners() bool {
	var mean, squares [2]float64
	cells, product := slices.Concat(m.Cells...), 0.0
	for _, cell := range cells {
		mean[0], mean[1] = mean[0]+cell.TaskScore[0]/float64(len(cells)), mean[1]+cell.TaskScore[1]/float64(len(cells))
	}
	for _, cell := range cells {
		a, b := cell.TaskScore[0]-mean[0], cell.TaskScore[1]-mean[1]
		product, squares[0], squares[1] = product+float64(a*b), squares[0]+float64(a*a), squares[1]+float64(b*b)
	}
	return product > float64(partnership*math.Sqrt(float64(squares[0]*squares[1])))+1e-9
}

// pairs lists each two of so many roles, in the order of a hall's tables.
func pairs(roles int) (all [][2]int) {
	for a := range roles {
		for b := a + 1; b < roles; b++ {
			all = append(all, [2]int{a, b})
		}
	}
	return all
}

// against returns a role's scores with another, by its own season and then the other's.
func (h hall) against(role, other int) (scores [][]float64, partners bool) {
	table := h.Tables[slices.Index(pairs(len(h.Seasons[0].Champions)), [2]int{min(role, other), max(role, other)})]
	for own := range h.Seasons {
		scores = append(scores, make([]float64, len(h.Seasons)))
		for theirs := range h.Seasons {
			if role < other {
				scores[own][theirs] = table.Cells[own][theirs].TaskScore[0]
			} else {
				scores[own][theirs] = table.Cells[theirs][own].TaskScore[1]
			}
		}
	}
	return scores, table.Partners()
}

// enrolling returns the hall with one more season, whose champions have met all the earlier ones.
func (h hall) enrolling(ctx context.Context, p plan.Plan, bench *trial.Bench, latest season) (hall, error) {
	h = h.thinned()
	h.Seasons = append(slices.Clip(h.Seasons), latest)
	last, roles := len(h.Seasons)-1, pairs(len(latest.Champions))
	layouts := min(max(p.Settings.Population*p.Settings.Episodes/12/len(roles), 2), 24) * bench.Maps()
	episodes := bench.Episodes(layouts, func(i int) uint64 { return rng.Derive(p.Seed, plan.LeagueStream, uint64(i)) })
	tables := make([]Matchup, len(roles))
	for k, pair := range roles {
		table := &tables[k]
		table.Roles = [2]string{bench.Spec.Roles[pair[0]].Name, bench.Spec.Roles[pair[1]].Name}
		var places [][2]int
		var casts []trial.Cast
		for i, s := range h.Seasons {
			table.Generations, table.Cells = append(table.Generations, s.Generation), append(table.Cells, make([]Meeting, last+1))
			if i < last {
				copy(table.Cells[i], h.Tables[k].Cells[i])
				places = append(places, [2]int{i, last})
			}
			places = append(places, [2]int{last, i})
		}
		for _, place := range places {
			casts = append(casts, h.cast(pair, place))
		}
		tallies, err := bench.Tallies(ctx, casts, episodes)
		if err != nil {
			return h, err
		}
		h.Played += len(casts) * layouts
		for i, place := range places {
			for side, role := range pair {
				cell, tally := &table.Cells[place[0]][place[1]], tallies[i][role]
				tally.Transitions = 0
				cell.TaskScore[side], cell.Solved[side] = bench.Sides[role].Fitness(tally), float64(tally.Solved)/float64(layouts)
			}
		}
	}
	h.Tables = tables
	return h, nil
}

// cast has two roles' champions of two seasons, and the latest of the rest.
func (h hall) cast(roles, seasons [2]int) (cast trial.Cast) {
	for role, champion := range h.Seasons[len(h.Seasons)-1].Champions {
		if side := slices.Index(roles[:], role); side >= 0 {
			champion = h.Seasons[seasons[side]].Champions[role]
		}
		agent := champion.Driver()
		agent.Role = role
		cast = append(cast, agent)
	}
	return cast
}

// thinned makes room for a season, where those that are kept lie closest for their age.
func (h hall) thinned() hall {
	if len(h.Seasons) < mostSeasons {
		return h
	}
	gap := func(i int) float64 {
		return float64(h.Seasons[i+1].Generation-h.Seasons[i-1].Generation) / math.Sqrt(float64(1+h.Seasons[i].Generation))
	}
	gone := 1
	for i := 2; i < len(h.Seasons)-2; i++ {
		if gap(i) < gap(gone) {
			gone = i
		}
	}
	h.Seasons, h.Tables = slices.Delete(slices.Clone(h.Seasons), gone, gone+1), slices.Clone(h.Tables)
	for k := range h.Tables {
		cells := slices.Delete(slices.Clone(h.Tables[k].Cells), gone, gone+1)
		for i := range cells {
			cells[i] = slices.Delete(slices.Clone(cells[i]), gone, gone+1)
		}
		h.Tables[k].Cells = cells
	}
	return h
}

func (h hall) machines(role int, seasons []int) (machines []*fsm.Machine) {
	for _, i := range seasons {
		machines = append(machines, h.Seasons[i].Champions[role].Machine)
	}
	return machines
}

// rising lists the indexes of some scores, the least first, and of equals the latest.
func rising(scores []float64) []int {
	order := make([]int, len(scores))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(scores[a], scores[b]), b-a) })
	return order
}

// sparring returns the other role's machines that a role trains with. A partner is its latest,
// or the one that suits best. A rival is its latest, one of the hardest, or any of the past.
func (h hall) sparring(role, other int) []*fsm.Machine {
	scores, partners := h.against(role, other)
	last := len(h.Seasons) - 1
	hardest := rising(scores[last])
	if partners {
		return h.machines(other, []int{last, hardest[last]})
	}
	var seasons []int
	for i := range h.Seasons {
		seasons = append(seasons, i, hardest[i%min(3, len(hardest))], last-i%min(2, len(hardest)))
	}
	return h.machines(other, seasons)
}

// examiners returns the machines that choose a role's champion: a partner's best, or all of a rival's.
func (h hall) examiners(role, other int) []*fsm.Machine {
	if _, partners := h.against(role, other); partners {
		return h.sparring(role, other)
	}
	var seasons []int
	for i := range h.Seasons {
		seasons = append(seasons, i, len(h.Seasons)-1-i/2) // the later half counts thrice
	}
	return h.machines(other, seasons)
}

// veterans lists a role's past champions by how they have done with all the others, best first.
func (h hall) veterans(role int) (veterans []genome.Phenotype) {
	sums := make([]float64, len(h.Seasons))
	for other := range h.Seasons[0].Champions {
		if other == role {
			continue
		}
		scores, partners := h.against(role, other)
		for own, row := range scores {
			for theirs, score := range row {
				if partners {
					score = slices.Max(row)
				}
				sums[own] -= float64(score * float64(1+theirs))
			}
		}
	}
	for _, i := range rising(sums) {
		veterans = append(veterans, h.Seasons[i].Champions[role])
	}
	return veterans
}
