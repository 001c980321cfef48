package home

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"fmt"
	"io"
	"time"

	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/mapfmt"
)

// MapPiece is the name of the piece that is a [Work].
const MapPiece = ""

// Work is the map in hand.
type Work struct {
	World string      `json:"world"`
	Name  string      `json:"name"`
	Path  string      `json:"path,omitempty"`  // where it was last saved
	Stamp string      `json:"stamp,omitempty"` // of that file's content then
	Time  time.Time   `json:"time"`
	Map   *mapfmt.Map `json:"-"`

	OfScenario bool     `json:"of_scenario,omitempty"` // it is the scenario's own, edited
	Unedited   bool     `json:"unedited,omitempty"`    // it is kept only for the work that was done on it
	Words      []string `json:"words,omitempty"`       // that name an unedited one on a command line
}

type mapFile struct {
	jsonfile.Header
	Work
	MP string `json:"mp"`
}

// Version 2 added "of_scenario", "unedited" and "words".
func mapHeader() jsonfile.Header { return jsonfile.Header{Format: "mooreland-recovery", Version: 2} }

// KeepMap replaces the copy's map.
func (r *Recovery) KeepMap(work Work) error {
	mp, _, err := mapfmt.Encode("recovery.mp", work.Map)
	if err != nil {
		return err
	}
	data, err := jsonfile.Encode(mapFile{mapHeader(), work, string(mp)})
	if err != nil {
		return err
	}
	return r.write(MapPiece, data)
}

// ReadMap returns the copy's map.
func (r *Recovery) ReadMap() (Work, error) {
	path := r.path(MapPiece)
	file, err := read[mapFile](path, mapHeader())
	if err != nil {
		return Work{}, err
	}
	decoded, err := mapfmt.Decode(path, []byte(file.MP), mapfmt.Options{})
	if err != nil {
		return Work{}, err
	}
	file.Map = decoded.Map
	return file.Work, nil
}

func read[T any](path string, header jsonfile.Header) (*T, error) {
	data, err := safefile.Read(path)
	if err != nil {
		return nil, err
	}
	return jsonfile.Decode[T](path, data, header)
}

// A Piece is any other part of the work. What it holds is for its keeper to know.
type Piece struct {
	Name, Path string
	Time       time.Time
	Data       []byte
}

// A pieceFile is packed, since a browser's storage is small.
type pieceFile struct {
	jsonfile.Header
	Time time.Time `json:"time"`
	Gzip []byte    `json:"gzip"`
}

func pieceHeader() jsonfile.Header {
	return jsonfile.Header{Format: "mooreland-recovery-piece", Version: 1}
}

// Keep adds a piece, or replaces it. Its name has no dot.
func (r *Recovery) Keep(name string, content []byte) error {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, errWrite := packer.Write(content)
	errClose := packer.Close()
	data, err := jsonfile.EncodeLine(pieceFile{pieceHeader(), time.Now(), packed.Bytes()})
	if err = cmp.Or(errWrite, errClose, err); err != nil {
		return err
	}
	return r.write(name, data)
}

// Read returns a piece.
func (r *Recovery) Read(name string) (Piece, error) {
	const largest = 2 * safefile.MaxSize
	piece := Piece{Name: name, Path: r.path(name)}
	file, err := read[pieceFile](piece.Path, pieceHeader())
	if err != nil {
		return piece, err
	}
	unpacker, err := gzip.NewReader(bytes.NewReader(file.Gzip))
	if err == nil {
		piece.Data, err = io.ReadAll(io.LimitReader(unpacker, largest))
	}
	if err != nil {
		return piece, fmt.Errorf("%s: it is damaged: %w", piece.Path, err)
	}
	piece.Time = file.Time
	return piece, nil
}
