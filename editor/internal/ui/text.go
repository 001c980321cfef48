package ui

import (
	"bytes"
	"cmp"
	"image/color"
	"math"
	"sort"
	"strings"

	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/pen"
	"github.com/mooreland/mooreland/internal/palette"
)

// A Style is how text looks. The zero value is plain, left-aligned text.
type Style struct {
	Size  float64       // 13 if 0
	Color palette.Color // palette.Text if 0
	Bold  bool
	Align float64 // 0 left, 0.5 centred, 1 right
}

// Muted is small text that explains.
func Muted() Style { return Style{Size: 12, Color: palette.Muted} }

// Aligned returns the style with another alignment.
func (s Style) Aligned(align float64) Style {
	s.Align = align
	return s
}

func (s Style) size() float64 { return cmp.Or(s.Size, 13) }

// lineHeight returns the distance between wrapped lines.
func (s Style) lineHeight() float64 { return math.Round(s.size() * 1.35) }

type fonts struct {
	sources map[bool]*text.GoTextFaceSource // by boldness
	faces   map[faceKey]*text.GoTextFace
}

type faceKey struct {
	size float64
	bold bool
}

func newFonts() fonts {
	// Both are compiled in, and parse.
	regular, _ := text.NewGoTextFaceSource(bytes.NewReader(goregular.TTF))
	bold, _ := text.NewGoTextFaceSource(bytes.NewReader(gobold.TTF))
	return fonts{map[bool]*text.GoTextFaceSource{false: regular, true: bold}, map[faceKey]*text.GoTextFace{}}
}

// face rounds the size, so that zooming does not fill memory with glyphs.
func (p *Painter) face(size float64, bold bool) *text.GoTextFace {
	key := faceKey{min(max(math.Round(2*size*p.Scale)/2, 1), 300), bold}
	if key.size > 24 {
		key.size = 2 * math.Round(key.size/2)
	}
	if p.fonts.faces[key] == nil {
		p.fonts.faces[key] = &text.GoTextFace{Source: p.fonts.sources[bold], Size: key.size}
	}
	return p.fonts.faces[key]
}

// Width measures one line.
func (p *Painter) Width(line string, style Style) float64 {
	return text.AdvanceAt(line, len(line), p.face(style.size(), style.Bold)) / p.Scale
}

// write draws a line whose middle is at the height of at.
func (p *Painter) write(line string, at geom.Point, style Style, ink color.NRGBA) {
	p.flush()
	face, options := p.face(style.size(), style.Bold), text.DrawOptions{}
	if style.Align != 0 {
		at.X -= style.Align * p.Width(line, style)
	}
	options.GeoM.Translate(math.Round(at.X*p.Scale), math.Round(at.Y*p.Scale+0.36*face.Size)-face.Metrics().HAscent)
	options.ColorScale.ScaleWithColor(ink)
	text.Draw(p.target, line, face, &options)
}

// Write draws one line in a style, with its middle at the height of at.
func (p *Painter) Write(line string, at geom.Point, style Style) {
	p.write(line, at, style, cmp.Or(style.Color, palette.Text).Solid())
}

// Text implements pen.Pen.
func (p *Painter) Text(center geom.Point, size float64, line string, ink color.NRGBA) {
	p.write(line, center, Style{Size: size, Align: 0.5}, ink)
}

// fitting returns how many runes of a line fit in a width.
func (p *Painter) fitting(line []rune, width float64, style Style) int {
	most := min(len(line), int(width)) // no letter is narrower than a pixel
	return sort.Search(max(most, 0), func(n int) bool { return p.Width(string(line[:n+1]), style) > width })
}

// shortened cuts a line to a width, with an ellipsis.
func (p *Painter) shortened(line string, width float64, style Style) string {
	line = pen.OneLine(line)
	if len(line) < 1000 && p.Width(line, style) <= width+0.5 {
		return line
	}
	runes := []rune(line)
	return string(runes[:p.fitting(runes, width-p.Width("…", style), style)]) + "…"
}

// wrapped breaks text into lines of a width, at spaces where it can.
func (p *Painter) wrapped(whole string, width float64, style Style) (lines []string) {
	for paragraph := range strings.SplitSeq(whole, "\n") {
		rest := []rune(pen.OneLine(paragraph))
		for {
			n := max(1, p.fitting(rest, width, style))
			if n >= len(rest) {
				break
			}
			if space := strings.LastIndex(string(rest[:n+1]), " "); space > 0 {
				n = len([]rune(string(rest)[:space]))
			}
			lines, rest = append(lines, string(rest[:n])), []rune(strings.TrimLeft(string(rest[n:]), " "))
		}
		lines = append(lines, string(rest))
	}
	return lines
}
