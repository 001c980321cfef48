package mapfmt

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/klauspost/compress/zstd"

	"github.com/mooreland/mooreland/internal/base/suggest"
)

// tiledData is a tile layer's content, in any of its encodings.
type tiledData struct {
	Encoding    string `xml:"encoding,attr"`
	Compression string `xml:"compression,attr"`
	Text        string `xml:",chardata"`
	Tiles       []struct {
		ID uint32 `xml:"gid,attr"`
	} `xml:"tile"`
	Chunks []tiledChunkXML `xml:"chunk"`
}

// UnmarshalJSON keeps an array as text, to be read only if its layer may count.
func (d *tiledData) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		d.Encoding = "base64"
		return json.Unmarshal(data, &d.Text)
	}
	d.Encoding, d.Text = "csv", strings.Trim(string(data), "[]")
	return nil
}

type tiledArea struct {
	X      int `xml:"x,attr" json:"x"`
	Y      int `xml:"y,attr" json:"y"`
	Width  int `xml:"width,attr" json:"width"`
	Height int `xml:"height,attr" json:"height"`
}

type tiledChunk struct {
	tiledArea
	Data tiledData `json:"data"`
}

type tiledChunkXML struct {
	tiledArea
	tiledData
}

// chunks gives a tile layer in one shape, whether the map is infinite or not.
func (l *tiledLayer) chunks() (chunks []tiledChunk) {
	for _, chunk := range l.Chunks {
		chunk.Data.Compression = l.Compression
		chunks = append(chunks, chunk)
	}
	if l.Data == nil {
		return chunks
	}
	for _, chunk := range l.Data.Chunks {
		chunk.Encoding, chunk.Compression = l.Data.Encoding, l.Data.Compression
		chunks = append(chunks, tiledChunk{chunk.tiledArea, chunk.tiledData})
	}
	if chunks == nil && (strings.TrimSpace(l.Data.Text) != "" || l.Data.Tiles != nil) {
		whole := tiledChunk{tiledArea{Width: l.Width, Height: l.Height}, *l.Data}
		whole.Data.Compression = cmp.Or(l.Compression, l.Data.Compression)
		chunks = append(chunks, whole)
	}
	return chunks
}

// The high bits of a tile's number say how it is turned over. A fourth is for hexagons.
const (
	flippedAcross, flippedDown, flippedAslant = 1 << 31, 1 << 30, 1 << 29
	flipBits                                  = 0xf0000000
)

// eachTile calls visit with the place and number of each tile that is not empty, until it fails.
func (c tiledChunk) eachTile(visit func(x, y int, id uint32) error) (failure error) {
	if err := checkSize(c.Width, c.Height); err != nil {
		return err
	}
	count, want := 0, c.Width*c.Height
	add := func(id uint32) {
		if id&^flipBits != 0 && count < want && failure == nil {
			failure = visit(c.X+count%c.Width, c.Y+count/c.Width, id)
		}
		count++
	}
	switch c.Data.Encoding {
	case "":
		if strings.TrimSpace(c.Data.Text) != "" {
			return errors.New(`its data is text, but names no encoding; add encoding="csv" or encoding="base64"`)
		}
		for _, tile := range c.Data.Tiles {
			add(tile.ID)
		}
	case "csv":
		for field := range strings.FieldsFuncSeq(c.Data.Text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
			id, err := strconv.ParseUint(field, 10, 32)
			if err != nil {
				return fmt.Errorf("%q is not a tile number", suggest.Shorten(field))
			}
			add(uint32(id))
		}
	case "base64":
		raw, err := c.Data.unpack(4 * want)
		if err != nil {
			return err
		}
		for ; len(raw) >= 4; raw = raw[4:] {
			add(binary.LittleEndian.Uint32(raw))
		}
	default:
		return suggest.Unknown("encoding", c.Data.Encoding, []string{"csv", "base64"})
	}
	if count != want {
		return fmt.Errorf("it has %d tiles, but its size is %d×%d", count, c.Width, c.Height)
	}
	return failure
}

// unpack decodes and decompresses, reading no further than the size expected.
func (d tiledData) unpack(size int) ([]byte, error) {
	packed, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(d.Text), ""))
	if err != nil {
		return nil, err
	}
	var source io.Reader = bytes.NewReader(packed)
	switch d.Compression {
	case "":
	case "zlib":
		source, err = zlib.NewReader(source)
	case "gzip":
		source, err = gzip.NewReader(source)
	case "zstd":
		var decoder *zstd.Decoder
		decoder, err = zstd.NewReader(source, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20))
		if err == nil {
			defer decoder.Close()
		}
		source = decoder
	default:
		return nil, suggest.Unknown("compression", d.Compression, []string{"zlib", "gzip", "zstd"})
	}
	var raw []byte
	if err == nil {
		raw, err = io.ReadAll(io.LimitReader(source, int64(size)+1))
	}
	if err != nil {
		return nil, fmt.Errorf("its %s data is broken: %w", d.Compression, err)
	}
	if len(raw) > size {
		return nil, errors.New("its data unpacks to more tiles than its size allows")
	}
	return raw, nil
}
