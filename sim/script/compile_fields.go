package script

// self is the operand for the agent whose function is called. A lone agent is a constant.
func (c *compiler) self() operand {
	if c.scene.hasRoles() {
		return operand{at: &c.scene.self}
	}
	return constant(datum{ref: c.scene.agents[0].me})
}

// isSteady reports that an operand keeps its value for all of an entry.
func (c *compiler) isSteady(o operand) bool { return o.constant || o.at == &c.scene.self }

// knownMe returns nil unless the operand is one agent, or what they share, at every call.
func knownMe(o operand) *me {
	if !o.constant {
		return nil
	}
	m, _ := o.at.ref.(*me)
	return m
}

//go:noinline
func (c *compiler) attribute(of operand, name string) operand {
	s, known, isSelf := c.scene, knownMe(of), of.at == &c.scene.self
	slot, isField := s.fieldSlots[name]
	switch {
	case known == nil && !isSelf && (of.constant || !s.hasRoles()):
		return attribute(of, name).folded(of)
	case known == nil && !isSelf:
		return c.attributeOfAny(of, name)
	case name == "tick":
		return computed(func() datum { return intDatum(int64(s.tick)) })
	case known != nil && isField && !known.isFixed(name):
		return operand{at: &known.fields[slot]}
	case known != nil:
		return c.frozen(known.fixed(name))
	case name == "shared":
		return constant(datum{ref: s.common.me})
	case name == "index":
		return computed(func() datum { return intDatum(int64(s.me.index)) })
	case name == "role":
		return computed(func() datum { return datum{ref: s.roleValues[s.me.role]} })
	case isField && !s.params.Has(name):
		return computed(func() datum { return s.memory[slot] })
	}
	return c.frozen(s.params[name])
}

// attributeOfAny is for what may turn out to be an agent.
//
//go:noinline
func (c *compiler) attributeOfAny(of operand, name string) operand {
	slot, isField := c.scene.fieldSlots[name]
	if !isField {
		return attribute(of, name)
	}
	holder := c.variable()
	otherwise := attribute(operand{at: holder}, name)
	return computed(func() datum {
		d := of.get()
		if m, ok := d.ref.(*me); ok && m.fields[slot].ref != nil {
			return m.fields[slot]
		}
		*holder = d
		return otherwise.get()
	})
}

// setField works the value out before its holder.
//
//go:noinline
func (c *compiler) setField(of operand, name string, value operand) statement {
	s, known := c.scene, knownMe(of)
	slot := s.fieldSlots[name]
	set := func(holder datum, d datum) {
		m, ok := holder.ref.(*me)
		s.reading = false
		if !ok || m.SetField(name, d.box()) != nil {
			giveUp()
		}
	}
	switch {
	case c.reading:
		return c.unsupported().statement()
	case known != nil && !known.isFixed(name) && (known.role == noRole || !s.hasRoles()):
		field := &known.fields[slot]
		return func() flow {
			if d := value.get(); d.isNumber() || d.isPlain() {
				*field = d
			} else {
				set(*of.at, d)
			}
			return onward
		}
	case of.at == &s.self && !s.agents[0].me.isFixed(name):
		return func() flow {
			if d := value.get(); d.isNumber() || d.isPlain() {
				s.memory[slot] = d
			} else {
				set(s.self, d)
			}
			return onward
		}
	}
	return func() flow {
		d := value.get().defined()
		set(of.get(), d)
		return onward
	}
}

// team compiles agents(role).
//
//go:noinline
func (c *compiler) team(role operand) operand {
	s := c.scene
	return computed(func() datum {
		name := role.get().ref
		for i := range s.roleValues {
			if name == s.roleValues[i] {
				return datum{ref: s.teams[i]}
			}
		}
		giveUp()
		return datum{}
	}).folded(role)
}
