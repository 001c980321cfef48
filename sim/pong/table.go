package pong

import (
	"fmt"
	"math"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

// margin is the room behind each paddle, in units.
const margin = 2

func steps(units float64) int { return int(math.Round(units * unit)) }

// newTable returns the part of a task that both games have.
func newTable(m *mapfmt.Map, params sim.Values) (*task, error) {
	box, paddle := m.Bounds, params.Float("paddle")
	if box.Dx() < 10 || box.Dy() < paddle || max(box.Dx(), box.Dy()) > 1000 {
		return nil, fmt.Errorf("the court is %s×%s units; it must be at least 10 long and as high as a paddle (%g), and at most 1000×1000",
			kit.Rounded(box.Dx(), 3), kit.Rounded(box.Dy(), 3), paddle)
	}
	return &task{
		bounds: box, length: steps(box.Dx() - 2*margin), height: steps(box.Dy()), reach: steps(paddle) / 2,
		paddleSpeed: steps(params.Float("paddle_speed")), ballSpeed: steps(params.Float("ball_speed")),
	}, nil
}

func (t *task) onCourt(paddle int) int { return min(max(paddle, t.reach), t.height-t.reach) }

// bounced brings a ball that has passed a side back.
func (t *task) bounced(y, dy int) (int, int) {
	if y < 0 || y > t.height {
		return min(max(2*min(max(y, 0), t.height)-y, 0), t.height), -dy
	}
	return y, dy
}

// senses answers the conditions that both games have, from the heights of a paddle and the ball.
func (t *task) senses(condition, paddle, ball int) bool {
	switch condition {
	case atTop:
		return paddle >= t.height-t.reach
	case atBottom:
		return paddle <= t.reach
	case ballAbove:
		return 5*(ball-paddle) > t.reach
	default:
		return 5*(paddle-ball) > t.reach
	}
}

// pushed returns which way a paddle goes. Of actions in series, the last move counts.
func pushed(push, action int) int {
	switch action {
	case moveUp:
		return 1
	case moveDown:
		return -1
	}
	return push
}

type luck struct{ layout, draws uint64 }

// draw returns the layout's next number from 0 to most.
func (l *luck) draw(most int) int {
	l.draws++
	return int(kit.DeriveSeed(l.layout, l.draws) % uint64(most+1))
}
