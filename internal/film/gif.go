package film

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"math"
	"slices"

	"github.com/mooreland/mooreland/internal/base/signed"
)

// Longer episodes skip ticks, and so play faster.
const maxFrames = 400

// GIF draws the episode as a film that repeats.
func (e Episode) GIF(ctx context.Context) ([]byte, error) {
	s, err := e.begin(ctx)
	if err != nil {
		return nil, err
	}
	if e.Tick != nil {
		s.length = min(s.length, *e.Tick)
	}
	const shortestFrame = 0.04 // seconds; browsers slow down shorter ones
	stride := max(s.length/maxFrames+1, int(math.Ceil(shortestFrame/s.seconds)))
	delay := int(math.Round(100 * min(float64(stride)*s.seconds, 0.1)))
	if e.Scenario.World.Spec().Turns && stride == 1 { // each is there to be read
		delay = 100
	}
	film := &gif.GIF{}
	before := image.NewRGBA(s.picture.Image.Bounds())
	for tick := 0; tick < s.length+stride; tick += stride {
		if err := s.advance(ctx, min(tick, s.length)); err != nil {
			return nil, err
		}
		if err := s.draw(); err != nil {
			return nil, err
		}
		film.Image, film.Delay = append(film.Image, changes(before, s.picture.Image)), append(film.Delay, delay)
		copy(before.Pix, s.picture.Image.Pix)
	}
	film.Delay[len(film.Delay)-1] += 100
	var out bytes.Buffer
	err = gif.EncodeAll(&out, film)
	return signed.GIF(out.Bytes(), Signature), err
}

// changes returns a frame of the pixels that differ, in their commonest 255
// colours. The rest is transparent, which keeps the file small.
func changes(before, now *image.RGBA) *image.Paletted {
	var changed []image.Point
	var box image.Rectangle
	counts := map[color.RGBA]int{}
	for y := range now.Rect.Dy() {
		for x := range now.Rect.Dx() {
			if c := now.RGBAAt(x, y); c != before.RGBAAt(x, y) {
				changed, box = append(changed, image.Pt(x, y)), box.Union(image.Rect(x, y, x+1, y+1))
				counts[c]++
			}
		}
	}
	packed := func(c color.RGBA) int { return int(c.R)<<16 | int(c.G)<<8 | int(c.B) }
	colors := color.Palette{color.RGBA{}}
	taken := map[color.RGBA]bool{}
	for _, c := range slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int { return cmp.Or(counts[b]-counts[a], packed(a)-packed(b)) }) {
		// One colour for each small cube, or the shades of the floor would take them all.
		if cube := (color.RGBA{R: c.R >> 3, G: c.G >> 3, B: c.B >> 3}); (!taken[cube] || len(colors) < 32) && len(colors) < 256 {
			colors, taken[cube] = append(colors, c), true
		}
	}
	if box.Empty() {
		box = image.Rect(0, 0, 1, 1)
	}
	frame, index := image.NewPaletted(box, colors), map[color.RGBA]uint8{}
	for _, at := range changed {
		c := now.RGBAAt(at.X, at.Y)
		if index[c] == 0 {
			index[c] = uint8(1 + colors[1:].Index(c))
		}
		frame.SetColorIndex(at.X, at.Y, index[c])
	}
	return frame
}
