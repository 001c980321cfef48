package park

import (
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/park/internal/art"
	"github.com/mooreland/mooreland/sim/park/internal/intent"
	"github.com/mooreland/mooreland/sim/park/internal/memory"
	"github.com/mooreland/mooreland/sim/park/internal/pose"
	"github.com/mooreland/mooreland/sim/park/internal/terrain"
)

func meetGoal() *goal {
	return talkGoal(term("Meet", "Greet a stranger, and make a friend"), art.Meet(), false, meetSeconds, "Hello!",
		[]string{"Lovely day", "It is!", "New here?", "Fairly new", "Nice to meet you", "You too"})
}

func chatGoal() *goal {
	return talkGoal(term("Chat", "Chat with a friend"), art.Chat(), true, chatSeconds, "Hi again!",
		[]string{"Guess what!", "Tell me", "…and then…", "No way!", "It's true", "Ha ha!"})
}

// talkGoal is to talk with someone of the same age who is a friend, or who is not one yet.
func talkGoal(name sim.Term, icon art.Icon, friend bool, seconds constant, greeting string, lines []string) *goal {
	none := "no stranger about"
	if friend {
		none = "no friend about"
	}
	return &goal{
		Term: name, roles: people, icon: icon, leisurely: true, want: outgoing,
		prospect: func(s *scene, a *agent, e *errand) prospect {
			if a.partner != 0 && a.partner == e.target {
				return prospect{intent.Full, "has agreed", e.target}
			}
			p := s.survey(a, &a.faces, e.target, false, none, func(n *memory.Neuron) bool {
				return role(n.Kind) == a.role && isFriend(n) == friend && !isBarred(n)
			})
			if p.why == taken {
				p.why = "busy"
			}
			return p
		},
		plan: func(s *scene, a *agent, e *errand) action {
			if a.partner == 0 {
				return s.hail(a, e, greeting)
			}
			other := s.agent(a.partner)
			if !together(a, other) {
				return action{verb: walking, pose: pose.Walking, aim: s.beside(other.next)}
			}
			if e.over(a.constant(seconds)+float64(10*a.share(sociability)), 4) {
				s.befriend(a, other)
				return finish()
			}
			const lineCycles = 5
			if cycle := int(e.spent / cycleSeconds); cycle%lineCycles == 0 {
				s.say([2]*agent{a, other}[cycle/lineCycles%2], lines[cycle/lineCycles%len(lines)])
			}
			return engage(pose.Talking).facing(other.at)
		},
	}
}

func together(a, b *agent) bool { return terrain.Apart(a.at, b.at) <= 2 && !a.moving() && !b.moving() }

// beside is where to stand for a talk: not straight above or below, if there is a choice.
func (s *scene) beside(p spot) (aim terrain.Aim) {
	narrow := !s.land.Open(p.Add(spot{X: 1})) && !s.land.Open(p.Add(spot{X: -1}))
	for direction := range 8 {
		if next := p.Add(terrain.Heading(direction)); (next.X != p.X || narrow) && s.land.CanStep(p, next) {
			aim.Add(next)
		}
	}
	return aim
}

// seek leads to within reach of where someone was last noticed, and looks for them there.
func (s *scene) seek(a *agent, who id, reach int, gait pose.Pose) action {
	known := a.recall(who)
	if aim := terrain.Near(known.At(), reach); !aim.Met(a.next) {
		return action{verb: walking, pose: gait, aim: aim}
	}
	if known.Seen() != s.now && a.facing == terrain.Direction(known.At().Sub(a.at)) {
		known.Learn(memory.There, 0, 0.5)
	}
	return hold(pose.Standing).facing(known.At())
}

