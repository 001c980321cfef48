package park

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/park/internal/memory"
	"github.com/mooreland/mooreland/sim/park/internal/terrain"
)

const (
	cellsEach = 4       // the least room for each of a crowd
	maxStarts = 1 << 16 // cells to draw starting places from
)

var errCluttered = fmt.Errorf("a park holds at most %d objects", maxFixtures)

type task struct {
	*rules
	firstRules bool
	params     sim.Values
	ticks      int
	bare       *terrain.Land
	site       *site
	starts     []mapfmt.Cell // in the largest open area
	warnings   []string

	plots                 []plot
	numberNames           []string
	repertoires           [bird + 1][]*goal // by role
	eyes                  []terrain.Eyes    // a person's and a bird's
	earshot               terrain.Patch
	placesFade, facesFade memory.Decay
}

// NewTask implements [sim.World].
func (w World) NewTask(m *mapfmt.Map, params sim.Values) (sim.Task, error) {
	t := &task{
		rules: w.rules(), firstRules: w.firstRules, params: params, ticks: params.Int("ticks"), bare: terrain.NewLand(m.Grid()),
		eyes: terrain.NewEyes(150, 300), earshot: terrain.Disc(footsteps), plots: plotsOf(params.Int("story")),
	}
	t.placesFade, t.facesFade = decays()
	for _, r := range []role{adult, child, bird} {
		t.repertoires[r] = t.repertoire(r)
	}
	for n := range t.numbers() {
		t.numberNames = append(t.numberNames, t.param(n).Name)
	}
	fixtures, objects, err := t.readFixtures(m.Objects, t.bare.Grid)
	if err != nil {
		return nil, err
	}
	t.site = newSite(t.bare, fixtures)
	inMain := t.findStarts()
	if len(t.starts) == 0 {
		return nil, errors.New("the map has no open ground to stand on")
	}
	t.review(objects, inMain)
	return t, nil
}

// readFixtures returns the park's own among the objects, in both forms.
func (r *rules) readFixtures(all []mapfmt.Object, grid *mapfmt.Grid) (fixtures []fixture, objects []mapfmt.Object, err error) {
	counts := make([]int, len(r.models))
	for _, object := range all {
		f, ours, err := r.readFixture(object, grid)
		switch {
		case err != nil:
			return nil, nil, fmt.Errorf("%s: %w", describe(object), err)
		case ours && len(fixtures) == maxFixtures:
			return nil, nil, errCluttered
		case ours:
			counts[f.kind]++
			f.number = counts[f.kind]
			fixtures, objects = append(fixtures, f), append(objects, object)
		}
	}
	return fixtures, objects, nil
}

// findStarts samples the largest area that walls and fixtures leave open, and returns a test for being in it.
func (t *task) findStarts() (inMain func(spot) bool) {
	built := *t.bare.Grid
	built.Penalty = slices.Clone(built.Penalty)
	for _, f := range t.site.fixtures {
		for y := f.box.Min.Y; y < f.box.Max.Y && !f.gone && f.kind != food; y++ {
			for x := f.box.Min.X; x < f.box.Max.X; x++ {
				built.Penalty[built.Cell(x, y)] = mapfmt.Wall
			}
		}
	}
	region, sizes := built.Regions()
	if len(sizes) == 0 {
		return nil
	}
	size := slices.Max(sizes)
	main, stride, seen := int32(slices.Index(sizes, size)+1), 1+(size-1)/maxStarts, 0
	for cell, number := range region {
		if number == main {
			if seen%stride == 0 {
				t.starts = append(t.starts, mapfmt.Cell(cell))
			}
			seen++
		}
	}
	return func(p spot) bool { return region[built.Cell(p.X, p.Y)] == main }
}

func (t *task) room() int { return max(1, len(t.starts)/cellsEach) }

// review notes what will keep goals from being feasible.
func (t *task) review(objects []mapfmt.Object, inMain func(spot) bool) {
	const mostNamed = 5
	placed, usable := make([]bool, len(t.models)), make([]bool, len(t.models))
	var faults []string
	for i, f := range t.site.fixtures {
		placed[f.kind] = true
		switch {
		case f.gone:
			faults = append(faults, fmt.Sprintf("%s is left out: %v", describe(objects[i]), errNoRoom))
		case f.room == 0 || !slices.ContainsFunc(f.seats, func(s seat) bool { return slices.ContainsFunc(s.doors, inMain) }):
			faults = append(faults, describe(objects[i])+" cannot be reached from the park's largest open area")
		default:
			usable[f.kind] = true
		}
	}
	t.warnings = faults[:min(len(faults), mostNamed)]
	if len(faults) > mostNamed {
		t.warnings = append(t.warnings, fmt.Sprintf("%d more objects are left out or cannot be reached", len(faults)-mostNamed))
	}
	// A park may well do without some kinds, but hardly without all, or without a script's own.
	missed := func(k kind) bool {
		return !usable[k] && (placed[k] || len(objects) == 0 || k >= kinds && t.isNeeded(k))
	}
	var lacking, infeasible []string
	for k, m := range t.models {
		if missed(kind(k)) && t.isNeeded(kind(k)) {
			lacking = append(lacking, m.Name)
		}
	}
	for _, g := range t.goals {
		if slices.ContainsFunc(g.needs, missed) {
			infeasible = append(infeasible, g.Name)
		}
	}
	if lacking != nil {
		t.warnings = append(t.warnings, fmt.Sprintf("the park has no %s within reach, so nobody will find %s feasible", either(lacking), either(infeasible)))
	}
	if max(t.params.Int("people"), t.params.Int("birds")) > t.room() {
		t.warnings = append(t.warnings, fmt.Sprintf("at %d cells each, the park limits the number of people, and that of birds, to %d", cellsEach, t.room()))
	}
}

func (r *rules) isNeeded(k kind) bool {
	return slices.ContainsFunc(r.goals, func(g *goal) bool { return slices.Contains(g.needs, k) })
}

// either gives "a, b or c".
func either(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

var _ sim.Reviewer = (*task)(nil)

// Warnings implements [sim.Reviewer].
func (t *task) Warnings() []string { return t.warnings }
