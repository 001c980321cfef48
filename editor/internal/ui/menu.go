package ui

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/palette"
)

// An Item is a line of a menu. One with no Do is greyed, and one with no Text is a rule.
type Item struct {
	Text, Keys string
	Do         func()
}

type menu struct {
	under  geom.Rect
	items  []Item
	offset float64
	fresh  bool // opened by this frame's press
}

// OpenMenu drops a menu from a box.
func (u *UI) OpenMenu(under geom.Rect, items []Item) {
	u.menu = &menu{under: under, items: items, fresh: true}
}

// CloseMenu puts the open menu away, unused.
func (u *UI) CloseMenu() { u.menu = nil }

// MenuOpen reports whether a menu has the input.
func (u *UI) MenuOpen() bool { return u.menu != nil }

func (item Item) height() float64 {
	if item.Text == "" {
		return 9
	}
	return 24
}

func heightOf(items []Item) (height float64) {
	for _, item := range items {
		height += item.height()
	}
	return height
}

// menuColumns breaks a menu that is too tall at the rule nearest its middle. One that still would not fit is left to scroll.
func menuColumns(items []Item, room float64) (columns [][]Item, height float64) {
	columns, height = [][]Item{items}, heightOf(items)
	if height <= room {
		return columns, height
	}
	for i, item := range items {
		if taller := max(heightOf(items[:i]), heightOf(items[i+1:])); item.Text == "" && taller <= room && taller < height {
			columns, height = [][]Item{items[:i], items[i+1:]}, taller
		}
	}
	return columns, height
}

func (u *UI) showMenu() {
	m := u.menu
	if m == nil {
		return
	}
	const rim, gap = 4, 12
	room, width := u.Screen.Dy()-48, m.under.Dx()
	for _, item := range m.items {
		width = max(width, min(u.Width(item.Text+item.Keys, Style{})+56, 520))
	}
	columns, height := menuColumns(m.items, room-2*rim)
	size := geom.Pt(min(width*float64(len(columns)), u.Screen.Dx()-2*rim), min(height+2*rim, room))
	box := geom.XYWH(min(m.under.Min.X, u.Screen.Max.X-size.X-rim), min(m.under.Max.Y+2, u.Screen.Max.Y-size.Y-rim), size.X, size.Y)
	u.menu = nil // so that its own rows get the pointer
	stays := !u.struck(ebiten.KeyEscape) && (m.fresh || !u.Pressed || box.Contains(u.Mouse))
	var chosen func()
	u.Card(box, palette.Panel, palette.Dim)
	u.Scroll("menu", box.Inset(rim), height, &m.offset, func(content geom.Rect) {
		for i, column := range Columns(content, len(columns), gap) {
			if i > 0 {
				u.Fill(geom.XYWH(column.Min.X-gap/2, column.Min.Y+rim, 1, column.Dy()-2*rim), palette.Border)
			}
			for _, item := range columns[i] {
				if u.menuRow(CutTop(&column, item.height()), item) {
					chosen = item.Do
				}
			}
		}
	})
	m.fresh = false
	if chosen != nil {
		chosen()
	} else if stays {
		u.menu = m
	}
}

func (u *UI) menuRow(row geom.Rect, item Item) (pressed bool) {
	if item.Text == "" {
		u.Fill(Pad(row, 4, 4), palette.Border)
		return false
	}
	style := Style{Color: palette.Dim}
	if item.Do != nil {
		style, pressed = Style{}, u.Row("menu "+item.Text, row, false, "")
	}
	u.Label(Pad(row, 8, 0), item.Text, style)
	u.Label(Pad(row, 8, 0), item.Keys, Muted().Aligned(1))
	return pressed
}
