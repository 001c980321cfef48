package park

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/park/internal/terrain"
)

// A kind is a kind of fixture.
type kind uint8

const (
	bench kind = iota
	seesaw
	roundabout
	fountain
	food
	kinds
)

const maxSeats = 4

func (k kind) String() string {
	return [kinds]string{"bench", "seesaw", "roundabout", "fountain", "food"}[k]
}

func (k kind) declaration() sim.ObjectKind {
	declared := sim.ObjectKind{Term: term(k.String(), [kinds]string{
		"A place to rest or read", "Two seats, and both are needed", "Four seats", "Drinking water, which can be heard nearby", "Crumbs for up to four birds",
	}[k])}
	if k == bench {
		declared.Attrs = []sim.Param{{Name: "seats", Help: "Its length, in cells", Default: 2, Min: 1, Max: maxSeats, Whole: true}}
	}
	return declared
}

// mounted reports whether its users sit on it. They stand beside the others.
func (k kind) mounted() bool { return k <= roundabout }

// A fixture is an object of the park, where it stands.
type fixture struct {
	kind   kind
	number int // among its kind
	at     spot
	box    image.Rectangle
	seats  []seat
	room   int // the seats that can be got at
	gone   bool
}

// A seat is a place for one user, and the open cells from which it is taken.
type seat struct {
	at    spot
	doors []spot
}

func sides(p spot) [4]spot {
	return [4]spot{p.Add(spot{X: 1}), p.Add(spot{Y: 1}), p.Add(spot{X: -1}), p.Add(spot{Y: -1})}
}

func around(p spot, x, y int) image.Rectangle { return image.Rect(p.X-x, p.Y-y, p.X+x+1, p.Y+y+1) }

// newFixture shapes a fixture about a cell. Only a bench has a choice of seats.
func newFixture(k kind, at spot, seats int) fixture {
	f, ring := fixture{kind: k, at: at, box: around(at, 0, 0)}, sides(at)
	places := ring[:]
	switch k {
	case bench:
		f.box, places = image.Rect(0, 0, seats, 1).Add(at.Sub(spot{X: (seats - 1) / 2})), nil
		for x := range seats {
			places = append(places, f.box.Min.Add(spot{X: x}))
		}
	case seesaw:
		f.box, places = around(at, 1, 0), []spot{ring[0], ring[2]}
	case roundabout:
		f.box = around(at, 1, 1)
	}
	for _, p := range places {
		f.seats = append(f.seats, seat{at: p})
	}
	return f
}

// readFixture returns false for another world's object.
func readFixture(object mapfmt.Object, grid *mapfmt.Grid) (f fixture, ours bool, err error) {
	for k := range kinds {
		if !strings.EqualFold(object.Kind, k.String()) {
			continue
		}
		values, err := k.declaration().Values(object)
		seats := 0
		if values.Has("seats") {
			seats = values.Int("seats")
		}
		at, _ := cellAt(grid, object.At)
		return newFixture(k, at, seats), true, err
	}
	return fixture{}, false, nil
}

// cellAt gives a point off the map a cell that is off it too.
func cellAt(grid *mapfmt.Grid, p sim.Point) (at spot, inside bool) {
	cell, inside := grid.CellAt(p)
	at.X, at.Y = grid.XY(cell)
	if !inside {
		at = spot{X: -maxSeats, Y: -maxSeats}
	}
	return at, inside
}

func (f *fixture) name() string {
	word := f.kind.String()
	return kit.Numbered(strings.ToUpper(word[:1])+word[1:], f.number)
}

func describe(object mapfmt.Object) string {
	return fmt.Sprintf("the %s at %s, %s", object.Kind, kit.Rounded(object.At.X, 2), kit.Rounded(object.At.Y, 2))
}

func (f *fixture) findDoors(land *terrain.Land) {
	f.seats, f.room = slices.Clone(f.seats), 0
	for i, place := range f.seats {
		doors := []spot{place.at}
		if ring := sides(place.at); f.kind.mounted() {
			doors = ring[:]
		}
		f.seats[i].doors = slices.DeleteFunc(doors, func(p spot) bool { return !land.Open(p) })
		if len(f.seats[i].doors) > 0 {
			f.room++
		}
	}
	if f.kind == seesaw && f.room < 2 {
		f.room = 0
	}
}

// A use is who holds a fixture's seats, and how far a ride has turned.
type use struct {
	holders      [maxSeats]id
	angle, speed float64 // in radians, and radians a tick
}

// others counts the holders but for one.
func (u *use) others(but id) (count int) {
	for _, holder := range u.holders {
		if holder != 0 && holder != but {
			count++
		}
	}
	return count
}

func (s *scene) use(which id) *use { return &s.uses[which-firstFixture] }

// riders counts those who are on a fixture and settled there.
func (s *scene) riders(which id) (count int) {
	for _, holder := range s.use(which).holders {
		if holder != 0 && !s.agent(holder).moving() {
			count++
		}
	}
	return count
}

const seesawSpeed = 0.25

// turnRides moves the seesaws and the roundabouts, which only shows.
func (s *scene) turnRides() {
	for i := range s.uses {
		u, wanted := &s.uses[i], 0.0
		if u.speed == 0 && u.holders == [maxSeats]id{} {
			continue
		}
		switch k := s.landmarks[i].kind; {
		case k == roundabout && u.others(0) > 0:
			wanted = 0.06 + float64(0.02*float64(u.others(0)))
		case k == seesaw && u.others(0) == 2:
			wanted = seesawSpeed
		}
		u.speed += float64(0.15 * (wanted - u.speed))
		if u.speed < 1e-4 {
			u.speed = 0
		}
		u.angle += u.speed
	}
}
