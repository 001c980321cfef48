package mapfmt

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/testenv"
)

func TestEveryPublicTGA(t *testing.T) {
	expected := func(name string) string {
		for _, rule := range [][2]string{
			{"bw8", "bw"}, {"cm8", "color"}, {"tc", "color"}, {"monochrome8", "monochrome8"}, {"monochrome16", "monochrome16"},
			{"rgb24_top_left_colormap", "rgb24.1"}, {"rgb24", "rgb24.0"}, {"rle_colormap", "rgb32.1"}, {"rgb32", "rgb32.0"},
		} {
			if strings.Contains(name, rule[0]) {
				return rule[1] + ".png"
			}
		}
		return ""
	}
	paths := must.Get(filepath.Glob(testenv.Data(t, "tga/*.tga")))
	if len(paths) != 20 {
		t.Fatalf("%d files", len(paths))
	}
	for _, path := range paths {
		data, pngData := must.Get(os.ReadFile(path)), must.Get(os.ReadFile(testenv.Data(t, "tga/"+expected(filepath.Base(path)))))
		got, want := must.Get(decodeTGA(data)), must.Get(png.Decode(bytes.NewReader(pngData)))
		if got.Bounds() != want.Bounds() {
			t.Fatalf("%s is %v", path, got.Bounds())
		}
		for i := range got.Rect.Dx() * got.Rect.Dy() {
			x, y := i%got.Rect.Dx(), i/got.Rect.Dx()
			if color.RGBA64Model.Convert(got.At(x, y)) != color.RGBA64Model.Convert(want.At(x, y)) {
				t.Fatalf("%s at %d,%d is %v, want %v", path, x, y, got.At(x, y), want.At(x, y))
			}
		}
		if !slices.Equal(read(t, "no extension", string(data)).Map.Base.Penalty, read(t, "a.png", string(pngData)).Map.Base.Penalty) {
			t.Errorf("%s and its PNG give different maps", path)
		}
		refuses(t, "cut.tga", string(data[:len(data)/8]), "truncated")
	}
}

func tga(kind, width, height, depth, descriptor byte, pixels ...byte) string {
	return string(append([]byte{0, 0, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0, width, 0, height, 0, depth, descriptor}, pixels...))
}

func TestTGAOriginsDepthsAndAlpha(t *testing.T) {
	for text, want := range map[string][]uint8{
		tga(3, 2, 2, 8, 0x00, 0, 255, 128, 255):       {100, 0, 50, 0},
		tga(3, 2, 2, 8, 0x10, 0, 255, 128, 255):       {0, 100, 0, 50},
		tga(3, 2, 2, 8, 0x20, 0, 255, 128, 255):       {50, 0, 100, 0},
		tga(3, 2, 2, 8, 0x30, 0, 255, 128, 255):       {0, 50, 0, 100},
		tga(11, 2, 2, 8, 0, 0x82, 0, 0x00, 255):       {100, 100, 100, 0}, // a run across rows
		tga(2, 2, 1, 15, 0, 0xff, 0x7f, 0xe0, 0x03):   {0, 41},
		tga(2, 2, 1, 32, 0, 0, 0, 0, 0, 0, 0, 255, 0): {100, 70}, // alpha not declared
		tga(2, 2, 1, 32, 8, 0, 0, 0, 0, 0, 0, 0, 128): {0, 50},
	} {
		if got := read(t, "a.tga", text).Map.Base.Penalty; !slices.Equal(got, want) {
			t.Errorf("% x: got %v, want %v", text, got, want)
		}
	}
	if got := must.Get(Decode("a.tga", []byte(tga(3, 2, 1, 8, 0, 0, 204)), Options{Invert: true})).Map.Base.Penalty; !slices.Equal(got, []uint8{0, 80}) {
		t.Errorf("inverted: %v", got)
	}
}

