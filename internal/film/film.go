// Package film draws an episode into a picture file, with no display.
package film

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image/png"
	"math"
	"slices"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/pen"
	"github.com/mooreland/mooreland/internal/base/signed"
	"github.com/mooreland/mooreland/internal/diagram"
	"github.com/mooreland/mooreland/internal/paint"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// Signature is in each picture, which tells it from a map or a photograph.
const Signature = "Mooreland render"

// An Episode is what to draw, on the scenario's first map.
type Episode struct {
	Scenario setup.Scenario
	Agents   []sim.Agent // beside whom the scenario's company plays
	Layout   uint64
	Size     int  // the map's longer side, in pixels
	Diagram  bool // of the first agent, beside the map
	Tick     *int // the still's tick, or the film's last; nil to choose
}

// A shoot is an episode being played before a camera.
type shoot struct {
	scene   sim.Scene
	ground  *mapfmt.Map
	lead    int // the agent whose diagram is shown
	tick    int
	length  int // in ticks
	seconds float64
	picture *paint.Picture
	camera  paint.Camera
	diagram *diagram.Diagram
	panel   geom.Rect
}

func (e Episode) begin(ctx context.Context) (*shoot, error) {
	named := e.Scenario.Maps[0]
	task, err := e.Scenario.Task(named)
	if err != nil {
		return nil, err
	}
	s := &shoot{seconds: e.Scenario.World.Spec().TickSeconds}
	company, err := e.Scenario.Company()
	if err = cmp.Or(err, company.Check(e.Agents)); err != nil {
		return nil, err
	}
	agents := company.Lineup(nil, e.Agents, e.Layout)
	s.lead = slices.IndexFunc(agents, func(a sim.Agent) bool { return a.Role == e.Agents[0].Role })
	// A first playing finds the length.
	for _, limit := range []int{math.MaxInt, 0} {
		s.scene, err = sim.NewScene(ctx, task, e.Layout, agents)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", named.Name, err)
		}
		s.length, s.tick = s.tick, 0
		if err := s.advance(ctx, limit); err != nil {
			return nil, err
		}
	}
	s.ground = named.Map
	bounds := paint.Frame(s.scene, s.ground, sim.View{Blend: 1})
	size := bounds.Size().Mul(float64(e.Size) / max(bounds.Dx(), bounds.Dy()))
	whole := geom.XYWH(0, 0, math.Ceil(size.X), math.Ceil(size.Y))
	s.camera = paint.Fit(bounds, whole, 0)
	if e.Diagram && e.Agents[0].Machine != nil {
		s.panel = geom.XYWH(whole.Max.X, 0, math.Ceil(0.85*float64(e.Size)), whole.Dy())
		s.diagram = diagram.New(ctx, e.Agents[0].Machine, e.Scenario.Spec().Vocabulary(), s.panel.Size())
		whole = whole.Union(s.panel)
	}
	s.picture = paint.NewPicture(int(whole.Dx()), int(whole.Dy()))
	return s, nil
}

func (s *shoot) advance(ctx context.Context, to int) error {
	for ; s.tick < to && !s.scene.Over() && ctx.Err() == nil; s.tick++ {
		s.scene.Tick()
	}
	return cmp.Or(ctx.Err(), s.fault())
}

// fault is that of playing or of drawing, so far.
func (s *shoot) fault() error {
	var outcome sim.Outcome
	s.scene.Outcome(&outcome)
	return outcome.Err
}

func (s *shoot) draw() error {
	s.picture.Clear(palette.Panel.Solid())
	s.camera = paint.Fit(paint.Frame(s.scene, s.ground, sim.View{Blend: 1}), s.camera.Screen, 0)
	s.scene.Draw(s.camera.Canvas(s.picture), sim.View{Blend: 1, Seconds: float64(s.tick) * s.seconds, Pixel: 1 / s.camera.Scale, Routes: true})
	if s.diagram != nil {
		box := s.diagram.Bounds
		scale := min(1.25, s.panel.Dx()/box.Dx(), s.panel.Dy()/box.Dy())
		s.diagram.Draw(pen.Moved{Pen: s.picture, Scale: scale, Shift: s.panel.Center().Sub(box.Center().Mul(scale))}, diagram.Dark(), s.scene.Things()[s.lead].Runner)
	}
	return s.fault()
}

// PNG draws one tick, by default the middle one.
func (e Episode) PNG(ctx context.Context) ([]byte, error) {
	s, err := e.begin(ctx)
	if err != nil {
		return nil, err
	}
	tick := s.length / 2
	if e.Tick != nil {
		tick = *e.Tick
	}
	if err := s.advance(ctx, tick); err != nil {
		return nil, err
	}
	if err := s.draw(); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = png.Encode(&out, s.picture.Image)
	return signed.PNG(out.Bytes(), Signature), err
}
