package view

import (
	"image"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/internal/paint"
)

// RunWindow opens the window, and runs a game in it to its end.
func RunWindow(game ebiten.Game) error {
	width, height := 1280, 800
	if monitor := ebiten.Monitor(); monitor != nil {
		if most, tallest := monitor.Size(); most > 0 {
			width, height = max(minWidth, min(width, most)), max(minHeight, min(height, tallest))
		}
	}
	ebiten.SetWindowSize(width, height)
	ebiten.SetWindowSizeLimits(minWidth, minHeight, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetWindowTitle("Mooreland")
	icon := paint.NewPicture(64, 64)
	drawLogo(icon, icon.Box())
	ebiten.SetWindowIcon([]image.Image{icon.Image})
	// Ebitengine 2.10's OpenGL thread races with the game's after a frame that is not shown, as in a
	// hidden window. With vsync the two take turns anyway.
	usesOpenGL := runtime.GOOS != "windows" && runtime.GOOS != "darwin"
	return ebiten.RunGameWithOptions(game, &ebiten.RunGameOptions{SingleThread: usesOpenGL})
}
