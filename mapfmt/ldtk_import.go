package mapfmt

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
)

const intGridLayer, entityLayer = "IntGrid", "Entities"

// An ldtkValue is a kind of cell on one IntGrid layer.
type ldtkValue struct {
	name  string   // for people
	names []string // that a penalty may give
	wall  bool     // it, or its group, is named for one
	used  bool
}

// An ldtkFrame turns a level's pixels into the map's units.
type ldtkFrame struct{ unit, height float64 }

func (f ldtkFrame) onMap(layer *ldtkLayer, x, y float64) Point {
	return geom.Pt((layer.OffsetX+x)/f.unit, (f.height-layer.OffsetY-y)/f.unit)
}

// square returns the cell of a layer's grid that has its top left at a pixel.
func (f ldtkFrame) square(layer *ldtkLayer, x, y float64) Rect {
	return Rect{Min: f.onMap(layer, x, y+layer.GridSize), Max: f.onMap(layer, x+layer.GridSize, y)}
}

type ldtkImport struct {
	levelGround
	ldtkFrame
	layers []*ldtkLayer           // from the bottom up
	values []map[int32]*ldtkValue // by layer
}

func (r *reading) importLDtk(project *ldtkFile, projectPath string, level ldtkLevel) error {
	l := &ldtkImport{levelGround: levelGround{reading: r}}
	defs := map[int]ldtkLayerDef{}
	for _, def := range project.Defs.Layers {
		defs[def.ID] = def
	}
	for i := range slices.Backward(level.Layers) {
		layer := &level.Layers[i]
		if types := []string{intGridLayer, entityLayer, "Tiles", "AutoLayer"}; !slices.Contains(types, layer.Type) {
			r.warnf(l.where(layer), "it was skipped: %v", suggest.Unknown("type of layer", layer.Type, types))
			continue
		}
		if err := l.addValues(layer, defs[layer.Def]); err != nil {
			return fmt.Errorf("%s: %w", l.where(layer)(), err)
		}
		l.layers = append(l.layers, layer)
		r.addLayer(layer.Name, layer.Name, layer.Type != entityLayer, isHidden(layer.Visible))
	}
	if err := l.setBounds(level, project.GridSize); err != nil {
		return r.errorf("level %s: %w", r.Level, err)
	}
	if err := l.stack(); err != nil {
		return err
	}
	r.Art = l.art(projectPath)
	return nil
}

func (l *ldtkImport) where(layer *ldtkLayer) func() string {
	return func() string { return fmt.Sprintf("%s: level %s: layer %q", l.name, l.Level, layer.Name) }
}

// addValues checks a layer, and lists its values.
func (l *ldtkImport) addValues(layer *ldtkLayer, def ldtkLayerDef) error {
	values := map[int32]*ldtkValue{}
	l.values = append(l.values, values)
	if !(layer.GridSize >= 1) {
		return fmt.Errorf("the grid size %g is not at least 1", layer.GridSize)
	}
	if layer.Type != intGridLayer {
		return nil
	}
	if err := cmp.Or(checkSize(layer.Width, layer.Height), l.spendTiles(layer.Width*layer.Height+1000*len(def.Values)*(1+len(def.Groups)))); err != nil {
		return err
	}
	if len(layer.Cells) == 0 && layer.OldCells != nil {
		layer.Cells = make([]int32, layer.Width*layer.Height)
		for _, cell := range layer.OldCells {
			if cell.Index < 0 || cell.Index >= len(layer.Cells) {
				return fmt.Errorf("the cell %d is outside its %d×%d", cell.Index, layer.Width, layer.Height)
			}
			layer.Cells[cell.Index] = cell.Value + 1
		}
	}
	if len(layer.Cells) != layer.Width*layer.Height {
		return fmt.Errorf("it has %d cells, but its size is %d×%d", len(layer.Cells), layer.Width, layer.Height)
	}
	add := func(number int32, name, group string) {
		text := strconv.Itoa(int(number))
		names := slices.DeleteFunc([]string{name, text, layer.Name + "/" + cmp.Or(name, text), group}, func(name string) bool { return name == "" })
		values[number] = &ldtkValue{name: cmp.Or(name, layer.Name+"/"+text), names: names, wall: namedForWalls(name) || namedForWalls(group)}
	}
	for i, value := range def.Values {
		group := ""
		for _, g := range def.Groups {
			if g.ID == value.Group {
				group = g.Name
			}
		}
		add(int32(cmp.Or(value.Value, i+1)), value.Name, group)
	}
	const mostValues = 10_000
	for _, number := range layer.Cells {
		if number == 0 {
			continue
		}
		if values[number] == nil {
			add(number, "", "")
		}
		if len(values) > mostValues {
			return fmt.Errorf("it is over the limit of %d different values", mostValues)
		}
		values[number].used = true
	}
	return nil
}

