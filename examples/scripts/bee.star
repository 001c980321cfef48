# A bee works the flowers until it tires, hides from a hornet in the grass, and rests in the hive.

world(title = "Bee", about = "Bring nectar home before tiring, and hide from the hornet", map = "field", ticks = 300, tick_seconds = 0.12)

param("hornet_speed", 2.0, min = 0.1, max = 5, help = "Units a tick in a chase; the bee flies 2.5")

HIVE = vec(7, 27)
SIGHT = 8  # the hornet's

def meadow_place():
    return vec(16 + 31 * random(), 5 + 23 * random())

def new_flower(me):
    me.flower, me.sips = me.buds[0], random_int(3, 6)
    me.buds = me.buds[1:] + [meadow_place()]

def setup(me):
    me.pos, me.energy = HIVE, 100.0
    me.nectar, me.honey, me.stings = 0, 0, 0
    me.hidden, me.slept = False, 0
    me.hornet, me.haunt = vec(47, 5), meadow_place()
    me.chasing, me.sated = False, 0
    me.buds = [meadow_place() for _ in range(5)]
    new_flower(me)

def towards(start, goal, step):
    return goal if distance(start, goal) <= step else start + (goal - start).unit * step

def spend(me, energy):
    me.hidden, me.slept = False, 0
    me.energy = max(me.energy - energy, 0)
    if me.energy == 0:  # a spent bee drinks its own load
        me.nectar = 0

def fly(me, to):
    spend(me, 1.6)
    me.pos = towards(me.pos, to, 2.5 if me.energy > 0 else 1)

def seek(me):
    fly(me, me.flower)

def sip(me):
    spend(me, 0.8)
    if me.pos == me.flower:
        me.nectar += 1
        me.sips -= 1
        if me.sips == 0:
            new_flower(me)

def go_home(me):
    fly(me, HIVE)
    if me.pos == HIVE:
        me.honey += me.nectar
        me.nectar = 0

def rest(me):
    me.hidden = False
    if me.pos == HIVE:
        me.slept += 1  # sleep deepens, so one long rest beats many naps
        me.energy = min(me.energy + min(2 * me.slept, 12), 100)

def hide(me):
    spend(me, 0.3)
    me.hidden = True

def tick(me):
    me.sated = max(me.sated - 1, 0)
    me.chasing = not (me.hidden or me.sated) and distance(me.pos, HIVE) > 5 and distance(me.pos, me.hornet) < SIGHT
    me.hornet = towards(me.hornet, me.pos, me.hornet_speed) if me.chasing else towards(me.hornet, me.haunt, 1.4)
    if me.hornet == me.haunt:
        me.haunt = meadow_place()
    if me.chasing and distance(me.pos, me.hornet) < 1:
        me.stings += 1
        me.nectar, me.sated = 0, 15

action("Seek", enter = seek, update = seek, help = "Fly to the open flower")
action("Sip", enter = sip, update = sip, help = "Drink from a flower until it is dry")
action("GoHome", enter = go_home, update = go_home, help = "Fly to the hive and unload; with no energy left, the load is lost")
action("Rest", enter = rest, update = rest, help = "Sleep, in the hive")
action("Hide", enter = hide, update = hide, help = "Drop into the grass, where the hornet cannot see")

condition("OnFlower", lambda me: me.pos == me.flower)
condition("InHive", lambda me: me.pos == HIVE)

sensor("Energy", lambda me: me.energy, min = 0, max = 100, step = 10)
sensor("HornetDistance", lambda me: distance(me.pos, me.hornet), min = 0, max = 16, step = 1)

measure("honey", lambda me: me.honey, weight = 3, goal = True)
measure("carried", lambda me: me.nectar, weight = 0.5, goal = True)
measure("stings", lambda me: me.stings, weight = -8)

def inspect(me):
    return {"Honey": me.honey, "Nectar": me.nectar, "Stings": me.stings}

# The rest only draws, on a stage of 50 by 40.

def box(pen, x, y, width, height, color):
    pen.polygon([vec(x, y), vec(x + width, y), vec(x + width, y + height), vec(x, y + height)], color)

def gauge(pen, x, label, share, color):
    pen.text(vec(x + 5, 38.5), label, "white", 1.4)
    box(pen, x, 36.6, 10, 0.8, "#ffffff33")
    box(pen, x, 36.6, 10 * min(max(share, 0), 1), 0.8, color)

