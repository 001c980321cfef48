//go:build !js

package view

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ncruces/zenity"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/palette"
)

// A picker asks for a file: through the system's dialog, or else its own.
type picker struct {
	fileRequest
	dialog  *dialog
	folder  string
	entries []entry
	fitting []entry // folders, and the files that are asked for
	all     bool    // are listed
	offset  float64
}

type entry struct {
	name   string
	folder bool
}

// held has nothing to do where files are on disk.
func held(map[string][]byte) {}

func (r fileRequest) show() {
	p := &picker{fileRequest: r}
	working, _ := os.Getwd() // without one, the list says so
	p.folder = cmp.Or(p.s.File.Folder, working)
	if os.Getenv("MOORELAND_PICKER") == "own" || !zenity.IsAvailable() {
		p.showOwn()
		return
	}
	ctx, abandon := context.WithCancel(p.ctx)
	waiting := &dialog{title: p.title, text: "Choose in the system's dialog.", choices: []choice{act("Cancel", abandon)}}
	p.open(waiting)
	options := []zenity.Option{zenity.Context(ctx), zenity.Title(p.title), zenity.Filename(p.folder + string(filepath.Separator) + p.name)}
	choose := zenity.SelectFile
	if p.saving {
		choose, options = zenity.SelectFileSave, append(options, zenity.ConfirmOverwrite())
	} else if p.isFolder {
		options = append(options, zenity.Directory())
	} else {
		filter := zenity.FileFilter{Name: "Files that open here", CaseFold: true}
		for _, extension := range p.s.Extensions(p.kind) {
			filter.Patterns = append(filter.Patterns, "*"+extension)
		}
		options = append(options, zenity.FileFilters{filter, {Name: "All files", Patterns: []string{"*"}}})
	}
	go func() {
		defer abandon()
		path, err := choose(options...)
		p.s.Post(func() {
			p.close(waiting)
			switch {
			case err == nil:
				p.s.Report(p.take(path, true))
			case !errors.Is(err, zenity.ErrCanceled) && !errors.Is(err, context.Canceled):
				p.showOwn()
			}
		})
	}()
}

// take uses a path, after asking if that would replace a file unawares.
func (p *picker) take(path string, confirmed bool) error {
	if p.saving && !session.NamesAFormat(path) {
		path, confirmed = path+p.suffix, false
	}
	if _, err := os.Stat(path); err == nil && p.saving && !confirmed {
		p.ask("Replace the file?", path+" already exists.", act("Replace", func() {
			if p.s.Report(p.use(path)) {
				p.close(p.dialog)
			}
		}), cancel())
		return nil
	}
	err := p.use(path)
	if err == nil {
		p.close(p.dialog)
	}
	return err
}

func (p *picker) showOwn() {
	p.s.Report(p.enter(p.folder))
	verb := map[bool]string{true: "Save", false: "Open"}[p.saving]
	if p.isFolder {
		verb = "Use this folder"
	}
	p.dialog = &dialog{title: p.title, size: geom.Pt(600, 380), body: p.body, choices: []choice{{name: verb, do: p.confirm, stays: true}, cancel()}}
	p.open(p.dialog)
	p.u.Focus("file name", p.name)
}

func (p *picker) enter(folder string) error {
	list, err := os.ReadDir(folder)
	if err != nil {
		return fmt.Errorf("%s: %w", folder, cmp.Or(errors.Unwrap(err), err))
	}
	p.folder, p.offset, p.entries = folder, 0, nil
	for _, item := range list {
		if info, err := os.Stat(filepath.Join(folder, item.Name())); err == nil && !strings.HasPrefix(item.Name(), ".") {
			p.entries = append(p.entries, entry{item.Name(), info.IsDir()})
		}
	}
	rank := map[bool]int{true: 0, false: 1}
	slices.SortFunc(p.entries, func(a, b entry) int {
		return cmp.Or(rank[a.folder]-rank[b.folder], strings.Compare(strings.ToLower(a.name), strings.ToLower(b.name)))
	})
	// Looking into files must not hold up a folder of thousands.
	until := time.Now().Add(2 * p.patience)
	p.fitting = slices.DeleteFunc(slices.Clone(p.entries), func(e entry) bool {
		switch {
		case e.folder || p.isFolder:
			return false
		case p.saving:
			return !session.NamesAFormat(e.name)
		case time.Now().After(until):
			return !slices.Contains(p.s.Extensions(p.kind), strings.ToLower(filepath.Ext(e.name)))
		}
		return !p.s.Opens(p.kind, filepath.Join(folder, e.name))
	})
	return nil
}

