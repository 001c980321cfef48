# A trader hears once which town is short of fish, loads a cart at the harbour, and must remember where to take it.

world(title = "Trader", about = "Cart fresh fish to the town that the crier named", ticks = 280)

param("keeps", 16, min = 1, max = 100, help = "Ticks until a load of fish spoils")

ROAD = 6  # ticks from the harbour, at 0, to either town
CART = 5  # crates

def setup(me):
    me.road = 0  # north is positive
    me.short, me.lasts = 0, 0  # the town that is short of fish, and for how long
    me.cry = 0
    me.crates, me.age = 0, 0
    me.takings, me.spent, me.travelled = 0, 0, 0

def buy(me):
    if me.road == 0 and me.crates < CART:
        me.crates += 1
        me.spent += 2

def drive(me, to):
    if me.road != to:
        me.road += 1 if to > me.road else -1
        me.travelled += 1

def go_north(me):
    drive(me, ROAD)

def go_south(me):
    drive(me, -ROAD)

def go_home(me):
    drive(me, 0)

def sell(me):
    if abs(me.road) == ROAD and me.crates > 0:
        me.crates -= 1
        me.takings += 8 if me.road == me.short else 0

def tick(me):
    me.age = me.age + 1 if me.crates > 0 else 0
    if me.age > me.keeps:
        me.crates, me.age = 0, 0
    me.cry = 0
    me.lasts -= 1
    if me.lasts <= 0:
        me.short = 0
        if me.road == 0 and random() < 0.15:
            me.short, me.lasts = ROAD if random() < 0.5 else -ROAD, 20
            me.cry = me.short

action("Wait")
action("Buy", enter = buy, update = buy, help = "A crate a tick, at the harbour, for 2")
action("GoNorth", enter = go_north, update = go_north)
action("GoSouth", enter = go_south, update = go_south)
action("Sell", enter = sell, update = sell, help = "A crate a tick, in a town; only one that is short of fish pays, 8 a crate")
action("GoHome", enter = go_home, update = go_home, help = "Drive back to the harbour")

condition("CryNorth", lambda me: me.cry > 0, help = "For one tick, the harbour's crier names the north town")
condition("CrySouth", lambda me: me.cry < 0, help = "For one tick, the harbour's crier names the south town")
condition("InTown", lambda me: abs(me.road) == ROAD)
condition("AtHarbour", lambda me: me.road == 0)

sensor("Crates", lambda me: me.crates, min = 0, max = CART, step = 1)

measure("takings", lambda me: me.takings, weight = 0.6, goal = True)
measure("spent", lambda me: me.spent, weight = -1, help = "Paid for fish")
measure("travelled", lambda me: me.travelled, weight = -0.2)

def inspect(me):
    return {"Road": me.road, "Crates": me.crates, "Short of fish": {ROAD: "north", -ROAD: "south", 0: "neither"}[me.short]}
