package sim

import "context"

// A Printer is a World whose user's code may print.
type Printer interface {
	// Prints returns the lines printed as the world was read, and whether episodes may print more.
	Prints() (early []string, more bool)
}

type logKey struct{}

// WithLog returns a context under which a [Printer]'s episodes hand each line to log, on the goroutine that plays them.
func WithLog(ctx context.Context, log func(line string)) context.Context {
	return context.WithValue(ctx, logKey{}, log)
}

// Log returns what [WithLog] was given, or nil.
func Log(ctx context.Context) func(line string) {
	log, _ := ctx.Value(logKey{}).(func(line string))
	return log
}
