package cli

import (
	"regexp"
	"strings"
	"testing"
)

func TestASecondGodotExportKeepsTheHooks(t *testing.T) {
	t.Chdir(t.TempDir())
	const first, second = "export 02,30 --scenario fire-moore --to godot --name Hero --out game/ai", "export 04,20 --scenario fire-moore --to godot --name Hero --out game/ai"
	succeed(t, first)
	filled := strings.ReplaceAll(content("game/ai/hero_hooks.gd"), "check_near_charger", "unused") + "# mine\n"
	put("game/ai/hero_hooks.gd", filled)
	before := content("game/ai/hero_machine.gd")
	if _, log := succeed(t, first); strings.Contains(log, "warning") {
		t.Error(log)
	}
	_, log := succeed(t, second+" --force")
	if content("game/ai/hero_hooks.gd") != filled || content("game/ai/hero_machine.gd") == before || !strings.Contains(log, "does not have check_near_charger(), which") {
		t.Errorf("the hooks changed, or the machine did not:\n%s", log)
	}
	put("game/ai/hero_machine.gd", "extends Node\n")
	refuse(t, first, "hero_machine.gd: a file is here that is not")
	refuse(t, "export 02,30 --to godot", "name their folder with --out")
	refuse(t, "export 02,30 --to godot --out game/ai/hero_hooks.gd", "needs a folder here")
	refuse(t, "export 02,30 --to gdscript --out game/ai/hero_hooks.gd", "a file is here that is not")
}

func TestAGodotNodeTicksAsItsWorldDoes(t *testing.T) {
	t.Chdir(t.TempDir())
	succeed(t, "new slow")
	put("slow.star", strings.Replace(content("slow.star"), "world(", "world(tick_seconds = 0.75, ", 1))
	succeed(t, "evolve slow.star --set population=2 --set generations=0 --out run.json")
	succeed(t, "export run.json --out slow.json")
	succeed(t, "export 02,30 --scenario race --out car.json")
	for _, name := range []string{"slow", "car"} { // as they are written by hand
		put("bare-"+name+".json", regexp.MustCompile(`"tick_seconds": .*`).ReplaceAllString(content(name+".json"), ""))
	}
	for source, want := range map[string]string{
		"run.json": "0.75", "run.json --pick 0": "0.75", "slow.json": "0.75", "bare-slow.json --scenario slow.star": "0.75",
		"car.json": "0.02", "bare-car.json": "0.02", "bare-slow.json": "0.05",
	} {
		_, log := succeed(t, "export --to godot --name m --out . "+source)
		if !strings.Contains(content("m_machine.gd"), "var tick_seconds := "+want+"\n") || strings.Contains(log, "how long a tick lasts") != (source == "bare-slow.json") {
			t.Errorf("%s: want %s; %s", source, want, log)
		}
	}
}
