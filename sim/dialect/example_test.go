package dialect_test

import (
	"context"
	"fmt"
	"log"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/sim/dialect"
)

// A world lets a script declare a price, and asks for it later.
func Example() {
	var price *starlark.Function
	source := dialect.Source{Name: "shop.star", Text: "shop(price = lambda stock: 12 // stock)"}
	_, err := dialect.Load(source, map[string]dialect.Declaration{
		"shop": func(c dialect.Call) (starlark.Value, error) { return starlark.None, c.Unpack("price", &price) },
	})
	if err != nil {
		log.Fatal(err)
	}
	caller := dialect.NewCaller(context.Background())
	fmt.Println(dialect.Calls(source.Text, "shop"))
	fmt.Println(caller.Call(price, starlark.MakeInt(4)))
	fmt.Println(caller.Call(price, starlark.MakeInt(0)))
	// Output:
	// true
	// 3 <nil>
	// None shop.star:1:31: floored division by zero
}
