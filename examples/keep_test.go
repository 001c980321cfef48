package examples_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/stats"
	"github.com/mooreland/mooreland/internal/base/testenv"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/labtest"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/sim"
)

// spoilt draws each threshold anew, anywhere in its sensor's range, and each timer from 1 to three times its length.
func spoilt(m *fsm.Machine, sensors []sim.Sensor, r *rand.Rand) *fsm.Machine {
	m = m.Clone()
	for _, state := range m.States {
		for i := range state.Transitions {
			guard := slices.Clone(state.Transitions[i].Guard)
			for j, test := range guard {
				if test.Timed() {
					guard[j] = fsm.Timer(1 + r.IntN(3*int(test.Threshold)))
				} else if test.Numeric() {
					sensor := sensors[test.Input-1]
					guard[j].Threshold = sensor.Min + r.Float64()*(sensor.Max-sensor.Min)
				}
			}
			state.Transitions[i].Guard = guard
		}
	}
	return m
}

func retuned(t testing.TB, task string, m *fsm.Machine, settings ...string) *fsm.Machine {
	p := must.Get(labtest.Open(t, task+".star", settings...).StartingFrom(fsm.Design{Machine: m}, plan.KeepingStructure))
	return must.Get(lab.Evolve(t.Context(), p)).Machine.Machine
}

// BenchmarkKeepStructure retunes each public reference as it is, and with its thresholds spoilt, with three seeds.
func BenchmarkKeepStructure(b *testing.B) {
	var kept, broken, mended []float64
	for b.Loop() {
		for _, task := range tasksIn(testenv.Data(b, "tasks")) {
			y, line := newYardstick(b, task), ""
			for seed := range uint64(3) {
				bad, setting := spoilt(y.reference, y.plan.Spec().Sensors, rand.New(rand.NewPCG(seed, 1))), fmt.Sprint("seed=", seed+1)
				shares := []float64{y.share(retuned(b, task, y.reference, setting)), y.share(bad), y.share(retuned(b, task, bad, setting))}
				kept, broken, mended = append(kept, shares[0]), append(broken, shares[1]), append(mended, shares[2])
				line += fmt.Sprintf(" %5.2f", shares)
			}
			fmt.Printf("%-9s%s\n", filepath.Base(task), line)
		}
	}
	b.ReportMetric(slices.Min(kept), "least-share-from-reference")
	b.ReportMetric(stats.Quantile(broken, 0.5), "median-share-spoilt")
	b.ReportMetric(stats.Quantile(mended, 0.5), "median-share-mended")
	b.ReportMetric(slices.Min(mended), "least-share-mended")
}

func TestKeepingTheStructureMendsSpoiltThresholds(t *testing.T) {
	task := testenv.Data(t, "tasks/archer")
	y := newYardstick(t, task)
	bad := spoilt(y.reference, y.plan.Spec().Sensors, rand.New(rand.NewPCG(0, 1)))
	if before, after := y.share(bad), y.share(retuned(t, task, bad, "generations=15")); before > 0.5 || after < 0.9 {
		t.Errorf("the share went from %.2f to %.2f", before, after)
	}
}
