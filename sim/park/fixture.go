package park

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/park/internal/art"
	"github.com/mooreland/mooreland/sim/park/internal/terrain"
)

// A kind is a kind of fixture. A script's own follow the built-in ones.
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

// A model is what all the fixtures of a kind share.
type model struct {
	sim.ObjectKind
	width, height int  // in cells; a bench is as wide as its seats
	places        int  // for users
	mounted       bool // its users sit on it; they stand beside the others
	forBirds      bool // only they notice it, and they notice no other
	heard         int  // cells
	queue         int  // how many can wait
	color         kit.Color
	marks         []art.Mark
}

func builtinModels() []*model {
	about := func(k kind, help string, attrs ...sim.Param) sim.ObjectKind {
		return sim.ObjectKind{Term: term(k.String(), help), Attrs: attrs}
	}
	seats := sim.Param{Name: "seats", Help: "Its length, in cells", Default: 2, Min: 1, Max: maxSeats, Whole: true}
	return []*model{
		bench:      {ObjectKind: about(bench, "A place to rest or read", seats), width: maxSeats, height: 1, mounted: true},
		seesaw:     {ObjectKind: about(seesaw, "Two seats, and both are needed"), width: 3, height: 1, mounted: true},
		roundabout: {ObjectKind: about(roundabout, "Four seats"), width: 3, height: 3, mounted: true},
		fountain:   {ObjectKind: about(fountain, "Drinking water, which can be heard nearby"), width: 1, height: 1, heard: splashing},
		food:       {ObjectKind: about(food, "Crumbs for up to four birds"), width: 1, height: 1, forBirds: true},
	}
}

func (r *rules) kindNamed(name string) (kind, bool) {
	index := slices.IndexFunc(r.models, func(m *model) bool { return strings.EqualFold(m.Name, name) })
	return kind(index), index >= 0
}

// A fixture is an object of the park, where it stands.
type fixture struct {
	*model
	kind   kind
	number int // among its kind
	at     spot
	box    image.Rectangle
	seats  []seat
	room   int    // the seats that can be got at
	line   []spot // where its queue stands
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
func (r *rules) newFixture(k kind, at spot, seats int) fixture {
	m, ring := r.models[k], sides(at)
	size, places := spot{X: m.width, Y: m.height}, ring[:]
	if k == bench {
		size.X = seats
	} else {
		seats = m.places
	}
	f := fixture{model: m, kind: k, at: at, box: image.Rectangle{Max: size}.Add(at.Sub(size.Sub(spot{X: 1, Y: 1}).Div(2)))}
	switch {
	case k == seesaw:
		places = []spot{ring[0], ring[2]}
	case k == bench || k >= kinds && m.mounted:
		places = row(f.box.Min, spot{X: 1}, seats)
	case k >= kinds: // in front first, and on round it
		low, high := f.box.Min, f.box.Max
		places = slices.Concat(row(spot{X: low.X, Y: low.Y - 1}, spot{X: 1}, size.X), row(spot{X: high.X, Y: low.Y}, spot{Y: 1}, size.Y),
			row(spot{X: low.X - 1, Y: low.Y}, spot{Y: 1}, size.Y), row(spot{X: low.X, Y: high.Y}, spot{X: 1}, size.X))[:seats]
	}
	for _, p := range places {
		f.seats = append(f.seats, seat{at: p})
	}
	return f
}

func row(from, by spot, count int) (cells []spot) {
	for i := range count {
		cells = append(cells, from.Add(by.Mul(i)))
	}
	return cells
}

// readFixture returns false for another world's object.
func (r *rules) readFixture(object mapfmt.Object, grid *mapfmt.Grid) (f fixture, ours bool, err error) {
	k, ours := r.kindNamed(object.Kind)
	if !ours {
		return fixture{}, false, nil
	}
	values, err := r.models[k].Values(object)
	seats := 0
	if values.Has("seats") {
		seats = values.Int("seats")
	}
	at, _ := cellAt(grid, object.At)
	return r.newFixture(k, at, seats), true, err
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
	word := strings.ReplaceAll(f.Name, "_", " ")
	return kit.Numbered(strings.ToUpper(word[:1])+word[1:], f.number)
}

func describe(object mapfmt.Object) string {
	return fmt.Sprintf("the %s at %s, %s", object.Kind, kit.Rounded(object.At.X, 2), kit.Rounded(object.At.Y, 2))
}

func (f *fixture) findDoors(land *terrain.Land) {
	f.seats, f.room = slices.Clone(f.seats), 0
	for i, place := range f.seats {
		doors := []spot{place.at}
		if ring := sides(place.at); f.mounted {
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

// A use is who holds a fixture's seats, who waits for one, and how far a ride has turned.
type use struct {
	holders      [maxSeats]id
	queue        [maxQueue]id
	waiting      int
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
