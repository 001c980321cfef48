package ui

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/paint"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// textures are what does not move, painted once.
type textures struct {
	sprites map[spriteKey]*ebiten.Image
	grounds map[groundKey]*ground
	frame   int
}

type spriteKey struct {
	name string
	size int
}

type groundKey struct {
	grid   *mapfmt.Grid
	pixels int
	sheer  bool // for art to show through
}

type ground struct {
	image *ebiten.Image
	used  int // the frame
}

func newTextures() textures {
	return textures{sprites: map[spriteKey]*ebiten.Image{}, grounds: map[groundKey]*ground{}}
}

// endFrame frees the grounds that the frame did not show.
func (t *textures) endFrame() {
	for key, g := range t.grounds {
		if g.used != t.frame {
			g.image.Deallocate()
			delete(t.grounds, key)
		}
	}
	t.frame++
}

// powerOfTwo returns the least one that is at least size, within bounds.
func powerOfTwo(size float64, most int) int {
	power := 1
	for float64(power) < size && 2*power <= most {
		power *= 2
	}
	return power
}

// Ground implements paint.Surface.
func (p *Painter) Ground(grid *mapfmt.Grid, box geom.Rect) {
	perCell := box.Dx() * p.Scale / float64(grid.Width)
	key := groundKey{grid, powerOfTwo(perCell, min(64, 2048/max(grid.Width, grid.Height))), p.art != nil}
	g := p.textures.grounds[key]
	if g == nil {
		picture := paint.GroundImage
		if key.sheer {
			picture = paint.SheerGroundImage
		}
		g = &ground{image: ebiten.NewImageFromImage(picture(grid, key.pixels))}
		p.textures.grounds[key] = g
	}
	g.used = p.textures.frame
	if p.art != nil {
		p.PaintArt(p.art, grid.Bounds(), box)
	}
	if perCell > 1.5*float64(key.pixels) {
		p.Image(g.image, box, ebiten.FilterNearest)
	} else {
		p.Image(g.image, box, ebiten.FilterLinear)
	}
}

// Sprite implements paint.Surface.
func (p *Painter) Sprite(sprite sim.Sprite, center geom.Point, radius, radians float64) {
	key := spriteKey{sprite.Name, powerOfTwo(2*radius*p.Scale, 256)}
	size := float64(key.size)
	texture := p.textures.sprites[key]
	if texture == nil {
		picture := paint.NewPicture(key.size, key.size)
		picture.Sprite(sprite, picture.Box().Center(), size/2, 0)
		texture = ebiten.NewImageFromImage(picture.Image)
		p.textures.sprites[key] = texture
	}
	p.flush()
	options := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear, DisableMipmaps: true}
	options.GeoM.Translate(-size/2, -size/2)
	options.GeoM.Scale(2*radius*p.Scale/size, 2*radius*p.Scale/size)
	options.GeoM.Rotate(math.Mod(-radians, 2*math.Pi))
	options.GeoM.Translate(center.X*p.Scale, center.Y*p.Scale)
	p.target.DrawImage(texture, &options)
}

// A Layer is a part of the screen that is painted again only when its key changes.
type Layer[K comparable] struct {
	image *ebiten.Image
	key   K
}

// Draw shows the layer in a box.
func (l *Layer[K]) Draw(p *Painter, box geom.Rect, key K, repaint func()) {
	area := p.Device(box)
	if area.Empty() {
		return
	}
	stale := l.image == nil || l.image.Bounds() != area
	if stale {
		if l.image != nil {
			l.image.Deallocate()
		}
		l.image = ebiten.NewImageWithOptions(area, &ebiten.NewImageOptions{Unmanaged: true})
	}
	if stale || l.key != key {
		l.key = key
		l.image.Clear()
		p.onto(l.image, repaint)
	}
	p.flush()
	options := ebiten.DrawImageOptions{}
	options.GeoM.Translate(float64(area.Min.X), float64(area.Min.Y))
	p.target.DrawImage(l.image, &options)
}
