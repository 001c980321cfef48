package browser

import (
	"context"
	"syscall/js"

	"github.com/mooreland/mooreland/internal/base/remote"
)

// Workers returns the Web Workers that workers.js offers, or nil in a page without that.
func Workers() remote.Pool {
	if offer := js.Global().Get("moorelandWorkers"); offer.Truthy() {
		return pool{offer}
	}
	return nil
}

// Employ is for the program of those workers. It serves each line that is opened to it, and never returns.
func Employ(serve func(remote.Line)) {
	js.Global().Set("moorelandServe", js.FuncOf(func(_ js.Value, args []js.Value) any {
		go serve(newLine(args[0]))
		return nil
	}))
	select {}
}

type pool struct{ offer js.Value }

func (p pool) Size() int { return p.offer.Get("size").Int() }

func (p pool) Open() remote.Line { return newLine(p.offer.Call("open")) }

// A line is a MessagePort. The message null says that the other end is gone.
type line struct {
	port     js.Value
	listener js.Func
	arrived  chan []byte
	gone     chan struct{}
}

func newLine(port js.Value) *line {
	l := &line{port: port, arrived: make(chan []byte, 16), gone: make(chan struct{})} // those who talk in turns need less room
	l.listener = js.FuncOf(func(_ js.Value, args []js.Value) any {
		if data := args[0].Get("data"); data.IsNull() {
			l.Close()
		} else {
			message := make([]byte, data.Length())
			js.CopyBytesToGo(message, data)
			l.arrived <- message
		}
		return nil
	})
	port.Set("onmessage", l.listener)
	return l
}

func (l *line) Send(message []byte) {
	data := js.Global().Get("Uint8Array").New(len(message))
	js.CopyBytesToJS(data, message)
	l.port.Call("postMessage", data)
}

func (l *line) Receive(ctx context.Context) ([]byte, error) {
	select {
	case message := <-l.arrived:
		return message, nil
	case <-l.gone:
		return nil, remote.ErrClosed
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (l *line) Close() {
	if l.port.Get("onmessage").IsNull() {
		return
	}
	l.port.Set("onmessage", nil)
	l.port.Call("postMessage", nil)
	l.port.Call("close")
	l.listener.Release()
	close(l.gone)
}
