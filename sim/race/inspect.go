package race

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

// clock writes seconds as 1:02.34, and 0 as a dash.
func clock(seconds float64) string {
	if seconds == 0 {
		return "–"
	}
	hundredths := int(math.Round(100 * seconds))
	return fmt.Sprintf("%d:%02d.%02d", hundredths/6000, hundredths/100%60, hundredths%100)
}

func (c *car) lapText() string {
	switch {
	case c.finished:
		return "finished"
	case c.retired:
		return "retired"
	}
	return fmt.Sprintf("%d of %d", len(c.lapEnds)+1, c.task.laps)
}

func (c *car) lastLap() float64 {
	if len(c.lapEnds) == 0 {
		return 0
	}
	return c.lapTime(len(c.lapEnds) - 1)
}

func (c *car) footing() string {
	switch {
	case !c.driver.OnRoad():
		return "off the road"
	case c.sliding:
		return "sliding"
	}
	return "gripping"
}

// Inspect implements [sim.Scene].
func (s *scene) Inspect(id sim.ID) (sim.Insight, bool) {
	i := int(id) - 1
	if i < 0 || i >= len(s.cars) {
		return sim.Insight{}, false
	}
	c, order := &s.cars[i], s.order()
	insight := sim.Insight{Fields: []sim.Field{
		{Name: "Position", Value: fmt.Sprintf("%d of %d", slices.Index(order, i)+1, len(order))},
		{Name: "Lap", Value: c.lapText()},
		{Name: "Speed", Value: fmt.Sprintf("%.1f m/s, gear %d", c.Velocity.Len()/s.task.enlarged, c.Gear+1)},
		{Name: "Pedal", Value: fmt.Sprintf("%.0f", c.Pedal)},
		{Name: "Brake", Value: fmt.Sprintf("%.0f N", c.Brake)},
		{Name: "Wheel", Value: fmt.Sprintf("%.2f rad", math.Round(100*c.Wheel)/100+0)},
		{Name: "Tyres", Value: c.footing()},
		{Name: "Best lap", Value: clock(c.bestLap())},
	}}
	if c.runner != nil {
		insight.Senses = c
	}
	s.sum(&insight.Outcome, func(other *car) bool { return other == c })
	speed, pedals := s.looks[i].charts(s.task.enlarged)
	laps, totals := s.timeCharts()
	insight.Panels = []sim.Panel{s.standings(order, i), s.reasons(order, i), speed, pedals, laps, totals}
	return insight, true
}

func (s *scene) standings(order []int, lit int) sim.Panel {
	panel := sim.Panel{Title: "Race", Columns: []string{"", "Car", "Lap", "Last", "Best", "Time"}, Lit: slices.Index(order, lit) + 1}
	for position, i := range order {
		c := &s.cars[i]
		total := clock(c.seconds())
		if behind := s.cars[order[0]].progress - c.progress; position > 0 && !c.done() && !s.cars[order[0]].done() {
			total = fmt.Sprintf("+%.0f m", behind/s.task.enlarged)
		}
		panel.Rows = append(panel.Rows, []string{strconv.Itoa(position + 1), s.label(i), c.lapText(), clock(c.lastLap()), clock(c.bestLap()), total})
	}
	return panel
}

// why is the reason for what a built-in driver does. A machine shows its state, and a person knows.
func (c *car) why() string {
	switch {
	case c.runner != nil || c.isPerson:
		return ""
	case c.retired:
		return "retired, since it gained no ground"
	case c.ticks == 0:
		return "on the grid"
	}
	return c.driver.Why(1 / c.task.enlarged)
}

func (s *scene) reasons(order []int, lit int) sim.Panel {
	panel := sim.Panel{Title: "Why", Lit: slices.Index(order, lit) + 1}
	for _, i := range order {
		c := &s.cars[i]
		reason := cmp.Or(c.why(), "at the keys")
		if c.runner != nil {
			reason = "its machine chose " + actions()[cmp.Or(c.action, coast)-1].Name
		}
		panel.Rows = append(panel.Rows, []string{s.label(i) + ": " + reason})
	}
	return panel
}

func (l *look) charts(enlarged float64) (speed, pedals sim.Panel) {
	series := func(name string, color kit.Color, lap []sample, value func(sample) float64) sim.Series {
		s := sim.Series{Name: name, Color: color.Solid()}
		for _, point := range lap {
			s.Points = append(s.Points, kit.Pt(point.distance/enlarged, value(point)))
		}
		return s
	}
	ofSpeed := func(s sample) float64 { return s.speed / enlarged }
	return sim.Panel{Title: "Speed", XLabel: "m/s, by metres into the lap", Series: []sim.Series{
			series("lap before", kit.Dim, l.traces[1], ofSpeed), series("this lap", l.color, l.traces[0], ofSpeed),
		}}, sim.Panel{Title: "Pedals", XLabel: "percent, by metres into the lap", Series: []sim.Series{
			series("pedal", pedalColor, l.traces[0], func(s sample) float64 { return s.pedal }),
			series("brake", brakeColor, l.traces[0], func(s sample) float64 { return s.brake }),
		}}
}

func (s *scene) timeCharts() (laps, totals sim.Panel) {
	laps, totals = sim.Panel{Title: "Laps", XLabel: "seconds for each lap"}, sim.Panel{Title: "Total", XLabel: "seconds from the start, by lap"}
	for i := range s.cars {
		c := &s.cars[i]
		each := sim.Series{Name: s.label(i), Color: s.looks[i].color.Solid()}
		if len(s.cars) > 4 {
			each.Name = strconv.Itoa(i + 1)
		}
		total := each
		total.Points = []sim.Point{{}}
		for lap, end := range c.lapEnds {
			each.Points, total.Points = append(each.Points, kit.Pt(float64(lap+1), c.lapTime(lap))), append(total.Points, kit.Pt(float64(lap+1), end))
		}
		dots := func(line sim.Series) sim.Series {
			return sim.Series{Color: line.Color, Points: line.Points, Dots: true}
		}
		laps.Series, totals.Series = append(laps.Series, each, dots(each)), append(totals.Series, total, dots(total))
	}
	return laps, totals
}
