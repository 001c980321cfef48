# A robot is to reach a light among pillars. It has no map and no routes, only range
# finders: one for what is ahead, and two eyes that each give the range to the light.

world(
    title = "Robot",
    about = "Reach the light among obstacles, with range sensors only",
    map = "pillars.txt",
    ticks = 200,
    search = {"machine": "mealy", "states": 4, "population": 30, "generations": 40, "episodes": 12, "until": "solved"},
)

param("stride", 1.5, min = 0.1, max = 5, help = "Units in a step forward")
param("turn", 35.0, min = 1, max = 180, help = "Degrees in a turn")

map_object("light", "What the robot is to reach")

REACH = 6.0  # of the range finder

def setup(me):
    me.light = (objects("light") or [random_place()])[0]
    for _ in range(50):
        me.pos = random_place()
        if distance(me.pos, me.light) > 20:
            break
    me.heading = 2 * math.pi * random()
    me.start = max(distance(me.pos, me.light), 1)
    me.crashed = False

def ahead(me):
    return ray(me.pos, me.heading, REACH)

def eye(me, side):
    return distance(me.pos + polar(0.5, me.heading + side * math.pi / 2), me.light)

def forward(me):
    if ahead(me) > me.stride:
        me.pos += polar(me.stride, me.heading)
    else:
        me.crashed = True

def left(me):
    me.heading += math.radians(me.turn)

def right(me):
    me.heading -= math.radians(me.turn)

# Each tick makes one move, whether its action has just begun or goes on.
action("Forward", enter = forward, update = forward)
action("Left", enter = left, update = left)
action("Right", enter = right, update = right)

condition("Blocked", lambda me: ahead(me) < 2, help = "The range ahead is under 2")
condition("LightLeft", lambda me: eye(me, 1) < eye(me, -1), help = "The left eye is the nearer to the light")
sensor("Ahead", ahead, min = 1, max = REACH, step = 0.5, help = "The range to the obstacle ahead")

def solved(me):
    return distance(me.pos, me.light) < 2.5

def over(me):
    return me.crashed or solved(me)

measure("nearness", lambda me: 1 if solved(me) else max(0, 1 - distance(me.pos, me.light) / me.start) / 2, weight = 100, goal = True)

def draw(me, pen):
    pen.circle(me.light, 2.5, "#f0e44288")
    pen.circle(me.light, 0.8, "orange")
    pen.line([me.pos, me.pos + polar(ahead(me), me.heading)], "red")
    pen.circle(me.pos, 0.7, "red" if me.crashed else "blue")
    for side in [1, -1]:
        pen.circle(me.pos + polar(0.5, me.heading + side * 0.8), 0.2, "white")
