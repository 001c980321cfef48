package browser

import (
	"net/url"
	"strings"
	"syscall/js"
)

// SetTitle names the page.
func SetTitle(title string) { js.Global().Get("document").Set("title", title) }

// SetAtRisk says whether the browser is to ask before it leaves the page.
func SetAtRisk(atRisk bool) { js.Global().Set("moorelandAtRisk", atRisk) }

// Fragment returns what follows the # of the address.
func Fragment() string {
	fragment := strings.TrimPrefix(js.Global().Get("location").Get("hash").String(), "#")
	if plain, err := url.PathUnescape(fragment); err == nil {
		return plain
	}
	return fragment
}

// SetFragment changes the address, with no step in the history and no word to [OnFragment].
func SetFragment(fragment string) {
	address := js.Global().Get("URL").New(js.Global().Get("location").Get("href"))
	address.Set("hash", fragment)
	js.Global().Get("history").Call("replaceState", nil, "", address)
}

// OnFragment calls changed, in a goroutine, whenever the user changes the fragment.
func OnFragment(changed func(fragment string)) {
	js.Global().Call("addEventListener", "hashchange", js.FuncOf(func(js.Value, []js.Value) any {
		go changed(Fragment())
		return nil
	}))
}
