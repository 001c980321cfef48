package mapfmt

import (
	"bytes"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/base/xmlfile"
)

// A Format is a kind of map file.
type Format string

const (
	MP       Format = "mp"
	TGA      Format = "tga"
	PNG      Format = "png"
	PGM      Format = "pgm"
	Text     Format = "text"
	MovingAI Format = "movingai"
	TMX      Format = "tmx"
	TMJ      Format = "tmj"
	LDtk     Format = "ldtk"
	ROS      Format = "ros"
)

// IsLevel reports whether the format is another program's, whose files may name more files.
func (f Format) IsLevel() bool { return f == TMX || f == TMJ || f == LDtk || f == ROS }

// A Decoded is a map and what was learnt while reading it.
type Decoded struct {
	Map      *Map
	Format   Format
	Warnings []string
	Layers   []Layer        // of a Tiled or LDtk level
	Levels   []string       // of an LDtk project
	Level    string         // the one that was read
	Files    []string       // the others that it depends on, also those that are missing
	Art      *Art           // nil unless the level has tiles
	Kinds    []NamedPenalty // of ground, which Options can give another penalty; −1 where it has none
	Binary   bool           // a text grid of only 0 and 1
}

const maxWarnings = 20

// reading is one call of Decode.
type reading struct {
	Decoded
	name     string
	options  Options
	named    namedFiles
	unsaid   int // warnings past the most shown
	vertices int
}

// warnf adds a warning. where is a function since finding a line takes time.
func (r *reading) warnf(where func() string, format string, args ...any) {
	if len(r.Warnings) < maxWarnings {
		r.Warnings = append(r.Warnings, where()+": "+fmt.Sprintf(format, args...))
	} else {
		r.unsaid++
	}
}

func (r *reading) file() string { return r.name }

func (r *reading) line(number int) func() string {
	return func() string { return fmt.Sprintf("%s:%d", r.name, number) }
}

func (r *reading) errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", r.name, fmt.Errorf(format, args...))
}

// add appends a polygon as read, in convex pieces.
func (r *reading) add(p Polygon, label string, where func() string) error {
	if err := checkCounts(len(r.Map.Polygons)+1, r.vertices+len(p.Points)); err != nil {
		return fmt.Errorf("%s: %w", where(), err)
	}
	pieces, err := p.Split()
	if err != nil {
		return fmt.Errorf("%s: %s: %w", where(), label, err)
	}
	if len(pieces) > 1 {
		r.warnf(where, "%s is concave; it was split into %d convex pieces", label, len(pieces))
	}
	for _, piece := range pieces {
		r.vertices += len(piece.Points)
	}
	r.Map.Polygons = append(r.Map.Polygons, pieces...)
	return nil
}

// parsePenalty reads "58", "58%" or "57,6", and reports whether it rounded.
func parsePenalty(text string) (penalty int, rounded bool, err error) {
	value, err := textfile.Number(strings.TrimSuffix(strings.TrimSpace(text), "%"))
	if err != nil || value < 0 || value > Wall {
		return 0, false, fmt.Errorf("the penalty %q is not a number from 0 to 100", suggest.Shorten(text))
	}
	return int(math.Round(value)), value != math.Round(value), nil
}

// Load reads the map file at path.
func Load(path string, options Options) (*Decoded, error) {
	data, err := safefile.Read(path)
	if err != nil {
		return nil, err
	}
	return Decode(path, data, options)
}

// Decode reads a map in any supported format. Errors and warnings start with name,
// and the files that a level names are found beside it.
func Decode(name string, data []byte, options Options) (*Decoded, error) {
	r := &reading{name: name, options: options}
	err := safefile.Within(name, data, "a map", safefile.MaxSize)
	if err != nil {
		return nil, err
	}
	r.Format, err = detect(name, data)
	if err != nil {
		return nil, r.errorf("%w", err)
	}
	r.Warnings = options.Idle(name, r.Format)
	for _, named := range options.Penalties {
		if named.Penalty < 0 || named.Penalty > Wall {
			return nil, r.errorf("the penalty %s is not from 0 to 100", named)
		}
	}
	read := map[Format]func([]byte) error{
		MP: r.readMP, TGA: r.readTGA, PNG: r.readPNG, Text: r.readText, MovingAI: r.readMovingAI, TMX: r.readTiled, TMJ: r.readTiled,
		LDtk: r.readLDtk, ROS: r.readROS, PGM: r.readPGM,
	}[r.Format]
	if err := read(data); err != nil {
		return nil, err
	}
	if options.CellSize != 0 {
		r.Map.CellSize = options.CellSize
	}
	if err := r.Map.Check(); err != nil {
		return nil, r.errorf("%w", err)
	}
	for _, warning := range append(r.Map.outsideWarnings(), r.Map.thinWallWarnings()...) {
		r.warnf(r.file, "%s", warning)
	}
	if r.unsaid > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("%s: and %d more warnings", name, r.unsaid))
	}
	return &r.Decoded, nil
}

