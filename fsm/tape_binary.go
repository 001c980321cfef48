package fsm

import (
	"encoding/binary"
	"errors"
	"slices"
)

// MarshalBinary packs the tape for another process of the same program.
func (t *Tape) MarshalBinary() ([]byte, error) {
	head := []uint64{uint64(t.conditions), uint64(t.sensors), uint64(t.ticks), uint64(t.stride), uint64(t.room), uint64(t.changes), t.rose, t.fell}
	return binary.Append(nil, binary.LittleEndian, slices.Concat(head, t.now, t.words))
}

// UnmarshalBinary is the reverse of [Tape.MarshalBinary].
func (t *Tape) UnmarshalBinary(data []byte) error {
	const head = 8
	w := make([]uint64, len(data)/8)
	if _, err := binary.Decode(data, binary.LittleEndian, w); err != nil || len(w) <= head || w[1] >= uint64(len(w)-head) {
		return errors.New("a tape is cut short")
	}
	moments := head + 1 + int(w[1])
	*t = Tape{
		conditions: int(w[0]), sensors: int(w[1]), ticks: int(w[2]), stride: int(w[3]), room: int(w[4]), changes: int(w[5]), rose: w[6], fell: w[7],
		now: w[head:moments:moments], words: w[moments:],
	}
	return nil
}
