package mapfmt

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"maps"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
)

const (
	rosUnknown     = "unknown"
	rosUnknownGrey = 205 // as ROS saves it
)

// A rosMap is the YAML file of ROS's map server.
type rosMap struct {
	*reading
	keys map[string]yaml.Node

	mode           string
	negate         bool
	free, occupied float64 // thresholds
}

func looksLikeROS(name, head string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == ".yaml" || extension == ".yml" || strings.Contains("\n"+head, "\nimage:") && strings.Contains("\n"+head, "\nresolution:")
}

func (r *reading) readROS(data []byte) error {
	if err := safefile.Within(r.name, data, "the YAML of a ROS map", 1<<20); err != nil {
		return err
	}
	text, err := textfile.DecodeFigures(r.name, data)
	if err != nil {
		return err
	}
	m := &rosMap{reading: r}
	if err := yaml.Unmarshal([]byte(text), &m.keys); err != nil {
		return r.errorf("broken YAML: %s", strings.Join(strings.Fields(strings.TrimPrefix(err.Error(), "yaml: ")), " "))
	}
	for _, key := range slices.Sorted(maps.Keys(m.keys)) {
		meant, near := suggest.Slip(key, "image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh", "mode")
		if _, given := m.keys[meant]; near && !given {
			return m.errorAt(key, suggest.Unknown("key", key, []string{meant}))
		}
	}
	for _, key := range []string{"image", "resolution"} {
		if m.keys[key].Value == "" {
			return r.errorf("this is not a ROS map: it has no %s", key)
		}
	}
	unknown := firstPenalty(r.options.penaltyOf(rosUnknown), Wall)
	for _, named := range r.options.Penalties {
		if !named.is(rosUnknown) {
			return r.errorf("%w", suggest.Unknown("name for a penalty", named.Name, []string{rosUnknown}))
		}
	}
	resolution, errResolution := m.number("resolution", 0, minCellSize, maxCoordinate)
	origin, errOrigin := m.origin()
	if err := cmp.Or(errResolution, errOrigin, m.readRules()); err != nil {
		return err
	}
	picture, err := m.picture()
	if err != nil {
		return m.errorAt("image", err)
	}
	g := m.cells(picture, uint8(unknown))
	g.Origin, g.CellSize = origin, resolution
	r.Map, r.Kinds = FromGrid(g), []NamedPenalty{{rosUnknown, unknown}}
	// Far from the origin, rounding would add a row or a column of free cells.
	if width, height := r.Map.Cells(); width > g.Width || height > g.Height {
		r.Map.Bounds.Max = r.Map.Bounds.Max.Sub(Point{X: resolution, Y: resolution}.Mul(1e-3))
	}
	return nil
}

func (m *rosMap) errorAt(key string, err error) error {
	return fmt.Errorf("%s:%d: %w", m.name, m.keys[key].Line, err)
}

func (m *rosMap) number(key string, usual, least, most float64) (float64, error) {
	node, given := m.keys[key]
	if !given {
		m.warnf(m.file, "there is no %s, so it is %g", key, usual)
		return usual, nil
	}
	value, err := textfile.LoneNumber(node.Value)
	if err != nil || value < least || value > most {
		return 0, m.errorAt(key, fmt.Errorf("%s must be a number from %g to %g, not %q", key, least, most, suggest.Shorten(node.Value)))
	}
	return value, nil
}

func (m *rosMap) origin() (origin Point, err error) {
	node, given := m.keys["origin"]
	if !given {
		m.warnf(m.file, "there is no origin, so it is 0,0")
		return origin, nil
	}
	if node.Kind != yaml.SequenceNode || len(node.Content) < 2 || len(node.Content) > 3 {
		return origin, m.errorAt("origin", errors.New("the origin must be [x, y, yaw]"))
	}
	var errY error
	origin.X, err = textfile.Number(node.Content[0].Value)
	origin.Y, errY = textfile.Number(node.Content[1].Value)
	if err := cmp.Or(err, errY, checkPoints(origin)); err != nil {
		return origin, m.errorAt("origin", fmt.Errorf("origin: %w", err))
	}
	if len(node.Content) == 3 {
		if yaw, err := textfile.Number(node.Content[2].Value); err != nil || yaw != 0 {
			m.warnf(m.line(node.Line), "the yaw %s is not applied: the map lies as its picture does", suggest.Shorten(node.Content[2].Value))
		}
	}
	return origin, nil
}

