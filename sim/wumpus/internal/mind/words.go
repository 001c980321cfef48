package mind

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/wumpus/internal/grid"
	"github.com/mooreland/mooreland/sim/wumpus/internal/odds"
)

func (k Killer) noun() string    { return [...]string{Pit: "pit", Wumpus: "wumpus"}[k] }
func (k Killer) warning() string { return [...]string{Pit: "breeze", Wumpus: "stench"}[k] }

// Percent words a chance, and never rounds it to a certainty.
func Percent(chance float64) string {
	switch rounded := math.Round(100 * chance); {
	case rounded == 0 && chance > 0:
		return "<1%"
	case rounded == 100 && chance < 1-alike:
		return ">99%"
	default:
		return kit.FormatNumber(rounded) + "%"
	}
}

func series(words []string, conjunction string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

func (k *Knowledge) names(cells []grid.Cell, conjunction string) string {
	const most = 5
	var names []string
	for _, c := range cells[:min(len(cells), most)] {
		names = append(names, k.Rules.Grid.Name(c))
	}
	if len(cells) > most {
		names[most-1] = fmt.Sprint(len(cells)-most+1, " more")
	}
	return series(names, conjunction)
}

// Sensed words what came of the last move.
func (k *Knowledge) Sensed() string {
	g, p := k.Rules.Grid, k.Percept
	var senses []string
	for i, sensed := range []bool{p.Breeze, p.Stench, p.Glitter, p.Exit && k.Exit != k.Rules.Entry} {
		if sensed {
			senses = append(senses, []string{"a breeze", "a stench", "a treasure", "the exit"}[i])
		}
	}
	if !p.Breeze && !p.Stench {
		senses = append(senses, "no breeze", "no stench")
	}
	here := g.Name(k.At) + ": " + series(senses, "and") + "."
	switch {
	case p.KilledBy != Nothing:
		fate := [...]string{Pit: "Fell into a pit at ", Wumpus: "Eaten by a wumpus at "}[p.KilledBy] + g.Name(g.Step(k.from, k.last.Way)) + "."
		if k.Deaths == k.Rules.Lives {
			return fate
		}
		return fate + " Back at the entry, " + here
	case k.last.Act == Take:
		return "Has the treasure."
	case p.Scream:
		return "A scream: a wumpus is dead."
	case k.last.Act == Shoot:
		return "No scream: the arrow missed."
	case k.Notes[k.At].Visits > 1:
		return "Again at " + here
	}
	return "At " + here
}

// Deduced words what followed from that, if anything did.
func (k *Knowledge) Deduced() string {
	var sentences []string
	var safe []grid.Cell
	for rest := k.findings; len(rest) > 0; {
		first := rest[0]
		var cells []grid.Cell
		for ; len(rest) > 0 && rest[0].about == first.about && rest[0].by == first.by && rest[0].evidence == first.evidence; rest = rest[1:] {
			c := rest[0].cell
			cells = append(cells, c)
			if k.Safe(c) && k.Notes[c].Visits == 0 && k.Notes[c].onFrontier && !slices.Contains(safe, c) {
				safe = append(safe, c)
			}
		}
		if sentence := k.argue(first, cells); sentence != "" {
			sentences = append(sentences, sentence)
		}
	}
	needsArguing := slices.ContainsFunc(k.findings, func(f finding) bool { return f.by != unwarned })
	if !needsArguing && !k.Percept.Breeze && !k.Percept.Stench && sentences != nil {
		sentences = []string{"So no pit or wumpus is beside it."}
	}
	if safe != nil {
		sentences = append(sentences, "That proves "+k.names(safe, "and")+" safe.")
	}
	return strings.Join(sentences, " ")
}

// argue words findings of one kind.
func (k *Knowledge) argue(f finding, cells []grid.Cell) string {
	noun, warning, g := f.about.noun(), f.about.warning(), k.Rules.Grid
	switch f.by {
	case unwarned:
		return fmt.Sprintf("No %s, so no %s at %s.", warning, noun, k.names(cells, "or"))
	case warned:
		return k.suspect(f)
	case lastSuspect:
		if f.about == Wumpus && k.Wumpus(f.cell) == RuledOut {
			noun = "dead wumpus"
		} else if f.about == Wumpus && k.Wumpus(f.cell) != Proved {
			noun = "wumpus, dead or alive,"
		}
		return fmt.Sprintf("Only %s is left to explain the %s at %s, so a %s is there.", g.Name(f.cell), warning, g.Name(f.evidence), noun)
	case flewThrough:
		return fmt.Sprintf("So no wumpus lives at %s.", k.names(cells, "or"))
	case struck:
		return fmt.Sprintf("It was the one at %s.", g.Name(f.cell))
	case struckFirst:
		return fmt.Sprintf("If one was at %s, the arrow met it first.", g.Name(f.cell))
	case accountedFor:
		if k.Percept.Scream && k.Rules.Wumpuses == 1 {
			return "There was only one, so none is left."
		} else if k.Rules.Wumpuses <= 1 {
			return [...]string{"There is no wumpus.", "There is only one wumpus, so it is nowhere else."}[k.Rules.Wumpuses]
		}
		return fmt.Sprintf("All %d wumpuses are accounted for, so none lives anywhere else.", k.Rules.Wumpuses)
	}
	return "" // a death speaks for itself
}

// suspect words where a warning points, unless a proof is about to.
func (k *Knowledge) suspect(f finding) string {
	if slices.ContainsFunc(k.findings, func(other finding) bool {
		return other.about == f.about && other.by == lastSuspect && other.evidence == f.cell
	}) {
		return ""
	}
	var suspects []grid.Cell
	culprit := ""
	for _, c := range k.Rules.Grid.Beside(f.cell) {
		fact := k.pits.Facts[c]
		if f.about == Wumpus {
			fact = k.wumpuses.verdict(c)
		}
		if fact == odds.Present {
			culprit = fmt.Sprintf("The %s at %s explains the %s", f.about.noun(), k.Rules.Grid.Name(c), f.about.warning())
		} else if fact == odds.Open {
			suspects = append(suspects, c)
		}
	}
	switch {
	case culprit != "" && suspects != nil:
		return culprit + ", but another may be at " + k.names(suspects, "or") + "."
	case culprit != "":
		return culprit + "."
	case suspects == nil:
		return "The stench is a dead wumpus's."
	case f.about == Wumpus && k.screamed:
		return "A wumpus may be at " + k.names(suspects, "or") + ", unless the stench is a dead one's."
	}
	return fmt.Sprintf("A %s may be at %s.", f.about.noun(), k.names(suspects, "or"))
}

// Why words the reason for the move that Choose or Do has just returned.
func (a *Agent) Why(move Move) string {
	p, g := a.plan, a.Rules.Grid
	switch {
	case move.Act == GiveUp:
		return a.despair()
	case move.Act == Pass:
		return [...]string{
			Idle: "Does nothing.", Explore: "Cannot explore: no unvisited cell is proved safe.", Gamble: "Cannot take a risk: no doubtful cell is within reach.",
			Hunt: "Cannot shoot: it needs an arrow and a suspected wumpus.", Fetch: "Cannot take: it has a treasure, or knows of none.",
			Leave: "Cannot go to the exit: it is there, or has not found it.",
		}[p.errand]
	case move.Act == Take && a.byValue():
		return "Takes the treasure: " + a.goalValue().String() + "."
	case move.Act == Take:
		return "Takes the treasure."
	case a.swerve != straightOn:
		return fmt.Sprintf([...]string{
			firing: "Shoots %s: a wumpus may have moved to %s.", dodging: "Steps %s, out of the way: a wumpus may have moved to %s.",
			braving: "Steps %s, although a wumpus may have moved to %s.",
		}[a.swerve], move.Way, g.Name(p.route[len(p.route)-1]))
	case move.Act == Shoot:
		return fmt.Sprintf("Shoots %s into %s", move.Way, a.purpose())
	case p.errand == Hunt:
		return fmt.Sprintf("Steps %s, on the way to shoot into %s", move.Way, a.purpose())
	case len(p.route) > 1:
		return fmt.Sprintf("Steps %s, on the way to %s", move.Way, a.purpose())
	}
	return fmt.Sprintf("Steps %s to %s", move.Way, a.purpose())
}

// purpose names the goal, and says why it is.
func (a *Agent) purpose() string {
	p, name := a.plan, a.Rules.Grid.Name(a.plan.goal)
	switch {
	case p.errand == Fetch && a.byValue():
		return name + ", where it saw the treasure: " + a.goalValue().String() + "."
	case p.errand == Fetch:
		return name + ", where it saw the treasure."
	case p.errand == Leave:
		return "the exit at " + name + "."
	case p.errand == Explore && a.byValue():
		return name + a.safeChoice() + "."
	case p.errand == Explore && a.Rules.Roaming:
		return name + ", the nearest unvisited cell that is proved to have no pit."
	case p.errand == Explore && a.Classic:
		return name + ", the cheapest to reach of the unvisited cells proved safe" + a.tieBreak() + "."
	case p.errand == Explore:
		return name + ", the nearest unvisited cell that is proved safe."
	case p.errand == Hunt && a.Wumpus(p.goal) == Proved:
		return name + ", to kill the wumpus that is proved to be there."
	case p.errand == Hunt && a.Classic:
		return name + ", where a wumpus is suspected. Hit or miss, none will live there."
	case p.errand == Hunt:
		pit, live := a.Chances(p.goal)
		return fmt.Sprintf("%s, where the chance of a wumpus is %s. Hit or miss, the risk there falls to %s.", name, Percent(live), Percent(pit))
	case a.lair(p.goal) == odds.Present && a.Quiver < a.Rules.Arrows:
		return name + " and the wumpus there: it bars the way, and only dying brings the arrows back."
	}
	return name + a.wager() + "."
}

// String gives "F = 23 (g 3, h 20)".
func (v Value) String() string { return fmt.Sprintf("F = %d (g %d, h %d)", v.F(), v.G, v.H) }

func (a *Agent) safeChoice() string {
	proved := "proved safe"
	if a.Rules.Roaming {
		proved = "proved to have no pit"
	}
	text := fmt.Sprintf(": %s, the least of the unvisited cells %s%s", a.goalValue(), proved, a.tieBreak())
	if a.Treasure != grid.Nowhere && !a.Carrying {
		text += ". The treasure's F is higher"
	}
	return text
}

func (a *Agent) wager() string {
	p, noun, amount := a.plan, "risk", Percent
	if a.Classic {
		noun, amount = "danger", func(points float64) string { return kit.Rounded(points, 0) }
	}
	switch {
	case a.byValue() && p.options == 1:
		return fmt.Sprintf(", the only doubtful cell within reach: %s", a.goalValue())
	case a.byValue() && (p.begun || p.nextBest > math.MaxFloat32): // a step changes the others' g
		return fmt.Sprintf(": %s is the least%s", a.goalValue(), a.tieBreak())
	case a.byValue():
		return fmt.Sprintf(": %s is the least (the next is %s)%s", a.goalValue(), amount(p.nextBest), a.tieBreak())
	case p.options == 1:
		return fmt.Sprintf(", the only doubtful cell within reach; its %s is %s", noun, amount(p.peril))
	case p.nextBest < math.MaxFloat32:
		return fmt.Sprintf(", whose %s of %s is the least (the next is %s)%s", noun, amount(p.peril), amount(p.nextBest), a.tieBreak())
	}
	return fmt.Sprintf(", whose %s of %s is the least%s", noun, amount(p.peril), a.tieBreak())
}

func (a *Agent) tieBreak() string {
	switch ties := a.plan.ties; {
	case ties < 2:
		return ""
	case a.Classic:
		return fmt.Sprintf(", by lot among %d equals", ties)
	default:
		return fmt.Sprintf("; of %d equals, no other leads to more new cells", ties)
	}
}

func (a *Agent) despair() string {
	missing := "a treasure"
	if a.Treasure != grid.Nowhere {
		missing = "the exit"
	}
	if slices.ContainsFunc(a.Frontier, func(c grid.Cell) bool { return a.Pit(c) != Proved }) {
		return "Stops: the board is hopeless. It has not found " + missing + ", and a wumpus that it cannot shoot bars the only way on."
	}
	return "Stops: the board is hopeless. It has been everywhere that pits allow, and has not found " + missing + "."
}
