package variant

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/genome"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/sim"
)

// A dial is one way to change a strong machine, by degrees. At level 0 it changes nothing.
type dial struct {
	least, most int
	weight      float64 // how often it is tried
	turn        func(d *draft, level int)
	words       func(level int) string // nil for a parameter
}

// A draft is a strong machine with its dials being turned.
type draft struct {
	fsm.Design
	delays     map[fsm.Edge]int
	dropped    map[fsm.Edge]bool
	parameters map[string]float64
}

// A panel is a strong machine and all its dials.
type panel struct {
	strong genome.Phenotype
	dials  []dial

	design fsm.Design
	edges  []fsm.Edge // that are not locked
	spec   sim.Spec
	names  []string // of the states, and then of the superstates
}

func newPanel(p plan.Plan, strong genome.Phenotype, ticks int, params []sim.Param) *panel {
	n := &panel{strong: strong, design: *cmp.Or(strong.Design, &fsm.Design{Machine: strong.Machine}), spec: p.Spec()}
	n.names = n.spec.Vocabulary().StateNames(n.spec.Vocabulary().Named(strong.Machine))
	for _, group := range n.design.Groups {
		n.names = append(n.names, cmp.Or(group.Name, "a superstate"))
	}
	for holder := range n.names {
		for index, t := range *transitionsOf(n.design, holder) {
			if !t.Locked {
				n.edges = append(n.edges, fsm.Edge{State: holder, Index: index})
			}
		}
	}
	reshapes := p.Settings.Start != plan.KeepingStructure
	if !n.spec.NoTimers {
		n.addDelays(min(max(ticks/4, 8), fsm.MaxTimer/4), reshapes)
	}
	n.addRanges()
	if reshapes {
		n.addDrops()
		n.addSwaps()
	}
	if reshapes && !n.spec.NoTimers {
		n.addTimeouts(min(max(ticks/3, 8), fsm.MaxTimer))
	}
	weight := 1.0
	for _, d := range n.dials {
		weight += d.weight
	}
	for _, param := range params {
		n.dials = append(n.dials, parameterDial(param, p.Scenario.Params.Float(param.Name), weight/float64(len(params))))
	}
	return n
}

func transitionsOf(d fsm.Design, holder int) *[]fsm.Transition {
	if group := holder - len(d.Machine.States); group >= 0 {
		return &d.Groups[group].Transitions
	}
	return &d.Machine.States[holder].Transitions
}

func (n *panel) way(e fsm.Edge) string {
	return fmt.Sprintf("from %s to %s", n.names[e.State], n.names[n.design.At(e).To])
}

// addDelays slows each transition, all that leave a state, and all there are.
func (n *panel) addDelays(longest int, newTimers bool) {
	add := func(edges []fsm.Edge, least int, weight float64, where string) {
		n.dials = append(n.dials, dial{least, longest, weight, func(d *draft, level int) {
			for _, edge := range edges {
				d.delays[edge] += level
			}
		}, func(level int) string {
			if level < 0 {
				return fmt.Sprintf("waits %s less %s", textfile.Count(-level, "tick"), where)
			}
			return fmt.Sprintf("waits %s more %s", textfile.Count(level, "tick"), where)
		}})
	}
	edges := slices.DeleteFunc(slices.Clone(n.edges), func(e fsm.Edge) bool { return !newTimers && n.design.At(e).Guard.After() == 0 })
	for _, edge := range edges {
		add([]fsm.Edge{edge}, min(0, 1-n.design.At(edge).Guard.After()), 1, "to go "+n.way(edge))
	}
	for holder, name := range n.names {
		if own := slices.DeleteFunc(slices.Clone(edges), func(e fsm.Edge) bool { return e.State != holder }); len(own) > 1 {
			add(own, 0, 1, "to leave "+name)
		}
	}
	if len(edges) > 1 {
		add(edges, 0, 2, "before any change")
	}
}

// A place is that of a test in a guard.
type place struct {
	fsm.Edge
	test int
}

// addRanges moves each threshold by its sensor's steps, and all that are equal together.
func (n *panel) addRanges() {
	var places []place
	for _, edge := range n.edges {
		for index, test := range n.design.At(edge).Guard {
			if test.Numeric() {
				places = append(places, place{edge, index})
			}
		}
	}
	testAt := func(p place) fsm.Test { return n.design.At(p.Edge).Guard[p.test] }
	add := func(moved []place, weight float64, where string) {
		test := testAt(moved[0])
		sensor := n.spec.Sensors[test.Input-1]
		least, most := levelsWithin(test.Threshold, sensor.Step, sensor.Min, sensor.Max)
		n.dials = append(n.dials, dial{least, most, weight, func(d *draft, level int) {
			for _, p := range moved {
				t := d.At(p.Edge)
				t.Guard = slices.Clone(t.Guard)
				own := &t.Guard[p.test].Threshold
				*own = min(max(stepped(*own, sensor.Step, level), min(sensor.Min, *own)), max(sensor.Max, *own))
			}
		}, func(level int) string {
			way := "raises"
			if level < 0 {
				way = "lowers"
			}
			return fmt.Sprintf("%s its threshold of %s by %s %s", way, sensor.Name, textfile.Format(math.Abs(stepped(0, sensor.Step, level))), where)
		}})
	}
	for _, p := range places {
		equal := slices.DeleteFunc(slices.Clone(places), func(other place) bool { return testAt(other) != testAt(p) && testAt(other) != testAt(p).Negated() })
		if len(equal) > 1 && equal[0] == p {
			add(equal, 3, "throughout")
		}
		add([]place{p}, 2/float64(len(equal)), "on the way "+n.way(p.Edge))
	}
}

