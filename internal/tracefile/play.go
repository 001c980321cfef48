package tracefile

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/suggest"
)

// A Tick is what a player sensed, and what it then did.
type Tick struct {
	Sensed  fsm.Moment
	Actions []int  // none while it idles
	State   string // may be empty
}

// An Episode has every tick, from the first.
type Episode []Tick

// Played returns what a machine does along a tape that is whole. It shares the tape's memory.
func Played(m *fsm.Machine, tape *fsm.Tape) Episode {
	episode, player := make(Episode, tape.Len()), NewPlayer(m)
	for i := range episode {
		player.Tick(tape.At(i))
		episode[i] = Tick{tape.At(i), player.Actions, StateText(m, player.State)}
	}
	return episode
}

// ReadPlay reads the trace of any player. It needs a column for the action and for every sense.
func ReadPlay(ctx context.Context, name string, data []byte, v fsm.Vocabulary) (episodes []Episode, warnings []string, err error) {
	l, err := open(name, data, v, (*Log).checkPlayColumns)
	if err != nil {
		return nil, nil, err
	}
	latest, series := map[int]int{}, map[string][]int{}
	err = l.Each(func(row *Row) error {
		actions, known := series[*row.Action]
		if !known {
			var err error
			actions, err = actionsIn(*row.Action, v.Actions)
			if row.Unended && episodes != nil && beginsOne(*row.Action, v.Actions) {
				l.CutShort(row)
				return nil
			} else if err != nil {
				return fmt.Errorf("%s:%d: %w", name, row.Line, err)
			}
			series[*row.Action] = actions
		}
		if row.Starts {
			latest[row.Episode], episodes = len(episodes), append(episodes, nil)
		}
		tick := Tick{Sensed: slices.Clone(row.Sensed), Actions: actions}
		if row.State != nil {
			tick.State = *row.State
		}
		episode := &episodes[latest[row.Episode]]
		*episode = append(*episode, tick)
		return ctx.Err()
	})
	if err != nil {
		return nil, nil, err
	}
	return episodes, l.Warnings, nil
}

func (l *Log) checkPlayColumns(unknown []string) error {
	if l.action < 0 {
		return missing("action", unknown, "add one that names what the player did in each tick")
	}
	for i, name := range slices.Concat(l.vocabulary.Conditions, l.vocabulary.Sensors) {
		if !l.Has(i) {
			return missing(name, unknown, "log it in each tick, or fill one with 0 if the player could not sense it")
		}
	}
	l.warnOfUnknown(unknown)
	return nil
}

func missing(column string, unknown []string, advice string) error {
	for _, name := range unknown {
		if _, near := suggest.Slip(name, column); near {
			return fmt.Errorf("there is no column %q; if that is %q, rename it", column, suggest.Shorten(name))
		}
	}
	if unknown != nil {
		advice += "; the world has no " + suggest.Shorten(strings.Join(unknown, ", "))
	}
	return fmt.Errorf("there is no column %q; %s", column, advice)
}

// beginsOne reports whether a cell is the first part of a name, and not the whole of any.
func beginsOne(cell string, names []string) bool {
	return !slices.Contains(names, cell) && slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, cell) })
}

// actionsIn undoes [ActionText].
func actionsIn(cell string, names []string) (actions []int, err error) {
	number := func(cell string) int {
		if i := slices.Index(names, cell); i >= 0 {
			return i + 1
		}
		return 1 + slices.IndexFunc(names, func(name string) bool { return folded(name) == folded(cell) })
	}
	if whole := number(cell); whole > 0 {
		return []int{whole}, nil
	} else if cell == "" || folded(cell) == "idle" {
		return nil, nil
	}
	for part := range strings.SplitSeq(cell, "+") {
		if number(part) == 0 {
			return nil, suggest.Unknown("action", part, names)
		}
		actions = append(actions, number(part))
	}
	return actions, nil
}
