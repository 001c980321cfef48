package wumpus

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/wumpus/internal/grid"
)

const (
	pitKind      = "pit"
	wumpusKind   = "wumpus"
	treasureKind = "treasure"
	entryKind    = "entry"
	exitKind     = "exit"
)

func objectKinds() []sim.ObjectKind {
	return []sim.ObjectKind{
		{Term: sim.Term{Name: pitKind, Help: "It kills, and a breeze blows beside it"}, Stacks: true},
		{Term: sim.Term{Name: wumpusKind, Help: "It kills until it is shot, and there is a stench beside it"}, Stacks: true},
		{Term: sim.Term{Name: treasureKind, Help: "Any one of them is enough"}, Stacks: true},
		{Term: sim.Term{Name: entryKind, Help: "Where the adventurer starts, and returns after a death"}, Stacks: true, Single: true},
		{Term: sim.Term{Name: exitKind, Help: "Where the treasure must go; it may be the entry's cell"}, Stacks: true, Single: true},
	}
}

func contentOf(kind string) content {
	switch kind {
	case pitKind:
		return pit
	case wumpusKind:
		return monster
	case treasureKind:
		return treasure
	}
	return 0
}

func gridOf(m *mapfmt.Map) (*grid.Grid, error) {
	width, height := m.Cells()
	if max(width, height) > maxSide {
		return nil, fmt.Errorf("the board is %d×%d cells, over the limit of %d×%d", width, height, maxSide, maxSide)
	}
	return grid.New(width, height), nil
}

// columnAndRow may be off the board.
func columnAndRow(m *mapfmt.Map, at sim.Point) (x, y float64) {
	cells := at.Sub(m.Bounds.Min).Mul(1 / m.CellSize)
	return math.Floor(cells.X + 1e-9), math.Floor(cells.Y + 1e-9)
}

func objectAt(m *mapfmt.Map, kind string, x, y int) mapfmt.Object {
	return mapfmt.Object{Kind: kind, At: m.Bounds.Min.Add(kit.Pt(float64(x)+0.5, float64(y)+0.5).Mul(m.CellSize))}
}

// boardOf reads a map with objects.
func boardOf(m *mapfmt.Map) (*board, error) {
	g, err := gridOf(m)
	if err != nil {
		return nil, err
	}
	b := newBoard(g)
	for _, object := range m.Objects {
		if err := b.place(m, object); err != nil {
			return nil, err
		}
	}
	switch {
	case b.entry == grid.Nowhere:
		return nil, errors.New("the board has no entry; place one, or remove every object to play random boards")
	case b.exit == grid.Nowhere:
		return nil, errors.New("the board has no exit; it may be in the entry's cell")
	case !slices.ContainsFunc(b.cells, func(c content) bool { return c&treasure != 0 }):
		return nil, errors.New("the board has no treasure; it needs at least one")
	case b.has(b.entry, pit|monster):
		return nil, errors.New("a pit or a wumpus is on the entry, so the adventurer could never start")
	case len(b.wumpuses) > maxWumpuses:
		return nil, fmt.Errorf("the board has %d wumpuses, over the limit of %d", len(b.wumpuses), maxWumpuses)
	}
	return b, nil
}

func (b *board) place(m *mapfmt.Map, object mapfmt.Object) error {
	thing, door := contentOf(object.Kind), map[string]*grid.Cell{entryKind: &b.entry, exitKind: &b.exit}[object.Kind]
	if thing == 0 && door == nil {
		return kit.Unknown("kind of object", object.Kind, []string{pitKind, wumpusKind, treasureKind, entryKind, exitKind})
	}
	x, y := columnAndRow(m, object.At)
	if !(x >= 0 && y >= 0 && x < float64(b.Width) && y < float64(b.Height)) {
		return fmt.Errorf("the %s at (%s,%s) is outside the board, whose cells are (0,0) to %s", object.Kind, kit.FormatNumber(x), kit.FormatNumber(y), b.Name(b.Cells()-1))
	}
	switch c := b.At(int(x), int(y)); {
	case door != nil && *door != grid.Nowhere && *door != c:
		return fmt.Errorf("the board has an %s at %s and another at %s; it takes one", object.Kind, b.Name(*door), b.Name(c))
	case door != nil:
		*door = c
	case thing == monster && b.has(c, monster):
		return fmt.Errorf("two wumpuses are at %s; a cell holds one", b.Name(c))
	default:
		b.put(c, thing)
	}
	return nil
}

// objects is the inverse of boardOf.
func (b *board) objects(m *mapfmt.Map) (objects []mapfmt.Object) {
	add := func(kind string, c grid.Cell) {
		x, y := b.XY(c)
		objects = append(objects, objectAt(m, kind, x, y))
	}
	add(entryKind, b.entry)
	add(exitKind, b.exit)
	for _, kind := range []string{pitKind, wumpusKind, treasureKind} {
		for c := range b.Cells() {
			if b.has(c, contentOf(kind)) {
				add(kind, c)
			}
		}
	}
	return objects
}

func mapTools() []sim.MapTool {
	return []sim.MapTool{
		{Term: sim.Term{Name: "Deal a board", Help: "Replace the objects with a random solvable board, with as many wumpuses and treasures"}, Apply: dealObjects},
		{Term: sim.Term{Name: "Clear the board", Help: "Remove every object, so that each layout is a random board"}, Apply: func(m *mapfmt.Map) (*mapfmt.Map, error) {
			return withObjects(m, nil), nil
		}},
	}
}

func withObjects(m *mapfmt.Map, objects []mapfmt.Object) *mapfmt.Map {
	changed := *m
	changed.Objects = objects
	return &changed
}

// dealObjects takes its seed from the board that it replaces, so each use gives another.
func dealObjects(m *mapfmt.Map) (*mapfmt.Map, error) {
	g, err := gridOf(m)
	if err != nil {
		return nil, err
	}
	room := int(g.Cells()) - 1
	if room == 0 {
		return nil, errors.New("a board of one cell has no room for a deal")
	}
	seed, counts := uint64(0), map[string]int{}
	for _, object := range m.Objects {
		seed = kit.DeriveSeed(seed, math.Float64bits(object.At.X), math.Float64bits(object.At.Y))
		counts[object.Kind]++
	}
	r := recipe{defaultPits, min(max(counts[wumpusKind], 1), room, maxWumpuses), min(max(counts[treasureKind], 1), room, maxTreasures)}
	var b board
	var f flood
	random := kit.NewStream(seed).Rand
	b.deal(g, r, random)
	for !f.solves(&b, pit) {
		b.deal(g, r, random)
	}
	return withObjects(m, b.objects(m)), nil
}
