package view

import (
	"fmt"

	"github.com/mooreland/mooreland/internal/setup"
)

// launch opens what the command line names, with its flags.
func (a *App) launch(name string, flags setup.Launch) error {
	isMap, err := a.launchOn(name, flags)
	switch {
	case err != nil:
		return err
	case flags.Map != "" && isMap:
		return fmt.Errorf("%s is a map, and so is --map %s; name one", name, flags.Map)
	case flags.Map != "":
		err = a.s.UseMap(flags.Map, flags.Reading, name != "" || a.s.Judged())
		a.opened(name == "")
	case flags.Reading.Flags() != nil && !isMap:
		err = fmt.Errorf("%s says how to read a map, and none is named", flags.Reading.Flags()[0])
	}
	if err == nil && flags.Settings != nil {
		err = a.s.SetAll(flags.Settings)
		a.opened(a.screen == editScreen)
	}
	return err
}

// launchOn leaves a map to no dialog when there are flags, which must apply to it at once.
func (a *App) launchOn(name string, flags setup.Launch) (isMap bool, err error) {
	switch {
	case a.s.Worlds.Judge != nil:
		a.screen = watchScreen
		return false, a.s.OpenJudge(name)
	case name == "":
		return false, nil
	case flags.Map == "" && flags.Settings == nil && flags.Reading.Flags() == nil || !a.s.NamesAMap(name):
		return false, a.openNamed(name)
	}
	err = a.s.UseMap(name, flags.Reading, false)
	a.opened(true)
	return true, err
}
