package mapfmt

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/testenv"
)

func loadTiled(t *testing.T, name string, layers ...string) *Decoded {
	return must.Get(Load(testenv.Data(t, "tiled/"+name), Options{Layers: layers}))
}

// hasVertex looks for a point given in Tiled's pixels.
func hasVertex(m *Map, tile, x, y float64) bool {
	want := geom.Pt(x/tile, m.Bounds.Max.Y-y/tile)
	return slices.ContainsFunc(m.Polygons, func(p Polygon) bool {
		return slices.ContainsFunc(p.Points, func(q Point) bool { return q.Dist(want) < 0.01/tile })
	})
}

// turned is a point of an object as Tiled shows it: turned clockwise, y down, about its origin.
func turned(originX, originY, degrees, x, y float64) [2]float64 {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return [2]float64{originX + x*cos - y*sin, originY + x*sin + y*cos}
}

func TestPublicTiledShapesAreWhereTiledPutsThem(t *testing.T) {
	collisions := [][2]float64{
		{33, 256.5}, {160, 287}, {254.5, 31}, turned(-40.5372, -21.2942, 20.3824, 116, 14.3238),
		turned(56.0546, 102.91, 56.7816, 158, -31), turned(56.0546, 102.91, 56.7816, 1, 31),
	}
	for _, c := range []struct {
		name    string
		tile    float64
		points  [][2]float64
		skipped string
	}{
		{"finite.tmx", 32, collisions, "orthogonal_1.tsx: no such file"},
		{"group_layers.tmx", 32, collisions, "skipped 1 image layer"},
		{"formosa-base64.tmx", 16, [][2]float64{{240.75, 16.25}, {48, 176}, {129, 97}, turned(32, 16, 90.5, 42.6667, 1)}, "skipped 2 polylines"},
		{"test_objects.json", 128, [][2]float64{{504.89, 630.365}, {1078.493, 1099.405}, {1843.295, 769.2845}, {1174.092, 2070.345}}, "skipped 1 text object"},
	} {
		decoded := loadTiled(t, c.name)
		for _, p := range c.points {
			if !hasVertex(decoded.Map, c.tile, p[0], p[1]) {
				t.Errorf("%s has no vertex at %v", c.name, p)
			}
		}
		if !strings.Contains(strings.Join(decoded.Warnings, "\n"), c.skipped) {
			t.Errorf("%s: %v", c.name, decoded.Warnings)
		}
	}
}

// Each object of the Formosa map is checked against a plain reading of its JSON.
func TestFormosa(t *testing.T) {
	var file struct {
		Layers []struct {
			Objects []struct {
				X, Y, Rotation float64
				Polygon        []struct{ X, Y float64 }
			}
		}
	}
	if err := json.Unmarshal(must.Get(os.ReadFile(testenv.Data(t, "tiled/formosa.json"))), &file); err != nil {
		t.Fatal(err)
	}
	checked := 0
	decoded := loadTiled(t, "formosa.json")
	for _, layer := range file.Layers {
		for _, object := range layer.Objects {
			for _, p := range object.Polygon {
				if at := turned(object.X, object.Y, object.Rotation, p.X, p.Y); !hasVertex(decoded.Map, 16, at[0], at[1]) {
					t.Errorf("there is no vertex at %v", at)
				}
				checked++
			}
		}
	}
	if !strings.Contains(strings.Join(decoded.Warnings, "\n"), "concave") {
		t.Errorf("warnings: %v", decoded.Warnings)
	}
	if fromJSON, fromXML := loadTiled(t, "formosa.json", "Tile Layer 1"), loadTiled(t, "formosa-base64.tmx", "Tile Layer 1"); checked < 20 || !reflect.DeepEqual(fromJSON.Map, fromXML.Map) {
		t.Errorf("%d vertices checked; or the tile layers differ", checked)
	}
}