func (p *picker) resolve(name string) string {
	if home, err := os.UserHomeDir(); err == nil && (name == "~" || strings.HasPrefix(name, "~/")) {
		return filepath.Join(home, name[1:])
	}
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(p.folder, name)
}

// confirm takes the typed name: a folder to go into, or the file.
func (p *picker) confirm() error {
	if p.isFolder {
		return p.take(p.resolve(strings.TrimSpace(p.name)), true)
	}
	if strings.TrimSpace(p.name) == "" {
		return errors.New("choose a file, or type its name")
	}
	path := p.resolve(strings.TrimSpace(p.name))
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		p.name = ""
		p.u.Focus("file name", "")
		return p.enter(path)
	}
	err := p.take(path, false)
	if err != nil {
		p.u.Focus("file name", p.name)
	}
	return err
}

func (p *picker) body(box geom.Rect) {
	u := p.u
	top, bottom := ui.CutTop(&box, 26), ui.CutBottom(&box, 26)
	if u.Button(ui.CutRight(&top, 50), ui.Button{Name: "Up", Tip: "The folder above"}) {
		p.s.Report(p.enter(filepath.Dir(p.folder)))
	}
	ui.CutRight(&top, 6)
	u.Label(ui.CutLeft(&top, 50), "Folder", ui.Muted())
	u.Label(top, p.folder, ui.Style{})
	if p.isFolder {
		u.Label(ui.CutLeft(&bottom, 150), "Subfolder, if you want one", ui.Muted())
	} else {
		u.Label(ui.CutLeft(&bottom, 50), "Name", ui.Muted())
	}
	u.Field("file name", bottom, p.name, "A name, or a whole path", func(text string) error { p.name = text; return nil })

	box = ui.Pad(box, 0, 8)
	entries := p.fitting
	if others := len(p.entries) - len(p.fitting); others > 0 {
		u.Checkbox("all files", ui.CutBottom(&box, 24), "Also list "+textfile.Count(others, "other file"), &p.all, "A file is told by its content, so any name may open")
	}
	if p.all {
		entries = p.entries
	}
	u.Round(box, palette.Bar)
	if len(p.entries) == 0 {
		u.Label(box, "This folder is empty.", ui.Muted().Aligned(0.5))
	} else if len(entries) == 0 && !p.saving {
		u.Label(box, "Nothing in this folder opens here.", ui.Muted().Aligned(0.5))
	}
	u.Scroll("files", box.Inset(4), 22*float64(len(entries)), &p.offset, func(content geom.Rect) {
		u.Rows(content, len(entries), 22, func(i int, row geom.Rect) {
			e, style := entries[i], ui.Style{}
			pressed, label := u.Row("file "+e.name, row, e.name == p.name, ""), e.name
			if e.folder {
				label, style.Color = label+"/", palette.Moore
			} else if p.isFolder {
				style.Color = palette.Dim
			}
			u.Label(ui.Pad(row, 8, 0), label, style)
			switch {
			case pressed && e.folder && !u.Double:
				p.s.Report(p.enter(filepath.Join(p.folder, e.name)))
			case p.isFolder:
			case pressed && !e.folder && u.Double && p.name == e.name:
				p.s.Report(p.confirm())
			case pressed && !e.folder && !u.Double:
				p.name = e.name
			}
		})
	})
}
