package view

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/editor/internal/home"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/testenv"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/worlds"
)

// The tests drive the real window with real X events, on a display of their
// own. The test binary runs itself again there, in one of these roles.
const (
	roleVariable = "MOORELAND_TEST_ROLE"
	windowRole   = "window"
	victimRole   = "victim"
)

// host is the game that Ebitengine runs. Each test gives it a fresh app.
type host struct {
	app    *App
	calls  chan func()
	frames atomic.Int64
	acted  atomic.Int64     // updates that met a click or a key
	shot   chan *image.RGBA // not nil when the next frame is wanted
	done   atomic.Bool
	drawn  time.Time
	// benchmark has every frame drawn.
	benchmark bool
	// fenced is for random input: the app can neither quit nor reach for files.
	fenced bool
}

var theHost = &host{calls: make(chan func())}

func (h *host) Layout(width, height int) (int, int) {
	if h.app == nil {
		return width, height
	}
	return h.app.Layout(width, height)
}

func (h *host) Update() (err error) {
	if h.app != nil {
		if err = h.app.Update(); errors.Is(err, ebiten.Termination) {
			err = nil
		}
		if h.app.u.Acted() {
			h.acted.Add(1)
		}
		if h.fenced {
			h.app.quit, h.app.dialogs = false, slices.DeleteFunc(h.app.dialogs, func(d *dialog) bool { return d.choices[0].stays })
		}
	}
	select {
	case call := <-h.calls:
		call()
	default:
	}
	if h.done.Load() {
		return ebiten.Termination
	}
	return err
}

func (h *host) Draw(screen *ebiten.Image) {
	// Software graphics would take most of the tests' time, so only some frames are drawn.
	if h.app != nil && (h.benchmark || h.shot != nil || time.Since(h.drawn) > 200*time.Millisecond) {
		h.app.Draw(screen)
		h.drawn = time.Now()
	} else if !h.fenced {
		time.Sleep(4 * time.Millisecond)
	}
	if h.frames.Add(1); h.shot != nil {
		picture := image.NewRGBA(screen.Bounds())
		screen.ReadPixels(picture.Pix)
		h.shot <- picture
		h.shot = nil
	}
}

func TestMain(m *testing.M) {
	switch os.Getenv(roleVariable) {
	case victimRole:
		editUntilKilled()
	case windowRole:
		code := make(chan int, 1)
		go func() {
			code <- m.Run()
			theHost.done.Store(true)
		}()
		ebiten.SetWindowPosition(0, 0)
		ebiten.SetScreenClearedEveryFrame(false) // so that a frame that is not drawn is not presented either
		if err := RunWindow(theHost); err != nil {
			fmt.Println(err)
			os.Exit(1)
		}
		os.Exit(<-code)
	default:
		os.Exit(runOnOwnDisplay(m))
	}
}

func runOnOwnDisplay(m *testing.M) int {
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-noreset", "-nolisten", "tcp")
	announcement, _ := server.StdoutPipe()
	if _, err := exec.LookPath("xdotool"); err != nil || runtime.GOOS != "linux" || server.Start() != nil {
		return m.Run() // each test says what is missing
	}
	defer server.Wait()
	defer server.Process.Signal(os.Interrupt)
	display, _ := bufio.NewReader(announcement).ReadString('\n')
	again := exec.Command(os.Args[0], os.Args[1:]...)
	again.Env = append(os.Environ(), roleVariable+"="+windowRole, "DISPLAY=:"+strings.TrimSpace(display), "MOORELAND_PICKER=own")
	again.Stdout, again.Stderr = os.Stdout, os.Stderr
	if again.Run() != nil {
		return 1
	}
	return 0
}

// A user works the window from a test.
type user struct {
	testing.TB
	app       *App
	folder    string
	lastClick geom.Point
}

func (u *user) home() home.Folder { return home.Folder(filepath.Join(u.folder, "home")) }

func newUser(t testing.TB) *user {
	if os.Getenv(roleVariable) != windowRole {
		testenv.Missing(t, "driving the window needs Linux with Xvfb and xdotool")
	}
	u := &user{TB: t, folder: t.TempDir()}
	t.Chdir(u.folder)
	return u
}

// start opens a fresh app, as "mooreland name" would.
func (u *user) start(name string) *user {
	u.Helper()
	return u.startIn(worlds.All(), name)
}

