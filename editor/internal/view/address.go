package view

import (
	"slices"

	"github.com/mooreland/mooreland/internal/base/browser"
	"github.com/mooreland/mooreland/internal/library"
	"github.com/mooreland/mooreland/internal/setup"
)

// followAddress opens what a page's address names after its #, now and whenever that changes.
func (a *App) followAddress() {
	if name := browser.Fragment(); name != "" {
		a.visit(name)
	}
	browser.OnFragment(func(name string) { a.s.Post(func() { a.visit(name) }) })
}

func (a *App) visit(name string) {
	a.fragment = name
	if name == "" {
		a.goTo(startScreen)
	} else {
		a.s.Report(a.openNamed(name))
	}
}

// updatePage has the address name what is on show if that is built in, and the browser ask before a reload costs work.
func (a *App) updatePage() {
	s, fragment := a.s, ""
	switch name := s.Plan.Scenario.Name; {
	case a.screen == startScreen:
	case s.File.Chosen && slices.Contains(library.MapNames(), s.File.Name) && a.fragment == s.File.Name:
		fragment = a.fragment
	case s.Plan.Origin[0] == name && slices.ContainsFunc(s.Scenarios, func(other setup.Scenario) bool { return other.Name == name }):
		fragment = name
	}
	if fragment != a.fragment && len(a.dialogs) == 0 {
		a.fragment = fragment
		browser.SetFragment(fragment)
	}
	browser.SetAtRisk(s.AtRisk() || s.Editor.Dirty())
}
