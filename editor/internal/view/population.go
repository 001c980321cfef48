package view

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/editor/internal/playback"
	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/evolve"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/genome"
	"github.com/mooreland/mooreland/internal/palette"
)

type populationView struct {
	pairs   bool // show the breeding, and not the ranking
	offset  float64
	diagram agentPane
}

type specimen = evolve.Scored[genome.Genome]

func (v *populationView) show(a *App, box geom.Rect) {
	u, s := a.u, a.s
	s.SyncMap()
	bottom, row := ui.CutBottom(&box, barHeight), strip(u, ui.CutTop(&box, 34))
	lower := ui.CutBottom(&box, max(190, math.Round(0.3*box.Dy())))
	if u.Button(ui.CutLeft(&row, 130), ui.Button{Name: "Next generation", Tip: "Make one generation of the classic search", On: true}) {
		if s.Run.Active() && s.Run.Plan.Settings.Search == "classic" {
			s.StepGeneration()
		} else if s.Report(s.Set("search", "classic")) && (s.Plan.Builtin().Name == "" || s.Report(s.Set("agent", "machine"))) {
			s.Evolve(true)
		}
	}
	ui.CutLeft(&row, 12)
	heatMaps := s.Run != nil && s.Run.Breeding == nil && s.Run.Matchups != nil
	var diversity []float64
	hint := "Click a genome to play it"
	if run := s.Run; run != nil && run.Breeding != nil {
		diversity = run.Diversity
		v.showModes(u, &row)
		v.showGeneration(a, row, box, run)
	} else if heatMaps {
		u.Label(row, "Each generation's champion against every other's", ui.Style{Align: 1})
		a.showHeatMaps(box.Inset(8), run)
		hint = "Click a cell to watch those two"
	} else {
		u.Paragraph(geom.Around(box.Center(), geom.Pt(440, 60)), "Here the classic genetic algorithm breeds machines, one generation at a time: "+
			"who is fittest, who pairs with whom, and which genes are swapped or mutated. Click Next generation.", ui.Style{Color: palette.Muted, Align: 0.5})
	}

	u.Fill(lower, palette.Panel)
	if !heatMaps {
		u.Chart(ui.CutRight(&lower, min(0.27*lower.Dx(), 320)).Inset(6), ui.Chart{
			Title: "Diversity", FromZero: true, XLabel: "generation", Empty: "The share of genes in which two survivors differ.",
			Series: []ui.Series{{Color: palette.Accent, Width: 2, Points: ui.Indexed(diversity)}},
		})
	}
	player := s.Stage.Player
	if s.Judged() {
		if m := s.Lead().Machine; m != nil {
			header := ui.Pad(ui.CutTop(&lower, 26), 8, 3)
			v.diagram.diagram.show(a, header, lower, a.s.Role(), m, nil)
		}
		u.Label(strip(u, bottom), a.judgeNote(), ui.Muted())
		return
	}
	if player == nil {
		u.Paragraph(lower.Inset(12), s.Stage.Problem.Error(), ui.Style{Color: palette.Danger})
		strip(u, bottom)
		return
	}
	s.Stage.Clock.Run(a.elapsed, player)
	a.showScene(player.Scene(), ui.CutLeft(&lower, lower.Dy()))
	v.diagram.show(a, lower, player.Scene(), firstOfRole(player.Scene().Things(), a.s.Role()), nil)
	a.showTransport(bottom, transport{players: []*playback.Player{player}, role: s.Role(), restart: s.Restart, hint: hint})
}

func (v *populationView) showModes(u *ui.UI, row *geom.Rect) {
	for i, name := range []string{"Ranking", "Breeding"} {
		tip := []string{"The survivors, best first", "Who paired with whom, and what became of their genes"}[i]
		if u.Button(ui.Pad(ui.CutLeft(row, 84), 2, 0), ui.Button{Name: name, Tip: tip, On: v.pairs == (i == 1), Color: palette.Muted}) {
			v.pairs, v.offset = i == 1, 0
		}
	}
}

