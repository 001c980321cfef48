# A smith fetches a bar, heats it, hammers it into a blade over several heats, and quenches it while it still glows.

world(title = "Smith", about = "Fetch, heat, hammer and quench, and never burn the iron", map = "field", ticks = 300, tick_seconds = 0.14)

param("order", 6, min = 1, max = 12, help = "Blades to make")

PILE, FORGE, ANVIL, TROUGH = 7.0, 17.0, 27.0, 37.0  # along the floor
WORKABLE, HARDENS, BURNS = 500, 600, 1100  # degrees

def drop_iron(me):
    me.holding, me.heat, me.blows = False, 0.0, 0
    me.needs = random_int(6, 10)

def setup(me):
    me.x = ANVIL
    me.fire = 60 + 30 * random()
    me.blades, me.spoilt, me.coal = 0, 0, 0
    me.event, me.event_tick = None, 0  # what last happened, to draw it
    drop_iron(me)

def note(me, event):
    me.event, me.event_tick = event, me.tick

def reach(me, station):
    "Takes a step to a station, unless the smith is there and so can work."
    there = me.x == station
    me.x += max(min(station - me.x, 10), -10)
    return there

def shaped(me):
    return me.blows >= me.needs

def spoil(me, how):
    me.spoilt += 1
    note(me, how)
    drop_iron(me)

def fetch(me):
    if reach(me, PILE):
        me.holding = True

def heat(me):
    if reach(me, FORGE) and me.holding:
        me.heat += me.fire * (1.6 + 0.8 * random())
        me.fire = max(me.fire - 2.5, 0)

def pump(me):
    if reach(me, FORGE):
        note(me, "pump")
        me.coal += 1
        me.fire = min(me.fire + 15, 100)

def hammer(me):
    if reach(me, ANVIL) and me.holding:
        if me.heat >= WORKABLE:
            note(me, "blow")
            me.blows += 1
            me.heat -= 35
        elif random() < 0.3:
            spoil(me, "cracked")

def quench(me):
    if reach(me, TROUGH) and me.holding:
        note(me, "steam")
        if shaped(me) and me.heat >= HARDENS:
            me.blades += 1
            drop_iron(me)
        me.heat = 0.0

def tick(me):
    if me.heat >= BURNS:
        spoil(me, "burnt")
    me.heat *= 0.96

def solved(me):
    return me.blades >= me.order

def over(me):
    return solved(me)

action("Fetch", enter = fetch, update = fetch, help = "Take a bar from the pile")
action("Heat", enter = heat, update = heat, help = "Hold the iron in the fire, which dies down; iron burns at 1100 degrees")
action("Pump", enter = pump, update = pump, help = "Work the bellows, which uses coal")
action("Hammer", enter = hammer, update = hammer, help = "Shape the iron; below 500 degrees it may crack")
action("Quench", enter = quench, update = quench, help = "Finishes a shaped blade of 600 degrees or more, and only cools any other")

condition("HasIron", lambda me: me.holding)
condition("Shaped", shaped)

sensor("Glow", lambda me: me.heat, min = 0, max = 1100, step = 100, help = "The iron's heat, in degrees")
sensor("Fire", lambda me: me.fire, min = 0, max = 100, step = 10)

measure("blades", lambda me: me.blades, weight = 30, goal = True)
measure("spoilt", lambda me: me.spoilt, weight = -4)
measure("coal", lambda me: me.coal, weight = -0.3)
measure("time", lambda me: me.tick, weight = -0.1)

def inspect(me):
    return {"Blades": me.blades, "Blows": "%d of %d" % (me.blows, me.needs), "Spoilt": me.spoilt}

# The rest only draws, on a stage of 50 by 40.

def box(pen, x, y, width, height, color):
    pen.polygon([vec(x, y), vec(x + width, y), vec(x + width, y + height), vec(x, y + height)], color)

def gauge(pen, x, label, share, color):
    pen.text(vec(x + 5, 38.5), label, "white", 1.4)
    box(pen, x, 36.6, 10, 0.8, "#ffffff33")
    box(pen, x, 36.6, 10 * min(max(share, 0), 1), 0.8, color)

FLOOR, BENCH = 7, 12
GLOWS = ["#8794a3", "#8a7f86", "#8f5a52", "#a8402e", "#c93a1e", "#e8501c", "#fa7a1e", "#ffa22e", "#ffc94a", "#ffe98a", "#fffbe0"]

def lately(me, event, ticks):
    return me.event == event and me.tick - me.event_tick <= ticks