func TestAPickedTileLayerBecomesWalls(t *testing.T) {
	m := loadTiled(t, "group_layers.tmx", "Parent/Tile Layer 1").Map
	if row := m.Base.rowFromTop(5); len(m.Polygons) != 0 || !slices.Equal(row, []uint8{100, 100, 100, 0, 0, 0, 0, 100, 100, 100}) {
		t.Errorf("%d polygons, row %v", len(m.Polygons), row)
	}
	if _, err := Load(testenv.Data(t, "tiled/finite.tmx"), Options{Layers: []string{"Colisions"}}); err == nil || !strings.Contains(err.Error(), `did you mean "Collisions"`) {
		t.Error(err)
	}
}

func tmx(attrs, layers string) string {
	return `<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="16" ` + attrs + `>` + layers + `</map>`
}

func packedLayer(compression string, raw []byte) string {
	var out bytes.Buffer
	writer := map[string]io.WriteCloser{"zlib": zlib.NewWriter(&out), "gzip": gzip.NewWriter(&out), "zstd": must.Get(zstd.NewWriter(&out))}[compression]
	must.Get(writer.Write(raw))
	must.Do(writer.Close())
	return wallLayer(fmt.Sprintf(`<data encoding="base64" compression="%s">%s</data>`, compression, base64.StdEncoding.EncodeToString(out.Bytes())))
}

func wallLayer(data string) string {
	return `<layer name="w" width="2" height="2"><properties><property name="penalty" value="100"/></properties>` + data + `</layer>`
}

func TestTiledEncodingsOffsetsAndLimits(t *testing.T) {
	raw := []byte{1, 0, 0, 0, 0, 0, 0, 0x80, 0, 0, 0, 0, 9, 0, 0, 0x40}
	for _, layer := range []string{
		packedLayer("zlib", raw), packedLayer("gzip", raw), packedLayer("zstd", raw),
		wallLayer(`<data><tile gid="1"/><tile/><tile/><tile gid="2"/></data>`),
	} {
		if got := read(t, "a.tmx", tmx("", layer)).Map.Base.Penalty; !slices.Equal(got, []uint8{0, 100, 100, 0}) {
			t.Errorf("%s: %v", layer, got)
		}
	}
	infinite := read(t, "a.tmx", tmx(`infinite="1"`, wallLayer(`<data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">1,0</chunk></data>`))).Map
	if cell, _ := infinite.Base.CellAt(geom.Pt(-1.5, 2.5)); infinite.Bounds != geom.XYWH(-2, 0, 4, 3) || slices.Index(infinite.Base.Penalty, Wall) != int(cell) {
		t.Errorf("infinite: %+v", infinite.Base)
	}
	nested := read(t, "a.tmx", tmx("", `<group offsetx="4"><properties><property name="penalty" value="30"/></properties>`+
		`<objectgroup offsety="8"><object x="8" y="0" width="16" height="8" rotation="90"/></objectgroup></group>`)).Map.Polygons[0]
	if geom.Bounds(nested.Points...) != geom.XYWH(0.5, 0.5, 1, 1) || nested.Penalty != 30 {
		t.Errorf("in a group: %+v", nested)
	}
	refuses(t, "a.tmx", tmx("", packedLayer("zlib", make([]byte, 50<<20))), "unpacks to more tiles")
	refuses(t, "a.tmx", tmx("", strings.Repeat(`<layer name="walls" width="4096" height="4096"><data encoding="csv">never read</data></layer>`, 17)), "over the limit of 16 layers")
	refuses(t, "a.tmx", strings.Replace(tmx("", ""), "orthogonal", "isometric", 1), "only orthogonal")
	refuses(t, "a.tmx", tmx("", "\n"+`<objectgroup><object x="left"/></objectgroup>`), `a.tmx:2: broken Tiled map: the number "left"`)
	refuses(t, "a.json", "// mine\n{\n1,\n}", `it starts with "// mine"`)
	refuses(t, "a.json", `{"name": "a package"}`, "not a Tiled map")
}
