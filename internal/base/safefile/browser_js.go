package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"syscall/js"
)

// Kept is the folder whose files are in the browser's storage. They are text.
// Any other file is downloaded when it is written, and the page holds a copy.
const Kept = "/mooreland"

// held maps each file's name to its group, which maps names to bytes.
func held() js.Value {
	const name = "moorelandFiles"
	if js.Global().Get(name).IsUndefined() {
		js.Global().Set(name, js.Global().Get("Map").New())
	}
	return js.Global().Get(name)
}

// catch words what the browser's storage throws.
func catch(err *error) {
	switch thrown := recover().(type) {
	case nil:
	case js.Error:
		*err = errors.New("the browser allows this page no storage")
		if thrown.Get("name").String() == "QuotaExceededError" {
			*err = errors.New("the browser's storage is full")
		}
	case *js.ValueError:
		*err = errors.New("this browser has no storage")
	default:
		panic(thrown)
	}
}

func stored(use func(storage js.Value)) (err error) {
	defer catch(&err)
	use(js.Global().Get("Reflect").Call("get", js.Global(), "localStorage"))
	return nil
}

// Hold gives the page the files that the user chose or dropped together, by name.
func Hold(files map[string][]byte) {
	group := js.Global().Get("Map").New()
	for name, data := range files {
		bytes := js.Global().Get("Uint8Array").New(len(data))
		js.CopyBytesToJS(bytes, data)
		group.Call("set", path.Base(name), bytes)
	}
	holdGroup(group)
}

func holdGroup(group js.Value) {
	names := js.Global().Get("Array").Call("from", group.Call("keys"))
	for i := range names.Length() {
		held().Call("set", names.Index(i), group)
	}
}

// heldBytes is undefined for a file that the page lacks.
func heldBytes(name string) js.Value {
	if group := held().Call("get", path.Base(name)); group.Truthy() {
		return group.Call("get", path.Base(name))
	}
	return js.Undefined()
}

// Read returns the file's content, or an error that starts with its name.
func Read(name string) (data []byte, err error) {
	if path.Dir(name) == Kept {
		err = stored(func(storage js.Value) {
			if text := storage.Call("getItem", name); !text.IsNull() {
				data = []byte(text.String())
			}
		})
	} else if bytes := heldBytes(name); !bytes.IsUndefined() {
		data = make([]byte, bytes.Length())
		js.CopyBytesToGo(data, bytes)
	}
	if data == nil {
		return nil, fmt.Errorf("%s: %w in this page; open it together with the file that names it", name, errors.Join(fs.ErrNotExist, err))
	}
	return data, nil
}

// Write keeps a file, or downloads it.
func Write(name string, data []byte) error {
	if path.Dir(name) == Kept {
		return stored(func(storage js.Value) { storage.Call("setItem", name, string(data)) }) // its name means nothing to the user
	}
	Hold(map[string][]byte{name: data})
	page := js.Global()
	blob := page.Get("Blob").New(page.Get("Array").Call("of", heldBytes(name)))
	link, address := page.Get("document").Call("createElement", "a"), page.Get("URL").Call("createObjectURL", blob)
	link.Set("href", address)
	link.Set("download", path.Base(name))
	link.Call("click")
	page.Call("setTimeout", page.Get("URL").Get("revokeObjectURL").Call("bind", page.Get("URL"), address), 60_000)
	return nil
}

// CheckWritable finds nothing: a download can always be offered.
func CheckWritable(string) error { return nil }

// Append fails, since a download cannot grow.
func Append(name string, _ []byte) error { return saveError(name, errors.ErrUnsupported) }

// Open fails, since a page holds its files whole.
func Open(name string) (fs.File, error) {
	return nil, fmt.Errorf("%s: %w", name, errors.ErrUnsupported)
}

// Lock has nothing to do: no other process sees a page's files.
func Lock(string) (unlock func(), err error) { return func() {}, nil }

// IsStream finds none.
func IsStream(string) bool { return false }

// Same reports whether two names are of one file.
func Same(a, b string) bool { return path.Base(a) == path.Base(b) }

// Exists reports whether the page has a file.
func Exists(name string) bool {
	if path.Dir(name) == Kept {
		return slices.Contains(List(Kept), path.Base(name))
	}
	return held().Call("has", path.Base(name)).Bool()
}

// Remove deletes a kept file.
func Remove(name string) error {
	_ = stored(func(storage js.Value) { storage.Call("removeItem", name) }) // with no storage it is not there
	return nil
}

// List names the kept files, in order.
func List(folder string) (names []string) {
	_ = stored(func(storage js.Value) { // no storage, no files
		for i := range storage.Length() {
			if name, ok := strings.CutPrefix(storage.Call("key", i).String(), folder+"/"); ok {
				names = append(names, name)
			}
		}
	})
	return slices.Sorted(slices.Values(names))
}

// MakePrivateFolder has nothing to do.
func MakePrivateFolder(string) error { return nil }