// setBounds makes a unit of the finest IntGrid's cell, so that none is lost.
func (l *ldtkImport) setBounds(level ldtkLevel, usualGrid float64) error {
	var sizes []float64
	for _, layer := range l.layers {
		usualGrid = cmp.Or(usualGrid, layer.GridSize)
		if layer.Type == intGridLayer {
			sizes = append(sizes, layer.GridSize)
		}
	}
	if sizes == nil {
		sizes = []float64{max(1, usualGrid)}
	}
	unit := slices.Min(sizes)
	// The cells are counted from the top, so a last row that the level cuts short is made whole.
	l.Map = New(level.Width/unit, level.Height/unit)
	if err := l.Map.checkBounds(); err != nil && l.options.CellSize == 0 {
		return err
	}
	l.Map = New(l.Map.cellsAlong(level.Width/unit), l.Map.cellsAlong(level.Height/unit))
	l.Map.CellSize, l.ldtkFrame = cmp.Or(l.options.CellSize, 1), ldtkFrame{unit, l.Map.Bounds.Max.Y * unit}
	return l.Map.checkBounds()
}

// eachValue visits a layer's values in order.
func (l *ldtkImport) eachValue(layer int, visit func(number int32, value *ldtkValue)) {
	for _, number := range slices.Sorted(maps.Keys(l.values[layer])) {
		visit(number, l.values[layer][number])
	}
}

func (l *ldtkImport) stack() error {
	var names []string
	for i := range l.layers {
		l.eachValue(i, func(_ int32, value *ldtkValue) { names = append(names, value.names...) })
	}
	choices, err := l.chooseLayers(slices.Compact(slices.Sorted(slices.Values(names))))
	if err != nil {
		return err
	}
	penalties := l.penalties(choices)
	// Slow ground on one layer must not open a wall on another, so walls go last.
	for _, walls := range []bool{false, true} {
		for i, layer := range l.layers {
			if err := l.paint(layer, choices[i], penalties[i], walls); err != nil {
				return fmt.Errorf("%s: %w", l.where(layer)(), err)
			}
		}
	}
	for i, layer := range l.layers {
		choice := choices[i]
		l.Layers[i].Picked = !choice.leftOut && (layer.Type == intGridLayer || layer.Type == entityLayer || choice.picked || choice.penalty != noPenalty)
		if l.Layers[i].Picked {
			if err := l.addEntities(layer, choice.penalty != noPenalty); err != nil {
				return fmt.Errorf("%s: %w", l.where(layer)(), err)
			}
		}
	}
	if !slices.ContainsFunc(l.Layers, func(layer Layer) bool { return layer.Tiles && layer.Picked }) && l.options.Layers == nil {
		l.warnf(l.file, "level %s has no IntGrid layer that counts, and so no walls; --layer makes walls of a layer's tiles", l.Level)
	}
	l.finish()
	return nil
}

// penalties returns that of each value, by layer, and says which were guessed.
func (l *ldtkImport) penalties(choices []layerChoice) []map[int32]int {
	anyNamed := false
	for i, choice := range choices {
		l.eachValue(i, func(_ int32, value *ldtkValue) { anyNamed = anyNamed || value.wall && !choice.leftOut })
	}
	var guessed []string
	penalties, listed := make([]map[int32]int, len(choices)), map[string]bool{}
	for i, choice := range choices {
		penalties[i] = map[int32]int{}
		l.eachValue(i, func(number int32, value *ldtkValue) {
			if choice.leftOut || !value.used {
				return
			}
			penalty := firstPenalty(l.options.penaltyOf(value.names...), choice.penalty)
			if penalty == noPenalty && !value.wall && !listed[value.name] {
				guessed = append(guessed, value.name)
			}
			if penalty == noPenalty && (value.wall || !anyNamed) {
				penalty = Wall
			}
			if penalty != noPenalty {
				penalties[i][number] = penalty
			}
			if !listed[value.name] {
				l.Kinds, listed[value.name] = append(l.Kinds, NamedPenalty{value.name, max(0, penalty)}), true
			}
		})
	}
	switch shown := strings.Join(guessed[:min(len(guessed), 50)], ", "); {
	case anyNamed && guessed != nil:
		l.warnf(l.file, "these values are not named for walls, and so are free ground: %s; --penalty %s=N changes that", shown, guessed[0])
	case len(guessed) > 1:
		l.warnf(l.file, "no value is named for walls, so all are walls: %s; --penalty %s=N changes that", shown, guessed[0])
	}
	return penalties
}

