package mapfmt

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/must"
)

// rowOfTiles is a map of 4×1 tiles of 8 pixels.
func rowOfTiles(parts ...string) string {
	return `<map orientation="orthogonal" width="4" height="1" tilewidth="8" tileheight="8">` + strings.Join(parts, "") + `</map>`
}

func property(name, value string) string {
	return fmt.Sprintf(`<properties><property name="%s" value="%s"/></properties>`, name, value)
}

func tiles(attrs, numbers string) string {
	return fmt.Sprintf(`<layer width="4" height="1" %s><data encoding="csv">%s</data></layer>`, attrs, numbers)
}

func shapes(attrs string, objects ...string) string {
	return `<objectgroup ` + attrs + `>` + strings.Join(objects, "") + `</objectgroup>`
}

func box(column int, attrs, inside string) string {
	return fmt.Sprintf(`<object x="%d" y="0" width="8" height="8" %s>%s</object>`, 8*column, attrs, inside)
}

// The tiles are plain, colliding, mud, passable, with a shape in the left half of the top, and colliding with that shape.
func tileset(attrs string) string {
	return `<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" ` + attrs + `><tile id="1">` + property("collides", "true") + `</tile><tile id="2" type="Mud">` + property("penalty", "30") +
		`</tile><tile id="3">` + property("collides", "false") + `</tile><tile id="4"><objectgroup><object width="4" height="4"/></objectgroup></tile>` +
		`<tile id="5">` + property("collides", "true") + `<objectgroup><object width="4" height="4"/></objectgroup></tile></tileset>`
}

