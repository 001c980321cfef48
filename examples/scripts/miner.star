# A miner digs at the face, runs for the props when the roof rumbles, and hauls the ore out to a trader.

world(title = "Miner", about = "Dig and sell ore, and be under the props when the roof falls", map = "field", ticks = 300, tick_seconds = 0.14)

param("capacity", 12, min = 1, max = 20, help = "Lumps that the cart holds")
param("noise", 4.0, min = 0, max = 10, help = "How loud a sound roof can be")

TRADER, PROPS, FACE = 9.0, 33.0, 43.0  # along the tunnel; the roof is bare beyond the props
WARNING = 8  # ticks from the first crack to the fall

def setup(me):
    me.x, me.facing = TRADER, 1
    me.ore, me.sold, me.burials = 0, 0, 0
    me.crack, me.dust, me.stunned = 0, 0, 0
    me.rumble = 0.0
    me.worked = -1  # the last tick of digging

def go(me, to, speed):
    if me.stunned == 0 and me.x != to:
        me.facing = 1 if to > me.x else -1
        me.x += max(min(to - me.x, speed), -speed)

def cart_speed(me):
    return 4 - 1.2 * me.ore / me.capacity

def go_in(me):
    go(me, FACE, cart_speed(me))

def haul(me):
    go(me, TRADER, cart_speed(me))

def shelter(me):
    go(me, PROPS, 4)

def dig(me):
    if me.x == FACE and me.stunned == 0:
        me.worked = me.tick
        if me.ore < me.capacity and random() < 0.55:
            me.ore += 1

def sell(me):
    if me.x == TRADER:
        lumps = min(me.ore, 4)
        me.ore -= lumps
        me.sold += lumps

def tick(me):
    me.stunned, me.dust = max(me.stunned - 1, 0), max(me.dust - 1, 0)
    if me.crack > 0 or (me.x > PROPS and me.dust == 0 and random() < 0.06):
        me.crack += 1
    if me.crack > WARNING:
        me.crack, me.dust = 0, 3
        if me.x > PROPS:
            me.burials += 1
            me.ore, me.stunned = 0, 6
    me.rumble = me.noise * random() + (1 + 0.7 * me.crack if me.crack else 0)

action("GoIn", enter = go_in, update = go_in, help = "Push the cart to the face")
action("Dig", enter = dig, update = dig, help = "Swing the pick, at the face")
action("Shelter", enter = shelter, update = shelter, help = "Run to the last of the props")
action("Haul", enter = haul, update = haul, help = "Push the cart out to the trader")
action("Sell", enter = sell, update = sell, help = "Hand over four lumps a tick, at the trader")

condition("AtFace", lambda me: me.x == FACE)
condition("AtTrader", lambda me: me.x == TRADER)
condition("Dust", lambda me: me.dust > 0, help = "The roof has just fallen")

sensor("Load", lambda me: me.ore, min = 0, max = 12, step = 1)
sensor("Rumble", lambda me: me.rumble, min = 0, max = 10, step = 1, help = "Noisy, and louder as a fall nears")

measure("sold", lambda me: me.sold, weight = 3, goal = True)
measure("in_cart", lambda me: me.ore, weight = 0.5, goal = True)
measure("burials", lambda me: me.burials, weight = -10)
