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
