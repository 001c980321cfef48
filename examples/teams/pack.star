# Wolves hunt deer that outrun them. A deer always gets away from one wolf, so the pack must close in from all sides at once.

world(title = "Pack", about = "Surround a deer that is faster than any wolf, and close in together", map = "field", ticks = 220, tick_seconds = 0.09, size_weight = -0.2)

role("hunter", count = 3)

MIDDLE, MEADOW = vec(25, 18.5), vec(23, 16.5)  # a deer that leaves the meadow is gone
RING = 8.5  # where the wolves gather
REACH = 1.3
RUN, CREEP, BOLT = 1.0, 0.4, 1.4  # speeds

# How near a deer notices a wolf. QUIET is over REACH and RUN together, so no lone wolf is ever within reach.
LOUD, QUIET = 7.5, 2.6

def new_deer(shared):
    "It comes out on whichever side is farther from the first wolf."
    offset = polar(6, 2 * math.pi * random())
    shared.deer = max([MIDDLE + offset, MIDDLE - offset], key = lambda place: distance(place, agents("hunter")[0].pos))
    shared.heading, shared.bolting, shared.alert = offset.unit, False, 0

def setup_shared(shared):
    shared.den = MIDDLE + vec(-19 if random() < 0.5 else 19, 20 * random() - 10)
    shared.caught, shared.lost, shared.kills, shared.placed = 0, 0, [], 0

def setup(me):
    me.pos, me.facing, me.pace = me.shared.den + polar(1.5, 2.4 * me.index), vec(1, 0), 0
    me.aim, me.wish = me.pos, 0
    if me.index == 0:
        new_deer(me.shared)

def tick(me):
    "Actions only say where to go, so that two at once are no faster."
    way = me.aim - me.pos
    me.pace = min(me.wish, way.length)
    me.facing = way.unit if me.pace else me.facing
    me.pos += me.facing * me.pace

def bearing(me):
    "Each wolf has its own place on a ring round the deer."
    return 2 * math.pi * me.index / me.count_hunter

def in_place(me):
    way = me.pos - me.shared.deer
    return way.length < RING + 1 and distance(way.unit, polar(1, bearing(me))) < 0.3

def pack_in_place(me):
    return me.shared.placed == me.count_hunter

def circle(me):
    angle = (me.pos - me.shared.deer).angle
    turn = (bearing(me) - angle + math.pi) % (2 * math.pi) - math.pi
    me.aim, me.wish = me.shared.deer + polar(RING, angle + max(-0.3, min(turn, 0.3))), RUN

def creep(me):
    me.aim, me.wish = me.shared.deer, CREEP

def freeze(me):
    me.wish = 0

def rush(me):
    ahead = min(distance(me.pos, me.shared.deer), 4) if me.shared.bolting else 0
    me.aim, me.wish = me.shared.deer + me.shared.heading * ahead, RUN

def tick_shared(shared):
    away, noticed, placed = vec(0, 0), 0, 0
    for wolf in agents("hunter"):
        way = shared.deer - wolf.pos
        gap = way.length
        if gap < REACH:
            shared.caught, shared.kills = shared.caught + 1, shared.kills + [shared.deer]
            shared.placed = 0
            return new_deer(shared)
        if gap < (LOUD if wolf.pace > (0 if shared.alert else CREEP) else QUIET):
            away, noticed = away + way / (gap * gap), noticed + 1
        placed += int(in_place(wolf))
    dash = shared.heading * 0.9 if shared.bolting and noticed > 1 else vec(0, 0)  # among several, it keeps on for a gap
    shared.placed, shared.bolting = placed, noticed > 0
    if shared.bolting:
        shared.heading, shared.alert = (away.unit + dash).unit, 6
        shared.deer += shared.heading * BOLT
    elif shared.alert:
        shared.alert -= 1
    elif random() < 0.07:
        shared.alert = random_int(3, 7)
    if abs(shared.deer.x - MIDDLE.x) > MEADOW.x or abs(shared.deer.y - MIDDLE.y) > MEADOW.y:
        shared.lost += 1
        new_deer(shared)

