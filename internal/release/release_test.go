package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/testenv"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/internal/worlds"
	"github.com/mooreland/mooreland/mapfmt"
)

// run takes leading KEY=VALUE words as the environment, as env does.
func run(t *testing.T, folder string, line ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "env", line...)
	var log bytes.Buffer
	command.Dir, command.Stderr = folder, &log
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s%s", line, err, out, &log)
	}
	return string(out)
}

func begin(t *testing.T) {
	if testing.Short() {
		t.Skip("building the whole program takes a while")
	} else if runtime.GOOS != "linux" {
		testenv.Missing(t, "these builds are tried on Linux")
	}
	t.Chdir(testenv.Root())
}

func worksForAStranger(t *testing.T, program string) {
	empty := t.TempDir()
	if out := run(t, empty, "-i", "HOME="+empty, program, "evolve", "fire-moore", "--set", "generations=10"); !strings.Contains(out, "layouts: solved") {
		t.Error(out)
	}
	testenv.AwaitInWindow(t, uint32(palette.Floor), program)
}

func TestInstalledFromAClone(t *testing.T) {
	begin(t)
	folder := t.TempDir()
	run(t, folder, testenv.Program(t, "git"), "clone", "-q", "file://"+testenv.Root(), "clone")
	run(t, filepath.Join(folder, "clone"), "GOBIN="+folder, "go", "install", "-buildvcs=auto", ".") // the default, which some machines turn off
	if out := run(t, folder, "./mooreland", "--version"); !strings.HasPrefix(out, "mooreland version v") {
		t.Error(out)
	}
	worksForAStranger(t, filepath.Join(folder, "mooreland"))
}

func TestUnpackedFromTheArchive(t *testing.T) {
	begin(t)
	out := t.TempDir()
	must.Do(release(out, []string{"linux/" + runtime.GOARCH}))
	run(t, out, "sha256sum", "-c", "SHA256SUMS")
	archive := must.Get(filepath.Glob(filepath.Join(out, "*.tar.gz")))[0]
	run(t, out, "tar", "xzf", archive)
	folder := strings.TrimSuffix(archive, ".tar.gz")
	if printed := strings.Fields(run(t, folder, "./mooreland", "--version")); !strings.Contains(archive, "mooreland-"+printed[2]+"-linux") {
		t.Errorf("%s prints %s", archive, printed)
	}
	licences := string(must.Get(os.ReadFile(filepath.Join(folder, "THIRD-PARTY-LICENSES.txt"))))
	for _, part := range []string{"==== Go/LICENSE", "ebiten/v2/LICENSE", "go.starlark.net/LICENSE", "Bigelow & Holmes"} {
		if !strings.Contains(licences, part) {
			t.Errorf("the licences lack %q", part)
		}
	}
	worksForAStranger(t, filepath.Join(folder, "mooreland"))
}

func TestInABrowser(t *testing.T) {
	begin(t)
	chromium, modules, out := testenv.Program(t, "chromium"), testenv.NodeModules(t, "playwright-core"), t.TempDir()
	must.Do(release(out, []string{web}))
	server := httptest.NewServer(http.FileServer(http.Dir(filepath.Join(out, "web"))))
	defer server.Close()
	run(t, out, "NODE_PATH="+modules, testenv.Program(t, "node"), filepath.Join(testenv.Root(), "internal/release/testdata/browser.cjs"), chromium, server.URL,
		filepath.Join(testenv.Root(), "sim/script/starter.star"))

	if !bytes.Equal(must.Get(os.ReadFile(filepath.Join(out, "run.json"))), must.Get(os.ReadFile(filepath.Join(out, "recovered-run.json")))) {
		t.Error("the recovered run is another")
	}
	kit := must.Get(zip.OpenReader(filepath.Join(out, "kit.zip")))
	defer kit.Close()
	if scripts := must.Get(fs.Glob(kit, "npc*.gd")); len(scripts) == 0 {
		t.Errorf("the Godot kit holds %v", must.Get(fs.Glob(kit, "*")))
	}

	for _, name := range []string{"drawn.mp", "recovered.mp"} {
		drawn := must.Get(mapfmt.Load(filepath.Join(out, name), mapfmt.Options{})).Map.Polygons
		if last := drawn[len(drawn)-1]; last.Name != "shape 1" || len(last.Points) != 3 {
			t.Errorf("%s ends in %+v", name, last)
		}
	}
	plan, inBrowser, err := lab.Open(worlds.All(), filepath.Join(out, "run.json"))
	if err != nil {
		t.Fatal(err)
	}
	results := map[string]*lab.Result{"here": must.Get(lab.Evolve(t.Context(), plan))}
	if runtime.GOARCH == "amd64" {
		var fused *lab.Result
		must.Do(json.Unmarshal([]byte(run(t, ".", "GOAMD64=v3", "go", "run", "./internal/release/testdata/repeat", filepath.Join(out, "run.json"))), &fused))
		results["with GOAMD64=v3"] = fused
	}
	for where, result := range results {
		if !bytes.Equal(must.Get(json.Marshal(result)), must.Get(json.Marshal(inBrowser))) || len(result.Best) != 51 {
			t.Errorf("%s: %+v\nin the browser: %+v", where, result, inBrowser)
		}
	}
}
