// Package must is for tests, in which a step that fails while setting up may panic.
package must

// Do panics on an error.
func Do(err error) {
	if err != nil {
		panic(err)
	}
}

// Get returns a value that came without an error.
func Get[T any](value T, err error) T {
	Do(err)
	return value
}
