package park

import (
	"fmt"

	"github.com/mooreland/mooreland/sim/park/internal/intent"
)

type happening uint8

const (
	chose happening = iota
	fellBack
	compelled
	obeyed
	suspended
	resumed
	ended
	foundTaken
	turnedTo
	joined
	noWay
	greeted
	refused
	queued
)

// An event is a line of an agent's story, not yet put into words.
type event struct {
	tick                int
	goal                *goal
	why                 string
	about               id
	feasibility, desire float32
	what                happening
	ending              intent.Ending
}

// A story is the latest events.
type story struct {
	events [16]event
	count  int
}

func (s *scene) note(a *agent, e event) {
	e.tick = s.now
	a.story.events[a.story.count%len(a.story.events)] = e
	a.story.count++
}

// latest lists the events, the newest first.
func (st *story) latest() (events []event) {
	for i := st.count - 1; i >= max(0, st.count-len(st.events)); i-- {
		events = append(events, st.events[i%len(st.events)])
	}
	return events
}

func (s *scene) nameOf(thing id) string {
	if thing >= firstFixture {
		return s.fixture(thing).name()
	}
	return s.agent(thing).name
}

func clock(tick int) string { return fmt.Sprintf("%d:%02d", tick/second/60, tick/second%60) }

func (s *scene) tell(e event) string {
	var name, thing, aside string
	if e.goal != nil {
		name = e.goal.Name
	}
	if e.about != 0 {
		thing = s.nameOf(e.about)
		aside = " (" + thing + ")"
	}
	switch e.what {
	case chose:
		return fmt.Sprintf("Chose %s%s: feasibility %.0f × desire %.3g was the most", name, aside, e.feasibility, e.desire)
	case fellBack:
		return "Wanted nothing that was feasible, so took a stroll"
	case compelled:
		return fmt.Sprintf("Had to %s%s: that desire was full", name, aside)
	case obeyed:
		return fmt.Sprintf("The machine chose %s%s", name, aside)
	case suspended:
		return "Put " + name + " on the stack"
	case resumed:
		return "Went back to " + name
	case foundTaken:
		return "Found " + thing + " taken"
	case turnedTo:
		return "Turned to " + thing
	case joined:
		return "Waited alone, and went over to a partner at " + thing
	case noWay:
		return "Found no way to " + thing
	case greeted:
		return "Stopped to talk, as " + thing + " asked"
	case queued:
		return "Joined the queue at " + thing
	case refused:
		return thing + " did not want to talk"
	}
	switch e.ending {
	case intent.Achieved:
		return "Achieved " + name + aside
	case intent.Infeasible:
		return "Gave up " + name + ": " + e.why
	}
	return "Gave up " + name + ": " + [...]string{intent.Anxious: "too anxious", intent.Bored: "bored", intent.Dropped: "the machine moved on"}[e.ending]
}
