package view

import (
	"image"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/paint"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim/nav"
)

// An analysis is what follows from the map as edited. It is worked out off the
// drawing thread, so it may be an edit behind.
type analysis struct {
	of   *mapfmt.Map
	ends []geom.Point
	busy bool

	grid      *mapfmt.Grid
	regions   int
	cutOff    *ebiten.Image // nil if nothing is
	thin      []int
	misplaced []mapfmt.Misplacement
	route     []geom.Point
	verdict   string   // on the route
	warnings  []string // about the map in this world
	problem   error    // why the world cannot run on the map
}

func (an *analysis) update(a *App) {
	e := a.s.Editor
	if an.busy || an.of == e.Map() && slices.Equal(an.ends, e.Ends) {
		return
	}
	an.busy = true
	next := analysis{of: e.Map(), ends: slices.Clone(e.Ends)}
	scenario := a.s.EditedPlan().Scenario
	go func() {
		next.warnings, next.problem = scenario.Review(scenario.Maps[0])
		next.grid = next.of.Grid()
		next.thin = next.of.ThinWalls(next.grid)
		if scenario.World.Spec().MapNote == "" {
			next.misplaced = next.of.Misplaced(next.grid)
		}
		next.findRoute()
		marks := next.markCutOff()
		a.s.Post(func() {
			if an.cutOff != nil {
				an.cutOff.Deallocate()
			}
			*an = next
			if marks != nil {
				an.cutOff = ebiten.NewImageFromImage(marks)
			}
		})
	}()
}

func (an *analysis) markCutOff() *image.NRGBA {
	region, sizes := an.grid.Regions()
	an.regions = len(sizes)
	if an.regions < 2 {
		return nil
	}
	largest, marks := int32(slices.Index(sizes, slices.Max(sizes))+1), image.NewNRGBA(image.Rect(0, 0, an.grid.Width, an.grid.Height))
	for cell, number := range region {
		if x, y := an.grid.XY(mapfmt.Cell(cell)); number != 0 && number != largest {
			marks.SetNRGBA(x, an.grid.Height-1-y, palette.Danger.Alpha(0.55))
		}
	}
	return marks
}

func (an *analysis) findRoute() {
	if len(an.ends) < 2 {
		return
	}
	from, fromInside := an.grid.CellAt(an.ends[0])
	to, toInside := an.grid.CellAt(an.ends[1])
	an.verdict = "an end is outside the map or in a wall"
	if !fromInside || !toInside || an.grid.Blocked(from) || an.grid.Blocked(to) {
		return
	}
	graph := nav.New(an.grid)
	route := graph.Route(from, to)
	an.verdict = "no route"
	if route != nil {
		an.verdict = "cost " + textfile.Rounded(graph.Length(route), 2)
	}
	for _, cell := range route {
		an.route = append(an.route, an.grid.Center(cell))
	}
}

// A baseTexture is the base grid at a pixel a cell, kept up as it is painted.
type baseTexture struct {
	grid    *mapfmt.Grid
	image   *ebiten.Image
	sheer   bool // for art to show through
	version int
}

func (t *baseTexture) update(grid *mapfmt.Grid, painted image.Rectangle, sheer bool) {
	if grid != t.grid || sheer != t.sheer {
		if t.image != nil {
			t.image.Deallocate()
		}
		t.version++
		t.grid, t.image, t.sheer = grid, nil, sheer
		if grid != nil {
			t.image, painted = ebiten.NewImage(grid.Width, grid.Height), image.Rect(0, 0, grid.Width, grid.Height)
		}
	}
	if grid == nil {
		return
	}
	painted = painted.Intersect(image.Rect(0, 0, grid.Width, grid.Height))
	if painted.Empty() {
		return
	}
	part := mapfmt.NewGrid(painted.Dx(), painted.Dy())
	for y := range part.Height {
		copy(part.Penalty[y*part.Width:][:part.Width], grid.Penalty[grid.Cell(painted.Min.X, painted.Min.Y+y):])
	}
	area := image.Rect(painted.Min.X, grid.Height-painted.Max.Y, painted.Max.X, grid.Height-painted.Min.Y)
	picture := paint.GroundImage
	if sheer {
		picture = paint.SheerGroundImage
	}
	t.image.SubImage(area).(*ebiten.Image).WritePixels(picture(part, 1).Pix)
	t.version++
}

// summary words the gravest thing that is known about the map.
func (an *analysis) summary(a *App) (text, tip string, color palette.Color) {
	switch {
	case an.of != a.s.Editor.Map() && a.s.IsLarge():
		return "Checking the map…", "", palette.Muted
	case an.problem != nil:
		return strings.TrimPrefix(an.problem.Error(), a.s.File.Name+": "), an.problem.Error(), palette.Danger
	case len(an.warnings) > 0:
		return sentence(an.warnings[0]), strings.Join(an.warnings, "\n"), palette.Warning
	case a.s.Spec.MapNote != "":
		return a.s.Spec.MapNote, "", palette.Accent
	case len(an.thin) > 0:
		return textfile.Count(len(an.thin), "wall") + " too thin to stop agents",
			"A wall that covers no cell centres lets agents through. They are outlined in red; thicken them, or use smaller cells.", palette.Warning
	case an.regions > 1:
		return textfile.Count(an.regions-1, "region") + " cut off from the largest", "Layouts use only the largest region. Show the rest with Cut off.", palette.Warning
	case an.regions == 1:
		return "All open ground is connected", "", palette.Muted
	}
	return "", "", palette.Muted
}