func TestWhatCountsInATiledMap(t *testing.T) {
	set, grass := tileset(""), shapes("", `<object width="32" height="8">`+property("penalty", "10")+`</object>`)
	const spawn = `<object name="Spawn" x="20" y="4"/>`
	pick := func(names ...string) Options { return Options{Layers: names} }
	twins := set + tiles(`name="A"`, "1,0,0,0") + tiles(`name="A"`, "0,1,0,0") + `<group name="Up">` + tiles(`name="B"`, "0,0,1,0") + `</group>` + tiles(`name="B"`, "0,0,0,1")
	for what, c := range map[string]struct {
		parts, want, objects, warning string
		options                       Options
	}{
		"marked tiles":               {parts: set + tiles("", "1,2,3,4"), want: "0 100 30 0"},
		"plain tiles over walls":     {parts: set + tiles("", "2,2,2,0") + tiles("", "1,4,3,0"), want: "100 100 30 0"},
		"a picked layer":             {parts: set + tiles(`name="A"`, "1,0,3,4") + tiles("", "0,2,0,0"), want: "100 0 100 100", options: pick("A")},
		"a layer named for walls":    {parts: set + tiles(`name="Collision" visible="0"`, "1,0,3,4"), want: "100 0 30 0"},
		"a hidden tile layer":        {parts: set + `<group visible="0">` + tiles("", "2,2,2,6") + `</group>`, want: "0 0 0 0", warning: "it is hidden"},
		"hidden collision shapes":    {parts: set + tiles(`visible="0"`, "2,5,0,0"), want: "0 0 0 0", warning: "it is hidden, so"},
		"hidden bodies":              {parts: set + tiles(`visible="0"`, "2,6,0,0"), want: "100 100 0 0", warning: "hidden, but counts"},
		"hidden markers":             {parts: shapes(`visible="0"`, spawn), want: "0 0 0 0", objects: "Spawn 2.5,0.5"},
		"skipped markers":            {parts: shapes(`visible="0"`, spawn) + shapes(`name="A"`, spawn), want: "0 0 0 0", warning: "it is hidden, so", options: Options{Skipped: []string{"A"}}},
		"hidden spare markers":       {parts: shapes(`visible="0"`, spawn) + shapes("", box(0, `type="Door"`, "")), want: "0 0 0 0", objects: "Door 0.5,0.5", warning: "it is hidden, so"},
		"markers in a hidden group":  {parts: `<group visible="0">` + shapes("", spawn) + `</group>`, want: "0 0 0 0", warning: "it is hidden, so"},
		"a hidden shape of a class":  {parts: shapes("", box(0, `type="Bog" visible="0"`, ""), box(1, `type="Bog"`, "")), want: "0 40 0 0", warning: "skipped 1 hidden object", options: penalties("Bog=40")},
		"a hidden point":             {parts: shapes("", `<object visible="0" x="4" y="4"/>`), want: "0 0 0 0", warning: "skipped 1 hidden object"},
		"a class's penalty":          {parts: set + tiles("", "0,2,3,0") + shapes("", box(3, `class="mud"`, "")), want: "0 100 70 70", options: penalties("Mud=70")},
		"a layer's penalty":          {parts: set + tiles(`name="Lava"`, "1,2,0,0"), want: "40 40 0 0", options: penalties("Lava=40")},
		"tiles over shapes":          {parts: set + grass + tiles("", "0,2,3,0"), want: "10 100 30 10"},
		"shapes over tiles":          {parts: set + tiles("", "0,2,0,0") + grass, want: "10 10 10 10"},
		"a free tile over a wall":    {parts: shapes("", `<object width="32" height="8"/>`) + tiles(`name="bridge"`, "0,1,0,0"), want: "100 0 100 100", options: penalties("bridge=0")},
		"lower shapes on top":        {parts: shapes("", box(1, "", ""), `<object y="-1" width="32" height="9">`+property("penalty", "10")+`</object>`), want: "10 100 10 10"},
		"shapes by their index":      {parts: shapes(`draworder="index"`, box(1, "", ""), `<object y="-1" width="32" height="9">`+property("penalty", "10")+`</object>`), want: "10 10 10 10"},
		"triggers and points":        {parts: shapes("", box(0, `type="Door" name="d"`, property("to room", "2")), box(1, `type="wall"`, ""), `<object name="Spawn" x="20" y="4"><point/></object>`), want: "0 100 0 0", objects: "Door 0.5,0.5 [{to_room 2} {name d}]; Spawn 2.5,0.5"},
		"triggers on a picked layer": {parts: shapes(`name="A"`, box(0, `type="Door"`, "")), want: "100 0 0 0", options: pick("A")},
		"triggers among walls":       {parts: shapes(`name="walls"`, box(0, `type="Door"`, "")), want: "100 0 0 0"},
		"a hidden object":            {parts: shapes("", box(0, `visible="0"`, ""), box(1, `visible="0" name="wall"`, "")), want: "0 100 0 0", warning: "skipped 1 hidden object"},
		"a hidden object layer":      {parts: shapes(`visible="0"`, box(0, "", ""), spawn), want: "0 0 0 0", warning: "it is hidden, so"},
		"tile objects":               {parts: set + shapes("", `<object gid="2" y="8" width="16" height="8"/><object gid="1" type="coin" x="16" y="8"/><object gid="3" x="24" y="8"/>`), want: "100 100 0 30", objects: "coin 2.5,0.5"},
		"their alignment":            {parts: tileset(`objectalignment="top"`) + shapes("", `<object gid="2" x="16" y="0" width="16" height="8"/>`), want: "0 100 100 0"},
		"their flipped shapes":       {parts: set + shapes("", `<object gid="2147483653" y="16" width="32" height="16"/>`), want: "0 0 100 100"},
		"a member of a class":        {parts: shapes("", box(0, `type="Mud"`, `<properties><property name="a" type="class">`+property(" Penalty ", "30")+`</property></properties>`)), want: "30 0 0 0"},
		"a misspelt property":        {parts: shapes("", box(0, "", property("penalti", "30"))), want: "100 0 0 0", warning: `did you mean "penalty"`},
		"an unknown layer":           {parts: `<objectgrup name="A"/>`, want: "0 0 0 0", warning: `did you mean "objectgroup"`},
		"an unknown shape":           {parts: shapes("", box(0, "", "<elipse/>")), want: "100 0 0 0", warning: "<elipse> is no shape"},
		"tiles pushed off the map":   {parts: set + tiles(`offsetx="8"`, "2,0,0,2"), want: "0 100 0 0", warning: "1 of the tiles lie outside"},
		"a path":                     {parts: twins, want: "0 0 0 100", options: pick("/B")},
		"a path in a group":          {parts: twins, want: "0 0 100 0", options: pick("Up/B")},
		"a name at any depth":        {parts: twins, want: "0 0 100 100", warning: "as /Up/B or #3", options: pick("B")},
		"a group":                    {parts: twins, want: "0 0 100 0", options: pick("Up")},
		"numbers":                    {parts: twins, want: "0 100 100 0", options: pick("2", "#3")},
		"a shared name":              {parts: twins, want: "100 100 0 0", warning: `2 layers are called "A"`, options: pick("A")},
	} {
		got := must.Get(Decode("a.tmx", []byte(rowOfTiles(c.parts)), c.options))
		check(t, what, got, c.want, slices.DeleteFunc([]string{c.warning}, func(w string) bool { return w == "" })...)
		if objectsOf(got) != c.objects {
			t.Errorf("%s: the objects are %s", what, objectsOf(got))
		}
	}
}

