package mapfmt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/base/geom"
)

// drawn returns the numbers of a layer's objects in the order in which Tiled draws them.
func (l *placedLayer) drawn() []int {
	order := make([]int, len(l.objects))
	for i := range order {
		order[i] = i
	}
	if l.DrawOrder != "index" {
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(l.objects[a].Y, l.objects[b].Y) })
	}
	return order
}

// objectLayer reports whether the layer counts. Its shapes go by the order of
// drawing, and its objects by that of the file, since some worlds chain them.
func (t *tiledImport) objectLayer(layer *placedLayer) (counts bool, err error) {
	bare := t.Map.Base == nil && len(t.Map.Polygons) == 0
	isObject := make([]bool, len(layer.objects))
	for _, i := range layer.drawn() {
		isObject[i], err = t.addShape(layer, layer.objects[i])
		if err != nil {
			return false, fmt.Errorf("%s: %w", layer.objects[i].label(), err)
		}
	}
	_, ours := layer.Properties.get(tiledObjectsKey)
	for i, o := range layer.objects {
		if !isObject[i] {
			continue
		}
		points, kind := t.onMap(layer, o, o.extent()), cmp.Or(o.class, strings.TrimSpace(o.Name))
		if o.Polyline != nil {
			points = points[:1]
		}
		if !ours {
			kind = cmp.Or(kind, "point")
		}
		lost, err := t.addObject(kind, geom.Bounds(points...).Center(), t.attrsOf(o))
		if err != nil {
			return false, fmt.Errorf("%s: %w", o.label(), err)
		} else if lost > 0 {
			t.skipped["property value| of objects, whose names a map cannot hold"] += lost
		}
	}
	if geometry, ok := layer.Properties.get(tiledBaseKey); ok && bare && t.Map.Base == nil {
		if err := t.backToBase(geometry); err != nil {
			return false, fmt.Errorf("%s: %w", tiledBaseKey, err)
		}
	}
	return layer.wanted() || slices.Contains(isObject, true), nil
}

// addShape adds the ground that a Tiled object stands for, or reports that it is one of our objects.
func (t *tiledImport) addShape(layer *placedLayer, o placedObject) (isObject bool, err error) {
	forWalls := namedForWalls(o.class)
	brought := forWalls || o.class == "" && namedForWalls(o.Name)
	switch {
	case isHidden(o.Visible) && !layer.picked && !brought:
		t.skipped["hidden object"]++
		return false, nil
	case !layer.wanted() && !brought:
		return false, nil
	case o.isPoint():
		return true, nil
	}
	where := func() string { return t.where(layer)() + ": " + o.label() }
	rules, err := t.rulesOf(o.tile)
	if err != nil {
		return false, err
	}
	own, err := t.allMarksOf(o, rules.marks, where)
	if err != nil {
		return false, err
	}
	given := firstPenalty(t.options.penaltyOf(o.class), layer.penalty, own.penalty)
	penalty := given
	if !own.passable || layer.picked {
		penalty = firstPenalty(given, layer.all.penalty)
		if layer.picked || layer.walls || forWalls || o.class == "" && o.tile.set == nil && !layer.all.passable {
			penalty = firstPenalty(penalty, Wall)
		}
	}
	t.classes[o.class] = penalty
	// As on a tile layer, a tile's own penalty is for all of it.
	if rules.shapes != nil && rules.penalty == noPenalty && (given != noPenalty || !own.passable || own == rules.marks) {
		return false, t.addTileShapes(layer, o, rules.shapes, given)
	}
	outline, unusable := o.outline()
	switch {
	case o.class != "" && o.Text == nil && (penalty == noPenalty || unusable == "template instance"):
		return true, nil
	case unusable != "":
		t.skipped[unusable]++
	case penalty == noPenalty && o.tile.set != nil:
		t.skipped["tile object| with no class and no mark of a wall"]++
	case penalty == noPenalty:
		t.skipped["passable shape"]++
	default:
		p := Polygon{Name: o.Name, Place: o.Properties.or("place", layer.Name), Penalty: penalty, Points: t.onMap(layer, o, outline)}
		return false, t.addOutline(p, o.label(), t.where(layer))
	}
	return false, nil
}

func (t *tiledImport) addTileShapes(layer *placedLayer, o placedObject, shapes []Polygon, penalty int) error {
	place := o.placing()
	for _, shape := range shapes {
		shape.Place, shape.Penalty = layer.Name, firstPenalty(penalty, shape.Penalty)
		shape.Points = geom.Tidy(t.onMap(layer, o, mapped(shape.Points, place)))
		if err := cmp.Or(t.spendVertices(len(shape.Points)), t.stamp(shape)); err != nil {
			return err
		}
	}
	return nil
}

func (t *tiledImport) addOutline(p Polygon, label string, where func() string) error {
	if err := checkCounts(len(t.Map.Polygons)+1, t.vertices+len(p.Points)); err != nil {
		return err
	}
	if err := checkPoints(p.Points...); err != nil {
		return err
	}
	pieces := t.convexPieces(p.Points, label, where)
	if len(pieces) > 1 {
		t.warnf(where, "%s is concave; it was split into %d convex pieces", label, len(pieces))
	}
	for _, p.Points = range pieces {
		t.Map.Polygons, t.vertices = append(t.Map.Polygons, p), t.vertices+len(p.Points)
	}
	return nil
}

// convexPieces takes any outline, as Tiled does: one should not cost the whole map.
func (t *tiledImport) convexPieces(outline []Point, label string, where func() string) [][]Point {
	if err := checkPoints(outline...); err != nil {
		t.warnf(where, "%s was skipped: %v", label, err)
		return nil
	}
	pieces, err := geom.ConvexPieces(outline)
	if err == nil {
		return pieces
	}
	pieces, _ = geom.Fill(outline)
	if pieces == nil {
		t.warnf(where, "%s was skipped: %v", label, err)
	} else {
		t.warnf(where, "%s: %v; it is filled as Tiled shows it", label, err)
	}
	return pieces
}
