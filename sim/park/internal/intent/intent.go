// Package intent is the intention planner: it chooses among goals that it knows
// only by their records, and keeps those that were interrupted on a stack.
package intent

// MaxGoals is the most that one agent can have.
const MaxGoals = 16

// None is the active goal when there is none.
const None = -1

// Full is the top of every scale.
const Full = 100

// A Status is how far the active goal has come.
type Status uint8

const (
	Candidate Status = iota // on the way
	InProgress
)

// An Ending is how a goal last ended.
type Ending uint8

const (
	Never Ending = iota
	Achieved
	Anxious    // its anxiety reached 100 on the way
	Bored      // its boredom reached 100
	Infeasible // its feasibility fell to 0
	Dropped    // something outside the planner chose another
)

// A Record is all that the planner knows of a goal.
type Record struct {
	Feasibility float64
	Desire      float64 // of the active goal: anxiety while a candidate, then boredom
	Urgency     float64 // tells apart primary goals at full desire
	Chosen      int     // T, the time when it was last chosen
	Ending      Ending
	Primary     bool // at full desire, it interrupts
}

// Score is what goals are ranked by.
func (r *Record) Score() float64 { return r.Feasibility * r.Desire }

// A Frame is an interrupted goal.
type Frame struct {
	Goal   int
	Desire float64
	Chosen int
}

// A Planner is a value: a copy goes on independently.
type Planner struct {
	Active int
	Status Status

	count   int
	depth   int
	records [MaxGoals]Record
	stack   [MaxGoals]Frame
}

// New returns a planner for so many goals, none of them active.
func New(goals int) Planner { return Planner{Active: None, count: goals} }

// Goals returns the records, for the agent to keep up to date.
func (p *Planner) Goals() []Record { return p.records[:p.count] }

// Stack lists the interrupted goals, the latest last.
func (p *Planner) Stack() []Frame { return p.stack[:p.depth] }

// Omega is Ω = δ·(H − T)/(H − M), which favours the goals that have waited longest.
func (p *Planner) Omega(goal, now int) float64 {
	least := now
	for i := range p.Goals() {
		if i != p.Active {
			least = min(least, p.records[i].Chosen)
		}
	}
	delta := 1.2
	if p.records[goal].Ending == Achieved {
		delta = 1
	}
	if now == least {
		return delta
	}
	return delta * float64(now-p.records[goal].Chosen) / float64(now-least)
}

// urgent reports whether an inactive goal cannot wait.
func (p *Planner) urgent(goal int) bool {
	r := &p.records[goal]
	return goal != p.Active && r.Primary && r.Desire >= Full && r.Feasibility > 0
}

// before orders inactive goals: the urgent, then by score, then the one idle longest.
func (p *Planner) before(a, b int) bool {
	first, second := &p.records[a], &p.records[b]
	switch {
	case p.urgent(a) != p.urgent(b):
		return p.urgent(a)
	case p.urgent(a) && first.Urgency != second.Urgency:
		return first.Urgency > second.Urgency
	case first.Score() != second.Score():
		return first.Score() > second.Score()
	case first.Chosen != second.Chosen:
		return first.Chosen < second.Chosen
	}
	return a < b
}

// Priority is 1 for the active goal and 2 for each urgent one that waits. The rest follow in order.
func (p *Planner) Priority(goal int) int {
	if goal == p.Active {
		return 1
	} else if p.urgent(goal) {
		return 2
	}
	priority := 2
	for other := range p.Goals() {
		if other != p.Active && p.before(other, goal) {
			priority++
		}
	}
	return priority
}

// Best returns the first of the inactive goals, or None if none has any score.
func (p *Planner) Best() int {
	best := None
	for goal := range p.Goals() {
		if goal != p.Active && p.records[goal].Score() > 0 && (best == None || p.before(goal, best)) {
			best = goal
		}
	}
	return best
}

// Adopt makes a goal the active one, as a candidate.
func (p *Planner) Adopt(goal, now int) {
	p.Active, p.Status = goal, Candidate
	p.records[goal].Chosen, p.records[goal].Desire = now, 0
}

// Begin marks the active goal as in progress, so that boredom takes the place of anxiety.
func (p *Planner) Begin() {
	if p.Status == Candidate {
		p.Status, p.records[p.Active].Desire = InProgress, 0
	}
}

// Strain adds to the active goal's anxiety or boredom.
func (p *Planner) Strain(amount float64) {
	p.records[p.Active].Desire = min(Full, p.records[p.Active].Desire+amount)
}

// Due returns why the active goal must be given up, or Never.
func (p *Planner) Due() Ending {
	switch r := &p.records[p.Active]; {
	case r.Feasibility <= 0:
		return Infeasible
	case r.Desire < Full:
		return Never
	case p.Status == Candidate:
		return Anxious
	}
	return Bored
}

// End leaves no goal active.
func (p *Planner) End(how Ending) {
	p.records[p.Active].Ending, p.records[p.Active].Desire = how, 0
	p.Active = None
}

// Urgent returns the goal that must interrupt now, or None. A primary goal
// gives way only to one that is more urgent.
func (p *Planner) Urgent() int {
	most := None
	for goal := range p.Goals() {
		if p.urgent(goal) && !p.stacked(goal) && (most == None || p.before(goal, most)) {
			most = goal
		}
	}
	if most != None && p.Active != None && p.records[p.Active].Primary && p.records[p.Active].Urgency >= p.records[most].Urgency {
		return None
	}
	return most
}

func (p *Planner) stacked(goal int) bool {
	for _, frame := range p.Stack() {
		if frame.Goal == goal {
			return true
		}
	}
	return false
}

// Suspend puts the active goal on the stack.
func (p *Planner) Suspend() {
	r := &p.records[p.Active]
	p.stack[p.depth] = Frame{p.Active, r.Desire, r.Chosen}
	p.depth++
	p.Active = None
}

// Resume takes up the latest interrupted goal, as a candidate again.
func (p *Planner) Resume() {
	p.depth--
	frame := p.stack[p.depth]
	p.Adopt(frame.Goal, frame.Chosen)
	p.Strain(frame.Desire)
}
