package view

import (
	"errors"
	"testing"
	"time"

	"github.com/mooreland/mooreland/editor/internal/home"
	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/worlds"
)

func TestSlowWorkShowsADialogAndCanBeGivenUp(t *testing.T) {
	a := &App{s: must.Get(session.New(t.Context(), worlds.All(), home.Folder(t.TempDir())))}
	for _, c := range []struct {
		cancelled, goesOn bool
		err               error
	}{{false, true, nil}, {true, false, nil}, {false, false, errors.New("cut short")}} {
		end, wentOn := make(chan error), false
		if err := a.slowly("Reading", func() error { return <-end }, func() { wentOn = true }); err != nil || len(a.dialogs) != 1 {
			t.Fatalf("%d dialogs (%v)", len(a.dialogs), err)
		}
		if c.cancelled {
			must.Do(a.dialogs[0].choices[0].do())
		}
		for end <- c.err; len(a.dialogs) > 0; a.s.Update() {
			time.Sleep(time.Millisecond)
		}
		if told := len(a.s.Notices) > 0; wentOn != c.goesOn || told != (c.err != nil) {
			t.Errorf("%+v: went on %v, and told %v", c, wentOn, a.s.Notices)
		}
	}
}