// paint fills either a layer's walls or its other ground.
func (l *ldtkImport) paint(layer *ldtkLayer, choice layerChoice, penalties map[int32]int, walls bool) error {
	if choice.leftOut {
		return nil
	}
	fill := func(box Rect, penalty int) {
		if penalty != noPenalty && (penalty == Wall) == walls {
			l.fill(box, penalty)
		}
	}
	switch layer.Type {
	case intGridLayer:
		for i, number := range layer.Cells {
			if number == 0 {
				continue
			}
			if penalty, ok := penalties[number]; ok {
				fill(l.square(layer, float64(i%layer.Width)*layer.GridSize, float64(i/layer.Width)*layer.GridSize), penalty)
			}
		}
	case entityLayer:
		for _, entity := range layer.Entities {
			fill(l.boxOf(layer, entity), choice.penalty)
		}
	default:
		if choice.picked {
			choice.penalty = firstPenalty(choice.penalty, Wall)
		}
		for _, tile := range slices.Concat(layer.AutoTiles, layer.Tiles) {
			fill(l.square(layer, float64(tile.At[0]), float64(tile.At[1])), choice.penalty)
		}
	}
	return l.endLayer(layer.Name)
}

func (l *ldtkImport) boxOf(layer *ldtkLayer, entity ldtkEntity) Rect {
	left, top := entity.At[0]-float64(entity.Pivot[0]*entity.Width), entity.At[1]-float64(entity.Pivot[1]*entity.Height)
	return geom.Bounds(l.onMap(layer, left, top), l.onMap(layer, left+entity.Width, top+entity.Height))
}

// addEntities puts each at its middle, since its pivot is often on the edge of the floor.
func (l *ldtkImport) addEntities(layer *ldtkLayer, areGround bool) error {
	if areGround {
		return nil
	}
	lostInAll := 0
	for _, entity := range layer.Entities {
		var attrs []Attr
		for _, field := range entity.Fields {
			var text string
			var compact bytes.Buffer
			if json.Unmarshal(field.Value, &text) != nil && json.Compact(&compact, field.Value) == nil {
				text = compact.String()
			}
			if text != "" {
				attrs = append(attrs, Attr{field.Name, text})
			}
		}
		lost, err := l.addObject(cmp.Or(entity.Name, "entity"), l.boxOf(layer, entity).Center(), attrs)
		if err != nil {
			return err
		}
		lostInAll += lost
	}
	if lostInAll > 0 {
		l.warnf(l.where(layer), "skipped %s of entities, whose names a map cannot hold", textfile.Count(lostInAll, "field"))
	}
	return nil
}

func (l *ldtkImport) art(projectPath string) *Art {
	layers := slices.DeleteFunc(slices.Clone(l.layers), func(layer *ldtkLayer) bool { return layer.Tileset == "" || isHidden(layer.Visible) })
	if len(layers) == 0 {
		return nil
	}
	frame := l.ldtkFrame
	return &Art{Bounds: l.Map.Bounds, detail: frame.unit, draw: func(e *easel) {
		for _, layer := range layers {
			from, size := sheet{path: beside(projectPath, layer.Tileset)}, layer.GridSize
			for _, tile := range slices.Concat(layer.AutoTiles, layer.Tiles) {
				part := image.Rect(0, 0, int(size), int(size)).Add(image.Pt(int(tile.From[0]), int(tile.From[1])))
				flips := usedTile{flips: uint32(tile.Flips&1)*flippedAcross | uint32(tile.Flips>>1&1)*flippedDown}
				e.stamp(from, part, *cmp.Or(layer.Opacity, new(1.0))*float64(*cmp.Or(tile.Opacity, new(float32(1)))), func(p Point) Point {
					p = flips.flip(p).Mul(size)
					return frame.onMap(layer, float64(tile.At[0])+p.X, float64(tile.At[1])+p.Y)
				})
			}
		}
	}}
}
