package track_test

import (
	"fmt"

	"github.com/mooreland/mooreland/sim/track"
)

func Example() {
	var nodes []track.Node
	for _, at := range []track.Point{{X: 0, Y: 0}, {X: 200, Y: 0}, {X: 200, Y: 120}, {X: 0, Y: 120}} {
		nodes = append(nodes, track.Node{At: at, Radius: 6})
	}
	road, err := track.New(nodes)
	if err != nil {
		panic(err)
	}
	spot := road.Nearest(track.Point{X: 200, Y: 0}, track.Point{X: 1})
	fmt.Printf("a lap is %.0f m, and the second node is %.0f m from the edge\n", road.Length, spot.Clearance)
	// Output: a lap is 671 m, and the second node is 6 m from the edge
}
