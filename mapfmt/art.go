package mapfmt

import (
	"bytes"
	"image"
	"image/color"
	_ "image/gif" // tilesets and ROS maps come in these formats too
	_ "image/jpeg"
	"math"
	"strconv"
	"strings"

	_ "golang.org/x/image/bmp"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/mooreland/mooreland/internal/base/geom"
)

// Art is how a level looks in the program that made it. It is no part of the map.
type Art struct {
	Bounds Rect

	detail float64 // pixels in a unit
	draw   func(*easel)
}

// Paint reads the level's pictures, and returns one of Bounds with at most so many
// pixels a side. It returns nil if none of the pictures is there.
func (a *Art) Paint(most int) *image.RGBA {
	size := a.Bounds.Size()
	scale := min(a.detail, float64(most)/max(size.X, size.Y))
	if scale > 1 {
		scale = math.Floor(scale) // so that tiles meet on whole pixels
	}
	e := &easel{
		bounds: a.Bounds, area: image.Rect(0, 0, max(1, int(math.Round(size.X*scale))), max(1, int(math.Round(size.Y*scale)))),
		sheets: map[sheet]*image.RGBA{}, sprites: map[spriteKey]*image.RGBA{},
	}
	a.draw(e)
	return e.picture
}

// A sheet is a picture's file, and the colour in it that is not drawn, in hexadecimal.
type sheet struct{ path, transparent string }

// An easel is a level's picture being painted. Past its limits, it leaves out the rest.
type easel struct {
	bounds  Rect
	area    image.Rectangle
	picture *image.RGBA // nil until something is drawn
	files   namedFiles
	sheets  map[sheet]*image.RGBA // nil for one that cannot be read
	sprites map[spriteKey]*image.RGBA
	held    int // pixels in sheets and sprites
	work    int // pixels drawn
}

const mostHeldPixels, mostDrawnPixels = 1 << 26, 1 << 30

// A spriteKey is a part of a sheet, with its edges as drawn, in 64ths of a pixel.
type spriteKey struct {
	from         *image.RGBA
	part         image.Rectangle
	across, down image.Point
}

func (e *easel) spend(pixels int) bool {
	e.work += max(0, pixels)
	return e.work <= mostDrawnPixels
}

func (e *easel) open(s sheet) *image.RGBA {
	if picture, tried := e.sheets[s]; tried || s.path == "" {
		return picture
	}
	e.sheets[s] = nil
	data, err := e.files.read(s.path)
	if err != nil {
		return nil
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || max(config.Width, config.Height) > 1<<15 || e.held+config.Width*config.Height > mostHeldPixels {
		return nil
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	e.held += config.Width * config.Height
	plain := image.NewRGBA(picture.Bounds())
	draw.Draw(plain, plain.Rect, picture, plain.Rect.Min, draw.Src)
	if key, err := strconv.ParseUint(strings.TrimPrefix(s.transparent, "#"), 16, 32); err == nil {
		for pixel := plain.Pix; len(pixel) >= 4; pixel = pixel[4:] {
			if pixel[0] == uint8(key>>16) && pixel[1] == uint8(key>>8) && pixel[2] == uint8(key) {
				clear(pixel[:4])
			}
		}
	}
	e.sheets[s] = plain
	return plain
}

func (e *easel) size(s sheet) image.Rectangle {
	if picture := e.open(s); picture != nil {
		return picture.Bounds()
	}
	return image.Rectangle{}
}

// stamp draws a part of a sheet. place says where on the map each point of the part, as a unit square with y down, goes.
func (e *easel) stamp(s sheet, part image.Rectangle, opacity float64, place func(Point) Point) {
	from := e.open(s)
	if from == nil || part.Empty() || !part.In(from.Bounds()) {
		return
	}
	pixel := func(x, y float64) Point {
		p := place(geom.Pt(x, y))
		return geom.Pt((p.X-e.bounds.Min.X)/e.bounds.Dx()*float64(e.area.Dx()), (e.bounds.Max.Y-p.Y)/e.bounds.Dy()*float64(e.area.Dy()))
	}
	origin := pixel(0, 0)
	across, down := pixel(1, 0).Sub(origin), pixel(0, 1).Sub(origin)
	box := geom.Bounds(Point{}, across, down, across.Add(down))
	if !(math.Abs(across.Cross(down)) > 1e-3 && max(box.Dx(), box.Dy(), origin.Len()) < 1e6) {
		return
	}
	whole := func(p Point) image.Point { return image.Pt(int(math.Round(p.X)), int(math.Round(p.Y))) }
	extent := image.Rectangle{whole(box.Min), whole(box.Max)}
	target := extent.Add(whole(origin)).Intersect(e.area)
	if target.Empty() || !e.spend(target.Dx()*target.Dy()) {
		return
	}
	key := spriteKey{from, part, whole(across.Mul(64)), whole(down.Mul(64))}
	sprite := e.sprites[key]
	if sprite == nil {
		keep := extent.Dx()*extent.Dy() <= 1<<16 && e.held < mostHeldPixels
		if !keep {
			extent = target.Sub(whole(origin))
		}
		sprite = image.NewRGBA(extent)
		e.spend(16 * (extent.Dx()*extent.Dy() + part.Dx()*part.Dy()))
		turn(sprite, from, part, across, down)
		if keep {
			e.sprites[key], e.held = sprite, e.held+extent.Dx()*extent.Dy()+64
		}
	}
	if e.picture == nil {
		e.picture = image.NewRGBA(e.area)
	}
	var mask image.Image
	if opacity < 1 {
		mask = image.NewUniform(color.Alpha{uint8(255 * max(0, opacity))})
	}
	draw.DrawMask(e.picture, target, sprite, target.Min.Sub(whole(origin)), mask, image.Point{}, draw.Over)
}

// turn draws a part with its corner at the origin, and its edges along across and down.
func turn(onto, from *image.RGBA, part image.Rectangle, across, down Point) {
	across, down = across.Mul(1/float64(part.Dx())), down.Mul(1/float64(part.Dy()))
	// Transform misplaces a plain copy of a part that is not at the origin.
	alone := &image.RGBA{Pix: from.Pix[from.PixOffset(part.Min.X, part.Min.Y):], Stride: from.Stride, Rect: image.Rectangle{Max: part.Size()}}
	var how draw.Transformer = draw.NearestNeighbor
	if shrink := min(across.Len(), down.Len()); shrink < 0.99 && shrink > 1.0/256 {
		how = draw.BiLinear
	}
	how.Transform(onto, f64.Aff3{across.X, down.X, 0, across.Y, down.Y, 0}, alone, alone.Rect, draw.Src, nil)
}