def draw_smithy(me, pen):
    box(pen, 0, 0, 50, 40, "#4a3d3a")
    for i in range(24):
        box(pen, 1 + i * 17 % 45, 9 + i * 7 % 25, 3, 1.2, "#544542")
    box(pen, 0, 0, 50, FLOOR, "#2f2826")
    box(pen, 3, 22, 8, 9, "#6b4a2f")
    for x, y in ((3.6, 22.6), (7.2, 22.6), (3.6, 26.7), (7.2, 26.7)):
        box(pen, x, y, 3.2, 3.7, "#35507f")
    pen.circle(vec(9, 28.7), 1, "#f5efd0")
    for i in range(6):
        box(pen, PILE + 1.5 + i % 2 * 0.5, FLOOR + i * 0.8, 4, 0.6, GLOWS[0])
    pen.polygon([vec(FORGE + 0.5, 18), vec(FORGE + 7.5, 18), vec(FORGE + 6, 23), vec(FORGE + 6, 36), vec(FORGE + 2, 36), vec(FORGE + 2, 23)], "#8c5a48")
    box(pen, FORGE + 1, FLOOR, 6, 11, "#7a4c3d")
    box(pen, FORGE + 1.7, BENCH - 1, 4.6, 6, "#1c1613")
    pen.circle(vec(FORGE + 4, BENCH + 1), 2 + me.fire / 22, "#ff8a2a22")
    for i in range(4):
        x, tall = FORGE + 2.6 + i * 0.93, me.fire / 25 * (0.7 + 0.15 * ((me.tick + i * 2) % 4))
        pen.polygon([vec(x - 0.8, BENCH - 1), vec(x + 0.8, BENCH - 1), vec(x, BENCH - 0.7 + tall)], "#ffb52e" if i % 2 else "#f2641e")
    gape = 0.4 if lately(me, "pump", 1) and me.tick % 2 else 1.1
    pen.polygon([vec(FORGE + 4.5, 9), vec(FORGE + 1, 9 + gape), vec(FORGE + 1, 9 - gape)], "#c79a62")
    box(pen, ANVIL + 2.3, FLOOR, 3.4, 2.2, "#6b4a2f")
    pen.polygon([vec(ANVIL + x, BENCH - y) for x, y in [(1.7, 0.3), (7.4, 0.3), (5.6, 1.4), (4.7, 1.6), (5.4, 2.8), (2.6, 2.8), (3.3, 1.6), (1.7, 1.2)]], "#9aa5b1")
    box(pen, TROUGH + 1.8, FLOOR, 7, 4.4, "#8a5f34")
    box(pen, TROUGH + 2.3, BENCH - 1.6, 6, 1, "#5aa9d6")
    box(pen, 28, 29.3, 20, 0.8, "#8a5f34")
    for i in range(me.order):
        x, made = 28 + (i + 0.5) * 20 / me.order, i < me.blades
        pen.polygon([vec(x - 0.45, 29), vec(x + 0.45, 29), vec(x + 0.45, 23), vec(x, 22), vec(x - 0.45, 23)], "#e3e9ef" if made else "#00000022")
        if made:
            pen.line([vec(x - 0.9, 29), vec(x + 0.9, 29), vec(x, 29), vec(x, 31)], "#e0b040", 0.4)

def draw_smith(me, pen):
    x = me.x - 1
    pen.line([vec(x - 0.8, FLOOR + 0.4), vec(x, 11), vec(x + 0.8, FLOOR + 0.4)], "#22252b", 1.1)
    pen.line([vec(x, 11.5), vec(x, 14)], "#d8cfc0", 2.8)
    pen.polygon([vec(x - 0.6, 14.5), vec(x + 1.3, 14.5), vec(x + 1.7, 9.3), vec(x - 1.1, 9.3)], "#a5672f")
    pen.circle(vec(x + 0.3, 15.8), 1, "#b5502a")
    pen.circle(vec(x + 0.1, 16.7), 1.1, "#f1c7a0")
    pen.circle(vec(x + 0.65, 16.9), 0.15, "black")
    pen.line([vec(x, 14), vec(x + 1.8, BENCH + 0.4)], "#f1c7a0", 0.7)
    if me.holding:
        point, color = min(me.blows / me.needs, 1), GLOWS[min(int(me.heat / 100), 10)]
        pen.line([vec(x + 1.8, BENCH + 0.4), vec(x + 3.3, BENCH + 0.1)], "#22252b", 0.3)
        pen.polygon([vec(x + 3, BENCH - 0.3), vec(x + 6, BENCH - 0.3), vec(x + 6.1 + 1.5 * point, BENCH + 0.1), vec(x + 6, BENCH + 0.5), vec(x + 3, BENCH + 0.5)], color)
    if me.x == ANVIL:
        struck = lately(me, "blow", 1) and me.tick % 2
        head = vec(x + 4.6, BENCH + 1.5) if struck else vec(x + 3.2, 18.5)
        pen.line([vec(x + 0.4, 14.4), vec(x + 2.2, 14.6)], "#f1c7a0", 0.7)
        pen.line([vec(x + 2.2, 14.6), head], "#c79a62", 0.35)
        box(pen, head.x - 0.7, head.y - 0.9, 1.4, 1.8, "#c3ccd6")
        for i in range(5 if struck else 0):
            pen.line([head + polar(1.8, 0.1 + i * 0.6), head + polar(3.2, 0.1 + i * 0.6)], "#ffd23f", 0.2)

def draw(me, pen):
    draw_smithy(me, pen)
    draw_smith(me, pen)
    for i in range(4 if lately(me, "steam", 6) else 0):
        pen.circle(vec(TROUGH + 3.5 + i * 1.2, BENCH + i % 2 + me.tick - me.event_tick), 1.4, "#ffffff55")
    if lately(me, "burnt", 8) or lately(me, "cracked", 8):
        pen.text(vec(25, 3.5), me.event.title() + "!", "#ff7a59", 2.4)
    box(pen, 0, 36, 50, 4, "#1f2633")
    gauge(pen, 2, "Glow", me.heat / BURNS, "#ffcb3d")
    gauge(pen, 15, "Fire", me.fire / 100, "#ff7a59")
    pen.text(vec(40, 38), "Blades %d of %d" % (me.blades, me.order), "white", 2)
