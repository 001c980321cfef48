package mapfmt

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"strconv"

	"github.com/mooreland/mooreland/internal/base/suggest"
)

const pgmSpace = " \t\r\n\v\f"

func looksLikePGM(data []byte) bool {
	return len(data) > 2 && data[0] == 'P' && (data[1] == '2' || data[1] == '5') && bytes.ContainsAny(data[2:3], "\r\n#") ||
		bytes.HasPrefix(data, []byte("P5 ")) || bytes.HasPrefix(data, []byte("P2 ")) && len(data) > 3 && data[3] >= '1' && data[3] <= '9'
}

// pgmNumber reads past spaces and comments, and then a number.
func pgmNumber(data []byte) (number int, rest []byte, err error) {
	for data = bytes.TrimLeft(data, pgmSpace); len(data) > 0 && data[0] == '#'; data = bytes.TrimLeft(data, pgmSpace) {
		end := bytes.IndexAny(data, "\r\n")
		if end < 0 {
			end = len(data)
		}
		data = data[end:]
	}
	end := bytes.IndexAny(data, pgmSpace+"#")
	if end < 0 {
		end = len(data)
	}
	if end == 0 {
		return 0, nil, errors.New("broken PGM: the file ends too early")
	}
	value, err := strconv.ParseUint(string(data[:min(end, 20)]), 10, 30)
	if err != nil || end > 20 {
		return 0, nil, fmt.Errorf("broken PGM: %q is not a whole number", suggest.Shorten(string(data[:min(end, 100)])))
	}
	return int(value), data[end:], nil
}

// decodePGM reads Netpbm's grey pictures, plain or raw, of 8 or 16 bits.
func decodePGM(data []byte) (*image.Gray16, error) {
	var header [3]int
	var err error
	plain, rest := data[1] == '2', data[2:]
	for i := range header {
		header[i], rest, err = pgmNumber(rest)
		if err != nil {
			return nil, err
		}
	}
	width, height, white := header[0], header[1], header[2]
	if err := checkSize(width, height); err != nil {
		return nil, err
	}
	if white < 1 || white > 0xffff {
		return nil, fmt.Errorf("broken PGM: its greatest value %d is not from 1 to 65535", white)
	}
	depth := 1
	if white > 0xff && !plain {
		depth = 2
	}
	// One space ends the header, but a Windows program writes two for it.
	if bytes.HasPrefix(rest, []byte("\r\n")) && len(rest) == 2+depth*width*height {
		rest = rest[1:]
	}
	if len(rest) <= depth*width*height {
		return nil, fmt.Errorf("broken PGM: it is truncated: its %d bytes do not hold %d×%d pixels", len(data), width, height)
	}
	picture := image.NewGray16(image.Rect(0, 0, width, height))
	for i := range width * height {
		var value int
		switch {
		case plain:
			value, rest, err = pgmNumber(rest)
		case depth == 1:
			value = int(rest[1+i])
		default:
			value = int(rest[1+2*i])<<8 | int(rest[2+2*i])
		}
		if err == nil && value > white {
			err = fmt.Errorf("broken PGM: pixel %d is %d, over the greatest value of %d", i+1, value, white)
		}
		if err != nil {
			return nil, err
		}
		picture.SetGray16(i%width, i/width, color.Gray16{uint16((int64(value)*0xffff + int64(white/2)) / int64(white))})
	}
	return picture, nil
}

func (r *reading) readPGM(data []byte) error {
	picture, err := decodePGM(data)
	if err != nil {
		return r.errorf("%w", err)
	}
	r.setPicture(picture)
	if bytes.Contains(picture.Pix, bytes.Repeat([]byte{rosUnknownGrey}, 16)) {
		r.warnf(r.file, "this looks like the picture of a ROS map; open its .yaml file for its scale and its unknown ground")
	}
	return nil
}
