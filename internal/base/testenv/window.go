package testenv

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// AwaitInWindow runs a program on a display of its own, in an empty folder that is
// also its home, until a good patch of a colour (0xRRGGBB) is on the screen.
func AwaitInWindow(t testing.TB, rgb uint32, program string, args ...string) {
	t.Helper()
	frames, home := t.TempDir(), t.TempDir()
	server := exec.Command(Program(t, "Xvfb"), "-displayfd", "1", "-screen", "0", "1280x800x24", "-fbdir", frames, "-nolisten", "tcp")
	announcement, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	defer server.Wait()
	defer server.Process.Signal(os.Interrupt)
	display, _ := bufio.NewReader(announcement).ReadString('\n')
	app := exec.Command(program, args...)
	app.Dir, app.Env, app.Stderr = home, []string{"HOME=" + home, "DISPLAY=:" + strings.TrimSpace(display)}, os.Stderr
	if err := app.Start(); err != nil {
		t.Fatal(err)
	}
	defer app.Wait()
	defer app.Process.Kill()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(200 * time.Millisecond) {
		screen, _ := os.ReadFile(filepath.Join(frames, "Xvfb_screen0"))
		if bytes.Count(screen, []byte{byte(rgb), byte(rgb >> 8), byte(rgb >> 16)}) > 200 {
			return
		}
	}
	t.Fatalf("%s never showed the colour %06x", program, rgb)
}
