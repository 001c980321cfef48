package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/scen"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim/nav"
)

func (p *program) mapPath(options *mapfmt.Options) *cobra.Command {
	command := &cobra.Command{
		Use: "path FILE (X,Y X,Y | --scen FILE)", Short: "Find a cheapest route, or answer a Moving AI scenario file", Args: cobra.RangeArgs(1, 3),
		Example: "  mooreland map path house 3,3 45,45\n  mooreland map path plan.mp -- -3,-3 4,4",
	}
	queries, asJSON := command.Flags().String("scen", "", "a Moving AI scenario `FILE`, in its own cells"), addJSONFlag(command)
	command.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		if strings.Contains(err.Error(), ",") {
			return usagef("put -- before points that start with a minus, and flags before that")
		}
		return suggestFlag(command, err)
	})
	command.RunE = func(command *cobra.Command, args []string) error {
		if want := map[bool]int{true: 3, false: 1}[*queries == ""]; len(args) != want {
			return usagef("give two points or --scen")
		}
		decoded, err := p.loadMap(args[0], options)
		if err != nil {
			return err
		}
		graph := nav.New(decoded.Map.Grid())
		if *queries != "" {
			return p.answerQueries(command.Context(), graph, *queries, *asJSON)
		}
		from, errFrom := parseCell(graph.Grid(), args[1])
		to, errTo := parseCell(graph.Grid(), args[2])
		if err := cmp.Or(errFrom, errTo); err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		return p.printRoute(graph, graph.Route(from, to), *asJSON)
	}
	return command
}

func parseCell(grid *mapfmt.Grid, text string) (mapfmt.Cell, error) {
	xText, yText, _ := strings.Cut(text, ",")
	x, errX := textfile.Number(xText)
	y, errY := textfile.Number(yText)
	if errX != nil || errY != nil || strings.Count(text, ",") != 1 {
		return 0, fmt.Errorf("%q is not a point such as 3,4.5", text)
	}
	cell, inside := grid.CellAt(mapfmt.Point{X: x, Y: y})
	if box := grid.Bounds(); !inside {
		return 0, fmt.Errorf("the point %s is outside the map, which runs from %s,%s to %s,%s", text,
			textfile.Format(box.Min.X), textfile.Format(box.Min.Y), textfile.Format(box.Max.X), textfile.Format(box.Max.Y))
	}
	if grid.Blocked(cell) {
		return 0, fmt.Errorf("the point %s is inside a wall", text)
	}
	return cell, nil
}

// cost is nil where there is no route.
func cost(graph *nav.Graph, route []mapfmt.Cell) *float64 {
	if len(route) == 0 {
		return nil
	}
	return new(graph.Length(route))
}

func costText(cost *float64) string {
	if cost == nil {
		return "no route"
	}
	return textfile.Rounded(*cost, 5)
}

func (p *program) printRoute(graph *nav.Graph, cells []mapfmt.Cell, asJSON bool) error {
	answer := struct {
		Cost  *float64     `json:"cost"`
		Route [][2]float64 `json:"route"`
	}{cost(graph, cells), [][2]float64{}}
	text := costText(answer.Cost)
	if cells != nil {
		text = "cost " + text
	}
	lines := []string{text}
	for _, cell := range cells {
		at := graph.Grid().Center(cell)
		answer.Route, lines = append(answer.Route, [2]float64{at.X, at.Y}), append(lines, textfile.Rounded(at.X, 9)+","+textfile.Rounded(at.Y, 9))
	}
	if asJSON {
		return printJSON(p, answer)
	}
	_, err := fmt.Fprintln(p.out, strings.Join(lines, "\n"))
	return err
}

func (p *program) answerQueries(ctx context.Context, graph *nav.Graph, path string, asJSON bool) error {
	data, err := safefile.Read(path)
	if err != nil {
		return err
	}
	queries, err := scen.Parse(path, data, graph.Grid())
	if err != nil {
		return err
	}
	var answer struct {
		Costs []*float64 `json:"costs"`
	}
	var lines []string
	for _, query := range queries {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		c := cost(graph, graph.Route(query.From, query.To))
		if c != nil {
			*c /= graph.Grid().CellSize
		}
		answer.Costs, lines = append(answer.Costs, c), append(lines, costText(c))
	}
	if asJSON {
		return printJSON(p, answer)
	}
	_, err = fmt.Fprintln(p.out, strings.Join(lines, "\n"))
	return err
}
