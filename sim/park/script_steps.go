package park

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/sim/dialect"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/park/internal/intent"
	"github.com/mooreland/mooreland/sim/park/internal/memory"
	"github.com/mooreland/mooreland/sim/park/internal/pose"
	"github.com/mooreland/mooreland/sim/park/internal/terrain"
)

const maxSteps = 32

// A step is one part of a scripted goal. Its plan finishes when the next is to begin.
type step struct {
	opaque
	name   string
	seeks  bool
	quarry quarry
	shares bool // its quarry being taken is no hindrance
	pose   pose.Pose
	plan   func(*scene, *agent, *errand) action
}

func (st *step) Type() string   { return "step" }
func (st *step) String() string { return st.name }

// A quarry is a kind of object, or else some roles.
type quarry struct {
	name  string
	kind  kind
	roles role
}

func (r *rules) quarry(name string) (quarry, error) {
	q := quarry{name: name}
	var known bool
	if q.kind, known = r.kindNamed(name); known || q.roles.Unpack(starlark.String(name)) == nil {
		return q, nil
	}
	return q, kit.Unknown("kind of object or agent", name, append(r.kindNames(), roleNames()...))
}

func (r *rules) notices(who role, q quarry) bool {
	if q.roles == 0 {
		return r.models[q.kind].forBirds == (who == bird)
	}
	return who == child || who == adult && q.roles != bird
}

// find rates the things of a quarry by the fuzzy rules.
func (s *scene) find(a *agent, q quarry, current id, shares bool) prospect {
	if q.roles != 0 {
		return s.survey(a, &a.faces, current, true, "no "+q.name+" about", func(n *memory.Neuron) bool { return role(n.Kind)&q.roles != 0 })
	}
	return s.survey(a, &a.places, current, shares, "no "+q.name+" known", func(n *memory.Neuron) bool { return kind(n.Kind) == q.kind })
}

// A stepList is a goal's steps. A function among them is called once, and may set feelings.
type stepList []*step

func (list *stepList) Unpack(value starlark.Value) error {
	items, err := listed(value, "steps", maxSteps)
	for i := 0; i < len(items) && err == nil; i++ {
		var function callback
		if st, ok := items[i].(*step); ok {
			*list = append(*list, st)
		} else if _, isFunction := items[i].(*starlark.Function); !isFunction {
			err = fmt.Errorf("step %d is %s; want use(…), approach(…), stay(…), roam(…), say(…) or a function of me", i+1, dialect.Brief(items[i]))
		} else {
			err = function.Unpack(items[i])
			*list = append(*list, &step{name: function.Name(), plan: func(s *scene, a *agent, e *errand) action {
				s.perform(function, a, e)
				return finish()
			}})
		}
	}
	return err
}

func (list stepList) needs() (needs []kind) {
	for _, st := range list {
		if st.seeks && st.quarry.roles == 0 {
			needs = append(needs, st.quarry.kind)
		}
	}
	return needs
}

// prospect is as feasible as the least of the things that are still to be gone to, and aims for the first.
func (list stepList) prospect(s *scene, a *agent, e *errand) prospect {
	least, first := always(s, a, e), true
	if e.step > 0 {
		least.why = "needs nothing more"
	}
	for _, st := range list[e.step:] {
		if !st.seeks {
			continue
		}
		p := s.find(a, st.quarry, e.target, st.shares)
		if first {
			least, first = p, false
		} else if p.feasibility < least.feasibility {
			least.feasibility, least.why = p.feasibility, st.quarry.name+": "+p.why
		}
	}
	return least
}

func (list stepList) plan(s *scene, a *agent, e *errand) action {
	for e.step < len(list) {
		st := list[e.step]
		if st.seeks && a.recall(e.target) == nil { // the next review ends the goal
			return hold(pose.Standing)
		} else if next := st.plan(s, a, e); next.verb != finishing {
			return next
		}
		e.step, e.spent, e.bound, e.occupied = e.step+1, 0, false, 0
		if e.step < len(list) {
			e.target = list.prospect(s, a, e).target
		}
	}
	return finish()
}

// A stint is how long a step lasts: for some seconds, or until something holds, whichever is first.
type stint struct {
	seconds formula
	until   callback
}

