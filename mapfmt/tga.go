package mapfmt

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
)

const (
	tgaHeaderSize = 18
	tgaSignature  = "TRUEVISION-XFILE.\x00"

	tgaMapped, tgaTrueColour, tgaGrey, tgaRLE = 1, 2, 3, 8

	tgaAlphaBits, tgaFromRight, tgaFromTop = 0x0f, 0x10, 0x20
)

type tgaHeader struct {
	IDLength, HasColourMap, Type uint8
	FirstColour, Colours         uint16
	ColourDepth                  uint8
	X, Y, Width, Height          uint16
	Depth, Descriptor            uint8
}

type tgaAlpha int

const (
	tgaOpaque tgaAlpha = iota
	tgaStraight
	tgaPremultiplied
)

func (h tgaHeader) kind() uint8 { return h.Type &^ tgaRLE }

func (h tgaHeader) check() error {
	colourDepths := []uint8{15, 16, 24, 32}
	depths := map[uint8][]uint8{tgaMapped: {8, 16}, tgaTrueColour: colourDepths, tgaGrey: {8, 16}}[h.kind()]
	switch {
	case depths == nil || h.HasColourMap > 1:
		return fmt.Errorf("this is not a TGA picture: its image type is %d and its colour map type %d", h.Type, h.HasColourMap)
	case !slices.Contains(depths, h.Depth):
		return fmt.Errorf("a TGA of image type %d cannot have %d bits a pixel", h.Type, h.Depth)
	case h.kind() == tgaMapped && (h.HasColourMap == 0 || !slices.Contains(colourDepths, h.ColourDepth)):
		return errors.New("the TGA is colour-mapped but has no usable colour map")
	}
	return nil
}

func parseTGAHeader(data []byte) (h tgaHeader, err error) {
	if _, err := binary.Decode(data, binary.LittleEndian, &h); err != nil {
		return h, errors.New("the TGA is truncated: it ends inside its header")
	}
	return h, h.check()
}

// looksLikeTGA stands in for the magic number that the format lacks.
func looksLikeTGA(data []byte) bool {
	_, err := parseTGAHeader(data)
	return err == nil
}

func (r *reading) readTGA(data []byte) error {
	picture, err := decodeTGA(data)
	if err != nil {
		return r.errorf("%w", err)
	}
	r.setPicture(picture)
	return nil
}

func decodeTGA(data []byte) (*image.NRGBA, error) {
	h, err := parseTGAHeader(data)
	if err != nil {
		return nil, err
	}
	width, height := int(h.Width), int(h.Height)
	if err := checkSize(width, height); err != nil {
		return nil, err
	}
	size, colourSize := int(h.Depth+7)/8, (int(h.ColourDepth)+7)/8
	colours := tgaHeaderSize + int(h.IDLength)
	start := colours + int(h.HasColourMap)*int(h.Colours)*colourSize
	pixels, ok := tgaPixels(data[min(start, len(data)):], width*height, size, h.Type&tgaRLE != 0)
	if !ok {
		return nil, fmt.Errorf("the TGA is truncated: its %d bytes do not hold %d×%d pixels", len(data), width, height)
	}

	alpha := h.alpha(data)
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		pixel, depth := pixels[i*size:(i+1)*size], h.Depth
		if h.kind() == tgaMapped {
			index := int(pixel[0]) - int(h.FirstColour)
			if size == 2 {
				index += int(pixel[1]) << 8
			}
			if index < 0 || index >= int(h.Colours) {
				return nil, fmt.Errorf("pixel %d of the TGA is outside its colour map of %d colours", i+1, h.Colours)
			}
			pixel, depth = data[colours+index*colourSize:][:colourSize], h.ColourDepth
		}
		x, y := i%width, i/width
		if h.Descriptor&tgaFromRight != 0 {
			x = width - 1 - x
		}
		if h.Descriptor&tgaFromTop == 0 {
			y = height - 1 - y
		}
		picture.SetNRGBA(x, y, tgaColour(pixel, depth, h.kind() == tgaGrey, alpha))
	}
	return picture, nil
}

// tgaPixels returns count pixels of size bytes, unpacked. It grows with what
// the file really holds, not with what its header claims.
func tgaPixels(data []byte, count, size int, packed bool) (pixels []byte, ok bool) {
	if !packed {
		return data, len(data) >= count*size
	}
	for len(pixels) < count*size {
		if len(data) == 0 {
			return nil, false
		}
		run, repeats, take := int(data[0]&0x7f)+1, 1, size
		if data[0]&0x80 != 0 {
			repeats = run
		} else {
			take *= run
		}
		if len(data) < 1+take {
			return nil, false
		}
		for range repeats {
			pixels = append(pixels, data[1:1+take]...)
		}
		data = data[1+take:]
	}
	return pixels, true
}

// alpha says what the spare bits mean: what the extension area declares, or
// else what the header does.
func (h tgaHeader) alpha(data []byte) tgaAlpha {
	const footerSize, extensionSize = 26, 495
	if len(data) >= tgaHeaderSize+footerSize && bytes.HasSuffix(data, []byte(tgaSignature)) {
		extension := int64(binary.LittleEndian.Uint32(data[len(data)-footerSize:]))
		if extension >= tgaHeaderSize && extension+extensionSize <= int64(len(data)) {
			return map[byte]tgaAlpha{3: tgaStraight, 4: tgaPremultiplied}[data[extension+extensionSize-1]]
		}
	}
	// GIMP declares a palette's alpha by the depth of its entries alone.
	if h.Descriptor&tgaAlphaBits != 0 || h.kind() == tgaMapped && h.ColourDepth == 32 {
		return tgaStraight
	}
	return tgaOpaque
}

func tgaColour(pixel []byte, depth uint8, grey bool, alpha tgaAlpha) color.NRGBA {
	c := color.NRGBA{A: 255}
	switch {
	case grey:
		c.R, c.G, c.B = pixel[0], pixel[0], pixel[0]
		if depth == 16 {
			c.A = pixel[1]
		}
	case depth <= 16:
		packed := binary.LittleEndian.Uint16(pixel)
		widen := func(five uint16) uint8 { return uint8(five&31<<3 | five&31>>2) }
		c.R, c.G, c.B = widen(packed>>10), widen(packed>>5), widen(packed)
		if depth == 16 && packed>>15 == 0 {
			c.A = 0
		}
	default:
		c.R, c.G, c.B = pixel[2], pixel[1], pixel[0]
		if depth == 32 {
			c.A = pixel[3]
		}
	}
	switch alpha {
	case tgaOpaque:
		c.A = 255
	case tgaPremultiplied:
		c = color.NRGBAModel.Convert(color.RGBA{min(c.R, c.A), min(c.G, c.A), min(c.B, c.A), c.A}).(color.NRGBA)
	}
	return c
}

func encodeTGA(g *Grid) []byte {
	header := tgaHeader{Type: tgaGrey, Width: uint16(g.Width), Height: uint16(g.Height), Depth: 8, Descriptor: tgaFromTop}
	data, _ := binary.Append(nil, binary.LittleEndian, header) // a fixed-size struct cannot fail
	return slices.Concat(data, greyPicture(g).Pix, make([]byte, 8), []byte(tgaSignature))
}
