package memory

import (
	"image"
	"testing"
)

func TestSeeingStrengthensTimeFadesAndContradictionCorrects(t *testing.T) {
	var net Net
	neuron, halving := net.Notice(7, 0, image.Pt(3, 4)), NewDecay(10, [features]float64{10, 10, 10, 10})
	for i, step := range []struct {
		do   func()
		want float64
	}{
		{func() { neuron.Learn(There, 1, 0.5) }, 0.5},
		{func() { neuron.Learn(There, 1, 0.5) }, 0.75},
		{func() { net.Fade(halving) }, 0.375},
		{func() { neuron.Learn(There, 0, 0.75) }, 0.09375},
	} {
		step.do()
		if neuron.Recall(There) != step.want {
			t.Errorf("step %d: got %v, want %v", i, neuron.Recall(There), step.want)
		}
	}
	net.Fade(halving)
	if net.Find(7) != nil {
		t.Error("a faint thing is still remembered")
	}
}

func TestAFullNetForgetsTheWeakest(t *testing.T) {
	var net Net
	for thing := range int32(capacity) {
		net.Notice(thing, 0, image.Point{}).Learn(There, 1, 0.9)
	}
	net.Find(5).Learn(There, 0, 0.5)
	net.Find(6).Learn(There, 0, 0.9)
	net.Find(6).Learn(Liked, 1, 0.5)
	net.Notice(100, 0, image.Pt(1, 2))
	if net.Find(5) != nil || net.Find(6) == nil || net.Find(100).At() != image.Pt(1, 2) {
		t.Errorf("the net holds %v", net.things)
	}
}
