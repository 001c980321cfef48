package home_test

import (
	"os"
	"slices"
	"testing"

	"github.com/mooreland/mooreland/editor/internal/home"
)

func TestVersion1FilesOpen(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	if recent := home.Folder(folder).Recent(); !slices.Equal(recent, []string{"testdata/recent.json"}) {
		t.Errorf("the recent files that exist are %v", recent)
	}
	copies := home.Folder(folder).Abandoned()
	if len(copies) != 1 {
		t.Fatalf("%d copies were found", len(copies))
	}
	defer copies[0].Release()
	if work, err := copies[0].ReadMap(); err != nil || work.Path != "maps/flat.mp" || work.Map.Polygons[0].Name != "rug" {
		t.Errorf("got %+v, %v", work, err)
	}
}