func (n *panel) addDrops() {
	for _, edge := range n.edges {
		n.dials = append(n.dials, dial{0, 1, 0.5, func(d *draft, level int) { d.dropped[edge] = level > 0 }, func(int) string { return "has lost a way " + n.way(edge) }})
	}
}

// addTimeouts lets a state give up: it takes one of its ways out after a while, with no cue. Each level is a fifth sooner.
func (n *panel) addTimeouts(longest int) {
	waits := []int{0}
	for wait := longest; wait > 0; wait = wait * 4 / 5 {
		waits = append(waits, wait)
	}
	for _, edge := range n.edges {
		way := *n.design.At(edge)
		if edge.State == way.To || edge.State >= len(n.design.Machine.States) || !slices.ContainsFunc(way.Guard, func(t fsm.Test) bool { return !t.Timed() }) {
			continue
		}
		n.dials = append(n.dials, dial{0, len(waits) - 1, 1, func(d *draft, level int) {
			if list := transitionsOf(d.Design, edge.State); level > 0 {
				*list = append(slices.Clip(*list), fsm.Transition{Guard: fsm.Guard{fsm.Timer(waits[level])}, To: way.To, Actions: way.Actions})
			}
		}, func(level int) string {
			return fmt.Sprintf("gives up after %s, and goes %s", textfile.Count(waits[level], "tick"), n.way(edge))
		}})
	}
}

// addSwaps has a state, or in a Mealy machine a transition, make do with another action.
func (n *panel) addSwaps() {
	v := n.spec.Vocabulary()
	add := func(old []int, where string, swap func(d *draft, other []int)) {
		for action := 1; action <= len(v.Actions); action++ {
			if other := []int{action}; !slices.Equal(old, other) {
				n.dials = append(n.dials, dial{0, 1, 0.5 / float64(len(v.Actions)), func(d *draft, level int) {
					if level > 0 {
						swap(d, other)
					}
				}, func(int) string {
					swapped := fmt.Sprintf("does %s in place of %s", v.ActionText(other), v.ActionText(old))
					if where == "in "+v.ActionText(old) { // the state is named for it
						return swapped
					}
					return swapped + " " + where
				}})
			}
		}
	}
	if n.design.Machine.Kind == fsm.Mealy {
		for _, edge := range n.edges {
			add(n.design.At(edge).Actions, "on the way "+n.way(edge), func(d *draft, other []int) { d.At(edge).Actions = other })
		}
		return
	}
	for i, state := range n.design.Machine.States {
		add(state.Actions, "in "+n.names[i], func(d *draft, other []int) { d.Machine.States[i].Actions, d.Machine.States[i].Name = other, "" })
	}
}

// parameterDial has round steps of about a hundredth of the value. Where the
// declared range is far wider than the value, it keeps to the value's own size.
func parameterDial(param sim.Param, value, weight float64) dial {
	const widest = 10
	size := min(cmp.Or(math.Abs(value), 10), param.Max-param.Min)
	step := 1e-6
	for step*30 < size/3 {
		step = math.Round(step*1e7) / 1e6
	}
	if param.Whole {
		step = max(1, step)
	}
	least, most := levelsWithin(value, step, max(param.Min, value-float64(widest*size)), min(param.Max, value+float64(widest*size)))
	return dial{least: least, most: most, weight: weight, turn: func(d *draft, level int) {
		d.parameters[param.Name] = min(max(stepped(value, step, level), param.Min), param.Max)
	}}
}

func stepped(value, step float64, level int) float64 {
	if level == 0 {
		return value
	}
	return math.Round((value+float64(step*float64(level)))*1e9) / 1e9
}

func levelsWithin(value, step, low, high float64) (least, most int) {
	const slack, farthest = 1e-9, 1 << 20
	return -int(min(max((value-low)/step+slack, 0), farthest)), int(min(max((high-value)/step+slack, 0), farthest))
}

// set returns what the dials give at these levels, unless the charter forbids that.
func (n *panel) set(charter *genome.Charter, levels []int) (contender, bool) {
	d := draft{delays: map[fsm.Edge]int{}, dropped: map[fsm.Edge]bool{}, parameters: map[string]float64{}}
	machine, allowed := charter.Amended(n.strong, func(design fsm.Design) {
		d.Design = design
		for i, level := range levels {
			n.dials[i].turn(&d, level)
		}
		for _, edge := range slices.Backward(n.edges) {
			t, list := d.At(edge), transitionsOf(design, edge.State)
			if d.dropped[edge] {
				*list = slices.Delete(*list, edge.Index, edge.Index+1)
			} else if delay := d.delays[edge]; delay != 0 {
				timer := fsm.Timer(min(t.Guard.After()+delay, fsm.MaxTimer))
				t.Guard = append(slices.DeleteFunc(slices.Clone(t.Guard), fsm.Test.Timed), timer)
			}
		}
	})
	if len(d.parameters) == 0 {
		d.parameters = nil
	}
	return contender{Phenotype: machine, parameters: d.parameters}, allowed
}

// changes words the levels.
func (n *panel) changes(levels []int) (sentences []string) {
	times := map[string]int{} // two transitions may join the same states
	for i, level := range levels {
		if level == 0 || n.dials[i].words == nil {
			continue
		}
		sentence := n.dials[i].words(level)
		if times[sentence]++; times[sentence] == 1 {
			sentences = append(sentences, sentence)
		}
	}
	for i, sentence := range sentences {
		if times[sentence] > 1 {
			sentences[i] = fmt.Sprintf("%s (%d of them)", sentence, times[sentence])
		}
	}
	return sentences
}
