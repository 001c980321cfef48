package explain

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/tracefile"
	"github.com/mooreland/mooreland/sim"
)

// A Comparison sets a game's trace beside the sandbox.
type Comparison struct {
	// Agrees reports that the game's machine did in every row what this one does on the same senses.
	Agrees          bool        `json:"agrees"`
	Episodes        int         `json:"episodes"`
	Rows            int         `json:"rows"`
	FirstDifference *Difference `json:"first_difference"`
	Senses          []Sense     `json:"senses"`
	Warnings        []string    `json:"warnings,omitempty"`
}

// A Difference is a row in which the game's machine did something else.
type Difference struct {
	Row      int    `json:"row"` // the line of the file, in which the header is the first
	Episode  int    `json:"episode"`
	Tick     int    `json:"tick"`
	Expected Doing  `json:"expected"`
	Found    Doing  `json:"found"`
	Sentence string `json:"sentence"`
}

// Doing is a state and its actions, as a trace has them.
type Doing struct {
	State  string `json:"state"`
	Action string `json:"action"`
}

// Check compares a game's trace with the machine, and its senses with those of so many episodes here.
// The name is for messages.
func Check(ctx context.Context, p plan.Plan, m *fsm.Machine, name string, trace []byte, episodes int) (*Comparison, error) {
	s, err := sit(p, trainee(p, m), episodes)
	if err != nil {
		return nil, err
	}
	file := setup.MachineFile(s.Spec, m)
	log, err := tracefile.Open(name, trace, file)
	if err != nil {
		return nil, err
	}
	c, game, sandbox := &Comparison{}, newTally(file.Vocabulary), newTally(file.Vocabulary)
	err = log.Each(func(row *tracefile.Row) error {
		if row.Starts {
			c.Episodes++
		}
		c.Rows++
		game.add(row.Sensed)
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	c.FirstDifference, err = newReplay(file, log).firstDifference(ctx)
	if err != nil {
		return nil, err
	}
	c.Agrees, c.Warnings = c.FirstDifference == nil, log.Warnings
	err = s.follow(ctx, func(_ int, _ sim.Outcome, tapes []*fsm.Tape) error {
		tape := append(tapes, nil)[0]
		for tick := 0; tape != nil && tick < tape.Len(); tick++ {
			sandbox.add(tape.At(tick))
		}
		return nil
	})
	if sandbox.ticks == 0 {
		c.Warnings = append(c.Warnings, "there are no senses to compare with: "+blind)
	}
	c.Senses = compareSenses(file.Vocabulary, log, game, sandbox)
	return c, err
}

// A replay runs the machine on a game's senses.
type replay struct {
	fsm.File
	log     *tracefile.Log
	words   wording
	players map[int]*tracefile.Player // by episode
}

func newReplay(file fsm.File, log *tracefile.Log) *replay {
	return &replay{file, log, newWording(fsm.Design{Machine: file.Machine}, file.Vocabulary), map[int]*tracefile.Player{}}
}

func (r *replay) firstDifference(ctx context.Context) (first *Difference, err error) {
	err = r.log.Each(func(row *tracefile.Row) error {
		if first == nil {
			first = r.tick(row)
		}
		return ctx.Err()
	})
	return first, err
}

func (r *replay) tick(row *tracefile.Row) *Difference {
	if row.Starts {
		r.players[row.Episode] = new(tracefile.NewPlayer(r.Machine))
	}
	player := r.players[row.Episode]
	before := *player
	fired := player.Tick(row.Sensed)
	if r.shows(row, *player) {
		return nil
	}
	if other, ok := r.byRounding(row, before); ok {
		*player = other
		return nil
	}
	d := &Difference{Row: row.Line, Episode: row.Episode, Tick: row.Tick, Expected: r.doing(*player)}
	d.Found = Doing{*cmp.Or(row.State, new("")), *cmp.Or(row.Action, new(""))}
	if row.Unended && (d.Found.Action == "" && strings.HasPrefix(d.Expected.State, d.Found.State) || d.Found.State == d.Expected.State && strings.HasPrefix(d.Expected.Action, d.Found.Action)) {
		r.log.CutShort(row)
		return nil
	}
	d.Sentence = r.sentence(row, d, before, fired)
	return d
}

func (r *replay) doing(player tracefile.Player) Doing {
	return Doing{tracefile.StateText(r.Machine, player.State), tracefile.ActionText(r.Vocabulary, player.Actions)}
}

// alike allows for what a spreadsheet does to a name such as "007" or "true".
func alike(cell, name string) bool {
	a, errA := textfile.Number(cell)
	b, errB := textfile.Number(name)
	return strings.EqualFold(strings.Join(strings.Fields(cell), ""), strings.Join(strings.Fields(name), "")) || errA == nil && errB == nil && a == b
}

func (r *replay) shows(row *tracefile.Row, player tracefile.Player) bool {
	want := r.doing(player)
	return (row.State == nil || *row.State == want.State || r.otherName(*row.State, player.State)) &&
		(row.Action == nil || *row.Action == want.Action || r.otherSpelling(*row.Action, want.Action))
}

// otherName takes a state's number, or its name on a diagram, unless that is another's very name.
func (r *replay) otherName(cell string, state int) bool {
	for other := range r.Machine.States {
		if cell == strings.TrimSpace(tracefile.StateText(r.Machine, other)) {
			return cell == strings.TrimSpace(tracefile.StateText(r.Machine, state))
		}
	}
	return alike(cell, r.words.names[state]) || alike(cell, r.Machine.States[state].Name) && cell != "" || alike(cell, strconv.Itoa(state+1))
}

func (r *replay) otherSpelling(cell, want string) bool {
	return !slices.Contains(r.Vocabulary.Actions, cell) && (alike(cell, want) || want == "" && cell == "idle")
}

// byRounding looks for values, within the rounding of the row's, on which the machine does as the row says.
func (r *replay) byRounding(row *tracefile.Row, before tracefile.Player) (tracefile.Player, bool) {
	const mostTries = 1024
	tries := []fsm.Moment{row.Sensed}
	for _, transition := range r.Machine.States[before.State].Transitions {
		for _, test := range transition.Guard {
			if !test.Numeric() || len(tries) > mostTries || !r.log.Blurs(test.Input, row.Sensed.Sensor(test.Input), test.Threshold) {
				continue
			}
			for _, earlier := range tries {
				across, moved := test.Threshold, slices.Clone(earlier)
				if earlier.Sensor(test.Input) >= across {
					across = math.Nextafter(across, math.Inf(-1))
				}
				moved[test.Input] = math.Float64bits(across)
				player := before
				player.Tick(moved)
				if r.shows(row, player) {
					return player, true
				}
				tries = append(tries, moved)
			}
		}
	}
	return before, false
}

func (r *replay) sentence(row *tracefile.Row, d *Difference, before tracefile.Player, fired fsm.Edge) string {
	say := func(doing Doing) string {
		var parts []string
		if row.State != nil {
			parts = append(parts, fmt.Sprintf("state %q", suggest.Shorten(doing.State)))
		}
		if row.Action != nil {
			parts = append(parts, fmt.Sprintf("action %q", suggest.Shorten(doing.Action)))
		}
		return list(parts, "and")
	}
	why := "No transition from " + r.words.names[before.State] + " holds on these senses."
	if fired.Index >= 0 {
		why = r.words.transition(fired)
		if r.shows(row, before) {
			why += " The game did not take that transition, or logs its state before the tick and not after."
		}
	}
	return fmt.Sprintf("In episode %d, tick %d, the game has %s, where the machine has %s. %s", row.Episode, row.Tick, say(d.Found), say(d.Expected), why)
}
