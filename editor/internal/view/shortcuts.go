package view

import (
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/palette"
)

func (a *App) showShortcuts() {
	columns := [][][2]string{{
		{"", "Everywhere"}, {"1 to 5", "The tabs, from Edit to Machine"}, {"Ctrl+N, O, S", "New map, open, save"},
		{"Ctrl+Shift+S", "Save as"}, {"Wheel", "Zoom at the pointer"}, {"Right drag", "Move the camera"}, {"Home", "Fit the map"},
		{"", "Evolve and watch"}, {"E", "Evolve, or pause the search"}, {"G", "One generation"}, {"Space", "Play or pause"},
		{",  .", "A tick back or forward"}, {"-  +", "Slower or faster"}, {"R, N", "Restart, new layout"},
		{"Arrows, drag", "Move the camera"}, {"F", "Follow the selection"}, {"D", "Enlarge the diagram"}, {"Delete", "Remove the selection"},
		{"", "Playing yourself"}, {"1 to 9, 0", "Choose your agent's action"}, {"Arrows, W A S D", "Steer, in Pong, race and cave"},
		{"Shift, Enter", "As the bottom bar says"}, {"Space, Esc", "Start the next game; stop"},
	}, {
		{"", "Edit"}, {"V, P, R, W", "Select, polygon, rectangle, wall"}, {"B, F, X", "Brush, fill, eraser"}, {"O, T", "Object, test route"},
		{"Enter, Esc", "Close or cancel a polygon"}, {"Backspace", "Drop a point, or delete"}, {"Double-click", "Insert a vertex in an edge"},
		{"Shift+click", "Add to the selection"}, {"Arrows", "Nudge; with Shift by ten"}, {"Ctrl+Z, Ctrl+Y", "Undo, redo"},
		{"Ctrl+C, X, V, D", "Copy, cut, paste, duplicate"}, {"Ctrl+A", "Select all"}, {"PgUp, PgDn", "Raise, lower; with Shift fully"},
		{"[  ]", "Turn by 15 degrees"}, {"M, Shift+M", "Flip sideways, or upside down"}, {"G, H", "Snap to the grid, to vertices"}, {"C", "Preview the cells"}, {"Space+drag", "Move the camera"},
		{"", "Machine"}, {"Ctrl+G, L, X", "Group, lock, explain"},
	}}
	a.open(&dialog{title: "Shortcuts", size: geom.Pt(680, 23*21), choices: []choice{{name: "Close"}}, body: func(box geom.Rect) {
		for i, column := range ui.Columns(box, 2, 20) {
			for _, line := range columns[i] {
				if row := ui.CutTop(&column, 21); line[0] == "" {
					a.u.Label(row, line[1], ui.Style{Bold: true, Color: palette.Accent})
				} else {
					a.u.Label(ui.CutLeft(&row, 124), line[0], ui.Style{})
					a.u.Label(row, line[1], ui.Style{Color: palette.Muted})
				}
			}
		}
	}})
}
