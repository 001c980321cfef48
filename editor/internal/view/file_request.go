package view

import (
	"path/filepath"

	"github.com/mooreland/mooreland/editor/internal/session"
)

// A fileRequest is for a file to open or to save.
type fileRequest struct {
	*App
	title    string
	kind     session.FileKind // to open
	saving   bool
	isFolder bool   // is wanted, which need not exist yet
	name     string // to start with
	suffix   string // added to a name that does not end in a format
	use      func(path string) error
}

func (a *App) askFile(title string, kind session.FileKind, use func(path string) error) {
	fileRequest{App: a, title: title, kind: kind, use: use}.show()
}

// askFolder is for the desktop only.
func (a *App) askFolder(title string, use func(path string) error) {
	fileRequest{App: a, title: title, isFolder: true, use: use}.show()
}

func (a *App) askSave(title, name string, save func(path string) error) {
	fileRequest{App: a, title: title, saving: true, name: name, suffix: filepath.Ext(name), use: save}.show()
}
