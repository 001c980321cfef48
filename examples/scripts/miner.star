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

def inspect(me):
    return {"Sold": me.sold, "Burials": me.burials, "Roof": "cracking" if me.crack else "sound"}

# The rest only draws, on a stage of 50 by 40.

def box(pen, x, y, width, height, color):
    pen.polygon([vec(x, y), vec(x + width, y), vec(x + width, y + height), vec(x, y + height)], color)

def gauge(pen, x, label, share, color):
    pen.text(vec(x + 5, 38.5), label, "white", 1.4)
    box(pen, x, 36.6, 10, 0.8, "#ffffff33")
    box(pen, x, 36.6, 10 * min(max(share, 0), 1), 0.8, color)

FLOOR, ROOF = 9, 18

def draw_hill(me, pen):
    box(pen, 0, 0, 50, 40, "#a9d6ee")
    pen.circle(vec(6, 30), 2.6, "#fff1b8")
    pen.polygon([vec(0, FLOOR), vec(0, 17), vec(7, 21), vec(20, 15), vec(20, FLOOR)], "#8fbfae")
    ridge = [vec(14, ROOF), vec(17, 24), vec(23, 28), vec(30, 32), vec(38, 33.5), vec(44, 33.2), vec(50, 32)]
    pen.polygon(ridge + [vec(50, FLOOR), vec(14, FLOOR)], "#7d6450")
    pen.line(ridge[:-1] + [vec(49.6, 32.1)], "#6fa650", 0.8)
    box(pen, 0, 0, 50, FLOOR, "#5e4a3b")
    box(pen, 0, FLOOR - 0.7, 14, 0.7, "#6fa650")
    for i in range(14):
        pen.circle(vec(2 + i * 3.5, 1.5 + i * 7 % 5), 0.4 + i % 3 * 0.2, "#4d3c30")
        pen.circle(vec(23 + i * 1.9, 20.5 + i * 5 % 7), 0.4 + i % 3 * 0.2, "#6b5443")
    box(pen, 14, FLOOR, 32.5, ROOF - FLOOR, "#2c2420")
    for i in range(9):
        pen.circle(vec(47.2 + i * 5 % 3 * 0.9, FLOOR + 0.6 + i), 0.45, "#ffcb3d")
    for x in (14.4, 21, 27.5, 34.4):
        box(pen, x - 0.4, FLOOR, 0.8, ROOF - FLOOR, "#8a5f34")
    box(pen, 13.4, ROOF - 0.5, 22, 1, "#b07d45")
    for x in (17.7, 24.2, 31):
        pen.circle(vec(x, 16), 1.4, "#ffcb3d22")
        pen.circle(vec(x, 16), 0.45, "#ffe08a")
    pen.line([vec(5.5, FLOOR), vec(44, FLOOR)], "#a9a9b0", 0.3)

def draw_trader(pen):
    box(pen, 1.9, FLOOR, 1.8, 3.6, "#6a4c93")
    pen.circle(vec(2.8, 13.4), 0.9, "#f1c7a0")
    box(pen, 0.6, FLOOR, 4.4, 2.2, "#b07d45")
    for i in range(5):
        box(pen, 0.3 + i, 15.5, 1, 1.4, "white" if i % 2 else "#d9534f")
    for x in (0.7, 4.9):
        pen.line([vec(x, FLOOR), vec(x, 15.5)], "#8a5f34", 0.3)

def draw_miner(me, pen):
    x, y, side = me.x, FLOOR - (1.6 if me.stunned else 0), me.facing
    stride = 0.4 if x in (TRADER, PROPS, FACE) else 0.2 + 0.7 * (me.tick % 2)
    cart = x - 3
    for i in range(me.ore):
        pen.circle(vec(cart - 1.05 + i % 4 * 0.7, FLOOR + 2.5 + i // 4 * 0.55), 0.45, "#ffcb3d")
    pen.polygon([vec(cart - 1.7, FLOOR + 2.5), vec(cart + 1.7, FLOOR + 2.5), vec(cart + 1.2, FLOOR + 0.6), vec(cart - 1.2, FLOOR + 0.6)], "#8794a3")
    for wheel in (-0.8, 0.8):
        pen.circle(vec(cart + wheel, FLOOR + 0.55), 0.5, "#4a525c")
    pen.line([vec(x - stride, FLOOR + 0.3), vec(x, y + 2.2), vec(x + stride, FLOOR + 0.3)], "#3f6fb5", 0.7)
    pen.line([vec(x, y + 2.4), vec(x, y + 3.6)], "#d9534f", 1.5)
    pen.circle(vec(x, y + 5), 0.85, "#f1c7a0")
    pen.line([vec(x - 0.6, y + 5.7), vec(x + 0.6, y + 5.7)], "#ffd23f", 0.8)
    pen.polygon([vec(x + side, y + 5.7), vec(x + 3.5 * side, y + 6.6), vec(x + 3.5 * side, y + 3.6)], "#fff3b033")
    swing = 0.2 if me.worked == me.tick - 1 and me.tick % 2 else 1.1
    tip = vec(x + 2.9 * side * math.cos(swing), y + 3.3 + 2.9 * math.sin(swing))
    across = vec(-side * math.sin(swing), math.cos(swing))
    pen.line([vec(x, y + 3.3), tip], "#c79a62", 0.3)
    pen.line([tip - across, tip + across], "#d5dae0", 0.35)

def draw(me, pen):
    draw_hill(me, pen)
    draw_trader(pen)
    draw_miner(me, pen)
    if me.crack:
        pen.line([vec(36 + i * 1.25, ROOF + 0.2 + i % 2 * (0.8 + i % 3 * 0.5)) for i in range(me.crack + 1)], "#1c1613", 0.35)
    for i in range(me.crack):
        pen.circle(vec(36.5 + i * 3 % 8 * 1.2, ROOF - 0.5 - (me.tick * 2 + i * 3) % 8), 0.2, "#b9a48e")
    for i in range(7 if me.dust else 0):
        pen.circle(vec(36.5 + i * 1.4, FLOOR + 2 + i % 3 * 1.6), 2, "#c9b8a055")
        pen.circle(vec(36.5 + i * 1.4, FLOOR + 0.8 + (me.dust - 1) * (1 + i * 2 % 3)), 0.7 + i % 2 * 0.3, "#94806c")
    box(pen, 0, 36, 50, 4, "#1f2633")
    gauge(pen, 2, "Load", me.ore / me.capacity, "#ffcb3d")
    gauge(pen, 15, "Rumble", me.rumble / 10, "#ff7a59")
    pen.text(vec(41, 38), "Sold %d" % me.sold, "white", 2)
