package cli_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/testenv"
)

func repeated(head, unit string, size int, tail string) func() []byte {
	return func() []byte {
		return bytes.Join([][]byte{[]byte(head), bytes.Repeat([]byte(unit), size/len(unit)), []byte(tail)}, nil)
	}
}

const mib = 1 << 20

func needMemoryCap(t *testing.T) {
	if runtime.GOOS != "linux" || testenv.Race {
		t.Skip("the memory cap needs Linux, and no race detector")
	}
}

func refused(t *testing.T, command, name, how, cause string) {
	t.Helper()
	capped := exec.Command("sh", "-c", "unset GOGC; ulimit -d 1000000 && exec mooreland "+command+" "+name)
	out, _ := capped.CombinedOutput()
	if text := string(out); capped.ProcessState.ExitCode() != 1 || !strings.Contains(text, "mooreland: "+name) || !strings.Contains(text, cause) || len(text) > 500 {
		t.Errorf("%s, %s: %v: %.300s", name, how, capped.ProcessState, out)
	}
}

// Every kind of file, spoilt in every way, must be refused by name under a memory cap of 1 GB.
func TestBadFilesOfEveryKind(t *testing.T) {
	needMemoryCap(t)
	root := testenv.Root()
	t.Chdir(t.TempDir())
	for _, extension := range []string{"mp", "tga", "png", "txt", "tmx", "tmj"} {
		if err := exec.Command("mooreland", "map", "convert", "house", "good."+extension).Run(); err != nil {
			t.Fatal(extension, err)
		}
	}
	read := func(path ...string) string { return string(must.Get(os.ReadFile(filepath.Join(path...)))) }
	// Such as a film, chosen by mistake. As text it would decode to three times its size.
	must.Do(os.WriteFile("binary", repeated("", "\x01\x80\x80\x80", 250*mib, "")(), 0o644))
	const world, onMap = `<World min_X="0" max_X="4" min_Y="0" max_Y="3">`, "run fire-moore --machine 02000,00300,02000,00000,00000 --map"
	saved := filepath.Join(root, "internal/lab/testdata")
	version := regexp.MustCompile(`(mooreland_version[^1]*|scenario version="|"version": ?)1`)
	for _, kind := range []struct {
		name, command, good string
		versioned           bool
		pastLimit           func() []byte
	}{
		{"bad.mp", onMap, read(root, "mapfmt/testdata/everything-v1.mp"), true, repeated(world+"<polygon>", `<vertex x="1" y="2"/>`, 45*mib, "</polygon></World>")},
		{"bad.tga", onMap, read("good.tga"), false, repeated("\x00\x00\x03\x00\x00\x00\x00\x00\x00\x00\x00\x00\xff\xff\xff\xff\x08\x00", "\x00", 100, "")},
		{"bad.png", onMap, read("good.png"), false, repeated(read("good.png"), "\x00", 257*mib, "")},
		{"bad.txt", onMap, read("good.txt"), false, repeated("", "0 0 0\n", 30*mib, "")},
		{"bad.map", onMap, "type octile\nheight 2\nwidth 20\nmap\n....................\n....................\n", false, repeated("type octile\nheight 9999\nwidth 9999\nmap\n", ".", 10, "")},
		{"bad.tmx", onMap, read("good.tmx"), true, repeated(`<map orientation="orthogonal" width="99999" height="99999" tilewidth="1" tileheight="1">`, " ", 1, "</map>")},
		{"bad.tmj", onMap, read("good.tmj"), true, repeated(`{"layers":[`, "{},", 30*mib, "{}]}")},
		{"bad.xml", "evolve", read(root, "assets/scenarios/fire-moore.xml"), true, repeated(`<scenario version="1" world="firefighter">`, "<agent/>", 16*mib, "</scenario>")},
		{"machine.json", "run fire-timed --machine", read(root, "examples/fire-timed/refill-when-empty.json"), true, repeated(`{"states":[`, "{},", 30*mib, "{}]}")},
		{"run.json", "run", read(saved, "run-v1.json"), true, repeated(`{"format":"mooreland-run","version":1,"front":[`, "{},", 30*mib, "{}]}")},
		{"study.json", "report", read(root, "internal/study/testdata/study-v1.json"), true, repeated(`{"format":"mooreland-study","version":1,"records":[{"front":[`, "{},", 30*mib, "{}]}]}")},
		{"bad.scen", "map path house --scen", "version 1\n0\thouse\t50\t50\t5\t5\t6\t6\t1.41421356\n", false, repeated("version 1\n", "\n", 17*mib, "")},
		{"bad.star", "evolve", read(root, "examples/scripts/guard.star"), false, repeated("", "x = 1\n", 2*mib, "")},
		{"track.csv", "run race --map", "x_m,y_m,w_tr_right_m,w_tr_left_m\n0,0,5,5\n200,0,5,5\n200,150,5,5\n0,150,5,5\n", false, repeated("x_m,y_m,w_tr_right_m,w_tr_left_m\n", "1,2,3,4\n", 30*mib, "")},
		{"board.txt", "run wumpus --map", "size 4\nwumpus 1 3\ngold 2 3\n", false, repeated("size 4\n", "pit 2 2\n", 30*mib, "")},
	} {
		other := read(root, "internal/study/testdata/study-v1.json")
		if kind.command == "report" {
			other = read("good.tga")
		}
		type spoilt struct {
			how, cause string
			data       []byte
		}
		cases := []spoilt{
			{"empty", "empty", nil},
			{"truncated", "", []byte(kind.good[:len(kind.good)*5/9])},
			{"of the wrong kind", "", []byte(other)},
			{"past a limit", "limit", kind.pastLimit()},
		}
		if kind.versioned {
			cases = append(cases, spoilt{"newer", "newer", []byte(version.ReplaceAllString(kind.good, "${1}9"))})
		}
		must.Do(os.Link("binary", kind.name))
		refused(t, kind.command, kind.name, "large and binary", "")
		must.Do(os.Remove(kind.name))
		for _, c := range cases {
			must.Do(os.WriteFile(kind.name, c.data, 0o644))
			refused(t, kind.command, kind.name, c.how, c.cause)
		}
		os.Remove(kind.name)
	}
}

func TestLargeFilesInOtherEncodings(t *testing.T) {
	needMemoryCap(t)
	t.Chdir(t.TempDir())
	const run, tooLong = `{"format":"mooreland-run","version":1,"front":[`, "as UTF-8, the text is over the limit"
	inUTF16 := func(ascii string) string { return strings.Join(strings.Split(ascii, ""), "\x00") + "\x00" }
	for _, c := range []struct {
		command, name, how, cause string
		data                      func() []byte
	}{
		{"evolve", "bad.xml", "Latin-1 that triples", tooLong, repeated(`<?xml version="1.0" encoding="windows-1252"?><scenario version="1">`, "\x80", 90*mib, "")},
		{"report", "run.json", "UTF-16 that grows by half", tooLong, repeated("\xff\xfe"+inUTF16(run), "\x2d\x4e", 180*mib, "")},
		{"report", "run.json", "truncated, from Windows", "ends too early", repeated(run, `"`+strings.Repeat("a", 998)+"é\",\r\n", 250*mib, "")},
	} {
		must.Do(os.WriteFile(c.name, c.data(), 0o644))
		refused(t, c.command, c.name, c.how, c.cause)
	}
}