func TestCollisionShapesTurnWithTheirTiles(t *testing.T) {
	// The shape is the second quarter of the top edge, which each of the eight flips puts elsewhere.
	set := `<tileset firstgid="1" tilewidth="8" tileheight="8"><tile id="0"><objectgroup><object x="2" width="2" height="2"/></objectgroup></tile></tileset>`
	for flips, want := range [8][2]int{{1, 0}, {0, 1}, {1, 3}, {0, 2}, {2, 0}, {3, 1}, {2, 3}, {3, 2}} {
		g := must.Get(Decode("a.tmx", []byte(rowOfTiles(set, tiles("", fmt.Sprint(uint32(flips)<<29|1, ",0,0,0")))), Options{CellSize: 0.25})).Map.Grid()
		if blocked, _ := g.Counts(); blocked != 1 || g.rowFromTop(want[1])[want[0]] != Wall {
			t.Errorf("flips %03b: %v", flips, g.Penalty)
		}
	}
}

func TestTilesetsAndTemplatesBesideAMap(t *testing.T) {
	const oldJSON = `{"tilewidth":8,"tileheight":8,"tileproperties":{"0":{"penalty":"60"}},"tiles":{"1":{"objectgroup":{"objects":[{"width":8,"height":8}]}}}}`
	const crate = `{"type":"template","tileset":{"firstgid":1,"source":"../sets/t.tsx"},"object":{"gid":1,"properties":[{"name":"body","type":"class","value":{"more":{"penalty":20}}}]}}`
	level := rowOfTiles(`<tileset firstgid="9" source="sets\old.json"/>`, tiles("", "9,10,0,0"), shapes("", `<object template="things/crate.tj" x="16" y="8"/><object template="mud.tx" x="24" width="8"/>`))
	mud := `<template><object width="1" height="8" type="Mud">` + property("penalty", "30") + `</object></template>`
	files := []string{"a.tmx", level, "sets/old.json", oldJSON, "sets/t.tsx", tileset(""), "things/crate.tj", crate, "mud.tx", mud}
	got := must.Get(Load(folderOf(t, files...), Options{}))
	check(t, "all there", got, "60 100 20 30")
	if len(got.Files) != 4 {
		t.Errorf("it depends on %q", got.Files)
	}
	check(t, "all missing", must.Get(Load(folderOf(t, files[:2]...), Options{})), "0 0 0 0", "old.json: ", "crate.tj: ", "mud.tx: ", "tile layer was skipped", "skipped 2 template instances")
	fails(t, folderOf(t, append(files, "mud.tx", `<template><object template="b.tx"/></template>`, "b.tx", `<template><object template="mud.tx"/></template>`)...), Options{}, "mud.tx: the templates make a loop")
	fails(t, folderOf(t, append(files, "sets/t.tsx", `<tileset source="t.tsx"/>`)...), Options{}, "t.tsx: this is not a tileset")
	fails(t, folderOf(t, append(files, "sets/t.tsx", "<tileset>\n<tile id='x'/></tileset>")...), Options{}, "t.tsx:2: broken Tiled tileset")
	fails(t, folderOf(t, "t.tsx", tileset("")), Options{}, "open the map that uses it")
}

