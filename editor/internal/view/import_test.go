package view

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/must"
)

func TestImportALevelAndFollowItsSaves(t *testing.T) {
	u := newUser(t).start("")
	layer := func(attrs string, first int) string {
		return fmt.Sprintf(`<layer %s width="2" height="2"><data encoding="csv">%s</data></layer>`, attrs, []string{"1,0,0,0", "0,1,0,0", "0,0,1,0"}[first])
	}
	level := `<map orientation="orthogonal" width="2" height="2" tilewidth="1" tileheight="1"><tileset firstgid="1" source="t.tsx"/>` +
		layer(`name="Same"`, 0) + layer(`name="Same"`, 1) + layer(`name="Off" visible="0"`, 2) +
		`<group name="Up">` + layer(`name="Off" visible="0"`, 0) + `</group></map>`
	const tileset, red = `<tileset tilewidth="1" tileheight="1"><image source="t.png"/></tileset>`, 0xc80000
	var picture bytes.Buffer
	must.Do(png.Encode(&picture, &image.Paletted{Pix: []uint8{0}, Stride: 1, Rect: image.Rect(0, 0, 1, 1), Palette: color.Palette{color.RGBA{R: red >> 16, A: 255}}}))
	files := fstest.MapFS{"t.png": {Data: picture.Bytes()}, "t.tsx": {Data: []byte(tileset)}, "z.tmx": {Data: []byte(level)}}
	for name, file := range files {
		must.Do(os.WriteFile(name, file.Data, 0o644))
	}
	walls := func() string { return fmt.Sprint(u.app.s.Editor.Map().Grid().Penalty) }
	told := func(text string) bool { return strings.Contains(fmt.Sprint(u.app.s.Notices), text) }

	u.do(func() { u.app.openDropped(files) })
	u.settle()
	u.expect("the level, and not its picture", func() bool { return u.asks("Import z.tmx") })
	u.click("Import")
	u.expect("a word on a blank map", func() bool { return u.asks("Import z.tmx") && told("no layer is ticked") })
	u.click("layer 1")
	u.fill("penalty of #3", "40")
	u.click("Import")
	u.expect("one of the twins, and the command for it", func() bool {
		return walls() == "[40 0 0 100]" && strings.Contains(strings.Join(u.app.s.EditedPlan().Origin, " "), "--penalty #2=100 --penalty #3=40")
	})

	u.click("Edit")
	art := func() int { return u.pixels(geom.Around(u.onCanvas(0.5, 1.5), geom.Pt(10, 10)), red) }
	u.find("Art")
	shown := art()
	u.click("Art")
	if hidden := art(); shown == 0 || hidden > 0 {
		t.Errorf("%d pixels of art, and %d with it off", shown, hidden)
	}

	must.Do(os.WriteFile("t.tsx", []byte(strings.Replace(tileset, "</tileset>", `<tile id="0"><properties><property name="penalty" value="9"/></properties></tile></tileset>`, 1)), 0o644))
	u.await("a reload", func() bool { return walls() == "[40 0 9 100]" && told("Reloaded z.tmx") })
	u.click("Rectangle")
	u.drag(u.onCanvas(1, 0), u.onCanvas(2, 1))
	must.Do(os.WriteFile("t.tsx", []byte(tileset), 0o644))
	u.await("the edit to be kept", func() bool { return told("would lose your edits") && walls() == "[40 100 9 100]" })
}
