// Package signed notes in a picture file what made it.
package signed

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"
)

const pngHeader = 33 // bytes, to the end of the first chunk

func pngNote(maker string) []byte {
	chunk := []byte("tEXtSoftware\x00" + maker)
	return binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint32(nil, uint32(len(chunk)-4)), chunk...), crc32.ChecksumIEEE(chunk))
}

// gifEnding is a comment, and then the byte that ends a GIF.
func gifEnding(maker string) []byte {
	return slices.Concat([]byte{0x21, 0xfe, byte(len(maker))}, []byte(maker), []byte{0, ';'})
}

// PNG returns a PNG file with a short name as its "Software".
func PNG(data []byte, maker string) []byte {
	if len(data) < pngHeader {
		return data
	}
	return slices.Concat(data[:pngHeader], pngNote(maker), data[pngHeader:])
}

// GIF returns a GIF file with a short name as its comment.
func GIF(data []byte, maker string) []byte {
	return slices.Concat(bytes.TrimSuffix(data, []byte(";")), gifEnding(maker))
}

// By reports whether [PNG] or [GIF] gave the data, with that name.
func By(data []byte, maker string) bool {
	return bytes.HasPrefix(data[min(pngHeader, len(data)):], pngNote(maker)) || bytes.HasSuffix(data, gifEnding(maker))
}