func detect(name string, data []byte) (Format, error) {
	const known = "maps are .mp, TGA, PNG, PGM, text grids, or files of Moving AI, Tiled, LDtk or ROS"
	head := textfile.Head(data)
	switch root := xmlfile.RootTag(head); {
	case bytes.HasPrefix(data, []byte("\x89PNG")):
		return PNG, nil
	case looksLikePGM(data):
		return PGM, nil
	case looksLikeTGA(data):
		return TGA, nil
	case head == "" && len(data) < 1<<16:
		return "", fmt.Errorf("the file is empty")
	case root == "map":
		return TMX, nil
	case root == "world", root == "" && strings.HasPrefix(head, "<"):
		return MP, nil
	case root == "tileset", root == "template":
		return "", fmt.Errorf("this is a Tiled %s; open the map that uses it", root)
	case root != "":
		return "", fmt.Errorf("this XML file holds a <%s>, not a map", root)
	case strings.HasPrefix(head, "{"):
		if format := jsonfile.Format(data); strings.HasPrefix(format, "mooreland-") {
			return "", fmt.Errorf("this is a %s file, not a map", format)
		}
		if looksLikeLDtk(name, head) {
			return LDtk, nil
		}
		return TMJ, nil
	case looksLikeROS(name, head):
		return ROS, nil
	case slices.Contains([]string{".mp", ".tmx", ".tmj", ".json", ".ldtk"}, strings.ToLower(filepath.Ext(name))) && strings.ContainsAny(head, "{<") && !strings.Contains(head, "\x00"):
		first, _, _ := strings.Cut(head, "\n")
		return "", fmt.Errorf("it starts with %q, where XML starts with < and JSON with {", suggest.Shorten(first))
	case strings.HasPrefix(strings.ToLower(head), "type octile"):
		return MovingAI, nil
	case !strings.ContainsFunc(head, func(r rune) bool { return r < '\t' }):
		return Text, nil
	case strings.EqualFold(filepath.Ext(name), ".tga"):
		return TGA, nil // its reader says what is wrong
	}
	return "", fmt.Errorf("this is not a map file, or it is UTF-16 with no byte order mark; %s", known)
}

// Standing ranks files that were chosen together, from 0 to 3: a level is above any other
// map, that above a picture, and that above the tilesets and other parts that a level names.
func Standing(name string, data []byte) int {
	switch format, err := detect(name, data); {
	case err != nil && jsonfile.Format(data) != "":
		return 2
	case err != nil, format == TMJ && !bytes.Contains(data, []byte(`"layers"`)):
		return 0
	case format == PNG, format == PGM, format == TGA, format == LDtk && !bytes.Contains(data, []byte(`"jsonVersion"`)):
		return 1
	case format.IsLevel():
		return 3
	}
	return 2
}

// Encode writes m in the format that name's extension asks for: .mp, .tga,
// .png, .txt, .csv, .tmx, .tmj or .json. The warnings say what that format
// cannot hold.
func Encode(name string, m *Map) (data []byte, warnings []string, err error) {
	if err := m.Check(); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	cellsOnly := true
	switch extension := strings.ToLower(filepath.Ext(name)); extension {
	case ".mp":
		data, cellsOnly = encodeMP(m), false
	case ".tmx", ".tmj", ".json":
		cellsOnly = false
		data, err = encodeTiled(m, extension == ".tmx")
	case ".tga":
		data = encodeTGA(m.Grid())
	case ".png":
		data, err = encodePNG(m.Grid())
	case ".txt":
		data = encodeText(m.Grid(), ' ')
	case ".csv":
		data = encodeText(m.Grid(), ',')
	default:
		err = suggest.Unknown("map extension", extension, []string{".mp", ".tga", ".png", ".txt", ".csv", ".tmx", ".tmj", ".json"})
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(data) > safefile.MaxSize {
		return nil, nil, fmt.Errorf("%s: the file would be over the limit of %d MiB, and could not be read back", name, safefile.MaxSize>>20)
	}
	if cellsOnly && (len(m.Polygons) > 0 || len(m.Objects) > 0 || m.CellSize != 1 || m.Bounds.Min != Point{}) {
		warnings = append(warnings, name+": this format holds cells only; polygons, objects, the origin and the cell size are kept by .mp")
	}
	return data, warnings, nil
}
