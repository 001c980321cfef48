package terrain

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mooreland/mooreland/internal/maptest"
	"github.com/mooreland/mooreland/mapfmt"
)

func anyCell(random *rand.Rand, land *Land) Spot {
	return Spot{X: random.IntN(land.Bounds.Dx()), Y: random.IntN(land.Bounds.Dy())}
}

// clearLine walks between two cells' centres, and looks a margin to each side.
func clearLine(land *Land, from, to Spot, margin float64) bool {
	for i := range 4 * 401 {
		along, dx, dy := float64(i/4)/400, margin*float64(i&1*2-1), margin*float64(i&2-1)
		p := Spot{X: int(math.Round(float64(from.X) + along*float64(to.X-from.X) + dx)), Y: int(math.Round(float64(from.Y) + along*float64(to.Y-from.Y) + dy))}
		if !land.Open(p) {
			return false
		}
	}
	return true
}

func TestSightAgreesWithTracedRays(t *testing.T) {
	random, eyes, seen, hidden := rand.New(rand.NewPCG(1, 2)), NewEyes(150)[0], 0, 0
	for range 100 {
		land := NewLand(maptest.Grid(random, 40, false))
		from, facing := anyCell(random, land), random.IntN(8)
		var view Patch
		eyes.Look(&view, land, from, facing, image.Rectangle{})
		for i := range span * span {
			offset := Spot{X: i%span - Range, Y: i/span - Range}
			p, h := from.Add(offset), Heading(facing)
			if !land.Open(p) || !land.Open(from) || Apart(p, from) <= 2 {
				continue
			}
			cosine := float64(offset.X*h.X+offset.Y*h.Y) / math.Sqrt(float64(Apart(p, from)*Apart(h, Spot{})))
			inCone := cosine >= math.Cos(75*math.Pi/180) && Apart(p, from) <= Range*(Range+1)
			switch {
			case view.Has(p) && (!inCone || !clearLine(land, from, p, 0)):
				t.Fatalf("%v is seen from %v", p, from)
			case view.Has(p):
				seen++
			case inCone && clearLine(land, from, p, 0.03):
				t.Fatalf("%v is not seen from %v", p, from)
			case inCone:
				hidden++
			}
		}
	}
	if seen < 500 || hidden < 500 {
		t.Errorf("only %d cells were seen, and %d hidden", seen, hidden)
	}
}

// Walking by routes over only what has been seen must reach all that can be reached.
func TestExploringFindsAWayExactlyWhenThereIsOne(t *testing.T) {
	random, eyes, arrivals := rand.New(rand.NewPCG(3, 4)), NewEyes(150)[0], 0
	var finder Finder
	for range 300 {
		grid := maptest.Grid(random, 40, true)
		land, chart := NewLand(grid), Chart{}
		at, to := anyCell(random, land), anyCell(random, land)
		if !land.Open(at) {
			continue
		}
		region, _ := grid.Regions()
		joined, aim := region[grid.Cell(at.X, at.Y)] == region[grid.Cell(to.X, to.Y)], Near(to, 0)
		route, found := finder.Route(land, &chart, at, &aim, nil)
		for found && len(route) > 0 {
			var view Patch
			eyes.Look(&view, land, at, Direction(route[0].Sub(at)), image.Rectangle{})
			if chart.Note(&view, land) && chart.Blocks(land, at, route) {
				route, found = finder.Route(land, &chart, at, &aim, nil)
			} else if !land.CanStep(at, route[0]) {
				t.Fatalf("the step from %v to %v is closed", at, route[0])
			} else {
				at, route = route[0], route[1:]
			}
		}
		if (at == to) != joined {
			t.Fatalf("it ended at %v on the way to %v, and joined is %v", at, to, joined)
		} else if joined {
			arrivals++
		}
	}
	if arrivals < 50 {
		t.Errorf("only %d arrivals", arrivals)
	}
}

func TestARouteGoesRoundOneWhoStandsStill(t *testing.T) {
	land, aim, standing := NewLand(mapfmt.NewGrid(5, 3)), Near(Spot{X: 4, Y: 1}, 0), Spot{X: 2, Y: 1}
	route, _ := new(Finder).Route(land, &Chart{}, Spot{Y: 1}, &aim, []Spot{standing})
	if len(route) != 4 || route[1] == standing {
		t.Errorf("the route is %v", route)
	}
}
