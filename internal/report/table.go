package report

import (
	"bytes"
	"encoding/csv"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/study"
)

// columns are those that every table starts with.
const columns = "arm,seed,fitness,solved,states,transitions,evaluations,evaluations_to_solve"

// plainText keeps a spreadsheet from running text as a formula.
func plainText(text string) string {
	if _, err := textfile.Number(text); err != nil && strings.IndexAny(text, "=+-@\t\r") == 0 {
		return "'" + text
	}
	return text
}

// A column gives a cell for a run of an arm.
type column struct {
	name string
	cell func(arm *study.ArmSummary, run int) string
}

// moreColumns are the repeat, the varied settings and the measures. One whose name is taken gets a prefix.
func moreColumns(summary study.Summary, arms []study.ArmSummary) (more []column) {
	taken := strings.Split(columns, ",")
	add := func(prefix, name string, cell func(arm *study.ArmSummary, run int) string) {
		for slices.Contains(taken, name) {
			name = prefix + name
		}
		taken, more = append(taken, name), append(more, column{plainText(name), cell})
	}
	add("", "repeat", func(arm *study.ArmSummary, run int) string { return strconv.Itoa(arm.Repeats[run]) })
	if summary.Tuning != nil {
		add("", "stage", func(arm *study.ArmSummary, _ int) string {
			if arm.Fresh {
				return "fresh"
			}
			return "race"
		})
	}
	if summary.Reweighed() != nil {
		add("", "trained_fitness", func(arm *study.ArmSummary, run int) string { return textfile.Format(arm.Trained[run]) })
	}
	for _, key := range summary.Varied {
		add("set_", key, func(arm *study.ArmSummary, _ int) string { return plainText(arm.Settings[key]) })
	}
	measures := map[string]float64{}
	for _, arm := range arms {
		for _, result := range arm.Results {
			maps.Copy(measures, result.Measures)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(measures)) {
		add("measure_", name, func(arm *study.ArmSummary, run int) string {
			if value, has := arm.Results[run].Measures[name]; has {
				return textfile.Format(value)
			}
			return ""
		})
	}
	return more
}

// table has a row for each run.
func table(summary study.Summary) ([]byte, error) {
	arms := summary.Arms
	if summary.Tuning != nil {
		arms = slices.Concat(arms, summary.Tuning.Race)
	}
	more, rows := moreColumns(summary, arms), [][]string{strings.Split(columns, ",")}
	for _, c := range more {
		rows[0] = append(rows[0], c.name)
	}
	for _, arm := range arms {
		for run, r := range arm.Results {
			toSolve := ""
			if r.EvaluationsToSolve != nil {
				toSolve = strconv.Itoa(*r.EvaluationsToSolve)
			}
			row := []string{
				plainText(arm.Name), strconv.FormatUint(r.Seed, 10), textfile.Format(r.Fitness), strconv.FormatBool(r.Solved),
				strconv.Itoa(r.States), strconv.Itoa(r.Transitions), strconv.Itoa(r.Evaluations), toSolve,
			}
			for _, c := range more {
				row = append(row, c.cell(&arm, run))
			}
			rows = append(rows, row)
		}
	}
	var out bytes.Buffer
	err := csv.NewWriter(&out).WriteAll(rows)
	return out.Bytes(), err
}
