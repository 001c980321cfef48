// Package home keeps what the app remembers between starts: recent files, and
// copies of unsaved work.
package home

import (
	"path/filepath"
	"slices"

	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/safefile"
)

// A Folder is where that is kept.
type Folder string

func (f Folder) path(name string) string { return filepath.Join(string(f), name) }

func (f Folder) create() error { return safefile.MakePrivateFolder(string(f)) }

const mostRecent = 8

type recentFile struct {
	jsonfile.Header
	Files []string `json:"files"`
}

func recentHeader() jsonfile.Header { return jsonfile.Header{Format: "mooreland-recent", Version: 1} }

// Recent lists the files last opened or saved that still exist, newest first.
func (f Folder) Recent() []string {
	data, _ := safefile.Read(f.path("recent.json")) // no list is an empty list
	list, err := jsonfile.Decode[recentFile]("recent.json", data, recentHeader())
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(list.Files, func(path string) bool { return isGone(path) })
}

// Remember puts a file first in the list, and returns the list. It is only a
// convenience, so failing to keep it is not worth an error.
func (f Folder) Remember(path string) []string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	files := append([]string{path}, slices.DeleteFunc(f.Recent(), func(other string) bool { return other == path })...)
	files = files[:min(len(files), mostRecent)]
	retain(files)
	if data, err := jsonfile.Encode(recentFile{recentHeader(), files}); err == nil && f.create() == nil {
		_ = safefile.Write(f.path("recent.json"), data)
	}
	return files
}
