package fsm

import (
	"math"
	"slices"
)

// MaxTaped is the most conditions that a [Tape] can hold.
const MaxTaped = 64

// However long the episode, a tape takes 64 KB at most, and the copy of one that is not whole 4 KB.
const (
	tapeWords   = 8192
	sampleWords = 512
)

// A Tape is what could be sensed in each tick of an episode. When it is full it
// keeps every second moment, then every fourth, and so on.
type Tape struct {
	conditions, sensors int
	words               []uint64 // moment after moment
	now                 Moment
	ticks, stride, room int
	changes             int
	rose, fell          uint64
}

// A Moment is the senses in one tick: a bit for each condition, then the sensors.
type Moment []uint64

// Condition implements [Senses].
func (m Moment) Condition(number int) bool { return m[0]>>(number-1)&1 != 0 }

// Sensor implements [Senses].
func (m Moment) Sensor(number int) float64 { return math.Float64frombits(m[number]) }

// NewTape returns an empty tape for so many conditions, up to [MaxTaped], and sensors.
func NewTape(conditions, sensors int) *Tape {
	return &Tape{conditions: conditions, sensors: sensors, now: make(Moment, 1+sensors), stride: 1, room: tapeWords}
}

// NewLongTape is [NewTape], but keeps every tick until it takes 64 MB.
func NewLongTape(conditions, sensors int) *Tape {
	tape := NewTape(conditions, sensors)
	tape.room = 8 << 20
	return tape
}

// Erase empties the tape.
func (t *Tape) Erase() {
	t.words, t.ticks, t.stride, t.changes, t.rose, t.fell = t.words[:0], 0, 1, 0, 0, 0
}

// sense adds a tick, and returns its senses so that they need not be read again.
func (t *Tape) sense(s Senses) Senses {
	var bits uint64
	for i := range t.conditions {
		if s.Condition(i + 1) {
			bits |= 1 << i
		}
	}
	if t.ticks > 0 {
		t.rose, t.fell = t.rose|bits&^t.now[0], t.fell|t.now[0]&^bits
	}
	t.now[0] = bits
	for i := 1; i <= t.sensors; i++ {
		t.now[i] = math.Float64bits(s.Sensor(i))
	}
	if t.ticks&(t.stride-1) == 0 && len(t.words)+len(t.now) > t.room {
		t.thin()
	}
	if t.ticks&(t.stride-1) == 0 {
		t.words = append(t.words, t.now...)
	}
	t.ticks++
	return &t.now
}

func (t *Tape) thin() {
	kept := (t.Len() + 1) / 2
	for i := range kept {
		copy(t.At(i), t.At(2*i))
	}
	t.words, t.stride = t.words[:kept*len(t.now)], 2*t.stride
}

// Ticks counts the moments recorded, kept or not.
func (t *Tape) Ticks() int { return t.ticks }

// Changes counts the ticks in which a transition fired.
func (t *Tape) Changes() int { return t.changes }

// Len counts the moments kept.
func (t *Tape) Len() int { return len(t.words) / (1 + t.sensors) }

// At returns a moment, counted from 0.
func (t *Tape) At(index int) Moment { return t.words[index*(1+t.sensors):][:1+t.sensors] }

// Whole reports whether every tick is kept.
func (t *Tape) Whole() bool { return t.stride == 1 }

// Changed has a bit for each condition that came true in any tick, kept or not, and for each that ceased to be.
func (t *Tape) Changed() (rose, fell uint64) { return t.rose, t.fell }

// Clone returns a copy that later recording does not change. If it is not whole, it is thinner still.
func (t *Tape) Clone() *Tape {
	clone := *t
	clone.words, clone.now = slices.Clone(t.words), slices.Clone(t.now)
	if !t.Whole() {
		for len(clone.words) > max(sampleWords, len(t.now)) {
			clone.thin()
		}
		clone.words = slices.Clone(clone.words)
	}
	return &clone
}

// A Cursor follows a machine along a tape, with no agent to drive.
type Cursor struct {
	State   int
	Updates int // since the state was entered
}

// Step takes one tick. It returns the index of the transition that fired in the state it was in, or −1.
func (c *Cursor) Step(m *Machine, at Moment) int {
	transitions := m.States[c.State].Transitions
	for i := range transitions {
		if at.Meets(transitions[i].Guard, c.Updates) {
			c.State, c.Updates = transitions[i].To, 0
			return i
		}
	}
	c.Updates++
	return -1
}

// Meets is [Guard.Holds], and faster.
func (m Moment) Meets(g Guard, updates int) bool {
	for i := range g {
		holds := false
		switch test := &g[i]; test.Op {
		case Is, Not:
			holds = m.Condition(test.Input) == (test.Op == Is)
		case Below, AtLeast:
			holds = (m.Sensor(test.Input) < test.Threshold) == (test.Op == Below)
		case After:
			holds = float64(updates) >= test.Threshold
		}
		if !holds {
			return false
		}
	}
	return true
}
