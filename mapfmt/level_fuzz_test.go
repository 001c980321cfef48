package mapfmt

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/must"
)

// fuzzLevel changes one of a level's files. An error must name the level, and a map that is accepted can be drawn and saved.
func fuzzLevel(f *testing.F, changed string, files []string, seeds ...string) {
	path := folderOf(f, files...)
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		must.Do(os.WriteFile(filepath.Join(filepath.Dir(path), changed), []byte(text), 0o644))
		decoded, err := Load(path, Options{})
		if err != nil {
			if !strings.HasPrefix(err.Error(), path) {
				t.Fatalf("the error does not name the file: %v", err)
			}
			return
		}
		if width, height := decoded.Map.Cells(); width*height > 1<<16 {
			return
		}
		if decoded.Art != nil {
			decoded.Art.Paint(64)
		}
		if again := read(t, "a.mp", string(encodeMP(decoded.Map))); !reflect.DeepEqual(again.Map.Grid(), decoded.Map.Grid()) {
			t.Fatal("the cells changed in a save")
		}
	})
}

func tiledFiles() []string {
	level := rowOfTiles(`<tileset firstgid="1" source="t.tsx"/>`, tiles("", "1,2,3,2684354565"), shapes("", `<object template="o.tx" x="8" y="8" rotation="30"/><object gid="5" type="Mud"/>`))
	return []string{"a.tmx", level, "t.tsx", tileset(""), "o.tx", `<template><object width="4" height="4"/></template>`}
}

func FuzzTileset(f *testing.F) {
	fuzzLevel(f, "t.tsx", tiledFiles(), tileset(`objectalignment="center" tilerendersize="grid"`),
		`{"tilewidth":8,"tileheight":4,"tileoffset":{"x":1},"tiles":[{"id":4,"objectgroup":{"objects":[{"polygon":[{"x":0,"y":0},{"x":8,"y":4},{"x":8,"y":0},{"x":0,"y":4}]}]}}]}`)
}

func FuzzTemplate(f *testing.F) {
	fuzzLevel(f, "o.tx", tiledFiles(), `<template><tileset firstgid="1" source="t.tsx"/><object gid="5" type="a">`+property("b c", "d")+`</object></template>`,
		`{"object":{"ellipse":true,"width":9,"height":3,"properties":[{"name":"a","type":"class","value":{"penalty":3}}]}}`)
}

func FuzzTiledProject(f *testing.F) {
	fuzzLevel(f, "p.tiled-project", tiledFiles(), `{"folders":["."],"propertyTypes":[{"name":"Mud","members":[{"name":"a","type":"class","propertyType":"Mud","value":{"penalty":3}}]}]}`)
}

func FuzzLDtk(f *testing.F) { fuzzLevel(f, "a.ldtk", []string{"a.ldtk", ""}, smallLDtk) }

func FuzzROS(f *testing.F) {
	fuzzLevel(f, "m.yaml", []string{"m.yaml", "", "m.pgm", "P2 2 1 9 0 9"}, smallROS, smallROS+"mode: scale")
}

func FuzzPGM(f *testing.F) {
	fuzzLevel(f, "m.pgm", []string{"m.yaml", smallROS}, "P2 2 1 9 0 9", "P5\n#c\n1 1\n999\n\x01\x02")
}
