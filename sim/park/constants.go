package park

import "github.com/mooreland/mooreland/sim"

// A constant is a number in a built-in goal, which is a parameter.
type constant int

const (
	strollEnergy constant = iota
	strollShyness
	strollSeconds
	restBelow
	restUntil
	meetSeconds
	chatSeconds
	readSeconds
	watchBase
	watchSeconds
	chaseRate
	chaseSeconds
	seesawEnergy
	seesawSeconds
	seesawPatience
	roundaboutEnergy
	roundaboutSeconds
	exerciseAbove
	exerciseSeconds
	drinkAbove
	drinkUntil
	hopSeconds
	eatAbove
	eatUntil
	escapeSeconds
	sleepBelow
	sleepUntil
	constants
)

const constantsGroup = "Goals"

func (c constant) param() sim.Param {
	const longest = 60 // seconds; boredom ends most things soon after
	row := [constants]struct {
		name        string
		value, most float64
		help        string
	}{
		strollEnergy:      {"stroll_energy", 0.3, 1, "The weight of energy in the desire to stroll"},
		strollShyness:     {"stroll_shyness", 0.7, 1, "The weight of shyness in the desire to stroll"},
		strollSeconds:     {"stroll_seconds", 8, longest, "The shortest stroll; it lasts up to 8 s more"},
		restBelow:         {"rest_below", tired, 100, "The energy below which people want to rest"},
		restUntil:         {"rest_until", 90, 100, "The energy at which a rest is over"},
		meetSeconds:       {"meet_seconds", 7, longest, "The shortest talk with a stranger; the sociable go on for longer"},
		chatSeconds:       {"chat_seconds", 7, longest, "The shortest talk with a friend; the sociable go on for longer"},
		readSeconds:       {"read_seconds", 20, longest, "The shortest read; it lasts up to 15 s more"},
		watchBase:         {"watch_base", 55, 100, "A parent's desire to watch, before a quarter of the dynamism is taken off"},
		watchSeconds:      {"watch_seconds", 12, longest, "The shortest watch; it lasts up to 8 s more"},
		chaseRate:         {"chase_birds_rate", 8.82, 20, "How steeply the desire to chase birds grows with energy and dynamism"},
		chaseSeconds:      {"chase_birds_seconds", 5, longest, "The shortest chase; it lasts up to 4 s more"},
		seesawEnergy:      {"seesaw_energy", 0.5, 1, "The weight of energy in the desire for a seesaw; the rest is boldness"},
		seesawSeconds:     {"seesaw_seconds", 12, longest, "The shortest ride on a seesaw; the dynamic stay on for longer"},
		seesawPatience:    {"seesaw_patience", 4, longest, "Seconds alone on a seesaw, before a child goes over to another who waits"},
		roundaboutEnergy:  {"roundabout_energy", 0.5, 1, "The weight of energy in the desire for a roundabout; the rest is boldness"},
		roundaboutSeconds: {"roundabout_seconds", 12, longest, "The shortest ride on a roundabout; the dynamic stay on for longer"},
		exerciseAbove:     {"exercise_above", 25, 100, "The least energy at which an adult wants to exercise"},
		exerciseSeconds:   {"exercise_seconds", 6, longest, "The shortest exercise; the dynamic go on for longer"},
		drinkAbove:        {"drink_above", 60, 99, "The thirst above which people want to drink"},
		drinkUntil:        {"drink_until", 1, 100, "The thirst below which a drink is over"},
		hopSeconds:        {"hop_seconds", 8, longest, "A bird's shortest stroll; it lasts up to 8 s more"},
		eatAbove:          {"eat_above", 40, 100, "The least hunger at which a bird wants to eat"},
		eatUntil:          {"eat_until", 5, 100, "The hunger below which a meal is over"},
		escapeSeconds:     {"escape_seconds", 3, longest, "How long a bird stays watchful after it lands"},
		sleepBelow:        {"sleep_below", 30, 100, "The energy below which a bird wants to sleep"},
		sleepUntil:        {"sleep_until", 90, 100, "The energy at which a bird wakes"},
	}[c]
	p := sim.Param{Name: row.name, Help: row.help, Default: row.value, Max: row.most, Live: true, Group: constantsGroup}
	if c == drinkUntil || c == eatUntil {
		p.Min = 1 // nothing is below 0
	}
	return p
}

func (m *mind) constant(c constant) float64 { return m.settings[c] }
