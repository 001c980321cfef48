package park

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/paint"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// observe does all that the window does to a scene without editing it.
func observe(s *scene, picture *paint.Picture) {
	things := s.Things()
	for _, thing := range things {
		if insight, ok := s.Inspect(thing.ID); ok && insight.Senses != nil {
			for number := range s.task.conditions {
				insight.Senses.Condition(number + 1)
			}
		}
	}
	if picture != nil {
		camera := paint.Fit(s.Frame(sim.View{}), picture.Box(), 0)
		s.Draw(camera.Canvas(picture), sim.View{Blend: 0.5, Pixel: 1 / camera.Scale, Selected: things[0].ID, Routes: true, Ranges: true})
	}
}

func sameAgents(a, b *scene) bool {
	return slices.EqualFunc(a.agents, b.agents, func(a, b agent) bool {
		return a.place == b.place && a.psyche == b.psyche && a.intent == b.intent && a.tally == b.tally && a.faces == b.faces
	})
}

func TestSnapshotsAndOnlookersChangeNothing(t *testing.T) {
	m, _ := drawn(deadEnds)
	newScene := scenes(on(m))
	plain, watched := newScene(1).run(2*minute), newScene(1)
	for watched.now < plain.now {
		left := watched
		watched = watched.Snapshot().(*scene)
		left.run(3)
		observe(watched, nil)
		watched.run(8)
	}
	observe(watched, paint.NewPicture(300, 200))
	if !sameAgents(plain, watched) {
		t.Error("the scene went another way")
	}
	if sameAgents(plain, newScene(2).run(2*minute)) {
		t.Error("another seed gave the same scene")
	}
}

// meddle makes one random edit, which may well be refused.
func meddle(s *scene, random *rand.Rand, tasks []sim.Task) error {
	things := s.Things()
	thing, at := things[random.IntN(len(things))].ID, sim.Point{X: 23*random.Float64() - 1, Y: 9*random.Float64() - 1}
	var err error
	switch random.IntN(9) {
	case 0:
		_, err = s.AddObject(kind(random.IntN(int(kinds))).String(), at)
	case 1:
		_, err = s.AddAgent(sim.Agent{At: &at})
	case 2:
		err = s.Remove(thing)
	case 3:
		err = s.Reset(thing, sim.Agent{})
	case 4:
		err = s.Retask(tasks[random.IntN(len(tasks))])
	case 5:
		err = s.Adjust(thing, number(random.IntN(int(numbers))).param().Name, 100*float64(random.IntN(2)))
	default:
		err = s.Move(thing, at)
	}
	return err
}

func TestAnyEditLeavesTheParkInOrder(t *testing.T) {
	var tasks []sim.Task
	for _, picture := range []string{twoRooms, strings.ReplaceAll(twoRooms, "....#..", "#..#.#.")} {
		m, _ := drawn(picture)
		tasks = append(tasks, must.Get(World{}.NewTask(m, shipped("park").Params)))
	}
	for seed := range effort(12) {
		s, random := must.Get(tasks[0].NewScene(uint64(seed), []sim.Agent{{}})).(*scene), rand.New(rand.NewPCG(uint64(seed), 0))
		for edit := range 200 {
			before := s.Things()
			if err := meddle(s, random, tasks); err != nil && !slices.Equal(before, s.Things()) {
				t.Fatalf("seed %d: the refused edit %d changed the scene: %v", seed, edit, err)
			}
			for range random.IntN(30) {
				if err := (&audit{scene: s.run(1), closest: 1}).checkBodies(); err != nil {
					t.Fatalf("seed %d, edit %d: %v", seed, edit, err)
				}
			}
			if edit%20 == 0 {
				observe(s, nil)
			}
		}
	}
}

func TestASavedSceneComesBack(t *testing.T) {
	s := scenes(shipped("park"))(1)
	must.Get(s.AddObject("bench", sim.Point{X: 12.5, Y: 0.5}))
	for _, thing := range []sim.ID{3, 24, sim.ID(firstFixture)} {
		if err := s.Remove(thing); err != nil {
			t.Fatal(err)
		}
	}
	scenario := shipped("park").ArrangedAs(s)
	again := scenes(must.Get(setup.NewWorlds(World{}).ParseScenario("saved.xml", must.Get(scenario.Encode()))))(2)
	if back := scenario.ArrangedAs(again); !reflect.DeepEqual(back.Agents, scenario.Agents) || !slices.EqualFunc(back.Objects, scenario.Objects, mapfmt.Object.Equal) {
		t.Errorf("%d agents and %d objects came back as %d and %d, or changed", len(scenario.Agents), len(scenario.Objects), len(back.Agents), len(back.Objects))
	}
}

func TestBadInputIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		`<object kind="bench" x="1" y="1" seats="9"/>`: "seats",
		`<agent x="0.5" y="15.5"/>`:                    "agent 1: the spot 0.5, 15.5 is inside a wall",
		`<agent/><agent x="-4" y="1"/>`:                "agent 2: the spot -4, 1 is off the map",
		`<agent role="dog"/>`:                          "role",
	} {
		scenario, err := setup.NewWorlds(World{}).ParseScenario("bad.xml", []byte(`<scenario version="1" world="park"><map builtin="park"/>`+text+`</scenario>`))
		var task sim.Task
		if err == nil {
			task, err = scenario.Task(scenario.Maps[0])
		}
		if err == nil {
			_, err = task.NewScene(1, must.Get(scenario.Cast(sim.Agent{})))
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", text, err)
		}
	}
	walled, _ := drawn("## ##")
	if _, err := (World{}).NewTask(walled, shipped("park").Params); err == nil {
		t.Error("a map of walls was accepted")
	}
}

func TestTheMeasuresCatchWhatTheyCount(t *testing.T) {
	s := scenes(staged("1.2"))(1)
	s.agent(2).place = s.agent(1).place.Add(sim.Point{X: 0.3})
	s.countOverlaps()
	if s.measure("overlaps") != 1 {
		t.Errorf("%v overlaps", s.measure("overlaps"))
	}

	s = scenes(staged("1.."))(1)
	for i := range 40 { // to and fro
		a := s.agent(1)
		a.route = []spot{{X: 1 - i%2}, {X: 2}}
		for len(a.route) > 1 {
			s.move()
		}
	}
	if s.measure("longest_stall") < 20 {
		t.Errorf("the longest stall is %v s", s.measure("longest_stall"))
	}

	// This machine goes between Stroll and Rest in every cycle.
	scenario := staged("1....b.", "facing=e")
	scenario.Agents[0].Machine = must.Get(setup.ParseGenome(World{}.Spec(), "02,20", fsm.Policy(0), nil))
	scenario.Params = must.Get(scenario.Params.With("energy", "1"))
	s = scenes(scenario)(1).run(5 * second)
	if s.measure("flips") == 0 {
		t.Errorf("no flips in:\n%s", s.storyOf(s.agent(1)))
	}
}
