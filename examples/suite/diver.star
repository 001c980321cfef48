# A pearl diver fills her lungs, swims down, prises oysters off the bed, and opens them in the boat.

world(title = "Diver", about = "Bring up pearls on one breath at a time, and keep still for sharks", ticks = 300)

param("quota", 10, min = 1, max = 100, help = "Pearls to find")

def setup(me):
    me.depth, me.bed = 0, random_int(8, 14)
    me.air = 40.0
    me.shark = 0  # ticks until it swims off
    me.moved = False
    me.bag, me.pearls, me.strokes, me.bites = 0, 0, 0, 0

def rest(me):
    if me.depth == 0:
        me.air = min(me.air + 12, 100)

def stroke(me):
    me.strokes += 1
    me.air -= 2
    me.moved = True

def descend(me):
    stroke(me)
    me.depth = min(me.depth + 3, me.bed)

def ascend(me):
    if me.depth > 0:
        stroke(me)
        me.depth = max(me.depth - 2, 0)
        if me.depth == 0:  # the boat has drifted
            me.bed = random_int(8, 14)

def prise(me):
    stroke(me)
    if me.depth == me.bed and random() < 0.5:
        me.bag += 1

def shuck(me):
    if me.depth == 0 and me.bag > 0:
        me.bag -= 1
        if random() < 0.4:
            me.pearls += 1

def tick(me):
    if me.depth > 0:
        me.air -= 2
    if me.shark > 0 and me.moved and me.depth == me.bed and random() < 0.4:
        me.bites += 1
    me.shark = max(me.shark - 1, 0)
    if me.shark == 0 and me.depth == me.bed and random() < 0.07:
        me.shark = random_int(3, 5)
    me.moved = False

action("Rest", enter = rest, update = rest, help = "Keep still; at the surface, breathe")
action("Descend", enter = descend, update = descend)
action("Prise", enter = prise, update = prise, help = "Work oysters off the bed")
action("Ascend", enter = ascend, update = ascend, help = "Slower than going down")
action("Shuck", enter = shuck, update = shuck, help = "Open an oyster, at the surface; some hold a pearl")

condition("OnBed", lambda me: me.depth == me.bed)
condition("Shark", lambda me: me.shark > 0, help = "It bites what moves on the bed")
condition("BagEmpty", lambda me: me.bag == 0)

sensor("Air", lambda me: me.air, min = 0, max = 100, step = 10)
sensor("Depth", lambda me: me.depth, min = 0, max = 14, step = 1)

measure("pearls", lambda me: me.pearls, weight = 8, goal = True)
measure("strokes", lambda me: me.strokes, weight = -0.1, help = "Ticks of swimming and prising")
measure("bites", lambda me: me.bites, weight = -6)
measure("drowned", lambda me: int(me.air <= 0), weight = -40)

def solved(me):
    return me.pearls >= me.quota and me.air > 0

def over(me):
    return me.air <= 0

def inspect(me):
    return {"Depth": me.depth, "Air": max(me.air, 0), "Oysters": me.bag, "Pearls": me.pearls}
