package home

import (
	"syscall/js"

	"github.com/mooreland/mooreland/internal/base/browser"
	"github.com/mooreland/mooreland/internal/base/safefile"
)

// Default returns the folder that is kept in the browser's storage.
func Default() Folder { return safefile.Kept }

// isGone leaves that to be found by [Recall], since asking takes time.
func isGone(string) bool { return false }

// retain keeps a copy of the newest of the recent files, since a page cannot read it again.
func retain(recent []string) {
	go safefile.Retain(recent[0], recent[1:]) // if that fails, Recall says so
}

// Recall makes a recent file ready to be read, as it was when it was last opened or saved here.
func Recall(path string) error { return safefile.Recall(path) }

// A lock is dropped by the browser when its tab closes.
type lock struct {
	name  string
	letGo js.Value // undefined while it is not held
}

func newLock(path string) *lock { return &lock{name: path} }

// take reports false only if another tab holds the lock. A page without HTTPS has no locks.
func (l *lock) take() bool {
	locks := js.Global().Get("navigator").Get("locks")
	if locks.IsUndefined() || !l.letGo.IsUndefined() {
		return true
	}
	free := make(chan bool, 2)
	options := js.Global().Get("Object").New()
	options.Set("ifAvailable", true)
	locks.Call("request", l.name, options, browser.Once(func(granted js.Value) js.Value {
		defer func() { free <- granted.Truthy() }()
		if !granted.Truthy() {
			return js.Undefined()
		}
		return js.Global().Get("Promise").New(browser.Once(func(resolve js.Value) js.Value {
			l.letGo = resolve
			return js.Undefined()
		}))
	})).Call("catch", browser.Once(func(js.Value) js.Value {
		free <- true
		return js.Undefined()
	}))
	return <-free
}

func (l *lock) release() {
	if !l.letGo.IsUndefined() {
		l.letGo.Invoke()
		l.letGo = js.Undefined()
	}
}
