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