func TestTheProjectGivesTheDefaultsOfClasses(t *testing.T) {
	const project = `{"folders":["maps"],"propertyTypes":[
		{"name":"Bog","members":[{"name":"penalty","type":"int","value":30}]},
		{"name":"Body","members":[{"name":"collides","type":"bool","value":true},{"name":"again","type":"class","propertyType":"Body","value":{}}]},
		{"name":"Rock","members":[{"name":"body","type":"class","propertyType":"Body","value":{}}]},
		{"name":"Chest","members":[{"name":"gold","type":"int","value":5},{"name":"keys","type":"int","value":1}]}]}`
	level := rowOfTiles(`<tileset firstgid="1" tilewidth="8" tileheight="8"><tile id="0" type="Rock"/></tileset>`, tiles("", "1,0,0,0"), shapes("",
		box(1, `type="Bog"`, ""), box(2, `type="Bog"`, property("penalty", "7")), box(3, "", `<properties><property name="ground" type="class" propertytype="Bog"/></properties>`),
		box(1, `type="Chest"`, property("gold", "9"))))
	got := must.Get(Load(folderOf(t, "maps/cave/a.tmx", level, "game.tiled-project", project), Options{}))
	check(t, "in the project", got, "100 30 7 30")
	if objectsOf(got) != "Chest 1.5,0.5 [{gold 9} {keys 1}]" {
		t.Errorf("the objects are %s", objectsOf(got))
	}
	check(t, "outside it", must.Get(Load(folderOf(t, "other/a.tmx", level, "game.tiled-project", project), Options{})), "0 0 7 100", "tile layer was skipped")
	check(t, "broken", must.Get(Load(folderOf(t, "a.tmx", level, "game.tiled-project", "{"), Options{})), "0 0 7 100", "game.tiled-project", "tile layer was skipped")
}

func TestAnInfiniteMapHoldsEveryLayer(t *testing.T) {
	chunk := `<layer name="walls" offsety="-8"><data encoding="csv"><chunk x="0" y="0" width="1" height="1">1</chunk></data></layer>`
	got := read(t, "a.tmx", strings.Replace(rowOfTiles(chunk, shapes(`offsetx="-8"`, box(0, "", ""), `<object x="44" y="4"/>`)), "<map", `<map infinite="1"`, 1))
	check(t, "infinite", got, "0 100 0 0 0 0 / 100 0 0 0 0 0")
}

func TestOurExportAfterEditsInTiled(t *testing.T) {
	m := read(t, "a.txt", "30 0 0 0\n0 0 0 0\n").Map
	m.Base.CellSize, m.CellSize, m.Bounds, m.Objects = 0.5, 0.5, geom.XYWH(0, 0, 2, 1), []Object{{Kind: "charger", At: geom.Pt(1, 1)}}
	exported, _, _ := Encode("a.tmx", m)
	edited := func(pairs ...string) *Decoded {
		return read(t, "a.tmx", strings.NewReplacer(pairs...).Replace(string(exported)))
	}
	check(t, "painted", edited("</map>", `<layer name="walls" width="2" height="1"><data encoding="csv">0,1</data></layer></map>`), "30 0 100 100 / 0 0 100 100")
	check(t, "widened", edited(`width="2"`, `width="3"`, "  </object>\n </objectgroup>\n <objectgroup id=\"2\"", `</object><object x="80" width="16" height="32"/></objectgroup><objectgroup`), "30 0 0 0 0 100 / 0 0 0 0 0 100")
	if got := objectsOf(edited(`type="charger"`, `class="charger"`)); got != "charger 1,1" {
		t.Errorf("saved by Tiled 1.9: %s", got)
	}
}

func TestOutlinesThatTouchOrCrossThemselves(t *testing.T) {
	outline := func(points string) *Decoded {
		return read(t, "a.tmx", strings.Replace(rowOfTiles(shapes("", `<object><polygon points="`+points+`"/></object>`)), `height="1"`, `height="3"`, 1))
	}
	check(t, "keyhole", outline("0,0 32,0 32,24 0,24 0,0 8,8 8,16 24,16 24,8 8,8"), "100 100 100 100 / 100 0 0 100 / 100 100 100 100", "concave")
	check(t, "bow", outline("0,0 32,24 32,0 0,24"), "100 0 0 100 / 100 100 100 100 / 100 0 0 100", "crosses itself", "concave")
}

func TestTooManyShapesBecomeCells(t *testing.T) {
	const side = 240
	set := `<tileset firstgid="1" tilewidth="8" tileheight="8"><tile id="0"><objectgroup><object x="1" y="1" width="6" height="6"/></objectgroup></tile></tileset>`
	got := read(t, "a.tmx", fmt.Sprintf(`<map orientation="orthogonal" width="%d" height="%[1]d" tilewidth="8" tileheight="8">%s<layer width="%[1]d" height="%[1]d"><data encoding="csv">0%[3]s</data></layer></map>`, side, set, strings.Repeat(",1", side*side-1)))
	if blocked, _ := got.Map.Grid().Counts(); blocked != side*side-1 || got.Map.Polygons != nil || len(got.Warnings) != 1 {
		t.Errorf("%d blocked, %d polygons, %q", blocked, len(got.Map.Polygons), got.Warnings)
	}
}
