package mapfmt

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/testenv"
)

// folderOf writes files, each a name and then its content, and returns the first one's path.
func folderOf(t testing.TB, files ...string) string {
	folder := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(folder, files[i])
		must.Do(os.MkdirAll(filepath.Dir(path), 0o755))
		must.Do(os.WriteFile(path, []byte(files[i+1]), 0o644))
	}
	return filepath.Join(folder, files[0])
}

func fails(t *testing.T, path string, options Options, want string) {
	t.Helper()
	if _, err := Load(path, options); err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), path) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func penalties(texts ...string) (options Options) {
	for _, text := range texts {
		options.Penalties = append(options.Penalties, must.Get(ParseNamedPenalty(text)))
	}
	return options
}

func objectsOf(d *Decoded) string {
	var texts []string
	for _, o := range d.Map.Objects {
		texts = append(texts, strings.TrimSuffix(fmt.Sprint(o.Kind, " ", pointText(o.At), " ", o.Attrs), " []"))
	}
	return strings.Join(texts, "; ")
}

func TestPublicLevels(t *testing.T) {
	for _, c := range []struct {
		file                                  string
		options                               Options
		width, height, blocked, slow, objects int
	}{
		{"phaser/tilemaps/tuxemon-town.json", Options{}, 40, 40, 691, 0, 1},
		{"phaser/tilemaps/tuxemon-town.json", Options{Layers: []string{"World"}}, 40, 40, 700, 0, 0},
		{"phaser/tilemaps/simple-map-collision-mapped.json", Options{}, 29, 12, 200, 0, 0},
		{"phaser/tilemaps/simple-map-collision-mapped.json", Options{Skipped: []string{"Ground-Demo"}}, 29, 12, 190, 0, 0},
		{"tiled/island/island.tmx", Options{}, 58, 47, 0, 0, 3},
		{"ldtk/Entities.ldtk", Options{}, 51, 29, 1069, 0, 27},
		{"ldtk/Typical_TopDown_example.ldtk", Options{}, 32, 16, 200, 0, 8},
		{"ldtk/Typical_TopDown_example.ldtk", Options{Level: "World_Level_1", Layers: []string{"Collisions"}}, 16, 16, 90, 0, 0},
		{"ldtk/Typical_TopDown_example.ldtk", Options{Level: "world_level_2", Skipped: []string{"Entities"}}, 16, 16, 73, 0, 0},
		{"ldtk/AutoLayers_6_OptionalRules.ldtk", Options{}, 32, 32, 508, 0, 0},
		{"ldtk/AutoLayers_6_OptionalRules.ldtk", penalties("water=40"), 32, 32, 508, 62, 0},
		{"ldtk/SeparateLevelFiles.ldtk", Options{Level: "World_Level_1"}, 15, 15, 20, 0, 0},
		{"ldtk/SeparateLevelFiles/World_Level_1.ldtkl", Options{}, 15, 15, 20, 0, 0},
		{"ros/map.yaml", Options{}, 384, 384, 795 + 138_722, 0, 0},
		{"ros/map.yaml", penalties("unknown=50"), 384, 384, 795, 138_722, 0},
	} {
		m := must.Get(Load(testenv.Data(t, c.file), c.options)).Map
		g := m.Grid()
		if blocked, slow := g.Counts(); g.Width != c.width || g.Height != c.height || blocked != c.blocked || slow != c.slow || len(m.Objects) != c.objects {
			t.Errorf("%s %v: %d×%d, %d blocked, %d slow, %d objects", c.file, c.options.Flags(), g.Width, g.Height, blocked, slow, len(m.Objects))
		}
		if again := read(t, "a.mp", string(encodeMP(m))).Map; !reflect.DeepEqual(again.Grid(), g) || !slices.EqualFunc(again.Objects, m.Objects, Object.Equal) {
			t.Errorf("%s changes in a save", c.file)
		}
	}
	// One platform is 192×64 pixels, and stands on its place, 2120,416.
	knight := loadTiled(t, "sticker-knight/sandbox2.tmx", "ground").Map
	if !hasVertex(knight, 32, 2120, 416) || !hasVertex(knight, 32, 2312, 352) || len(knight.Objects) > 0 {
		t.Errorf("the knight's ground is %d polygons and %d objects", len(knight.Polygons), len(knight.Objects))
	}
	if got := objectsOf(loadTiled(t, "sticker-knight/sandbox2.tmx")); !strings.Contains(got, "hero 11,19.5 [{name hero}]") {
		t.Errorf("the hero of the template is not among %s", got)
	}
}

func TestNamesForWalls(t *testing.T) {
	for want, names := range map[bool]string{
		true:  "wall,Walls,WALLS 2,stone_wall,outerWalls,Solid,solids,Collision,collisions,CollisionLayer,collisionlayer,Colliders",
		false: ",Wallpaper,Wall_tops,NoCollision,non-solid,wall decoration,swallow,solidarity,WallTorch,water",
	} {
		for name := range strings.SplitSeq(names, ",") {
			if namedForWalls(name) != want {
				t.Errorf("%q: want %v", name, want)
			}
		}
	}
}