func (m *rosMap) readRules() error {
	modes := []string{"trinary", "scale", "raw"}
	m.mode = strings.ToLower(cmp.Or(m.keys["mode"].Value, modes[0]))
	if !slices.Contains(modes, m.mode) {
		return m.errorAt("mode", suggest.Unknown("mode", m.mode, modes))
	}
	switch negate := strings.ToLower(m.keys["negate"].Value); negate {
	case "1", "true", "yes", "on":
		m.negate = true
	case "", "0", "false", "no", "off":
	default:
		return m.errorAt("negate", fmt.Errorf("negate must be 0 or 1, not %q", suggest.Shorten(negate)))
	}
	var errFree, errOccupied error
	m.occupied, errOccupied = m.number("occupied_thresh", 0.65, 0, 1)
	m.free, errFree = m.number("free_thresh", 0.196, 0, 1)
	if err := cmp.Or(errOccupied, errFree); err != nil || m.free <= m.occupied {
		return err
	}
	return m.errorAt("free_thresh", fmt.Errorf("free_thresh %g is above occupied_thresh %g", m.free, m.occupied))
}

func (m *rosMap) picture() (image.Image, error) {
	name := m.keys["image"].Value
	file := beside(m.name, name)
	data, err := m.readNamed(file)
	// ROS saves the path that it was given, which is lost when the two files are copied.
	if near := beside(m.name, path.Base(strings.ReplaceAll(name, `\`, "/"))); isMissing(err) && near != file {
		if moved, errNear := m.readNamed(near); errNear == nil {
			m.warnf(m.file, "%s is missing, so %s was read", file, near)
			file, data, err = near, moved, nil
		}
	}
	if err != nil {
		return nil, err
	}
	picture, err := decodePicture(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return picture, nil
}

func decodePicture(data []byte) (image.Image, error) {
	if looksLikePGM(data) {
		return decodePGM(data)
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if errors.Is(err, image.ErrFormat) {
		return nil, errors.New("this is no PGM, PNG, BMP, GIF or JPEG picture")
	}
	if err = cmp.Or(err, checkSize(config.Width, config.Height)); err != nil {
		return nil, err
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	return picture, err
}

func (m *rosMap) cells(picture image.Image, unknown uint8) *Grid {
	box := picture.Bounds()
	g, doubtful := NewGrid(box.Dx(), box.Dy()), 0
	at := func(x, y int) color.NRGBA64 { return color.NRGBA64Model.Convert(picture.At(x, y)).(color.NRGBA64) }
	switch p := picture.(type) {
	case *image.Gray16:
		at = func(x, y int) color.NRGBA64 { v := p.Gray16At(x, y).Y; return color.NRGBA64{v, v, v, 0xffff} }
	case *image.NRGBA: // converting would blacken a clear pixel, whose value the raw mode uses
		at = func(x, y int) color.NRGBA64 {
			c := p.NRGBAAt(x, y)
			return color.NRGBA64{uint16(c.R) * 0x101, uint16(c.G) * 0x101, uint16(c.B) * 0x101, uint16(c.A) * 0x101}
		}
	}
	for y := range g.Height {
		row := g.rowFromTop(y)
		for x := range row {
			c := at(box.Min.X+x, box.Min.Y+y)
			penalty := m.penalty(c)
			if penalty == 0 && m.mode == "trinary" && c.R == rosUnknownGrey*0x101 {
				doubtful++
			}
			row[x] = uint8(firstPenalty(penalty, int(unknown)))
		}
	}
	if doubtful > 0 {
		m.warnf(m.file, "%d pixels have the grey that ROS saves for unknown ground, but free_thresh %g makes them free; 0.196 would not", doubtful, m.free)
	}
	return g
}

// penalty returns noPenalty for unknown ground.
func (m *rosMap) penalty(c color.NRGBA64) int {
	const white = 3 * 0xffff
	light := int(c.R) + int(c.G) + int(c.B)
	occupancy := float64(white-light) / white
	if m.negate {
		occupancy = float64(light) / white
	}
	switch raw := int(math.Round(float64(light) * 255 / white)); {
	case m.mode == "raw" && raw <= Wall:
		return raw
	case m.mode == "raw", c.A < 0xffff:
		return noPenalty
	case occupancy > m.occupied:
		return Wall
	case occupancy < m.free:
		return 0
	case m.mode == "scale" && m.occupied > m.free:
		return int(math.RoundToEven(Wall * ((occupancy - m.free) / (m.occupied - m.free))))
	}
	return noPenalty
}
