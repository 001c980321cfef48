package ui

import (
	"slices"
	"testing"
)

func TestATallMenuBreaksAtTheRuleNearestItsMiddle(t *testing.T) {
	three := []Item{{Text: "a"}, {Text: "b"}, {Text: "c"}}
	items := slices.Concat(three[:1], []Item{{}}, three[:2], []Item{{}}, three)
	for room, want := range map[float64][]int{200: {8}, 150: {4, 3}, 70: {8}} {
		columns, _ := menuColumns(items, room)
		if !slices.EqualFunc(columns, want, func(column []Item, count int) bool { return len(column) == count }) {
			t.Errorf("in %v pixels: %v", room, columns)
		}
	}
}
