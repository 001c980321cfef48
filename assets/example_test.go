package assets_test

import (
	"fmt"
	"io/fs"
	"log"

	"github.com/mooreland/mooreland/assets"
	"github.com/mooreland/mooreland/mapfmt"
)

func ExampleFiles() {
	data, _ := fs.ReadFile(assets.Files(), "maps/house.mp")
	house, err := mapfmt.Decode("house", data, mapfmt.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(house.Map.Cells())
	// Output: 50 50
}
