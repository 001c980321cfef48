// Package report writes a study's summary as a page, a table or a chart.
package report

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"path/filepath"
	"strings"

	"github.com/mooreland/mooreland/fsm/export"
	"github.com/mooreland/mooreland/internal/base/signed"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/study"
)

const (
	title   = "Mooreland report"
	missing = "–" // of an arm with no runs
)

// Recognizes reports whether a file is a page, a table or a chart as [Encode] writes them.
func Recognizes(data []byte) bool {
	head := textfile.Head(data)
	return strings.Contains(head, "<title>"+title+"</title>") && strings.HasPrefix(head, "<!DOCTYPE html>") ||
		strings.HasPrefix(head, columns+"\n") || strings.HasPrefix(head, columns+",repeat") ||
		signed.By(data, title) || strings.HasPrefix(head, "<?xml") && bytes.Contains(data, []byte(">"+ratesTitle+"<"))
}

// Encode writes results in the format of name's extension.
func Encode(name string, results *study.Results, warnings []string) (data []byte, err error) {
	switch extension := strings.ToLower(filepath.Ext(name)); extension {
	case ".html", ".htm":
		data, err = page(results, warnings)
	case ".csv":
		data, err = table(results.Summary())
	case ".svg":
		data, err = chart(results.Summary(), "svg")
	case ".png":
		data, err = chart(results.Summary(), "png")
		data = signed.PNG(data, title)
	case ".json":
		data, err = results.Encode()
	default:
		err = suggest.Unknown("report extension", extension, []string{".html", ".csv", ".svg", ".png", ".json"})
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return data, nil
}

// Rate words an arm's solved runs, as "92 % (85–96)".
func Rate(arm study.ArmSummary) string {
	if arm.Runs == 0 {
		return missing
	}
	return fmt.Sprintf("%.0f %% (%.0f–%.0f)", 100*float64(arm.Solved)/float64(arm.Runs), 100*arm.SolvedInterval[0], 100*arm.SolvedInterval[1])
}

// Median words an arm's median evaluations to the first solve.
func Median(arm study.ArmSummary) string {
	if arm.Runs == 0 {
		return missing
	} else if arm.MedianEvaluations == nil {
		return "never"
	}
	return textfile.Format(*arm.MedianEvaluations)
}

// Fitness words an arm's mean or best fitness.
func Fitness(arm study.ArmSummary, fitness float64, decimals int) string {
	if arm.Runs == 0 {
		return missing
	}
	return textfile.Rounded(fitness, decimals)
}

//go:embed page.html
var pageTemplate string

type pageData struct {
	study.Summary
	Chart    template.HTML
	Commands []string
	Warnings []string
}

func page(results *study.Results, warnings []string) ([]byte, error) {
	summary := results.Summary()
	picture, err := chart(summary, "svg")
	if errors.Is(err, errNoRuns) && summary.Tuning != nil { // the race is under way
		picture = nil
	} else if err != nil {
		return nil, err
	}
	// Both kinds of SVG escape their text as they are drawn.
	layout, err := template.New("page").Funcs(template.FuncMap{
		"rate": Rate, "median": Median, "fitness": Fitness, "rounded": textfile.Rounded, "count": textfile.Count,
		"diagram": func(r *lab.Result) (template.HTML, error) {
			svg, err := export.Encode("svg", r.Machine, "")
			return template.HTML(svg), err
		},
	}).Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = layout.Execute(&out, pageData{summary, template.HTML(picture[max(0, bytes.Index(picture, []byte("<svg"))):]), results.Commands(), warnings})
	return out.Bytes(), err
}