// hail goes up to the target, and greets them once they are in sight and can hear.
func (s *scene) hail(a *agent, e *errand, greeting string) action {
	known := a.recall(e.target)
	if known.Seen() != s.now || terrain.Apart(a.at, known.At()) > voice*voice || s.seated(a) {
		return s.seek(a, e.target, 2, pose.Walking)
	}
	s.say(a, greeting)
	s.agent(e.target).hailed = a.id
	return hold(pose.Standing).facing(known.At())
}

// answer hears a greeting. The agent's own goal waits while it listens.
func (s *scene) answer(a *agent) {
	caller := s.agent(a.hailed)
	a.hailed = 0
	if caller.target() != a.id || caller.partner != 0 {
		return
	}
	known := a.faces.Notice(caller.id, uint8(caller.role), caller.at)
	known.Learn(memory.There, 1, 1)
	free := a.partner == 0 && a.using == 0 && (a.intent.Active == intent.None || a.goal().leisurely)
	willing := a.target() == caller.id || a.chance() < 0.35+float64(0.9*a.share(sociability))-float64(0.3*a.share(shyness))+float64(0.3*truth(isFriend(known)))
	if free && willing {
		a.partner, caller.partner, a.hosting, caller.hosting = caller.id, a.id, false, true
		s.say(a, "Hi!")
		s.note(a, event{what: greeted, about: caller.id})
		return
	}
	s.say(a, "Not now")
	s.note(caller, event{what: refused, about: a.id})
	caller.change(shyness, 3)
	caller.bar(a.id, 0.9)
	if caller.recall(a.id) != nil {
		caller.recall(a.id).Learn(memory.Liked, 0, 0.1)
	}
}

// listening reports whether the agent has stopped for another's talk.
func (a *agent) listening() bool { return a.partner != 0 && !a.hosting }

func (s *scene) listen(a *agent) action {
	other := s.agent(a.partner)
	if together(a, other) {
		return hold(pose.Talking).facing(other.at)
	}
	return hold(pose.Standing).facing(other.at)
}

// befriend ends a talk well. A listener who was after the same has achieved it too.
func (s *scene) befriend(a, listener *agent) {
	for _, pair := range [2][2]*agent{{a, listener}, {listener, a}} {
		known := pair[0].faces.Notice(pair[1].id, uint8(pair[1].role), pair[1].at)
		known.Learn(memory.Liked, 1, 0.65)
		known.Learn(memory.Barred, 1, 0.9) // they have said all there is, for a while
	}
	s.say(listener, "Bye!")
	if listener.goal() == a.goal() {
		listener.errand().target = a.id
		s.end(listener, intent.Achieved)
	}
}

func (s *scene) part(a *agent) {
	if a.partner != 0 {
		s.agent(a.partner).partner, a.partner = 0, 0
	}
}

func watchGoal() *goal {
	return &goal{
		Term: term("Watch", "Keep an eye on one's own child"), roles: adult, icon: art.Watch(), leisurely: true,
		want: func(_ *scene, a *agent) float64 {
			return truth(a.family != 0) * (a.constant(watchBase) - a.levels[dynamism]/4)
		},
		prospect: func(s *scene, a *agent, e *errand) prospect {
			if a.family == 0 {
				return prospect{why: "has no children"}
			}
			return s.survey(a, &a.faces, e.target, true, "no child about", func(n *memory.Neuron) bool { return a.parentOf(s.agent(n.Thing)) })
		},
		plan: func(s *scene, a *agent, e *errand) action {
			known, reach := a.recall(e.target), 4
			if a.pose == pose.Watching {
				reach = 8
			}
			switch {
			case e.over(a.constant(watchSeconds), 8):
				return finish()
			case known.Seen() != s.now:
				return s.seek(a, e.target, 2, pose.Walking)
			case terrain.Apart(a.next, known.At()) > reach*reach:
				return s.seek(a, e.target, reach, pose.Walking)
			case e.spent == 4 && s.agent(e.target).pose.Busy():
				s.say(a, "Careful!")
			}
			return engage(pose.Watching).facing(known.At())
		},
	}
}
