"""A game that judges machines for Mooreland: land a craft gently on little fuel.

    mooreland evolve --evaluator "python3 lander.py" --out lander.json

Each line on stdin is a request, and gets one line on stdout.
"""
import json
import random
import sys

DESCRIPTION = {
    "actions": ["Coast", "Burn"],
    "conditions": ["Rising"],
    "sensors": [
        {"name": "Height", "min": 0, "max": 100, "step": 2},
        {"name": "FallSpeed", "min": 0, "max": 12, "step": 0.5},
    ],
    "timers": True,
}


def holds(test, senses, updates):
    if "after" in test:
        return updates >= test["after"]
    if "is" in test:
        return senses[test["is"]]
    if "not" in test:
        return not senses[test["not"]]
    if "below" in test:
        return senses[test["sensor"]] < test["below"]
    return senses[test["sensor"]] >= test["at_least"]


def play(machine, seed):
    height, speed, fuel = random.Random(seed).uniform(60, 100), 0.0, 45
    states, state, sensed = machine["states"], machine["start"], []
    doing, updates = states[state - 1].get("do", []), 0
    while 0 < height < 200:
        senses = {"Rising": speed < 0, "Height": height, "FallSpeed": speed}
        sensed.append(list(senses.values()))  # the conditions, then the sensors
        for transition in states[state - 1].get("transitions", []):
            if all(holds(test, senses, updates) for test in transition.get("when", [])):
                state, updates = transition["to"], 0
                doing = (states[state - 1] if machine["kind"] == "moore" else transition).get("do", [])
                break
        else:
            updates += 1
        burning = "Burn" in doing and fuel > 0
        fuel -= burning
        speed += -0.5 if burning else 0.5
        height -= speed
    impact = speed if height <= 0 else 20
    return {"fitness": 100 - 5 * impact + fuel, "goal": -impact, "solved": impact <= 2.5, "senses": sensed}


for line in sys.stdin:
    request = json.loads(line)
    if request.get("describe"):
        answer = DESCRIPTION
    else:
        answer = {"id": request["id"], **play(request["machine"], request["seed"])}
    print(json.dumps(answer), flush=True)
