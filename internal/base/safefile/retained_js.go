package safefile

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"syscall/js"
)

// Users' files may be large and need not be text, so they are retained in IndexedDB, by name.
const database, table = "mooreland", "files"

var errRefused = errors.New("the browser refused")

// await returns the result of an IndexedDB request.
func await(request js.Value) (js.Value, error) {
	done := make(chan bool, 1)
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		done <- args[0].Get("type").String() == "success"
		return nil
	})
	defer listener.Release()
	request.Set("onsuccess", listener)
	request.Set("onerror", listener)
	if !<-done {
		return js.Undefined(), errRefused
	}
	return request.Get("result"), nil
}

// inTable makes the requests of one transaction, and returns the result of the last.
func inTable(use func(table js.Value) js.Value) (result js.Value, err error) {
	defer catch(&err)
	opening := js.Global().Get("indexedDB").Call("open", database)
	create := js.FuncOf(func(js.Value, []js.Value) any { return opening.Get("result").Call("createObjectStore", table) })
	defer create.Release()
	opening.Set("onupgradeneeded", create)
	opened, err := await(opening)
	if err != nil {
		return result, err
	}
	defer opened.Call("close")
	return await(use(opened.Call("transaction", table, "readwrite").Call("objectStore", table)))
}

// Retain keeps a held file for later visits, with those that were given together with it.
// Of those retained before, only the others stay.
func Retain(name string, others []string) error {
	names, err := inTable(func(table js.Value) js.Value { return table.Call("getAllKeys") })
	if err != nil {
		return err
	}
	_, err = inTable(func(table js.Value) js.Value {
		for i := range names.Length() {
			if !slices.Contains(others, names.Index(i).String()) {
				table.Call("delete", names.Index(i))
			}
		}
		return table.Call("put", held().Call("get", path.Base(name)), name)
	})
	return err
}

// Recall has the page hold a retained file again, and those that came with it.
func Recall(name string) error {
	group, err := inTable(func(table js.Value) js.Value { return table.Call("get", name) })
	if err == nil && group.Truthy() {
		holdGroup(group)
	} else if !Exists(name) {
		return fmt.Errorf("%s: the browser has kept no copy of it; open it again", name)
	}
	return nil
}
