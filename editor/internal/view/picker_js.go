package view

import (
	"errors"
	"fmt"
	"path"
	"strings"
	"syscall/js"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/internal/base/browser"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/safefile"
)

// held keeps dropped files, for a scenario or a script that names them.
func held(files map[string][]byte) { safefile.Hold(files) }

func (r fileRequest) show() {
	if r.saving {
		r.askName()
		return
	}
	input := js.Global().Get("document").Call("createElement", "input")
	input.Set("type", "file")
	input.Set("multiple", true)
	// A level's tilesets and templates are chosen with it.
	input.Set("accept", strings.Join(append(r.s.Extensions(r.kind), map[session.FileKind]string{session.AnyFile: ".tsx,.tsj,.tx,.tj,.tiled-project,.jpg,.jpeg,.gif,.bmp"}[r.kind]), ","))
	input.Set("onchange", browser.Once(func(js.Value) js.Value {
		go r.take(input.Get("files"))
		return js.Undefined()
	}))
	input.Call("click")
}

// take holds all the chosen files, and uses the one that may name the others.
func (r fileRequest) take(files js.Value) {
	var names []string
	contents := map[string][]byte{}
	var failure error
	for i := range files.Length() {
		file := files.Index(i)
		name := file.Get("name").String()
		if file.Get("size").Float() > safefile.MaxSize {
			failure = fmt.Errorf("%s: the file is over the limit of %d MiB", name, safefile.MaxSize>>20)
			break
		}
		buffer, err := browser.Await(file.Call("arrayBuffer"))
		if err != nil {
			failure = fmt.Errorf("%s: %w", name, err)
			break
		}
		data := make([]byte, buffer.Get("byteLength").Int())
		js.CopyBytesToGo(data, js.Global().Get("Uint8Array").New(buffer))
		names, contents[name] = append(names, name), data
	}
	safefile.Hold(contents)
	chosen := r.s.MainFile(names, func(name string) []byte { return contents[name] })
	r.s.Post(func() {
		if r.s.Report(failure) && chosen != "" {
			r.s.Report(r.use(chosen))
		}
	})
}

func (r fileRequest) askName() {
	r.open(&dialog{title: r.title, size: geom.Pt(600, 26), body: func(box geom.Rect) {
		r.u.Field("file name", box, r.name, "Its extension chooses the format", func(text string) error { r.name = strings.TrimSpace(text); return nil })
	}, choices: []choice{{name: "Download", do: func() error {
		if r.name == "" {
			return errors.New("type a name")
		} else if !session.NamesAFormat(r.name) {
			r.name += r.suffix
		}
		return r.use(path.Base(r.name))
	}}, cancel()}})
	r.u.Focus("file name", r.name)
}
