package pen

import (
	"fmt"
	"html"
	"image/color"
	"strings"

	"github.com/mooreland/mooreland/internal/base/geom"
)

// SVG is a pen that writes an SVG picture.
type SVG struct{ body strings.Builder }

func paintAttr(name string, c color.NRGBA) string {
	attr := fmt.Sprintf(`%s="#%02x%02x%02x"`, name, c.R, c.G, c.B)
	if c.A < 255 {
		attr += fmt.Sprintf(` %s-opacity="%.2f"`, name, float64(c.A)/255)
	}
	return attr
}

func pointsAttr(points []geom.Point) string {
	pairs := make([]string, len(points))
	for i, p := range points {
		pairs[i] = fmt.Sprintf("%.1f,%.1f", p.X, p.Y)
	}
	return `points="` + strings.Join(pairs, " ") + `"`
}

func (s *SVG) Polygon(outline []geom.Point, fill color.NRGBA) {
	fmt.Fprintf(&s.body, "<polygon %s %s/>\n", pointsAttr(outline), paintAttr("fill", fill))
}

func (s *SVG) Circle(center geom.Point, radius float64, fill color.NRGBA) {
	fmt.Fprintf(&s.body, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\" %s/>\n", center.X, center.Y, radius, paintAttr("fill", fill))
}

func (s *SVG) Line(points []geom.Point, width float64, stroke color.NRGBA) {
	fmt.Fprintf(&s.body, "<polyline %s fill=\"none\" %s stroke-width=\"%.1f\"/>\n", pointsAttr(points), paintAttr("stroke", stroke), width)
}

func (s *SVG) Text(center geom.Point, size float64, text string, ink color.NRGBA) {
	fmt.Fprintf(&s.body, "<text x=\"%.1f\" y=\"%.1f\" font-size=\"%.1f\" %s>%s</text>\n",
		center.X, center.Y+0.35*size, size, paintAttr("fill", ink), html.EscapeString(OneLine(text)))
}

// Document returns what has been drawn within a box.
func (s *SVG) Document(box geom.Rect) string {
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="%.1f %.1f %.1f %.1f" `+
		`font-family="Go, Helvetica, Arial, sans-serif" text-anchor="middle" stroke-linejoin="round">`+"\n%s</svg>\n",
		box.Dx(), box.Dy(), box.Min.X, box.Min.Y, box.Dx(), box.Dy(), s.body.String())
}
