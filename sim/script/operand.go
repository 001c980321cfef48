package script

import "go.starlark.net/starlark"

// An operand is a compiled expression.
//
// Small functions that make closures are marked noinline: Go inlines nothing into a closure whose maker it has inlined.
type operand struct {
	at       *datum       // where a variable, a field or a constant lies
	eval     func() datum // for all else
	holds    test         // a shorter way to its truth, if there is one
	constant bool
	isBool   bool // whatever it gives is True or False
}

// A test is an expression compiled for its truth.
type test func() bool

// A statement is a compiled one, or several.
type statement func() flow

// A flow says where to go on after a statement.
type flow uint8

const (
	onward flow = iota
	continued
	broken
	returned
)

func constant(d datum) operand           { return operand{at: &d, constant: true} }
func computed(eval func() datum) operand { return operand{eval: eval} }

//go:noinline
func boolean(holds test) operand {
	return operand{eval: func() datum { return boolDatum(holds()) }, holds: holds, isBool: true}
}

// get is small enough to be inlined, so most operands cost no call.
func (o operand) get() datum {
	if o.at != nil {
		return *o.at
	}
	return o.eval()
}

//go:noinline
func (o operand) test() test {
	if o.holds != nil {
		return o.holds
	}
	return func() bool {
		d := o.get()
		if b, ok := d.ref.(starlark.Bool); ok {
			return bool(b)
		}
		return d.truth()
	}
}

//go:noinline
func (o operand) statement() statement {
	if o.constant {
		return pass
	}
	return func() flow {
		o.get().defined()
		return onward
	}
}

func pass() flow { return onward }

// folded works o out now if its inputs are constant. It must change nothing, and make nothing mutable.
func (o operand) folded(inputs ...operand) operand {
	for _, input := range inputs {
		if !input.constant {
			return o
		}
	}
	result := o
	try(func() { result = constant(o.get()) })
	return result
}
