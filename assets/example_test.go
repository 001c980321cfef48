package assets_test

import (
	"fmt"
	"log"

	"github.com/mooreland/mooreland/assets"
	"github.com/mooreland/mooreland/mapfmt"
)

func ExampleMap() {
	data, _ := assets.Map("house")
	house, err := mapfmt.Decode("house", data, mapfmt.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(house.Map.Cells())
	// Output: 50 50
}
