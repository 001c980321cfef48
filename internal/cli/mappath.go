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
	nearest := command.Flags().Bool("nearest", false, "go as near as can be to a goal that cannot be reached")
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
		if *nearest && *queries != "" {
			return usagef("--nearest is for two points, not --scen")
		}
		decoded, err := p.loadMap(args[0], options)
		if err != nil {
			return err
		}
		graph := nav.New(decoded.Map.Grid())
		if *queries != "" {
			return p.answerQueries(command.Context(), graph, *queries, *asJSON)
		}
		answer, err := findRoute(graph, args[1], args[2], *nearest)
		if err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		return p.printRoute(answer, *asJSON)
	}
	return command
}

type routeAnswer struct {
	Cost    *float64     `json:"cost"`
	Route   [][2]float64 `json:"route"`
	Reached *bool        `json:"reached,omitempty"` // with --nearest
	short   float64      // of the goal
}

func findRoute(graph *nav.Graph, fromText, toText string, nearest bool) (answer routeAnswer, err error) {
	grid := graph.Grid()
	start, errStart := parsePoint(fromText)
	goal, errGoal := parsePoint(toText)
	from, errFrom := openCell(grid, start, fromText)
	to, errTo := openCell(grid, goal, toText)
	if err := cmp.Or(errStart, errGoal, errFrom); err != nil {
		return answer, err
	}
	var cells []mapfmt.Cell
	switch {
	case nearest:
		cells = graph.RouteNear(from, goal)
		end := cells[len(cells)-1]
		answer.Reached, answer.short = new(errTo == nil && end == to), grid.Center(end).Dist(goal)
	case errTo != nil:
		return answer, fmt.Errorf("%w; --nearest goes as near to it as can be", errTo)
	default:
		cells = graph.Route(from, to)
	}
	answer.Cost, answer.Route = cost(graph, cells), [][2]float64{}
	for _, cell := range cells {
		at := grid.Center(cell)
		answer.Route = append(answer.Route, [2]float64{at.X, at.Y})
	}
	return answer, nil
}

func parsePoint(text string) (mapfmt.Point, error) {
	xText, yText, _ := strings.Cut(text, ",")
	x, errX := textfile.Number(xText)
	y, errY := textfile.Number(yText)
	if errX != nil || errY != nil || strings.Count(text, ",") != 1 {
		return mapfmt.Point{}, fmt.Errorf("%q is not a point such as 3,4.5", text)
	}
	return mapfmt.Point{X: x, Y: y}, nil
}

func openCell(grid *mapfmt.Grid, at mapfmt.Point, text string) (mapfmt.Cell, error) {
	cell, inside := grid.CellAt(at)
	if box := grid.Bounds(); !inside {
		return 0, fmt.Errorf("the point %s is outside the map, which runs from %s,%s to %s,%s", text,
			textfile.Rounded(box.Min.X, 9), textfile.Rounded(box.Min.Y, 9), textfile.Rounded(box.Max.X, 9), textfile.Rounded(box.Max.Y, 9))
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

func (p *program) printRoute(answer routeAnswer, asJSON bool) error {
	if answer.Reached != nil && !*answer.Reached {
		p.warn("the goal cannot be reached; the route ends " + textfile.Rounded(answer.short, 5) + " from it")
	}
	if asJSON {
		return printJSON(p, answer)
	}
	lines := []string{costText(answer.Cost)}
	if answer.Cost != nil {
		lines[0] = "cost " + lines[0]
	}
	for _, at := range answer.Route {
		lines = append(lines, textfile.Rounded(at[0], 9)+","+textfile.Rounded(at[1], 9))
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
