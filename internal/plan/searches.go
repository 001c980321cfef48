package plan

import (
	"fmt"
	"slices"
	"strings"
)

// A SearchName names a row of [Searches].
type SearchName string

const (
	Auto    SearchName = "auto"
	Classic SearchName = "classic"
	Random  SearchName = "random"
)

// A Search is what the commands and the panel know of a way to search.
type Search struct {
	Name SearchName
	Help string
	// Edition rises when a seed no longer gives the run that it gave. Runs of
	// different editions are never pooled.
	Edition int
}

// Searches lists them all, the default first.
func Searches() []Search {
	return []Search{
		{Name: Auto, Help: "the best", Edition: 1},
		{Name: Classic, Help: "the published genetic algorithm"},
		{Name: Random, Help: "the baseline"},
	}
}

const crewEditions = 100

// MixedEditions is the edition of a run that one edition began and another ended.
const MixedEditions = -1

// Edition returns that of the plan's search.
func (p Plan) Edition() int {
	searches := Searches()
	index := slices.IndexFunc(searches, func(s Search) bool { return s.Name == p.Settings.Search })
	if index < 0 || !p.Searches() {
		return 0
	}
	if company, _ := p.Scenario.Company(); company.Crew() > 1 { // the first edition trained only the first agent
		return searches[index].Edition + crewEditions
	}
	return searches[index].Edition
}

func searchField(name *SearchName) field {
	var options []option[SearchName]
	var help []string
	for _, search := range Searches() {
		options = append(options, option[SearchName]{string(search.Name), search.Name})
		help = append(help, fmt.Sprintf("%s is %s", search.Name, search.Help))
	}
	return choice("search", strings.Join(help, "; "), name, options)
}

// Ignores reports whether the key is a setting that the plan's search never reads.
func (p Plan) Ignores(key string) bool {
	s := p.Settings
	switch strings.ToLower(strings.TrimSpace(key)) {
	case "swap", "selection", "crossover", "elitism":
		return s.Search != Classic
	case "pe", "pm": // random draws mutants of a machine that it starts from
		return s.Search != Classic && (s.Search != Random || s.Start == FromRandom)
	}
	return p.Tunes(key)
}

// Tunes reports whether the key is a number of a built-in agent that the search chooses.
func (p Plan) Tunes(key string) bool {
	return slices.Contains(p.Builtin().Tuned, strings.ToLower(strings.TrimSpace(key)))
}
