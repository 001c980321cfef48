# A world for Mooreland, in Starlark, a small dialect of Python.
# The agent is to fetch berries one at a time, and bring them home.

world(
    title = "Forager",
    about = "Fetch berries one at a time, and bring them home",
    map = "house",  # a built-in map, or a file beside this one
    ticks = 400,
    search = {"machine": "moore", "population": 20, "generations": 30},
)

param("speed", 2.0, min = 0.1, max = 10, help = "Units a tick")
param("berries", 3, min = 1, max = 50, help = "Berries to bring home")

# All that an episode remembers goes in me. Parameters are there too.
def setup(me):
    me.home = random_place()
    me.pos = me.home
    me.berry = random_place()
    me.carrying = False
    me.stored = 0

# An action may have enter, update and exit.
def to_berry(me):
    me.pos = walk(me.pos, me.berry, me.speed)

def to_home(me):
    me.pos = walk(me.pos, me.home, me.speed)

def pick(me):
    if at_berry(me) and not me.carrying:
        me.carrying = True
        me.berry = random_place()

def drop(me):
    if at_home(me) and me.carrying:
        me.carrying = False
        me.stored += 1

action("GoToBerry", update = to_berry)
action("GoHome", update = to_home)
action("Pick", enter = pick)
action("Drop", enter = drop)

# The machine knows only its conditions and sensors.
def at_berry(me):
    return distance(me.pos, me.berry) < 1

def at_home(me):
    return distance(me.pos, me.home) < 1

condition("AtBerry", at_berry)
condition("AtHome", at_home)
condition("Carrying", lambda me: me.carrying)

# Fitness is the sum of the weighted measures. A search climbs the goal first,
# so give credit for each step on the way.
measure("progress", lambda me: me.stored + (0.5 if me.carrying else 0), weight = 100, goal = True)

def solved(me):
    return me.stored >= me.berries

def over(me):
    return solved(me)

def draw(me, pen):
    pen.polygon([me.home + v for v in [vec(-1, -1), vec(1, -1), vec(1, 0.4), vec(0, 1.4), vec(-1, 0.4)]], "orange")
    pen.text(me.home, me.stored)
    pen.circle(me.berry, 0.6, "purple")
    pen.circle(me.pos, 0.8, "blue")
    if me.carrying:
        pen.circle(me.pos, 0.4, "purple")
