// Package memory is a small associative network.
//
// One layer has a neuron for each thing remembered, recruited when the thing is
// first noticed. Each is linked to every neuron of a layer of features. Firing a
// thing recalls its features, by the weights of its links. The links learn by
// the delta rule, and decay with time.
package memory

import (
	"image"
	"math"
)

// A Feature is something that may be believed of a thing, from 0 to 1.
type Feature int

const (
	There  Feature = iota // it is where it was last noticed
	Taken                 // the share of its seats in use; of a person, being busy
	Liked                 // it has been good company
	Barred                // going to it came to nothing
	features
)

const (
	capacity = 24
	faint    = 0.05 // a neuron with no stronger link is set free
)

// A Neuron stands for one thing. It is kept small, since a big crowd's time goes on fetching them.
type Neuron struct {
	Thing   int32
	Kind    uint8
	x, y    int16
	seen    int32
	weights [features]float32
}

// At returns the cell where the thing was last noticed.
func (n *Neuron) At() image.Point { return image.Pt(int(n.x), int(n.y)) }

// Seen returns the tick when the thing was last in sight, which is far below 0 if it never was.
func (n *Neuron) Seen() int { return int(n.seen) }

// See notes that the thing is in sight.
func (n *Neuron) See(tick int) { n.seen = int32(tick) }

// Recall returns how strongly the thing brings a feature to mind.
func (n *Neuron) Recall(f Feature) float64 { return float64(n.weights[f]) }

// Learn moves a link towards what was perceived, by a share of its error. So
// what is confirmed grows stronger, and what is contradicted is corrected.
func (n *Neuron) Learn(f Feature, perceived, rate float64) {
	n.weights[f] += float32(rate * (perceived - n.Recall(f)))
}

func (n *Neuron) strength() float32 {
	return n.weights[There] + float32(4*n.weights[Liked]) + n.weights[Barred]
}

// A Net is a value: a copy goes on independently.
type Net struct {
	used    int
	things  [capacity]int16 // those of the neurons, packed for a quick search
	neurons [capacity]Neuron
}

// Neurons lists those in use.
func (n *Net) Neurons() []Neuron { return n.neurons[:n.used] }

// Fetch reads every other neuron, which brings them all into the cache. The result means nothing.
func (n *Net) Fetch() (sum int) {
	for i := 0; i < capacity; i += 2 {
		sum += int(n.neurons[i].Thing)
	}
	return sum + n.used
}

// Find returns a thing's neuron, or nil.
func (n *Net) Find(thing int32) *Neuron {
	for i, known := range n.things[:n.used] {
		if known == int16(thing) {
			return &n.neurons[i]
		}
	}
	return nil
}

// Notice returns a thing's neuron, with its place renewed. Things are numbered
// below 32,768. In a full net, a new thing takes over the weakest.
func (n *Net) Notice(thing int32, kind uint8, at image.Point) *Neuron {
	if neuron := n.Find(thing); neuron != nil {
		neuron.x, neuron.y = int16(at.X), int16(at.Y)
		return neuron
	}
	slot := n.used
	if slot < capacity {
		n.used++
	} else {
		least := float32(math.Inf(1))
		for i := range n.neurons {
			if strength := n.neurons[i].strength(); strength < least {
				slot, least = i, strength
			}
		}
	}
	n.things[slot], n.neurons[slot] = int16(thing), Neuron{Thing: thing, Kind: kind, x: int16(at.X), y: int16(at.Y), seen: math.MinInt32 / 2}
	return &n.neurons[slot]
}

// A Decay is the share of each feature's links that outlasts some time.
type Decay [features]float32

// NewDecay takes a half-life for each feature, in the unit of the time.
func NewDecay(time float64, halfLives [features]float64) (d Decay) {
	for f, halfLife := range halfLives {
		d[f] = float32(math.Exp2(-time / halfLife))
	}
	return d
}

// Fade weakens every link, and forgets the things that have grown faint.
func (n *Net) Fade(decay Decay) {
	for i := n.used - 1; i >= 0; i-- {
		neuron := &n.neurons[i]
		for f, kept := range decay {
			neuron.weights[f] *= kept
			if neuron.weights[f] < 1e-3 {
				neuron.weights[f] = 0
			}
		}
		if neuron.strength() < faint {
			n.used--
			n.things[i], *neuron = n.things[n.used], n.neurons[n.used]
		}
	}
}
