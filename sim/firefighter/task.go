package firefighter

import (
	"fmt"
	"math"
	"slices"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/nav"
)

type cell = mapfmt.Cell

const nowhere cell = -1

type task struct {
	params sim.Values
	grid   *mapfmt.Grid
	graph  *nav.Graph
	region []int32
	open   []cell // the largest region, where layouts put things

	dispatched                 bool
	flames, chargers           int
	fixedFlames, fixedChargers []cell

	shootReach, refillReach reach
	costliest               nav.Cost
}

// NewTask implements [sim.World].
func (World) NewTask(m *mapfmt.Map, params sim.Values) (sim.Task, error) {
	t := &task{params: params, grid: m.Grid(), flames: params.Int("flames"), chargers: params.Int("chargers"), dispatched: params.Text("dispatch") == "yes"}
	var sizes []int
	t.region, sizes = t.grid.Regions()
	if len(sizes) > 0 {
		largest := slices.Index(sizes, slices.Max(sizes))
		t.open = make([]cell, 0, sizes[largest])
		for c, region := range t.region {
			if int(region) == largest+1 {
				t.open = append(t.open, cell(c))
			}
		}
	}
	if err := t.placeFixed(m.Objects); err != nil {
		return nil, err
	}
	if err := t.checkRoom(1); err != nil {
		return nil, err
	}
	t.shootReach, t.refillReach = t.reachOf("shoot_range"), t.reachOf("refill_range")
	t.graph = nav.New(t.grid)
	t.costliest = t.graph.CostliestBound(t.nearestOpen(t.grid.Bounds().Center()))
	return t, nil
}

// A reach is a range in cells, rounded down.
type reach struct {
	cells   int
	squared int64
}

func (t *task) reachOf(param string) reach {
	cells := min(t.params.Float(param)/t.grid.CellSize, 2*mapfmt.MaxCells)
	squared := int64(float64(cells*cells) + 1e-9)
	return reach{int(math.Sqrt(float64(squared))), squared}
}

func (t *task) placeFixed(objects []mapfmt.Object) error {
	for _, object := range objects {
		list := map[string]*[]cell{flameKind: &t.fixedFlames, chargerKind: &t.fixedChargers}[object.Kind]
		if list == nil {
			continue // another world's
		}
		c, err := t.standingCell(object.At)
		if err != nil {
			return fmt.Errorf("the %s %w", object.Kind, err)
		}
		*list = append(*list, c)
	}
	if t.fixedFlames != nil {
		t.flames = len(t.fixedFlames)
	}
	if t.fixedChargers != nil {
		t.chargers = len(t.fixedChargers)
	}
	if t.flames > maxFlames || t.chargers > maxChargers {
		return fmt.Errorf("the map is over the limit of %d flames or %d chargers", maxFlames, maxChargers)
	}
	return nil
}

// standingCell finds the cell at p. Its error reads on from a thing's name.
func (t *task) standingCell(p sim.Point) (cell, error) {
	c, inside := t.grid.CellAt(p)
	place := fmt.Sprintf("at (%s, %s)", kit.Rounded(p.X, 3), kit.Rounded(p.Y, 3))
	if !inside {
		return 0, fmt.Errorf("%s is outside the map", place)
	}
	if t.grid.Blocked(c) {
		return 0, fmt.Errorf("%s is inside a wall", place)
	}
	return c, nil
}

func (t *task) checkRoom(agents int) error {
	if need := agents + t.chargers + t.flames; len(t.open) < need {
		return fmt.Errorf("the map is too small: %s, %s and %s need %d free cells, but its largest connected region has %d",
			kit.Count(agents, "agent"), kit.Count(t.chargers, "charger"), kit.Count(t.flames, "flame"), need, len(t.open))
	}
	return nil
}

func (t *task) nearestOpen(p sim.Point) cell {
	best, least := nowhere, math.Inf(1)
	for _, c := range t.open {
		if away := t.grid.Center(c).Sub(p); away.Dot(away) < least {
			best, least = c, away.Dot(away)
		}
	}
	return best
}

// apart returns the squared distance between two cells, in cells.
func (t *task) apart(a, b cell) int64 {
	ax, ay := t.graph.XY(a)
	bx, by := t.graph.XY(b)
	return int64((ax-bx)*(ax-bx) + (ay-by)*(ay-by))
}

func (t *task) distance(a, b cell) float64 {
	return math.Sqrt(float64(t.apart(a, b))) * t.grid.CellSize
}

// starts returns each agent's own cell, or nowhere for one that layouts place.
func (t *task) starts(agents ...sim.Agent) ([]cell, error) {
	if len(agents) > maxAgents {
		return nil, fmt.Errorf("there can be at most %d agents", maxAgents)
	}
	cells := slices.Repeat([]cell{nowhere}, len(agents))
	for i, agent := range agents {
		if agent.At != nil {
			var err error
			cells[i], err = t.standingCell(*agent.At)
			if err != nil {
				return nil, fmt.Errorf("agent %d %w", i+1, err)
			}
		}
	}
	return cells, t.checkRoom(len(agents))
}

// A layout is where things start: the chargers, the flames by falling
// priority, then the agents. More agents leave the rest where it was.
type layout []cell

func (t *task) layOut(l layout, random *kit.Stream, starts []cell) layout {
	fixed := func(cells []cell, count int) {
		l = append(l, cells...)
		for ; len(cells) < count; count-- {
			l = append(l, nowhere)
		}
	}
	l = l[:0]
	fixed(t.fixedChargers, t.chargers)
	fixed(t.fixedFlames, t.flames)
	l = append(l, starts...)
	for i := range l {
		for l[i] == nowhere {
			if c := t.open[random.IntN(len(t.open))]; !slices.Contains(l, c) {
				l[i] = c
			}
		}
	}
	return l
}

func (t *task) split(l layout) (chargers, flames, agents []cell) {
	return l[:t.chargers], l[t.chargers : t.chargers+t.flames], l[t.chargers+t.flames:]
}

// limits returns the state changes and ticks after which a scored episode ends.
func (t *task) limits(stride nav.Cost) (changes, ticks int64) {
	// A walk also takes a tick to begin and one to end.
	route := float64(ceilDiv(int64(t.costliest), int64(stride)) + 2)
	return int64(t.params.Int("change_limit") * t.flames), int64(min(math.Ceil(t.params.Float("time_limit")*float64(t.flames+2)*route), 1e10))
}

func ceilDiv(a, b int64) int64 { return (a + b - 1) / b }
