# Two seekers corner a hider on a ring of twelve places.
role("seeker", count = 2)
role("hider")

world(ticks = 24)

def setup_shared(shared):
    shared.caught = False

def setup(me):
    me.at = int(4 * random()) + (6 if me.role == "hider" else 0)
    me.steps = 0

def step(me, by):
    me.at = (me.at + by) % 12
    me.steps += 1

def gap(me):
    return (agents("seeker" if me.role == "hider" else "hider")[0].at - me.at) % 12

def grab(me):
    me.shared.caught = me.shared.caught or gap(me) == 0

action("Wait")
action("Ahead", update = lambda me: step(me, 1))
action("Back", update = lambda me: step(me, -1))
action("Grab", enter = grab, role = "seeker")
condition("First", lambda me: me.index == 0, role = "seeker")
sensor("Gap", gap, min = 0, max = 11, step = 1)
measure("caught", lambda me: 1 if me.shared.caught else 0, weight = 100, goal = True, role = "seeker")
measure("free", lambda me: 0 if me.shared.caught else 1, weight = 100, goal = True, role = "hider")
measure("steps", lambda me: me.steps, weight = -0.5)

def over(me):
    return me.shared.caught

def solved(me):
    return me.shared.caught == (me.role == "seeker")
