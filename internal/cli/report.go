package cli

import (
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/report"
	"github.com/mooreland/mooreland/internal/study"
)

func (p *program) report() *cobra.Command {
	command := &cobra.Command{
		Use: "report FILE...", Short: "Merge saved runs, studies and shards, and report on them", Args: cobra.MinimumNArgs(1),
		Example: "  mooreland report shard-*.json --out report.html",
	}
	asJSON := addJSONFlag(command)
	outs := command.Flags().StringArray("out", nil, "write `FILE`: .html, .csv, .svg, .png, or .json for the merged study; may repeat")
	p.addForceFlag(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		var parts []study.Part
		for _, path := range args {
			results, err := readResults(path)
			if err != nil {
				return err
			}
			parts = append(parts, study.Part{Path: path, Results: results})
		}
		merged, warnings, err := study.Merge(parts)
		if err != nil {
			return err
		}
		warnings = append(warnings, merged.RecallFormulas(p.worlds)...)
		p.warn(warnings...)
		p.reads(args...)
		for _, out := range *outs {
			object := unlessReport()
			if strings.EqualFold(filepath.Ext(out), ".json") {
				object = unlessStudy(merged.Repeats, "")
			}
			if err := p.claim(out, object); err != nil {
				return err
			}
		}
		for _, out := range *outs {
			if err := p.save(out, func() ([]byte, error) { return report.Encode(out, merged, warnings) }); err != nil {
				return err
			}
		}
		return p.printSummary(merged.Summary(), *asJSON)
	}
	return command
}

func readResults(path string) (*study.Results, error) {
	file, err := safefile.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return study.ReadResults(path, file)
}

func (p *program) printSummary(summary study.Summary, asJSON bool) error {
	if asJSON {
		return printJSON(p, summary)
	}
	return p.table(func(w io.Writer) {
		notes, arms := summary.Reweighed(), "ARM"
		if tuning := summary.Tuning; tuning != nil {
			const mostToRead = 8
			printArms(w, "IN THE RACE", tuning.Race[:min(len(tuning.Race), mostToRead)])
			if rest := len(tuning.Race) - mostToRead; rest > 0 {
				fmt.Fprintf(w, "and %d more\t\t\t\t\t\n", rest)
			}
			fmt.Fprintln(w, "\t\t\t\t\t")
			arms = "ON FRESH SEEDS"
		}
		printArms(w, arms, summary.Arms)
		const mostPairs = 6
		if len(summary.Comparisons) > mostPairs {
			notes = append(notes, fmt.Sprintf("The tests of all %d pairs are in --json, and in the page of 'mooreland report'.", len(summary.Comparisons)))
		} else {
			for _, comparison := range summary.Comparisons {
				notes = append(notes, comparison.Sentence())
				if !comparison.NamesTell() {
					notes = append(notes, "  "+comparison.Contrast())
				}
			}
		}
		if summary.Tuning != nil {
			notes = append(notes, summary.Tuning.Verdict...)
		}
		if notes != nil {
			fmt.Fprintf(w, "\n%s\n", strings.Join(notes, "\n"))
		}
	})
}

func printArms(w io.Writer, title string, arms []study.ArmSummary) {
	for i, arm := range arms {
		if i == 0 {
			fmt.Fprintln(w, title+"\tRUNS\tSOLVED (95 %)\tMEAN FITNESS\tBEST\tMEDIAN EVALUATIONS")
		}
		fmt.Fprintf(w, "%s\t%d\t%s\t%s\t%s\t%s\n", arm.Name, arm.Runs, report.Rate(arm),
			report.Fitness(arm, arm.MeanFitness, 2), report.Fitness(arm, arm.BestFitness, 2), report.Median(arm))
		for _, name := range slices.Sorted(maps.Keys(arm.TestFitness)) {
			fmt.Fprintf(w, "  on %s\t\t\t%s\t\t\n", name, textfile.Rounded(arm.TestFitness[name], 2))
		}
	}
}
