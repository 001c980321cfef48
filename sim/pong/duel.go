package pong

import (
	"github.com/mooreland/mooreland/assets"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// The duel's further conditions, and its sensors.
const (
	incoming = ballAbove + 2 + iota
	rivalAbove
)

const (
	ballOffset = 1 + iota
	ballDistance
	ballRise
	paddleHeight
	heading
)

// Duel is Pong for two machines. The ball takes its angle from where it meets a paddle, and gains speed until one misses.
type Duel struct{}

// Spec implements [sim.World].
func (Duel) Spec() sim.Spec {
	spec := World{}.Spec()
	sensor := func(name, help string, least, most, step float64) sim.Sensor {
		return sim.Sensor{Term: sim.Term{Name: name, Help: help}, Min: least, Max: most, Step: step}
	}
	spec.Name, spec.Title, spec.Summary = "pong-duel", "Pong duel", "Two paddles learn from each other; then take one on yourself."
	spec.Roles = []sim.Role{{Term: sim.Term{Name: "left", Help: "The left paddle"}}, {Term: sim.Term{Name: "right", Help: "The right paddle"}}}
	spec.Conditions = append(spec.Conditions,
		sim.Term{Name: "Incoming", Help: "The ball comes this way"},
		sim.Term{Name: "RivalAbove", Help: "The other paddle is in the upper half"})
	spec.Sensors = []sim.Sensor{
		sensor("BallOffset", "Units that the ball is above the paddle's middle", -8, 8, 0.5),
		sensor("BallDistance", "Units to the ball, along the court", 2, 40, 2),
		sensor("BallRise", "Units that the ball climbs in a tick", -1.5, 1.5, 0.25),
		sensor("Height", "Units that the paddle is above the middle of the court", -10, 10, 1),
		sensor("Heading", "Units above the paddle's middle at which the ball would arrive, if it slid along the sides; 0 as it flies away", -8, 8, 0.5),
	}
	spec.Params = []sim.Param{
		{Name: "points", Help: "The first to win so many wins the match", Default: 3, Min: 1, Max: 100, Whole: true},
		{Name: "paddle", Help: "A paddle's length, in units", Default: 6, Min: 0.5, Max: 1000},
		{Name: "paddle_speed", Help: "Units a tick", Default: 1, Min: 0.01, Max: 100},
		{Name: "ball_speed", Help: "Units a tick along the court, at the serve", Default: 0.8, Min: 0.05, Max: 5},
		{Name: "speedup", Help: "What each return adds to that", Default: 0.16, Min: 0.01, Max: 5},
		sim.WeightParam("k1", "point won", 100),
		sim.WeightParam("k2", "transition in the machine", -3),
		sim.WeightParam("k3", "point lost", -100),
		sim.WeightParam("k4", "state change", -0.1),
	}
	spec.Measures = []sim.Measure{
		{Term: sim.Term{Name: "won", Help: "Points won"}, Weight: "k1", Goal: true},
		{Term: sim.Term{Name: "lost", Help: "Points lost"}, Weight: "k3"},
		{Term: sim.Term{Name: "returns", Help: "Balls returned"}},
		{Term: sim.Term{Name: "state_changes", Help: "Transitions fired"}, Weight: "k4"},
		{Term: sim.Term{Name: "ticks", Help: "Ticks until the match ended"}},
	}
	spec.Controls, spec.Scenarios = "Up and Down move the right paddle", assets.Scenarios("pong-duel")
	return spec
}

type duelTask struct {
	table           *task
	points, speedup int
}

// NewTask implements [sim.World].
func (Duel) NewTask(m *mapfmt.Map, params sim.Values) (sim.Task, error) {
	table, err := newTable(m, params)
	return &duelTask{table, params.Int("points"), steps(params.Float("speedup"))}, err
}

// NewScene implements [sim.Task].
func (t *duelTask) NewScene(layout uint64, agents []sim.Agent) (sim.Scene, error) {
	d := &duel{duelTask: t, luck: luck{layout: layout}}
	d.receiver = d.draw(1)
	for side := range d.paddles {
		d.paddles[side] = paddle{duel: d, side: side, runner: fsm.NewRunner(agents[side].Machine), y: t.table.height / 2}
	}
	d.serve()
	for side := range d.paddles {
		d.paddles[side].runner.Start(&d.paddles[side])
	}
	d.before = d.court()
	return d, nil
}

// A duel is a match. The left paddle is at x = 0.
type duel struct {
	*duelTask
	luck
	paddles      [2]paddle
	x, y, dx, dy int
	receiver     int
	rally, ticks int // returns since the serve; ticks in all
	before       court
}

type paddle struct {
	duel            *duel
	side            int
	runner          *fsm.Runner
	y, push         int
	points, returns int
}

// longestRally ends one that neither can lose, as where the paddles fill the court. Nobody scores.
const longestRally = 200

func (d *duel) serve() {
	t := d.table
	d.receiver, d.rally = 1-d.receiver, 0
	d.x, d.y = t.length*(3-2*d.receiver)/4, d.draw(t.height)
	d.dx, d.dy = t.ballSpeed*(2*d.receiver-1), d.draw(t.ballSpeed)-t.ballSpeed/2
}

// Tick implements [sim.Scene].
func (d *duel) Tick() {
	t, left, right := d.table, &d.paddles[0], &d.paddles[1]
	d.before = d.court()
	choices := [2]fsm.Choice{left.runner.Sense(left), right.runner.Sense(right)}
	for side, choice := range choices {
		p := &d.paddles[side]
		p.push = 0
		p.runner.Act(choice, p)
		p.y = t.onCourt(p.y + p.push*t.paddleSpeed)
	}
	d.ticks++
	d.x += d.dx
	d.y, d.dy = t.bounced(d.y+d.dy, d.dy)
	if d.x <= 0 {
		d.reach(left, right)
	} else if d.x >= t.length {
		d.reach(right, left)
	}
}

// reach has the ball come to a paddle's end.
func (d *duel) reach(p, other *paddle) {
	t, off := d.table, d.y-p.y
	if max(off, -off) > t.reach {
		other.points++
		d.serve()
		d.before.x, d.before.y = d.x, d.y // a new ball does not fly back from the old one
		return
	}
	p.returns, d.rally = p.returns+1, d.rally+1
	speed := min(max(d.dx, -d.dx)+d.speedup, t.length/2)
	// A little chance keeps two paddles from passing one flat ball for ever.
	slant := off*speed/max(1, t.reach) + d.draw(speed/4) - speed/8
	d.x, d.dx, d.dy = t.length*p.side, speed*(1-2*p.side), slant
}

// Over implements [sim.Scene].
func (d *duel) Over() bool {
	return max(d.paddles[0].points, d.paddles[1].points) >= d.points || d.rally >= longestRally
}

var _ sim.Teamed = (*duel)(nil)

// AgentOutcome implements [sim.Teamed].
func (d *duel) AgentOutcome(side int, out *sim.Outcome) {
	p := &d.paddles[side]
	out.Set(p.points >= d.points, p.runner, float64(p.points), float64(d.paddles[1-side].points), float64(p.returns), float64(p.runner.Changes()), float64(d.ticks))
}

// Outcome implements [sim.Scene].
func (d *duel) Outcome(out *sim.Outcome) { d.AgentOutcome(0, out) }

// Condition implements [fsm.Senses].
func (p *paddle) Condition(number int) bool {
	switch d := p.duel; number {
	case incoming:
		return d.dx > 0 == (p.side == 1)
	case rivalAbove:
		return 2*d.paddles[1-p.side].y > d.table.height
	default:
		return d.table.senses(number, p.y, d.y)
	}
}

// Sensor implements [fsm.Senses].
func (p *paddle) Sensor(number int) float64 {
	d := p.duel
	switch number {
	case ballOffset:
		return float64(d.y-p.y) / unit
	case ballDistance:
		return float64(max(d.x-p.side*d.table.length, p.side*d.table.length-d.x)) / unit
	case heading:
		if !p.Condition(incoming) {
			return 0
		}
		return float64(min(max(d.y+d.dy*(p.side*d.table.length-d.x)/d.dx, 0), d.table.height)-p.y) / unit
	case ballRise:
		return float64(d.dy) / unit
	}
	return float64(p.y-d.table.height/2) / unit
}

// Enter implements [fsm.Agent]. Changing state costs the paddle a tick.
func (p *paddle) Enter(int) {}

// Update implements [fsm.Agent].
func (p *paddle) Update(action int) { p.push = pushed(p.push, action) }

// Exit implements [fsm.Agent].
func (p *paddle) Exit(int) {}
