package browser

import (
	"errors"
	"syscall/js"
)

// Inside reports whether this build runs in a page.
const Inside = true

// Once returns a JavaScript function of one argument, to be called one time.
func Once(do func(js.Value) js.Value) (f js.Func) {
	f = js.FuncOf(func(_ js.Value, args []js.Value) any {
		defer f.Release()
		return do(append(args, js.Undefined())[0])
	})
	return f
}

// Await returns what a promise gives.
func Await(promise js.Value) (value js.Value, err error) {
	done := make(chan js.Value, 1)
	js.Global().Get("Promise").Call("allSettled", js.Global().Get("Array").Call("of", promise)).Call("then", Once(func(results js.Value) js.Value {
		done <- results.Index(0)
		return js.Undefined()
	}))
	result := <-done
	if result.Get("status").String() != "fulfilled" {
		return js.Undefined(), errors.New(result.Get("reason").Get("message").String())
	}
	return result.Get("value"), nil
}

// letThePageRun waits for a message, since timers are slowed in a hidden tab.
func letThePageRun() {
	channel, arrived := js.Global().Get("MessageChannel").New(), make(chan struct{})
	channel.Get("port1").Set("onmessage", Once(func(js.Value) js.Value {
		close(arrived)
		return js.Undefined()
	}))
	channel.Get("port2").Call("postMessage", 0)
	<-arrived
	channel.Get("port1").Call("close")
}
