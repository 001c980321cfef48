package script

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/internal/starbox"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/nav"
	"github.com/mooreland/mooreland/sim/steer"
)

type task struct {
	*world
	ground  *mapfmt.Map
	grid    *mapfmt.Grid
	regions []int32       // by cell; 0 in a wall
	open    []mapfmt.Cell // of the largest region
	params  starlark.StringDict
	ticks   int
	byLine  bool // see Aligned

	heapCeiling uint64

	// Made when a script first needs them.
	graph     func() *nav.Graph
	stepTable func() *stepTable
	obstacles func() (*steer.Obstacles, error)
}

var (
	_ sim.FastTask = (*task)(nil)
	_ sim.SlowTask = (*task)(nil)
)

func (w *world) NewTask(m *mapfmt.Map, params sim.Values) (sim.Task, error) {
	t := &task{world: w, ground: m, grid: m.Grid(), params: starlark.StringDict{}, ticks: params.Int("ticks"), heapCeiling: starbox.HeapCeiling()}
	t.graph = sync.OnceValue(func() *nav.Graph { return nav.New(t.grid) })
	t.stepTable = sync.OnceValue(func() *stepTable { return newStepTable(t.graph()) })
	t.obstacles = sync.OnceValues(func() (*steer.Obstacles, error) { return steer.NewObstacles(m) })
	regions, sizes := t.grid.Regions()
	if len(sizes) == 0 {
		return nil, errors.New("the map is all wall")
	}
	t.regions = regions
	largest := int32(slices.Index(sizes, slices.Max(sizes)) + 1)
	for cell, region := range regions {
		if region == largest {
			t.open = append(t.open, mapfmt.Cell(cell))
		}
	}
	for _, p := range params.Params() {
		t.params[p.Name] = starlark.Float(params.Float(p.Name))
		if p.Whole {
			t.params[p.Name] = starlark.MakeInt(params.Int(p.Name))
		}
	}
	return t, nil
}

func (t *task) NewScene(layout uint64, agents []sim.Agent) (sim.Scene, error) {
	return t.start(func(*scene) {}, layout, agents)
}

func (t *task) NewSceneContext(ctx context.Context, layout uint64, agents []sim.Agent) (sim.Scene, error) {
	return t.start(func(s *scene) { s.heed(ctx) }, layout, agents)
}

func (t *task) start(prepare func(*scene), layout uint64, agents []sim.Agent) (sim.Scene, error) {
	roles, err := t.rolesOf(agents)
	if err != nil {
		return nil, err
	}
	s := t.sceneOf(&router{task: t}, roles)
	prepare(s)
	s.begin(layout, agents...)
	return s, s.withOtherWrongAnswers(s.err)
}

// NewScorer implements [sim.FastTask]. It compiles the script, and keeps the routes found.
func (t *task) NewScorer(sim.Agent) (sim.Scorer, error) {
	if t.hasRoles() {
		return nil, fmt.Errorf("%s has roles, so one agent cannot be scored alone", t.source.Name)
	}
	s := t.blankScene(&router{task: t})
	return &scorer{scene: s, compiled: compile(s)}, nil
}
