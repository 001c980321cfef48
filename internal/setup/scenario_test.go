package setup_test

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/worlds"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

const samplePath = "testdata/scenario-v1.xml"

func parse(text string) (setup.Scenario, error) {
	return worlds.All().ParseScenario(samplePath, []byte(text))
}

func TestVersion1ScenarioOpensAndSavesWhole(t *testing.T) {
	s := must.Get(parse(string(must.Get(os.ReadFile(samplePath)))))
	if len(s.Agents) != 3 || s.Agents[0].Own["speed"] != 12.5 || *s.Agents[1].At != (sim.Point{X: 2, Y: 3}) || s.Agents[1].Machine.States[0].Name != "]]> go" ||
		s.Agents[2].Machine != nil || len(s.Objects) != 2 || s.Params.Int("tank") != 2 || len(s.Maps) != 3 || s.Maps[0].Map.Base.Penalty[0] != 100 {
		t.Fatalf("got %+v", s)
	}
	again := must.Get(worlds.All().ParseScenario("elsewhere.xml", must.Get(s.Encode())))
	for i := range s.Maps {
		if !reflect.DeepEqual(again.Maps[i].Map.Grid(), s.Maps[i].Map.Grid()) {
			t.Errorf("map %d changed", i+1)
		}
	}
	if !again.Params.Equal(s.Params) || !reflect.DeepEqual(again.Objects, s.Objects) || string(must.Get(again.Encode())) != string(must.Get(s.Encode())) {
		t.Errorf("it reads back as %+v", again)
	}
}

func TestBadScenariosNameThePlaceAndTheCause(t *testing.T) {
	good := string(must.Get(os.ReadFile(samplePath)))
	for want, change := range map[string][2]string{
		`:1: unknown world "firefihgter"; did you mean "firefighter"?`: {`"firefighter"`, `"firefihgter"`},
		":1: scenario version 2 is newer":                              {`version="1"`, `version="2"`},
		":3: testdata/gone.txt: no such file":                          {"room.txt", "gone.txt"},
		`:8: unknown parameter "tnk"; did you mean "tank"?`:            {"tank", "tnk"},
		`:8: tank must be a whole number from 1 to 1000, not "0"`:      {`tank="2"`, `tank="0"`},
		`:10: unknown <agent> attribute "sped"; did you mean "speed"?`: {"speed", "sped"},
		"row 1 has 2 genes":                            {"020,300,000/", "02,300,000/"},
		`unknown kind of object "flam"`:                {`"flame"`, `"flam"`},
		"<parameters> has TANK twice":                  {`tank="2"`, `tank="2" TANK="3"`},
		`<parameters> holds no text, such as "tank=3"`: {"<parameters", "<parameters>tank=3</parameters><parameters"},
		`k1 must be a number`:                          {`tank="2"`, `k1="1,000"`},
		`x: "2,000" may be thousands`:                  {`x="2"`, `x="2,000"`},
		"and only one of those":                        {`file="room.txt"`, `file="room.txt" builtin="maze"`},
		`penalty: "water" is not NAME=N`:               {`file="room.txt"`, `file="room.txt" penalty="water"`},
		`unknown element "paramters"`:                  {"<parameters", "<paramters"},
	} {
		if _, err := parse(strings.Replace(good, change[0], change[1], 1)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzScenario(f *testing.F) {
	f.Add(strings.Replace(string(must.Get(os.ReadFile(samplePath))), `file="room.txt" one_is_wall="true"`, `builtin="maze"`, 1))
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(strings.ToLower(text), "file") || strings.ContainsAny(text, "\x00") {
			return // it would read whatever path the fuzzer makes up
		}
		if s, err := parse(text); err == nil {
			if _, err := parse(string(must.Get(s.Encode()))); err != nil {
				t.Errorf("it does not read back: %v", err)
			}
		}
	})
}

func TestGridsAreNotTakenForTracks(t *testing.T) {
	for text, options := range map[string]mapfmt.Options{
		",0,1,2\n200,0,100,0\n201,0,0,0\n": {},
		"0,255,0,0\n0,0,0,0\n":             {Penalties: []mapfmt.NamedPenalty{{Name: "255", Penalty: 100}}},
	} {
		got := must.Get(setup.DecodeMap(worlds.All().List, "a.csv", []byte(text), options))
		if blocked, _ := got.Map.Grid().Counts(); got.Format != mapfmt.Text || blocked != 1 {
			t.Errorf("%q is read as %s", text, got.Format)
		}
	}
}

func TestReviewFindsSlipsAndNoneInWhatIsBuiltIn(t *testing.T) {
	for _, s := range must.Get(worlds.All().Scenarios()) {
		if warnings, err := s.Review(s.Maps[0]); len(warnings)+len(s.Warnings) > 0 || err != nil {
			t.Errorf("%s: %q, %q, %v", s.Name, s.Warnings, warnings, err)
		}
	}
	s := must.Get(parse(`<scenario world="flock"><map><World min_X="0" max_X="99" min_Y="0" max_Y="99"><world_object kind="waypiont" x="1" y="1"/></World></map>
		<object kind="boulder" x="5" y="5" raduis="2"/></scenario>`))
	want := []string{`the kind of object "waypiont" is not used; did you mean "waypoint"?`, `the boulder attribute "raduis" is not used; did you mean "radius"?`}
	if got := must.Get(s.Review(s.Maps[0])); !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}
