package mapfmt

import (
	"fmt"
	"slices"
)

// Hidden layers are left out, but for two kinds that are hidden only from the eye.

// recallBodies brings back a tile layer that was drawn for a physics engine.
func (t *tiledImport) recallBodies(layer *placedLayer) bool {
	if layer.buried {
		return false
	}
	found := false
	for _, chunk := range layer.chunks() {
		// What is wrong with a hidden layer matters only if it counts.
		_ = chunk.eachTile(func(_, _ int, number uint32) error {
			if tile := findTile(t.tilesets, number).own; !found && tile != nil && len(tile.Collision.Objects) > 0 {
				found = tile.Properties.or("collides", "") == "true"
			}
			return nil
		})
	}
	if found {
		layer.recalled = true
		t.warnf(t.where(layer), "it is hidden, but counts, since it has tiles with both collides and collision shapes; --skip-layer '#%d' leaves it out", layer.index+1)
	}
	return found
}

// recallMarkers brings back the layers of only points, in a level that has no objects without them.
func (t *tiledImport) recallMarkers(layers []*placedLayer) (err error) {
	// Leaving one layer out must not bring another in.
	skipped := func(l *placedLayer) bool {
		return l.leftOut && !l.hidden && slices.ContainsFunc(l.objects, func(o placedObject) bool { return o.isPoint() || o.class != "" })
	}
	if len(t.Map.Objects) > 0 || slices.ContainsFunc(layers, skipped) {
		return nil
	}
	for _, layer := range layers {
		if layer.wanted() || layer.leftOut || layer.buried || layer.objects == nil || slices.ContainsFunc(layer.objects, func(o placedObject) bool { return !o.isPoint() }) {
			continue
		}
		layer.recalled = true
		t.Layers[layer.index].Picked, err = t.objectLayer(layer)
		if err != nil {
			return fmt.Errorf("%s: %w", t.where(layer)(), err)
		}
	}
	return nil
}