func TestMisplacedObjects(t *testing.T) {
	m := read(t, "a.txt", "0 100 0 0\n").Map
	for i, kind := range []string{"key", "coin", "hero", "door", "coin", "far"} {
		m.Objects = append(m.Objects, Object{Kind: kind, At: geom.Pt([]float64{0.5, 1.5, 2.5, 3.5, 1.2, 9}[i], 0.5)})
	}
	want := []string{"the key at 0.5,0.5 is cut off from the other objects", "the coin at 1.5,0.5 (and 1 more) is in a wall", "the far at 9,0.5 is outside the map"}
	if got := m.ObjectWarnings(m.Grid()); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func pngOf(width int, pixels ...color.NRGBA) string {
	picture := image.NewNRGBA(image.Rect(0, 0, width, len(pixels)/width))
	for i, pixel := range pixels {
		picture.SetNRGBA(i%width, i/width, pixel)
	}
	var out bytes.Buffer
	must.Do(png.Encode(&out, picture))
	return out.String()
}

func TestArtIsDrawnAsItsEditorDrawsIt(t *testing.T) {
	// Two tiles of 2×2, whose pixels have the reds 1 2 / 3 4 and 5 6 / 7 8.
	var pixels []color.NRGBA
	for _, red := range []uint8{1, 2, 5, 6, 3, 4, 7, 8} {
		pixels = append(pixels, color.NRGBA{R: red, A: 255})
	}
	tiled := `<map orientation="orthogonal" width="3" height="1" tilewidth="2" tileheight="2"><tileset firstgid="1" tilewidth="2" tileheight="2"><image source="art/t.png" trans="080000"/></tileset>` +
		`<layer width="3" height="1"><data encoding="csv">2,2684354561,0</data></layer><layer visible="0" width="3" height="1"><data encoding="csv">1,1,1</data></layer>` +
		`<objectgroup><object gid="1073741825" x="4" y="2"/></objectgroup></map>`
	ldtk := `{"jsonVersion":"1","levels":[{"pxWid":4,"pxHei":2,"layerInstances":[{"__type":"Tiles","__gridSize":2,"__tilesetRelPath":"art/t.png",` +
		`"gridTiles":[{"px":[0,0],"src":[2,0],"f":1},{"px":[2,0],"src":[0,0],"f":2}]}]}]}`
	for text, want := range map[string][]uint8{tiled: {5, 6, 3, 1, 3, 4, 7, 0, 4, 2, 1, 2}, ldtk: {6, 5, 3, 4, 8, 7, 1, 2}} {
		var got []uint8
		for pixel := range slices.Chunk(must.Get(Load(folderOf(t, "level", text, "art/t.png", pngOf(4, pixels...)), Options{})).Art.Paint(100).Pix, 4) {
			got = append(got, pixel[0])
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
		if must.Get(Load(folderOf(t, "level", text), Options{})).Art.Paint(100) != nil {
			t.Error("there is art with no picture")
		}
	}
}

const smallLDtk = `{"jsonVersion":"1.5.3","defaultGridSize":16,"defs":{"layers":[
{"uid":1,"intGridValues":[{"value":1,"identifier":"stone","groupUid":7},{"value":2,"identifier":"water"},{"value":3,"identifier":null}],"intGridValuesGroups":[{"uid":7,"identifier":"Solids"}]}]},
"levels":[{"identifier":"One","pxWid":24,"pxHei":16,"layerInstances":[
{"__identifier":"Things","__type":"Entities","__gridSize":16,"__pxTotalOffsetX":8,"entityInstances":[{"__identifier":"Hero","px":[4,16],"__pivot":[0.5,1],"width":8,"height":8,
"fieldInstances":[{"__identifier":"life","__value":3},{"__identifier":"say","__value":"hi"},{"__identifier":"none","__value":null}]}]},
{"__identifier":"Ground","__type":"IntGrid","layerDefUid":1,"__cWid":3,"__cHei":2,"__gridSize":8,"intGridCsv":[1,2,3,1,0,0]}]},
{"identifier":"Two","externalRelPath":"a/Two.ldtkl","layerInstances":null}]}`

func TestLDtk(t *testing.T) {
	const two = `{"identifier":"Two","pxWid":12,"pxHei":12,"layerInstances":[{"__type":"IntGrid","layerDefUid":1,"__cWid":2,"__cHei":2,"__gridSize":8,"intGrid":[{"coordId":3,"v":0}]}]}`
	path := folderOf(t, "a.ldtk", smallLDtk, "a/Two.ldtkl", two)
	got := must.Get(Load(path, Options{}))
	check(t, "as it is", got, "100 0 0 / 100 0 0", "--level picks another: Two", "free ground: water, Ground/3")
	if want := "Hero 1.5,0.5 [{life 3} {say hi}]"; objectsOf(got) != want {
		t.Errorf("got %s", objectsOf(got))
	}
	check(t, "penalties", must.Get(Load(path, penalties("Water=40", "3=100", "solids=5"))), "5 40 100 / 5 0 0", "--level")
	check(t, "a level beside it", must.Get(Load(path, Options{Level: "Two"})), "0 0 / 0 100")
	check(t, "no value named", read(t, "a.ldtk", strings.Replace(smallLDtk, "Solids", "Rocks", 1)), "100 100 100 / 100 0 0", "--level", "all are walls: stone, water")
	worlds := strings.Replace(smallLDtk, `"levels":[`, `"levels":[],"worlds":[{"identifier":"A","levels":[{"identifier":"One"}]},{"identifier":"B","levels":[`, 1) + "]}"
	check(t, "worlds", must.Get(Decode("a.json", []byte(worlds), Options{Level: "B/One"})), "100 0 0 / 100 0 0", "free ground")
	fails(t, folderOf(t, "a.ldtk", worlds), Options{Level: "One"}, "may be A/One or B/One")
	fails(t, path, Options{Level: "Twp"}, `did you mean "Two"`)
	fails(t, path, penalties("watr=1"), `did you mean "water"`)
	fails(t, folderOf(t, "a.ldtk", smallLDtk), Options{Level: "Two"}, "Two.ldtkl: ")
	refuses(t, "a.ldtk", strings.Replace(smallLDtk, "1,0,0]", "1,0]", 1), `level One: layer "Ground": it has 5 cells, but its size is 3×2`)
	refuses(t, "a.ldtk", strings.Replace(smallLDtk, `"pxWid":24`, `"pxWid":80000`, 1), "over the limit of 4096×4096")
}

const smallROS = "image: m.pgm\nresolution: 0.5\norigin: [-1, 2, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"

func TestROS(t *testing.T) {
	const raw = "P5\n# made here\n4 1\n255\n\x00\x50\xcd\xfe"
	changed := func(old, new, picture string) string {
		return folderOf(t, "m.yaml", strings.Replace(smallROS, old, new, 1), "m.pgm", picture)
	}
	grey := func(v, alpha uint8) color.NRGBA { return color.NRGBA{v, v, v, alpha} }
	for _, c := range [][5]string{
		{"", "", raw, "100 100 7 0"},
		{"", "", "P2 4 1 1000 0 314 804 996", "100 100 7 0"},
		{"", "", "P5 2 1 65535 \x00\x00\xff\x00", "100 0"},
		{"negate: 0", "negate: true", raw, "0 7 100 100"},
		{"negate", "mode: raw\nnegate", raw, "0 80 7 7"},
		{"negate", "mode: scale\nnegate", pngOf(4, grey(0, 255), grey(147, 255), grey(0, 0), grey(255, 255)), "100 50 7 0"},
		{"negate", "mode: raw\nnegate", pngOf(2, grey(40, 0), grey(255, 0)), "40 7"},
		{"0.196", "0.25", raw, "100 100 0 0", "free_thresh 0.25 makes them free"},
		{"2, 0]", "2, 1.57]", raw, "100 100 7 0", "m.yaml:3: the yaw 1.57 is not applied"},
		{"m.pgm", "/gone/m.pgm", raw, "100 100 7 0", "is missing, so"},
	} {
		got := must.Get(Load(changed(c[0], c[1], c[2]), penalties("unknown=7")))
		check(t, c[1], got, c[3], slices.DeleteFunc(c[4:], func(w string) bool { return w == "" })...)
		if got.Map.Bounds.Min != geom.Pt(-1, 2) || got.Map.CellSize != 0.5 {
			t.Errorf("%s: %v", c[1], got.Map.Bounds)
		}
	}
	for _, east := range []string{"5412345.1", "5412345.7", "691234.3"} {
		far := folderOf(t, "m.yaml", strings.NewReplacer("-1, 2", east+", "+east, "0.5", "0.05").Replace(smallROS), "m.pgm", raw)
		check(t, east, must.Get(Load(far, Options{})), "100 100 100 0")
	}
	for _, c := range [][4]string{
		{"negate", "negat", raw, `m.yaml:4: unknown key "negat"; did you mean "negate"`},
		{"0.5", "fine", raw, `m.yaml:2: resolution must be a number`},
		{"negate", "mode: scaled\nnegate", raw, `did you mean "scale"`},
		{"[-1, 2, 0]", "[-1, 2", raw, "broken YAML"},
		{"m.pgm", "gone.pgm", raw, "gone.pgm: "},
		{"m.pgm", "https://example.invalid/x.pgm", raw, "nothing is fetched"},
		{"m.pgm", ".", raw, "not an ordinary file"},
		{"", "", raw[:len(raw)-1], "truncated"},
		{"", "", "P5\n5000 1 255\n", "over the limit of 4096×4096"},
	} {
		fails(t, changed(c[0], c[1], c[2]), Options{}, c[3])
	}
}