func (t *stint) check() error {
	if !t.seconds.given && t.until.Function == nil {
		return errors.New("say how long, with seconds or until")
	} else if t.seconds.fixed < 0 {
		return errors.New("seconds cannot be below 0")
	}
	return nil
}

func (t *stint) over(s *scene, a *agent, e *errand) bool {
	return t.seconds.given && e.spent >= s.evaluate(t.seconds, a, e) || t.until.Function != nil && s.holds(t.until, a, e)
}

// poses are those that a step may keep.
func poses(who role) []pose.Pose {
	if who == bird {
		return []pose.Pose{pose.Standing, pose.Seated, pose.Pecking, pose.Sleeping}
	}
	return []pose.Pose{pose.Standing, pose.Seated, pose.Resting, pose.Reading, pose.Talking, pose.Watching, pose.Exercising, pose.Riding, pose.Drinking}
}

func poseNamed(name string) (pose.Pose, error) {
	var names []string
	for _, p := range slices.Concat(poses(adult), poses(bird)[2:]) {
		if p.String() == name {
			return p, nil
		}
		names = append(names, p.String())
	}
	return 0, kit.Unknown("pose", name, names)
}

func (r *reader) use(c dialect.Call) (starlark.Value, error) {
	var name, posed string
	var t stint
	if err := c.Unpack("kind", &name, "seconds?", &t.seconds, "until??", &t.until, "pose?", &posed); err != nil {
		return nil, err
	}
	k, known := r.kindNamed(name)
	if !known {
		return nil, kit.Unknown("kind of object", name, r.kindNames())
	}
	st := &step{name: "use " + name, seeks: true, quarry: quarry{name: name, kind: k}}
	var err error
	if posed != "" {
		st.pose, err = poseNamed(posed)
	} else if r.models[k].mounted {
		st.pose = pose.Seated
	}
	st.plan = useUntil(st.pose, t.over)
	return st, errors.Join(err, t.check())
}

func (r *reader) approach(c dialect.Call) (starlark.Value, error) {
	var name string
	reach, hurried, gait := 2, false, pose.Walking
	if err := c.Unpack("what", &name, "within?", &reach, "run?", &hurried); err != nil {
		return nil, err
	}
	q, err := r.quarry(name)
	if err != nil {
		return nil, err
	} else if err := checkRange("within", reach, 1, terrain.Range-maxSide); err != nil {
		return nil, err
	} else if q.roles == 0 {
		reach += max(r.models[q.kind].width, r.models[q.kind].height) / 2
	}
	if hurried {
		gait = pose.Running
	}
	return &step{name: "approach " + name, seeks: true, quarry: q, shares: true, plan: func(s *scene, a *agent, e *errand) action {
		if known := a.recall(e.target); known.Seen() == s.now && terrain.Apart(a.at, known.At()) <= reach*reach {
			return finish()
		}
		return s.seek(a, e.target, reach, gait)
	}}, nil
}

func stay(c dialect.Call) (starlark.Value, error) {
	var t stint
	posed := pose.Standing.String()
	if err := c.Unpack("seconds?", &t.seconds, "until??", &t.until, "pose?", &posed); err != nil {
		return nil, err
	}
	p, err := poseNamed(posed)
	return &step{name: "stay", pose: p, plan: func(s *scene, a *agent, e *errand) action {
		if e.spent > 0 && t.over(s, a, e) {
			return finish()
		}
		return engage(p)
	}}, errors.Join(err, t.check())
}

func roam(c dialect.Call) (starlark.Value, error) {
	var t stint
	if err := c.Unpack("seconds?", &t.seconds, "until??", &t.until); err != nil {
		return nil, err
	}
	walk := wander(7, func(*agent, *errand) bool { return false })
	return &step{name: "roam", plan: func(s *scene, a *agent, e *errand) action {
		if a.intent.Status == intent.InProgress && t.over(s, a, e) {
			return finish()
		}
		return walk(s, a, e).engaged()
	}}, t.check()
}

func say(c dialect.Call) (starlark.Value, error) {
	var words string
	err := c.Unpack("words", &words)
	words = oneLine(words)
	return &step{name: "say", plan: func(s *scene, a *agent, _ *errand) action {
		s.say(a, words)
		return finish()
	}}, err
}