func (v *populationView) showGeneration(a *App, header, box geom.Rect, run *session.Run) {
	u, b := a.u, run.Breeding
	newcomers := 0
	survived := map[int]bool{}
	for _, survivor := range b.Survivors {
		survived[survivor.From] = true
		if survivor.From >= len(b.Parents) {
			newcomers++
		}
	}
	summary := fmt.Sprintf("Generation %d: %d children and %d parents survived", len(run.Best)-1, newcomers, len(b.Survivors)-newcomers)
	if len(b.Parents) == 0 {
		summary = fmt.Sprintf("Generation 0: %d random genomes", newcomers)
	}
	u.Label(header, summary, ui.Style{Align: 1})
	v.showKey(a, ui.Pad(ui.CutTop(&box, 26), 8, 0))
	g := genomes{App: a, run: run, states: run.Plan.Settings.States}
	g.side = math.Floor(min(max(10, box.Dy()/6/float64(g.states)), 130/float64(g.states))) * float64(g.states)
	box = ui.Pad(box, 8, 2)
	if !v.pairs {
		v.grid(a, box, len(b.Survivors), geom.Pt(g.side+14, g.side+26), func(i int, tile geom.Rect) {
			from := b.Survivors[i].From
			g.tile(fmt.Sprint("Rank ", i+1), tile, b.Survivors[i].Scored, from >= len(b.Parents) && len(b.Parents) > 0, false, nil)
		})
	} else if len(b.Children) == 0 {
		u.Label(box, "The first generation has no parents. Make another.", ui.Style{Color: palette.Muted, Align: 0.5})
	} else {
		v.grid(a, box, (len(b.Children)+1)/2, geom.Pt(4*(g.side+14)+40, g.side+50), func(pair int, card geom.Rect) { g.pair(card.Inset(3), pair, survived) })
	}
}

func (v *populationView) grid(a *App, box geom.Rect, count int, size geom.Point, item func(int, geom.Rect)) {
	columns := max(1, int((box.Dx()-10)/size.X))
	rows := (count + columns - 1) / columns
	a.u.Scroll("genomes", box, float64(rows)*size.Y, &v.offset, func(content geom.Rect) {
		a.u.Rows(content, rows, size.Y, func(row int, line geom.Rect) {
			for i, place := range ui.Columns(line, columns, 0)[:min(columns, count-row*columns)] {
				item(row*columns+i, place)
			}
		})
	})
}

func (v *populationView) showKey(a *App, row geom.Rect) {
	u := a.u
	u.Tip(row, "Each grid is a genome: a row is the state that a transition leaves, a column the state that it enters, and the colour its condition. In a Mealy genome the number is the action.")
	entry := func(name string, mark func(geom.Rect)) {
		mark(geom.Around(ui.CutLeft(&row, 16).Center(), geom.Pt(11, 11)))
		u.Label(ui.CutLeft(&row, u.Width(name, ui.Muted())+10), name, ui.Muted())
	}
	for i, condition := range a.s.Spec.Conditions {
		entry(condition.Name, func(box geom.Rect) { u.Fill(box, conditionColor(uint8(i+1))) })
	}
	ui.CutLeft(&row, 16)
	frame := func(box geom.Rect) { u.Card(box, palette.Backdrop, palette.Accent) }
	if !v.pairs {
		entry("a child, new in this generation", frame)
		return
	}
	entry("swapped", func(box geom.Rect) { u.Paint(func() { markGene(u.Painter, box, true, false) }) })
	entry("mutated", func(box geom.Rect) { u.Paint(func() { markGene(u.Painter, box, false, true) }) })
	entry("survived", frame)
}

func conditionColor(condition uint8) palette.Color {
	switch condition {
	case 0:
		return palette.Control
	case session.OtherGuard:
		return palette.Muted
	}
	return palette.Numbered(int(condition) + 1)
}

func markGene(p *ui.Painter, cell geom.Rect, swapped, mutated bool) {
	if swapped {
		p.Outline(cell.Inset(0.5).Corners(), 1.2, palette.White.Solid())
	}
	if mutated {
		corner := geom.Pt(cell.Max.X-cell.Dx()/4, cell.Min.Y+cell.Dy()/4)
		p.Circle(corner, cell.Dx()/4+1, palette.Ink.Solid())
		p.Circle(corner, cell.Dx()/4, palette.White.Solid())
	}
}

// genomes draws a run's genomes as grids of one size.
type genomes struct {
	*App
	run    *session.Run
	states int
	side   float64
}

