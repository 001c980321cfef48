package kit_test

import (
	"fmt"

	"github.com/mooreland/mooreland/sim/kit"
)

func Example() {
	const layout, rockStream = 7, 1
	field, random := kit.XYWH(0, 0, 20, 10), kit.NewStream(layout, rockStream)
	rock := field.Center().Add(kit.Polar(4, random.Float64()))
	fmt.Println(kit.Numbered("Rock", 1), "is", kit.Rounded(rock.Dist(field.Center()), 2), "from the middle")
	fmt.Println(kit.Unknown("kind of object", "rok", []string{"rock", "tree"}))
	// Output:
	// Rock 1 is 4 from the middle
	// unknown kind of object "rok"; did you mean "rock"?
}
