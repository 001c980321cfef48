package park

import (
	"errors"
	"image"
	"slices"

	"github.com/mooreland/mooreland/sim/park/internal/terrain"
)

// A site is land with fixtures on it. Once it is in use it never changes.
type site struct {
	land      *terrain.Land
	fixtures  []fixture
	landmarks []landmark // one for each fixture

	// For each block of cells in turn, the fixtures that may be noticed from there.
	noticeable []uint16
	blockEnds  []int32
}

// A landmark is as much of a fixture as the senses need.
type landmark struct {
	x, y                      int16
	left, right, below, above uint8 // how far its box reaches
	room, heard               uint8
	forBirds, queues          bool
	kind                      kind
}

func (f *fixture) landmark() landmark {
	box := f.box.Sub(f.at)
	return landmark{
		int16(f.at.X), int16(f.at.Y), uint8(-box.Min.X), uint8(box.Max.X), uint8(-box.Min.Y), uint8(box.Max.Y),
		uint8(f.room), uint8(f.heard), f.forBirds, f.line != nil, f.kind,
	}
}

func (m landmark) at() spot { return spot{X: int(m.x), Y: int(m.y)} }

func (m landmark) box() image.Rectangle {
	return image.Rect(-int(m.left), -int(m.below), int(m.right), int(m.above)).Add(m.at())
}

// newSite puts fixtures on bare land, in order. Each that finds no room is marked as gone.
func newSite(bare *terrain.Land, fixtures []fixture) *site {
	s := &site{land: bare.Clone(), fixtures: slices.Clone(fixtures)}
	for i := range s.fixtures {
		f := &s.fixtures[i]
		f.gone = f.gone || s.checkRoom(f, i) != nil
		if !f.gone && f.kind != food {
			s.land.Build(f.box)
		}
	}
	for i := range s.fixtures {
		f := &s.fixtures[i]
		if !f.gone {
			f.findDoors(s.land)
			f.layLine(s.land)
		}
		s.landmarks = append(s.landmarks, f.landmark())
	}
	s.listNoticeable()
	return s
}

const blockShift = 3

func (s *site) block(p spot) int {
	return p.Y>>blockShift*(s.land.Bounds.Dx()>>blockShift+1) + p.X>>blockShift
}

func (s *site) listNoticeable() {
	lists := make([][]uint16, s.block(s.land.Bounds.Max)+1)
	for i, f := range s.fixtures {
		reach := f.box.Inset(-terrain.Range).Intersect(s.land.Bounds)
		for y := reach.Min.Y >> blockShift; y <= reach.Max.Y>>blockShift && !f.gone; y++ {
			for x := reach.Min.X >> blockShift; x <= reach.Max.X>>blockShift; x++ {
				block := s.block(spot{X: x << blockShift, Y: y << blockShift})
				lists[block] = append(lists[block], uint16(i))
			}
		}
	}
	s.blockEnds = make([]int32, 1, len(lists)+1)
	for _, list := range lists {
		s.noticeable = append(s.noticeable, list...)
		s.blockEnds = append(s.blockEnds, int32(len(s.noticeable)))
	}
}

// nearby lists, by their places among the fixtures, those that may be noticed from a cell.
func (s *site) nearby(p spot) []uint16 {
	block := s.block(p)
	return s.noticeable[s.blockEnds[block]:s.blockEnds[block+1]]
}

func (s *site) fixture(which id) *fixture { return &s.fixtures[which-firstFixture] }

var errNoRoom = errors.New("it would be in a wall, on another object or off the map")

// checkRoom tries a fixture against the land and the first so many fixtures.
func (s *site) checkRoom(f *fixture, earlier int) error {
	if !s.land.Clear(f.box) || slices.ContainsFunc(s.fixtures[:earlier], func(other fixture) bool { return !other.gone && other.box.Overlaps(f.box) }) {
		return errNoRoom
	}
	return nil
}