func (u *user) startIn(among setup.Worlds, name string) *user {
	u.Helper()
	ctx, stop := context.WithCancel(context.Background())
	var err error
	u.do(func() {
		if u.app, err = NewApp(ctx, among, u.home(), name); err == nil {
			theHost.app, u.app.patience = u.app, time.Minute
			u.app.Layout(ebiten.WindowSize())
		}
	})
	u.Cleanup(func() {
		stop()
		u.do(func() {
			if theHost.app = nil; u.app != nil {
				u.app.Close()
			}
		})
	})
	if err != nil {
		u.Fatal(err)
	}
	u.do(func() { _, theHost.benchmark = u.TB.(*testing.B) })
	u.resize(1024, 640)
	u.xdotool("search", "--name", "Mooreland", "windowmove", "0", "0", "windowfocus")
	return u
}

func (u *user) resize(width, height int) {
	u.do(func() { ebiten.SetWindowSize(width, height) })
	u.await("the window's size", func() bool { return u.app.u.Screen.Size() == geom.Pt(float64(width), float64(height)) })
	u.settle()
}

// do runs a function between two updates.
func (u *user) do(f func()) {
	done := make(chan struct{})
	theHost.calls <- func() { f(); close(done) }
	<-done
}

func (u *user) settle() {
	for until := theHost.frames.Load() + 2; theHost.frames.Load() < until; {
		u.do(func() {})
	}
	u.do(func() {})
}

func (u *user) await(what string, condition func() bool) {
	u.Helper()
	met := false
	for deadline := time.Now().Add(90 * time.Second); !met; u.do(func() { met = condition() }) {
		if time.Now().After(deadline) {
			var notices string
			u.do(func() { notices = fmt.Sprint(u.app.s.Notices) })
			u.Fatalf("gave up waiting for %s; notices: %s", what, notices)
		}
	}
}

func (u *user) expect(what string, condition func() bool) {
	u.Helper()
	met, notices := false, ""
	if u.do(func() { met, notices = condition(), fmt.Sprint(u.app.s.Notices) }); !met {
		u.Fatalf("expected %s; notices: %s", what, notices)
	}
}

func (u *user) xdotool(args ...string) {
	u.Helper()
	if out, err := exec.Command("xdotool", args...).CombinedOutput(); err != nil {
		u.Fatalf("xdotool %v: %v: %s", args, err, out)
	}
	u.settle()
}

func (u *user) moveTo(p geom.Point) {
	u.xdotool("mousemove", fmt.Sprintf("%.0f", p.X), fmt.Sprintf("%.0f", p.Y))
}

func (u *user) avoidDoubleClick(p geom.Point) {
	if p.Dist(u.lastClick) < 6 {
		time.Sleep(450 * time.Millisecond)
	}
	u.lastClick = p
}

func (u *user) clickAt(p geom.Point) {
	u.moveTo(p)
	u.avoidDoubleClick(p)
	u.xdotool("click", "1")
}

func (u *user) drag(from, to geom.Point) {
	u.moveTo(from)
	u.avoidDoubleClick(from)
	u.xdotool("mousedown", "1")
	u.moveTo(from.Lerp(to, 0.5))
	u.moveTo(to)
	u.xdotool("mouseup", "1")
}

// find returns where a control is, and scrolls the side panel if it is in there and out of sight.
func (u *user) find(name string) (box geom.Rect) {
	u.Helper()
	for range 40 {
		var found bool
		var screen geom.Rect
		if u.do(func() { box, found = u.app.u.Targets[name]; screen = u.app.u.Screen }); found && screen.Contains(box.Max) {
			return box
		}
		u.moveTo(screen.Max.Sub(geom.Pt(panelWidth-20, 20)))
		u.xdotool("click", "--repeat", "3", "--delay", "1", "5")
	}
	u.Fatalf("there is no control %q", name)
	return box
}

func (u *user) click(name string) {
	u.Helper()
	u.clickAt(u.find(name).Center())
}

func (u *user) press(keys ...string) {
	for _, key := range keys {
		u.xdotool("key", key)
	}
}

// enter types into the field that has the focus, all at once, and presses Enter.
func (u *user) enter(text string) {
	u.xdotool("type", "--delay", "0", "--", text)
	u.press("Return")
}

func (u *user) fill(field, text string) {
	u.Helper()
	u.click(field)
	u.enter(text)
}

// pixels counts those in a box that are near a colour.
func (u *user) pixels(box geom.Rect, rgb uint32) (count int) {
	shot := make(chan *image.RGBA, 1)
	u.do(func() { theHost.shot = shot })
	picture := <-shot
	near := func(got uint8, want uint32) bool { return max(int(got)-int(want&255), int(want&255)-int(got)) < 14 }
	for y := int(box.Min.Y); y < int(box.Max.Y); y++ {
		for x := int(box.Min.X); x < int(box.Max.X); x++ {
			if c := picture.RGBAAt(x, y); near(c.R, rgb>>16) && near(c.G, rgb>>8) && near(c.B, rgb) {
				count++
			}
		}
	}
	return count
}
