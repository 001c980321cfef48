package script

import "go.starlark.net/starlark"

func boxAll(items []operand) []starlark.Value {
	values := make([]starlark.Value, len(items))
	for i, item := range items {
		values[i] = item.get().box()
	}
	return values
}

// admitNew also counts the memory of a value.
func (m *meter) admitNew(value starlark.Value) datum { return admit(value, m.Note(value)) }

// boxKey boxes what is about to be looked up.
func (m *meter) boxKey(d datum) starlark.Value {
	key := d.box()
	check(m.Key(key))
	return key
}

func (m *meter) tuple(items []operand) operand {
	return computed(func() datum { return m.admitNew(starlark.Tuple(boxAll(items))) })
}

func (m *meter) list(items []operand) operand {
	return computed(func() datum { return m.admitNew(starlark.NewList(boxAll(items))) })
}

// dict takes keys and values in turn.
//
//go:noinline
func (m *meter) dict(entries []operand) operand {
	return computed(func() datum {
		made := &starlark.Dict{}
		for i := 0; i < len(entries); i += 2 {
			err := made.SetKey(m.boxKey(entries[i].get()), entries[i+1].get().box())
			if repeated := made.Len() <= i/2; err != nil || repeated {
				giveUp()
			}
		}
		return m.admitNew(made)
	})
}

// constantItems unboxes a short constant tuple or list.
func constantItems(o operand) (items []datum, ok bool) {
	const most = 64
	if !o.constant || starlark.Len(o.at.ref) > most {
		return nil, false
	}
	switch o.at.ref.(type) {
	case starlark.Tuple, *starlark.List:
		ok = try(func() {
			for item := range starlark.Elements(o.at.ref.(starlark.Iterable)) {
				items = append(items, admit(item, nil))
			}
		})
	}
	return items, ok
}

func iterate(d datum) starlark.Iterator {
	iterable, ok := d.ref.(starlark.Iterable)
	if !ok {
		giveUp()
	}
	return iterable.Iterate()
}

func unpackInto(variables []*datum, d datum) {
	if items, ok := d.ref.(starlark.Tuple); ok && len(items) == len(variables) {
		for i, variable := range variables {
			*variable = admit(items[i], nil)
		}
		return
	}
	iterator := iterate(d)
	defer iterator.Done()
	var item starlark.Value
	for _, variable := range variables {
		if !iterator.Next(&item) {
			giveUp()
		}
		*variable = admit(item, nil)
	}
	if iterator.Next(&item) {
		giveUp()
	}
}

// fromEnd counts a negative index from the end.
func fromEnd(key datum, length int) int {
	i := int(key.asInt32())
	if i < 0 {
		return i + length
	}
	return i
}

func position(key datum, in starlark.Indexable) int {
	i := fromEnd(key, in.Len())
	if i < 0 || i >= in.Len() {
		giveUp()
	}
	return i
}

func (m *meter) index(of, key operand) operand {
	return computed(func() datum {
		container, k := of.get(), key.get()
		switch container := container.ref.(type) {
		case *starlark.Dict:
			return m.lookUp(container, k, datum{}).defined()
		case starlark.Indexable:
			return admit(container.Index(position(k, container)), nil)
		}
		giveUp()
		return datum{}
	}).folded(of, key)
}

func (m *meter) lookUp(in *starlark.Dict, key, otherwise datum) datum {
	value, found, err := in.Get(m.boxKey(key))
	if !found && err == nil {
		return otherwise
	}
	return admit(value, err)
}

func (m *meter) setItem(container, key datum, item starlark.Value) {
	switch container := container.ref.(type) {
	case *starlark.Dict:
		admit(container, container.SetKey(m.boxKey(key), item))
	case *starlark.List:
		admit(container, container.SetIndex(position(key, container), item))
	default:
		giveUp()
	}
}

//go:noinline
func (m *meter) slice(of, from, to, by operand) operand {
	return computed(func() datum {
		container, low, high, stride := of.get(), from.get(), to.get(), by.get()
		whole, ok := container.ref.(starlark.Sliceable)
		step := 1
		if stride.ref != starlark.None {
			step = int(stride.asInt32())
		}
		if !ok || step == 0 {
			giveUp()
		}
		length := whole.Len()
		bound := func(d datum, otherwise int) int {
			if d.ref == starlark.None {
				return otherwise
			}
			return fromEnd(d, length)
		}
		if step < 0 {
			start, end := min(bound(low, length-1), length-1), max(bound(high, -1), -1)
			return m.admitNew(whole.Slice(max(start, end), end, step))
		}
		start := min(max(bound(low, 0), 0), length)
		return m.admitNew(whole.Slice(start, max(start, min(bound(high, length), length)), step))
	})
}
