package intent

import (
	"math"
	"testing"
)

func planner(records ...Record) *Planner {
	p := New(len(records))
	copy(p.Goals(), records)
	return &p
}

func TestOmega(t *testing.T) {
	p := planner(Record{Chosen: 0}, Record{Chosen: 20, Ending: Achieved}, Record{Chosen: 80, Ending: Bored}, Record{Chosen: 60, Ending: Achieved})
	p.Active = 0 // so M is 20
	for goal, want := range map[int]float64{1: 1, 2: 1.2 * 20 / 80, 3: 40.0 / 80} {
		if got := p.Omega(goal, 100); math.Abs(got-want) > 1e-12 {
			t.Errorf("goal %d: got %v, want %v", goal, got, want)
		}
	}
	if got := planner(Record{Chosen: 5}).Omega(0, 5); got != 1.2 {
		t.Errorf("with H = M: got %v", got)
	}
}

func TestTheBestScoreWinsAndThenTheLongestIdle(t *testing.T) {
	p := planner(Record{Feasibility: 30, Desire: 90}, Record{Feasibility: 100, Desire: 40, Chosen: 9}, Record{Feasibility: 50, Desire: 80, Chosen: 3})
	if p.Best() != 2 {
		t.Fatalf("the best is %d", p.Best())
	}
	p.Adopt(2, 10)
	if [3]int{p.Priority(0), p.Priority(1), p.Priority(2)} != [3]int{3, 2, 1} {
		t.Errorf("the priorities are %d, %d and %d", p.Priority(0), p.Priority(1), p.Priority(2))
	}
	if best := planner(Record{Desire: 90}, Record{Feasibility: 100}).Best(); best != None {
		t.Errorf("with no score, the best is %d", best)
	}
}

func TestWhenTheActiveGoalEnds(t *testing.T) {
	p := planner(Record{Feasibility: 100, Desire: 70})
	p.Adopt(0, 1)
	for i, step := range []struct {
		do   func()
		want Ending
	}{
		{func() { p.Strain(99) }, Never},
		{func() { p.Strain(5) }, Anxious},
		{p.Begin, Never},
		{func() { p.Strain(100) }, Bored},
		{func() { p.Goals()[0].Feasibility = 0 }, Infeasible},
	} {
		step.do()
		if p.Due() != step.want {
			t.Errorf("step %d: got %d, want %d", i, p.Due(), step.want)
		}
	}
}

func TestUrgentGoalsInterruptThroughTheStack(t *testing.T) {
	const play, mild, grave, middling = 0, 1, 2, 3
	urgent := func(urgency float64) Record {
		return Record{Feasibility: 10, Desire: Full, Urgency: urgency, Primary: true}
	}
	p := planner(Record{Feasibility: 100, Desire: Full}, urgent(1), urgent(3), urgent(2))
	p.Adopt(play, 7)
	p.Begin()
	p.Strain(40)
	if p.Urgent() != grave {
		t.Fatalf("the most urgent is %d", p.Urgent())
	}
	p.Suspend()
	p.Adopt(grave, 20)
	if p.Urgent() != None || p.Priority(mild) != 2 || p.Priority(middling) != 2 {
		t.Errorf("%d interrupts, and the others rank %d and %d", p.Urgent(), p.Priority(mild), p.Priority(middling))
	}
	p.Goals()[play].Desire = 3
	p.End(Achieved)
	p.Resume()
	if p.Active != play || p.Status != Candidate || p.Goals()[play].Desire != 40 || p.Goals()[play].Chosen != 7 || len(p.Stack()) > 0 {
		t.Errorf("it came back as %+v", p)
	}
}
