package setup

import (
	"github.com/mooreland/mooreland/sim"
)

// Weights turn measures into fitness.
type Weights struct {
	Measures []float64 // in the order of the sim.Spec's
	Size     float64   // for each transition
}

// WeightsOf reads a world's weights from parameter values.
func WeightsOf(s sim.Spec, params sim.Values) Weights {
	w := Weights{Measures: make([]float64, len(s.Measures))}
	for i, measure := range s.Measures {
		if measure.Weight != "" {
			w.Measures[i] = params.Float(measure.Weight)
		}
	}
	if s.SizeWeight != "" {
		w.Size = params.Float(s.SizeWeight)
	}
	return w
}

// Fitness weighs the measures of a machine with so many transitions.
func (w Weights) Fitness(measures []float64, transitions int) float64 {
	fitness := float64(w.Size * float64(transitions))
	for i, weight := range w.Measures {
		fitness += float64(weight * measures[i]) // the conversion forbids a fused multiply-add
	}
	return fitness
}