action("Circle", enter = circle, update = circle, help = "Run round the deer, out of its hearing, to this wolf's own side")
action("Creep", enter = creep, update = creep, help = "Close in slowly, which a grazing deer does not notice")
action("Freeze", enter = freeze, help = "Keep still, which even a deer that looks up does not notice")
action("Rush", enter = rush, update = rush, help = "Run at the deer")

condition("InPlace", in_place, help = "This wolf is on its own side of the deer")
condition("PackInPlace", pack_in_place, help = "They all are")
condition("LookingUp", lambda me: me.shared.alert > 0, help = "The deer has raised its head")
condition("Bolting", lambda me: me.shared.bolting)
sensor("DeerDistance", lambda me: distance(me.pos, me.shared.deer), min = 0, max = 12, step = 0.5)

measure("caught", lambda me: me.shared.caught, weight = 20, goal = True)
measure("lost", lambda me: me.shared.lost, weight = -1)

def solved(me):
    return me.shared.caught >= 3

def inspect(me):
    return {"Caught": me.shared.caught, "Got away": me.shared.lost}

# The rest only draws, and paints over the map.

def draw_beast(pen, at, facing, color, stride, neck):
    "Seen from above, with the legs swinging by stride."
    side = vec(-facing.y, facing.x)
    for ahead, out in [(0.6, 1), (0.6, -1), (-0.6, -1), (-0.6, 1)]:
        hip = at + facing * ahead
        pen.line([hip, hip + side * 0.6 * out + facing * stride * ahead * out], "#2b2623", 0.22)
    for ahead, radius in [(-0.6, 0.48), (-0.2, 0.45), (0.2, 0.5), (0.6, 0.52), (neck, 0.42), (neck + 0.4, 0.27)]:
        pen.circle(at + facing * ahead, radius, color)
    pen.circle(at + facing * (neck + 0.7), 0.14, "#2b2623")
    for out in (-1, 1):
        pen.circle(at + facing * (neck - 0.15) + side * 0.42 * out, 0.19, "#2b2623")

def draw_shared(shared, pen):
    pen.polygon([vec(0, 0), vec(50, 0), vec(50, 40), vec(0, 40)], "#a9cf78")
    for i in range(70):  # the fractions spread the tufts evenly, with no pattern to see
        at = vec(2 + i * 0.7549 % 1 * 46, 2 + i * 0.5698 % 1 * 33)
        pen.line([at + vec(-0.3, 0.5), at, at + vec(0.3, 0.6)], "#86b45a", 0.16)
    for i in range(20):
        for at in [vec(1.2 + 2.5 * i, 0.6), vec(1.2 + 2.5 * i, 36), vec(0.6, 1.9 * i), vec(49.4, 1.9 * i)]:
            pen.circle(at, 1.3 + i * 0.618 % 0.5, "#3f7d46" if i % 2 else "#4f9150")
    for kill in shared.kills:
        for slant in (-0.5, 0.5):
            pen.line([kill - vec(0.5, slant), kill + vec(0.5, slant)], "#fffdf5", 0.25)
    pen.circle(shared.deer, LOUD, "#fff3b048" if shared.alert else "#ffffff20")
    pen.circle(shared.deer, QUIET, "#ffffff38")
    draw_beast(pen, shared.deer, shared.heading, "#b97a3e", (shared.tick % 2 * 2 - 1) * int(shared.bolting), 1.4 if shared.alert else 1)
    pen.circle(shared.deer - shared.heading * 1.05, 0.28, "white")
    if shared.alert:
        pen.text(shared.deer + vec(0, 2.3), "!" if shared.bolting else "?", "black", 2)
    pen.polygon([vec(0, 36.5), vec(50, 36.5), vec(50, 40), vec(0, 40)], "#1f2633")
    pen.text(vec(15, 38.2), "Caught %d" % shared.caught, "white", 1.8)
    pen.text(vec(35, 38.2), "Got away %d" % shared.lost, "#a3a6ad", 1.8)

def draw(me, pen):
    color = role_color(me.role)
    pen.line([me.pos, me.pos - me.facing * (1.8 + me.pace * 0.4)], color, 0.35)
    draw_beast(pen, me.pos, me.facing, color, (me.tick % 2 * 2 - 1) * me.pace, 1.1)
