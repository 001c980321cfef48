package mapfmt

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
)

// pixelPenalty lays a pixel on white and takes its luminance (Rec. 601).
func pixelPenalty(c color.NRGBA, invert bool) uint8 {
	const white = 255 * 1000 * 255
	luminance := 299*int64(c.R) + 587*int64(c.G) + 114*int64(c.B)
	darkness := (255*1000 - luminance) * int64(c.A)
	if invert {
		darkness = white - darkness
	}
	return uint8((Wall*darkness + white/2) / white)
}

func greyOf(penalty uint8) uint8 { return uint8(255 - (int(penalty)*255+Wall/2)/Wall) }

func (r *reading) setPicture(picture image.Image) {
	box := picture.Bounds()
	g := NewGrid(box.Dx(), box.Dy())
	at := func(x, y int) color.NRGBA { return color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA) }
	switch p := picture.(type) {
	case *image.NRGBA:
		at = p.NRGBAAt
	case *image.Gray:
		at = func(x, y int) color.NRGBA { v := p.GrayAt(x, y).Y; return color.NRGBA{v, v, v, 255} }
	}
	for y := range g.Height {
		row := g.rowFromTop(y)
		for x := range row {
			row[x] = pixelPenalty(at(x, y), r.options.Invert)
		}
	}
	r.Map = FromGrid(g)
}

func (r *reading) readPNG(data []byte) error {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return r.errorf("broken PNG: %w", err)
	}
	if err := checkSize(config.Width, config.Height); err != nil {
		return r.errorf("%w", err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return r.errorf("broken PNG: %w", err)
	}
	r.setPicture(picture)
	return nil
}

func greyPicture(g *Grid) *image.Gray {
	picture := image.NewGray(image.Rect(0, 0, g.Width, g.Height))
	for y := range g.Height {
		for x, penalty := range g.rowFromTop(y) {
			picture.Pix[y*g.Width+x] = greyOf(penalty)
		}
	}
	return picture
}

func encodePNG(g *Grid) ([]byte, error) {
	var out bytes.Buffer
	err := png.Encode(&out, greyPicture(g))
	return out.Bytes(), err
}
