package fsm

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
)

// ParseMatrix reads a genome. The short form has a digit for each gene and
// commas between rows: "020,003,020". The long form allows numbers above 9:
// "0,2,0 || 0,0,3 || 0,2,0". A Mealy genome adds its actions after a slash,
// or on a second line. The thesis's "Individuo:" and "---> f = 12.5" are passed over.
func ParseMatrix(text string) (Matrix, error) {
	x, err := parseLines(withoutCaptions(text))
	if count := strings.Count(text, ">"); count > 1 { // or the second would pass for the first one's actions
		err = fmt.Errorf("it holds %d individuals, each with its fitness; give one", count)
	}
	if err != nil {
		return Matrix{}, fmt.Errorf("genome %q: %w", suggest.Shorten(text), err)
	}
	return x, nil
}

// LooksLikeMatrix reports whether text is meant as a genome, right or wrong, and hardly as a file's name.
func LooksLikeMatrix(text string) bool {
	bare := withoutCaptions(text)
	return strings.IndexAny(bare, "0123456789") == 0 && (filepath.Ext(bare) == "" || bare != strings.TrimSpace(text))
}

// withoutCaptions leaves a line break for each, in case pasting has joined the lines.
func withoutCaptions(text string) string {
	text = strings.TrimSpace(text)
	if !strings.ContainsAny(text, ":=") {
		return text
	}
	captions := regexp.MustCompile(`(?i)individuo *\d* *:|([-–—−]+ ?>|→)\s*f\s*=(.*\n|\pZ*\S*)`)
	return strings.TrimSpace(captions.ReplaceAllString(text, "\n"))
}

// parseLines tries what a line break may stand for: nothing, the end of a row, or the slash.
func parseLines(text string) (Matrix, error) {
	x, err := parseMatrix(text)
	var lines []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	if err == nil || len(lines) < 2 {
		return x, err
	}
	rowEnd := ","
	if strings.Contains(text, "|") {
		rowEnd = "||"
	}
	if x, err := parseMatrix(strings.Join(lines, rowEnd)); err == nil {
		return x, nil
	}
	conditions, actions := strings.Join(lines[:len(lines)/2], rowEnd), strings.Join(lines[len(lines)/2:], rowEnd)
	if _, _, notSquare := parseSquare(conditions); notSquare != nil || strings.Contains(text, "/") {
		return Matrix{}, err
	}
	return parseMatrix(conditions + "/" + actions)
}

func parseMatrix(text string) (Matrix, error) {
	conditionText, actionText, mealy := strings.Cut(text, "/")
	conditions, states, err := parseSquare(conditionText)
	if err != nil {
		return Matrix{}, err
	}
	x := Matrix{Kind: Moore, States: states, Genes: make([]Gene, len(conditions))}
	for i, condition := range conditions {
		x.Genes[i].Condition = condition
	}
	if !mealy {
		return x, nil
	}
	actions, rows, err := parseSquare(actionText)
	if err != nil {
		return Matrix{}, fmt.Errorf("among its actions, %w", err)
	}
	if rows != states {
		return Matrix{}, fmt.Errorf("it has %s of conditions but %d of actions", textfile.Count(states, "row"), rows)
	}
	x.Kind = Mealy
	for i, action := range actions {
		if x.Genes[i].Condition != 0 {
			x.Genes[i].Action = action
		}
	}
	return x, nil
}

func parseSquare(text string) (numbers []uint8, size int, err error) {
	long := strings.Contains(text, "|")
	rows := strings.FieldsFunc(strings.TrimSpace(text), func(r rune) bool {
		return r == '|' || !long && (r == ',' || unicode.IsSpace(r))
	})
	if len(rows) == 0 {
		return nil, 0, errors.New("there are no genes")
	}
	if len(rows) > MaxStates {
		return nil, 0, fmt.Errorf("it has %d rows, over the limit of %d", len(rows), MaxStates)
	}
	for i, row := range rows {
		genes := strings.Split(row, "")
		if long {
			genes = strings.FieldsFunc(row, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
		}
		for _, gene := range genes {
			number, err := strconv.ParseUint(gene, 10, 8)
			if err != nil {
				return nil, 0, fmt.Errorf("row %d holds %q, which is not a number from 0 to 255", i+1, suggest.Shorten(gene))
			}
			numbers = append(numbers, uint8(number))
		}
		if len(genes) != len(rows) {
			return nil, 0, fmt.Errorf("row %d has %s; with %s it needs %d",
				i+1, textfile.Count(len(genes), "gene"), textfile.Count(len(rows), "row"), len(rows))
		}
	}
	return numbers, len(rows), nil
}

// String writes the notation that ParseMatrix reads, short where it can.
func (x Matrix) String() string {
	long := slices.ContainsFunc(x.Genes, func(g Gene) bool { return g.Condition > 9 || g.Action > 9 })
	var out []byte
	square := func(part func(Gene) uint8) {
		for i, gene := range x.Genes {
			switch newRow := i%x.States == 0; {
			case i > 0 && newRow && long:
				out = append(out, " || "...)
			case i > 0 && (newRow || long):
				out = append(out, ',')
			}
			out = strconv.AppendUint(out, uint64(part(gene)), 10)
		}
		if long && x.States == 1 {
			out = append(out, " ||"...) // or "12" would read as two genes
		}
	}
	square(func(g Gene) uint8 { return g.Condition })
	if x.Kind == Mealy {
		out = append(out, '/')
		square(func(g Gene) uint8 { return g.Action })
	}
	return string(out)
}
