package mapfmt

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
)

// Properties by which a map that we wrote reads back whole.
const (
	tiledVersion     = 1
	tiledVersionKey  = "mooreland_version"
	tiledGeometryKey = "mooreland_geometry"  // on the map: bounds and cell size
	tiledBaseKey     = "mooreland_base_grid" // on a layer: its width, height, origin and cell size
	tiledObjectsKey  = "mooreland_objects"   // on a layer: its points are a world's objects
)

func parseNumbers(text string, into ...*float64) (err error) {
	fields := strings.Fields(text)
	if len(fields) != len(into) {
		return fmt.Errorf("%q is not %d numbers", suggest.Shorten(text), len(into))
	}
	for i := 0; i < len(fields) && err == nil; i++ {
		*into[i], err = textfile.Number(fields[i])
	}
	return err
}

// restoreGeometry gives a map that we wrote its own bounds and cell size.
func (t *tiledImport) restoreGeometry(tiled *tiledMap) error {
	m := t.Map
	if version, _ := textfile.Number(tiled.Properties.or(tiledVersionKey, "")); version > tiledVersion {
		return fmt.Errorf("%s %g is newer than this Mooreland reads (up to %d)", tiledVersionKey, version, tiledVersion)
	}
	if text, ok := tiled.Properties.get(tiledGeometryKey); ok {
		var saved Rect
		if err := parseNumbers(text, &saved.Min.X, &saved.Min.Y, &saved.Max.X, &saved.Max.Y, &m.CellSize); err != nil {
			return fmt.Errorf("%s: %w", tiledGeometryKey, err)
		}
		// A map that was resized in Tiled takes its new size.
		if width, height := tiledSize(saved); width != tiled.Width || height != tiled.Height {
			saved.Max = saved.Min.Add(m.Bounds.Max)
		}
		m.Bounds, t.corner = saved, saved.Min.Add(t.corner)
	}
	return nil
}

// backToBase turns the lowest polygons into the base grid that they were made from. Those
// that have since been drawn off its cells stay polygons, with all that lie above them.
func (t *tiledImport) backToBase(geometry string) error {
	var size, origin Point
	base := &Map{}
	if err := parseNumbers(geometry, &size.X, &size.Y, &origin.X, &origin.Y, &base.CellSize); err != nil {
		return err
	}
	base.Bounds = Rect{Min: origin, Max: origin.Add(size.Sub(geom.Pt(0.5, 0.5)).Mul(base.CellSize))}
	if err := base.checkBounds(); err != nil {
		return err
	}
	onCells := func(along, count float64) bool {
		cells := along / base.CellSize
		return math.Abs(cells-math.Round(cells)) < 1e-3 && cells > -0.5 && cells < count+0.5
	}
	offCells := func(p Point) bool { return !onCells(p.X-origin.X, size.X) || !onCells(p.Y-origin.Y, size.Y) }
	count := slices.IndexFunc(t.Map.Polygons, func(p Polygon) bool { return !isBox(p.Points) || slices.ContainsFunc(p.Points, offCells) })
	if count < 0 {
		count = len(t.Map.Polygons)
	}
	base.Polygons = t.Map.Polygons[:count]
	t.Map.Base, t.Map.Polygons, t.vertices = base.Grid(), append([]Polygon(nil), t.Map.Polygons[count:]...), t.vertices-4*count
	return nil
}

// isBox reports whether an outline is an upright rectangle.
func isBox(outline []Point) bool {
	box := geom.Bounds(outline...)
	return len(outline) == 4 && math.Abs(geom.Area(outline)) >= (1-1e-9)*box.Dx()*box.Dy()
}