def draw_meadow(me, pen):
    box(pen, 0, 0, 50, 40, "#c5e6f5")
    pen.polygon([vec(0, 0), vec(50, 0)] + [vec(50 - 2.5 * i, 30.5 + 3 * math.sin(i * math.pi / 20)) for i in range(21)], "#9ccb6b")
    for i in range(50):  # the fractions spread the tufts evenly, with no pattern to see
        at = vec(1 + 48 * (i * 0.7549 % 1), 1 + 28 * (i * 0.5698 % 1))
        pen.line([at + vec(-0.4, 0.7), at, at + vec(0.4, 0.9)], "#7fb454", 0.2)
    pen.polygon([vec(0.6, 14), vec(4.2, 14), vec(3.3, 17), vec(3, 34), vec(1.3, 34), vec(1.3, 17)], "#7a5636")
    pen.line([vec(2.5, 30.5), vec(7, 31.8), vec(11, 32)], "#7a5636", 0.8)
    for x, y in ((2.6, 35), (6, 35.6), (9.6, 35), (12.3, 34.2)):
        pen.circle(vec(x, y), 2.6, "#4f9150")
    for row, half in enumerate([0.9, 1.8, 2.1, 1.8, 1.2, 0.4]):
        pen.line([HIVE + vec(-half, row * 1.15 - 2), HIVE + vec(half, row * 1.15 - 2)], "#e9ad3c" if row % 2 else "#d4932a", 1.4)
    pen.circle(HIVE, 1, "#4a3420")
    for bud in me.buds:
        pen.line([bud, bud - vec(0, 2.4)], "#4f9150", 0.25)
        pen.circle(bud, 0.55, "#d98cb8")
    pen.line([me.flower, me.flower - vec(0, 3.6)], "#4f9150", 0.35)
    for petal in range(6):
        pen.circle(me.flower + polar(1.4, petal * math.pi / 3), 0.9, "#f472a8")
    pen.circle(me.flower, 0.5 + 0.1 * me.sips, "#fff1b8")

def draw_insect(me, pen, at, goal, size, color):
    side, flap = 1 if goal.x > at.x else -1, 0.15 * (me.tick % 2)

    def place(x, y):
        return at + vec(x * side, y) * size

    for wing in (-0.3, 0.2):
        pen.circle(place(wing, 0.65 + flap), 0.42 * size, "#ffffffcc")
    pen.polygon([place(-0.7, 0.15), place(-1.25, 0), place(-0.7, -0.15)], "#2b2320")
    pen.line([place(-0.35, 0), place(0.35, 0)], color, size)
    for stripe in (-0.35, 0.1):
        pen.line([place(stripe, -0.38), place(stripe, 0.38)], "#2b2320", 0.2 * size)
    pen.circle(place(0.8, 0.05), 0.38 * size, "#2b2320")
    pen.circle(place(0.92, 0.14), 0.1 * size, "white")

def draw(me, pen):
    draw_meadow(me, pen)
    if me.slept:
        pen.text(HIVE + vec(4.6, 0.3 * (me.tick % 4)), "z z", "black", 1.8)
    else:
        draw_insect(me, pen, me.pos, me.flower, 1.3, "#ffd23f")
        if me.nectar:
            pen.circle(me.pos - vec(0, 0.9), 0.15 * math.sqrt(me.nectar) + 0.1, "#f59a1d")
    for blade in range(-2, 3) if me.hidden else ():
        foot = me.pos + vec(0.7 * blade, -1.5)
        pen.polygon([foot - vec(0.4, 0), foot + vec(0.4, 0), foot + vec(0.25 * blade, 3.4)], "#4f9150")
    draw_insect(me, pen, me.hornet, me.pos if me.chasing else me.haunt, 2, "#e8552a")
    if me.chasing:
        pen.text(me.hornet + vec(0, 3.4), "!", "#c62828", 2.6)
    box(pen, 0, 36, 50, 4, "#1f2633")
    gauge(pen, 2, "Energy", me.energy / 100, "#5df2b0")
    gauge(pen, 15, "Nectar", me.nectar / 20, "#ffcb3d")
    pen.text(vec(41, 38), "Honey %d" % me.honey, "white", 2)