func TestPicturesThatLieAreRefusedBeforeAllocating(t *testing.T) {
	huge, large := []byte(tga(11, 255, 255, 8, 0, 0xff, 0)), []byte(tga(10, 0, 0, 32, 0, 0xff, 0, 0, 0, 0))
	huge[13], huge[15], large[13], large[15] = 255, 255, 16, 16
	var wide bytes.Buffer
	if err := png.Encode(&wide, image.NewGray(image.Rect(0, 0, 4097, 1))); err != nil {
		t.Fatal(err)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	refuses(t, "a.tga", string(huge), "65535×65535 cells, over the limit of 4096×4096")
	refuses(t, "a.tga", string(large), "truncated: its 23 bytes do not hold 4096×4096 pixels")
	refuses(t, "a.tga", "\x00\x00\x02", "ends inside its header")
	refuses(t, "a.png", wide.String(), "4097×1 cells, over the limit")
	runtime.ReadMemStats(&after)
	if after.TotalAlloc-before.TotalAlloc > 1<<20 {
		t.Errorf("refusing them took %d bytes", after.TotalAlloc-before.TotalAlloc)
	}
}

func TestTextGridsAsPeopleWriteThem(t *testing.T) {
	want := []uint8{100, 0, 7, 0, 58, 100}
	for _, text := range []string{
		"0 58 100\n100 0 7\n",
		"0,58,100\r\n100,0,7",
		"0\t58\t100\t\r100\t0\t7\t\r",
		"\uFEFFsep=;\n0;58,0;100;\n100;0;7;\n;;;\n",
		"Ground floor 2\n\n# north\n  0,  58%, 100 # wet\n100,   0,   7,\n",
		"Plan,,\n\"0\",\"58\",\"100\"\n\"100\",\"0\",\"7\"\n",
		"0,0 58,0 100,0\n100,0 0,0 7,0\n",
		",0,58,100\n,100,0,7\n",
		"Caf\xe9\nA,B,C\n0,58,100\n100,0,7\n",
		",0,1,2\n0,0,58,100\n1,100,0,7\n",
		"y;0;1;2\n200;0;58;100\n201;100;0;7\n",
		"\"\",\"V1\",\"V2\",\"V3\"\n\"north\",0,58,100\n\"south\",100,0,7\n",
		"\"V1\" \"V2\" \"V3\"\n\"1\" 0 58 100\n\"2\" 100 0 7\n",
		"     0   1    2\n0    0  58  100\n1  100   0    7\n",
	} {
		if got := read(t, "a.txt", text); got.Map.Base.Width != 3 || !slices.Equal(got.Map.Base.Penalty, want) || got.Warnings != nil {
			t.Errorf("%q: got %+v, %v", text, got.Map.Base, got.Warnings)
		}
	}
	for text, want := range map[string]string{
		"0 0 0\n\n0 0\n":       "a.txt:3: this row has 2 values, but the first row (line 1) has 3",
		"0 O 0\n0 0 0\n":       `a.txt:1: column 2: the penalty "O"`,
		"about 0,0,9\n0,0,0\n": `a.txt:1: column 1: the penalty "about 0"`,
		"about 0 0 9\n0 0 0\n": `a.txt:1: column 1: the penalty "about"`,
		"X X X\n0 0 0\n":       `a.txt:1: column 1: the penalty "X"`,
		"S . E\n0 0 0\n":       `a.txt:1: column 1: the penalty "S"`,
		"XXXX\n0010\n":         `a.txt:1: column 1: the penalty "XXXX"`,
		"0,0,0,\n0,0,\n":       "a.txt:2: this row has 2 values",
		"0 0\n0 101\n":         `a.txt:2: column 2: the penalty "101"`,
		"NaN,0,0\n0,0,0\n":     `a.txt:1: column 1: the penalty "NaN"`,
		"0,0\n#N/A,0\n0,0\n":   `a.txt:2: column 1: the penalty "#N/A"`,
		"just some words":      "no row of numbers",
	} {
		refuses(t, "a.txt", text, want)
	}
	if got := read(t, "a.txt", "0 1 0 1\n1001\n"); !got.Binary || got.Map.Base.Height != 2 || !strings.Contains(got.Warnings[0], "--one-is-wall") {
		t.Errorf("a grid of 0 and 1: %+v", got)
	}
	if got := must.Get(Decode("a.txt", []byte("0 1\n"), Options{OneWall: true})); got.Map.Base.Penalty[1] != Wall || got.Warnings != nil {
		t.Errorf("with 1 as wall: %+v", got)
	}
}

// picture gives a map's penalties as rows from the top, parted by slashes.
func picture(m *Map) string {
	return strings.ReplaceAll(strings.TrimSpace(string(encodeText(m.Grid(), ' '))), "\n", " / ")
}

// check compares what was read with a picture, and with the start of each warning after its place.
func check(t *testing.T, what string, got *Decoded, want string, warnings ...string) {
	t.Helper()
	if picture(got.Map) != want {
		t.Errorf("%s:\n got %s\nwant %s", what, picture(got.Map), want)
	}
	if !slices.EqualFunc(got.Warnings, warnings, strings.Contains) {
		t.Errorf("%s: got the warnings %q, want %q", what, got.Warnings, warnings)
	}
}

func TestNoCellOfATextGridIsDroppedOrMistaken(t *testing.T) {
	for _, c := range []struct {
		text, want, warning string
		options             Options
	}{
		{text: "100\t\t100\n\t100\t\n", want: "100 0 100 / 0 100 0"},
		{text: "0,50\n,\n100,0\n", want: "0 50 / 0 0 / 100 0", warning: "a.txt:2: empty cells"},
		{text: ",,\n,100,\n,,\n", want: "0 0 0 / 0 100 0 / 0 0 0", warning: "at the edges are read as free"},
		{text: "0,1,2\n0,100,0\n", want: "0 1 2 / 0 100 0", warning: "looks like column numbers"},
		{text: "1,0\n2,100\n3,0\n", want: "1 0 / 2 100 / 3 0", warning: "looks like row numbers"},
		{text: "010\n110\n", want: "0 1 0 / 1 1 0", warning: "--one-is-wall"},
		{text: "100\n100\n", want: "100 / 100", warning: "each line is read as one cell"},
		{text: "100\n100\n", want: "100 0 0 / 100 0 0", options: Options{OneWall: true}},
		{text: "1,2,\n0,1\n", want: "1 2 / 0 1", warning: "as in --penalty 1=100"},
		{text: "1,2\n-1,255\n", want: "100 40 / 0 100", options: Options{Penalties: []NamedPenalty{{"1", 100}, {"2.0", 40}, {"-1", 0}, {"255", 100}}}},
		{text: "X X\n# 0\n", want: "100 100 / 90 0", options: Options{Penalties: []NamedPenalty{{"X", 100}, {"#", 90}}}},
		{text: "# # #\n0 50 0\n", want: "0 50 0", warning: "a.txt:1: # starts a comment"},
		{text: "0 50\n", want: "0 50", warning: "no cell is 7", options: Options{Penalties: []NamedPenalty{{"7", 100}}}},
		{text: "0 50\n", want: "0 50", warning: "--invert does nothing", options: Options{Invert: true}},
	} {
		check(t, c.text, must.Get(Decode("a.txt", []byte(c.text), c.options)), c.want, slices.DeleteFunc([]string{c.warning}, func(w string) bool { return w == "" })...)
	}
}

const smallMovingAI = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n"

func TestMovingAITiles(t *testing.T) {
	if got := read(t, "a.map", smallMovingAI).Map.Base.Penalty; !slices.Equal(got, []uint8{100, 100, 100, 0, 0, 0, 0, 100}) {
		t.Errorf("got %v", got)
	}
	refuses(t, "a.map", strings.Replace(smallMovingAI, "OTW.\n", "", 1), "ends after 1 of its 2 rows")
	refuses(t, "a.map", strings.Replace(smallMovingAI, "OTW", "O?W", 1), "a.map:6: column 2")
}