func (g genomes) pair(card geom.Rect, pair int, survived map[int]bool) {
	u, b := g.u, g.run.Breeding
	u.Round(card, palette.Bar)
	first := b.Children[2*pair]
	u.Label(ui.Pad(ui.CutTop(&card, 20), 8, 0), fmt.Sprintf("Rank %d × rank %d", first.Parent+1, first.Mate+1), ui.Muted())
	halves := ui.Columns(ui.Pad(card, 4, 0), 2, 20)
	u.Label(geom.XYWH(halves[0].Max.X, card.Min.Y, 20, g.side+8), "→", ui.Style{Size: 15, Color: palette.Muted, Align: 0.5})
	for i, parent := range []int{first.Parent, first.Mate} {
		g.tile(fmt.Sprint("Parent ", parent+1), ui.Columns(halves[0], 2, 0)[i], b.Parents[parent], survived[parent], !survived[parent], nil)
		if index := 2*pair + i; index < len(b.Children) {
			lives := survived[len(b.Parents)+index]
			g.tile(fmt.Sprint("Child ", index+1), ui.Columns(halves[1], 2, 0)[i], b.Children[index].Scored, lives, !lives, &b.Children[index])
		}
	}
}

func (g genomes) tile(name string, box geom.Rect, s specimen, framed, faded bool, child *evolve.Child[genome.Genome]) {
	u, m := g.u, s.Genome.Driver().Machine
	fitness := textfile.Rounded(s.Score.Fitness, 1)
	grid := geom.XYWH(math.Round(box.Center().X-g.side/2), math.Round(box.Min.Y+5), g.side, g.side)
	tip := fmt.Sprintf("%s: fitness %s, %s", name, fitness, size(m))
	if u.Over(grid) {
		u.Float(u.Mouse, tip+"\n"+g.describeGene(s.Genome, u.Mouse.Sub(grid.Min).Mul(float64(g.states)/g.side)))
		tip = ""
	}
	if u.Row(name, box.Inset(1), g.s.Stage.Driver.Machine == m, tip) {
		g.s.Watch(session.Machine(fmt.Sprintf("Run %d, %s (%s, %s)", g.run.Number, strings.ToLower(name), m.Kind, fitness), m))
	}
	if framed {
		u.Fill(grid.Inset(-3), palette.Accent)
	}
	u.Fill(grid.Inset(-1), palette.Backdrop)
	style := ui.Style{Size: 11, Align: 0.5}
	if faded {
		style.Color = palette.Dim
	}
	u.Label(geom.XYWH(box.Min.X, grid.Max.Y+4, box.Dx(), 13), fitness, style)
	u.Paint(func() {
		genes, cell := session.Genes(s.Genome, g.states), g.side/float64(g.states)
		var crossed []fsm.Gene
		if child != nil {
			crossed = session.Genes(child.Crossed, g.states)
		}
		place := func(i int) geom.Rect {
			return geom.XYWH(grid.Min.X+float64(i%g.states)*cell, grid.Min.Y+float64(i/g.states)*cell, max(cell-1, 1), max(cell-1, 1))
		}
		for i, gene := range genes {
			u.Rect(place(i), conditionColor(gene.Condition).Solid())
		}
		for i, gene := range genes {
			if gene.Action != 0 && cell >= 10 {
				u.Text(place(i).Center(), min(cell-2, 12), strconv.Itoa(int(gene.Action)), palette.Ink.Solid())
			}
			if child != nil { // under rules a whole row is one gene
				markGene(u.Painter, place(i), child.Swapped[i*len(child.Swapped)/len(genes)], crossed[i] != gene)
			}
		}
	})
}

// describeGene words the transitions of the gene at a place in the grid, counted in genes.
func (g genomes) describeGene(shown genome.Genome, at geom.Point) string {
	m, vocabulary := shown.Driver().Machine, g.s.Spec.Vocabulary()
	from, to := min(int(at.Y), g.states-1), min(int(at.X), g.states-1)
	if max(from, to) >= len(m.States) {
		return "This machine has only " + textfile.Count(len(m.States), "state")
	}
	names := vocabulary.StateNames(m)
	var lines []string
	for _, t := range m.States[from].Transitions {
		if line := names[from] + " → " + names[to] + ": " + vocabulary.GuardText(t.Guard); t.To == to && m.Kind == fsm.Mealy {
			lines = append(lines, line+" / "+vocabulary.ActionText(t.Actions))
		} else if t.To == to {
			lines = append(lines, line)
		}
	}
	return cmp.Or(strings.Join(lines, "\n"), names[from]+" → "+names[to]+": no transition")
}
