// Package scen reads the route queries of Moving AI scenario files.
package scen

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/mapfmt"
)

// A Query is two cells and the published length of the route between them.
type Query struct {
	From, To mapfmt.Cell
	Optimal  float64
}

// Parse reads lines of "bucket map width height x y x y optimal", with y from the top.
func Parse(name string, data []byte, grid *mapfmt.Grid) (queries []Query, err error) {
	if err := safefile.Within(name, data, "route queries", 16<<20); err != nil {
		return nil, err
	}
	text, err := textfile.DecodeFigures(name, data)
	if err != nil {
		return nil, err
	}
	number := 0
	for line := range strings.Lines(text) {
		number++
		fields := strings.Fields(line)
		if len(fields) == 0 || strings.EqualFold(fields[0], "version") || fields[0][0] == '#' {
			continue
		}
		query, err := parseQuery(fields, grid)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, number, err)
		}
		queries = append(queries, query)
	}
	if queries == nil {
		return nil, fmt.Errorf("%s: the file is empty, or holds no query", name)
	}
	return queries, nil
}

func parseQuery(fields []string, grid *mapfmt.Grid) (query Query, err error) {
	if len(fields) < 9 {
		return query, fmt.Errorf("a query has 9 fields, and this line has %d", len(fields))
	}
	fields = fields[len(fields)-7:] // the map's name may hold spaces
	var n [6]int
	for i := range n {
		n[i], err = strconv.Atoi(fields[i])
		if err != nil {
			return query, fmt.Errorf("%q is not a whole number", suggest.Shorten(fields[i]))
		}
	}
	if n[0] != grid.Width || n[1] != grid.Height {
		return query, fmt.Errorf("the query is for a map of %d×%d cells, and this one is %d×%d", n[0], n[1], grid.Width, grid.Height)
	}
	if min(n[2], n[3], n[4], n[5]) < 0 || max(n[2], n[4]) >= grid.Width || max(n[3], n[5]) >= grid.Height {
		return query, fmt.Errorf("%d,%d or %d,%d is outside the map", n[2], n[3], n[4], n[5])
	}
	query.From, query.To = grid.Cell(n[2], grid.Height-1-n[3]), grid.Cell(n[4], grid.Height-1-n[5])
	query.Optimal, err = textfile.Number(fields[6])
	return query, err
}
