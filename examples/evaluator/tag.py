"""A judge with two roles: on a ring, two cats keep a faster mouse from nibbling 25 crumbs.

    mooreland evolve --evaluator "python3 tag.py" --out tag.json

Each line on stdin is a request, and gets one line on stdout.
"""
import json
import random
import sys

RING, TICKS = 40, 60

DESCRIPTION = {
    "protocol": 2,
    "roles": [
        {"name": "cat", "count": 2, "actions": ["Wait"], "conditions": ["First"]},
        {"name": "mouse", "actions": ["Nibble"], "conditions": ["Cornered"]},
    ],
    # These belong to both roles, and come before a role's own.
    "actions": ["Run", "Turn"],
    "conditions": ["Facing"],
    "sensors": [{"name": "Gap", "min": 0, "max": 20, "step": 1}],
}


def holds(test, senses):
    if "is" in test:
        return senses[test["is"]]
    if "not" in test:
        return not senses[test["not"]]
    if "below" in test:
        return senses[test["sensor"]] < test["below"]
    return senses[test["sensor"]] >= test["at_least"]


class Animal:
    def __init__(self, machine, place, speed):
        self.machine, self.place, self.speed, self.way = machine, place, speed, 1
        self.state, self.sensed = machine["states"][machine["start"] - 1], []
        self.doing = self.state.get("do", [])

    def offset(self, other):
        """The shorter way round the ring, with its sign."""
        return (other.place - self.place + RING / 2) % RING - RING / 2

    def sense(self, foes, **own):
        offset = min((self.offset(foe) for foe in foes), key=abs)
        senses = {"Facing": offset * self.way > 0, **own, "Gap": abs(offset)}
        self.sensed.append(list(senses.values()))  # the conditions, then the sensors
        for transition in self.state.get("transitions", []):
            if all(holds(test, senses) for test in transition.get("when", [])):
                self.state = self.machine["states"][transition["to"] - 1]
                self.doing = (self.state if self.machine["kind"] == "moore" else transition).get("do", [])
                break

    def act(self):
        if "Turn" in self.doing:
            self.way = -self.way
        elif "Run" in self.doing:
            self.place += self.way * self.speed


def play(request):
    chance, machines, counts = random.Random(request["seed"]), request["machines"], request["counts"]
    cats = [Animal(machines["cat"], chance.uniform(0, 10), 0.5) for _ in range(counts["cat"])]
    mice = [Animal(machines["mouse"], chance.uniform(18, 32), 1) for _ in range(counts["mouse"])]
    crumbs, caught = 0, False
    for _ in range(TICKS):
        for cat in cats:
            cat.sense(mice, First=cat is cats[0])
        for mouse in mice:
            mouse.sense(cats, Cornered=len({mouse.offset(cat) > 0 for cat in cats if abs(mouse.offset(cat)) < 8}) == 2)
        for animal in cats + mice:
            animal.act()
        crumbs += sum(mouse.doing == ["Nibble"] for mouse in mice)
        caught = any(abs(cat.offset(mouse)) < 1 for cat in cats for mouse in mice)
        if caught:
            break

    def scores(role, animals, fitness, solved):
        if role not in request.get("senses", []):
            return {"fitness": fitness, "solved": solved}  # one for the whole role
        return [{"fitness": fitness, "solved": solved, "senses": animal.sensed} for animal in animals]

    lead = crumbs - 20 * caught
    return {"cat": scores("cat", cats, -lead, crumbs < 25), "mouse": scores("mouse", mice, lead, crumbs >= 25)}


for line in sys.stdin:
    request = json.loads(line)
    answer = DESCRIPTION if request.get("describe") else {"id": request["id"], "roles": play(request)}
    print(json.dumps(answer), flush=True)
