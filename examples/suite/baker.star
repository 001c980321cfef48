# A baker has no clock and cannot see into the oven. A loaf that comes out too soon or too late is thrown away.

world(title = "Baker", about = "Knead, bake and sell loaves, with no clock but a sense of time", ticks = 300)

param("baking", 23, min = 1, max = 100, help = "The fewest ticks in which a loaf is done")

LEEWAY = 5  # ticks until it burns
KNEADING = 4

def setup(me):
    me.kneaded, me.baked, me.shelf = 0, -1, 0  # baked is -1 while the oven is empty
    me.customer = False
    me.loaves, me.sold, me.wasted = 0, 0, 0

def knead(me):
    me.kneaded = min(me.kneaded + 1, KNEADING)

def put_in(me):
    if me.kneaded == KNEADING and me.baked < 0:
        me.kneaded, me.baked = 0, 0

def take_out(me):
    if me.baked >= me.baking and me.baked <= me.baking + LEEWAY:
        me.loaves += 1
        me.shelf += 1
    elif me.baked >= 0:
        me.wasted += 1
    me.baked = -1

def serve(me):
    if me.customer and me.shelf > 0:
        me.customer = False
        me.shelf -= 1
        me.sold += 1

def tick(me):
    if me.baked >= 0:
        me.baked += 1
    if random() < (0.2 if me.customer else 0.08):
        me.customer = not me.customer

action("Rest")
action("Knead", enter = knead, update = knead)
action("PutIn", enter = put_in, help = "Put the dough in the oven, if it is ready and the oven is empty")
action("TakeOut", enter = take_out, help = "Empty the oven")
action("Serve", enter = serve, update = serve, help = "Sell a loaf, if there is one and a customer")

condition("DoughReady", lambda me: me.kneaded == KNEADING)
condition("OvenFull", lambda me: me.baked >= 0)
condition("Customer", lambda me: me.customer)

measure("loaves", lambda me: me.loaves, weight = 4, goal = True)
measure("sold", lambda me: me.sold, weight = 6, goal = True)
measure("wasted", lambda me: me.wasted, weight = -2)

def inspect(me):
    return {"In the oven for": max(me.baked, 0), "On the shelf": me.shelf}
