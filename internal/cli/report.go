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
		fmt.Fprintln(w, "ARM\tRUNS\tSOLVED (95 %)\tMEAN FITNESS\tBEST\tMEDIAN EVALUATIONS")
		for _, arm := range summary.Arms {
			fmt.Fprintf(w, "%s\t%d\t%s\t%s\t%s\t%s\n", arm.Name, arm.Runs, report.Rate(arm),
				textfile.Rounded(arm.MeanFitness, 2), textfile.Rounded(arm.BestFitness, 2), report.Median(arm))
			for _, name := range slices.Sorted(maps.Keys(arm.TestFitness)) {
				fmt.Fprintf(w, "  on %s\t\t\t%s\t\t\n", name, textfile.Rounded(arm.TestFitness[name], 2))
			}
		}
		const mostToRead = 6
		if len(summary.Comparisons) > mostToRead {
			fmt.Fprintf(w, "\nThe tests of all %d pairs are in --json, and in the page of 'mooreland report'.\n", len(summary.Comparisons))
			return
		}
		for i, comparison := range summary.Comparisons {
			if i == 0 {
				fmt.Fprintln(w)
			}
			fmt.Fprintln(w, comparison.Sentence())
		}
	})
}
