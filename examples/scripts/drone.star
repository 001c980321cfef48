# A delivery drone climbs over the houses, finds the next garden, and lands softly on a noisy altimeter.

world(title = "Drone", about = "Clear the roofs and land each parcel softly, on one battery", map = "field", ticks = 300, tick_seconds = 0.1)

param("parcels", 5, min = 1, max = 20, help = "Parcels to deliver")
param("noise", 1.5, min = 0, max = 10, help = "The altimeter's largest error")

PADS = [4.0, 18.0, 32.0, 46.0]  # along the street, with a house between each two
HALF_HOUSE = 3.5
SAFE_SINK = 1.0  # a faster touchdown is a crash
CEILING = 30

def next_address(me):
    me.pad = (me.pad + random_int(1, len(PADS) - 1)) % len(PADS)

def setup(me):
    me.roofs = [7 + 9 * random() for _ in PADS[1:]]
    me.pad = random_int(0, len(PADS) - 1)
    me.x, me.height, me.sink = PADS[me.pad], 0.0, 0.0
    me.altimeter, me.battery = 0.0, 100.0
    me.thrust, me.crashed = 0.0, False
    me.delivered, me.reached = [], 0
    next_address(me)

def roof_at(me, x):
    house = int((x - PADS[0]) // 14)
    if house >= 0 and house < len(me.roofs) and abs(x - PADS[house] - 7) < HALF_HOUSE:
        return me.roofs[house]
    return 0

def heading(me):
    return max(min(PADS[me.pad] - me.x, 2), -2)

def over_pad(me):
    return me.x == PADS[me.pad]

def power(me, thrust, sink):
    "Runs the rotors, which brings the rate of sinking towards a new one."
    me.thrust = thrust
    me.battery -= thrust
    me.sink += max(min(sink - me.sink, 0.6), -0.6)

def climb(me):
    power(me, 0.6, -1.5)

def cruise(me):
    power(me, 0.35, 0)
    if me.height > 0:
        me.x += heading(me)
        me.crashed = me.height < roof_at(me, me.x)
        if over_pad(me):
            me.reached = len(me.delivered) + 1

def dive(me):
    power(me, 0.05, 2.4)

def settle(me):
    power(me, 0.6, 0.5)

def release(me):
    dive(me)
    if me.height == 0 and over_pad(me):
        me.delivered = me.delivered + [me.pad]
        next_address(me)

def tick(me):
    floor = min(roof_at(me, me.x), me.height)
    airborne = me.height > floor
    me.height = min(me.height - me.sink + (0.3 * (random() - 0.5) if airborne else 0), CEILING)
    if me.height <= floor:
        me.crashed = me.crashed or (airborne and (me.sink > SAFE_SINK or floor > 0))
        me.height, me.sink = floor, 0.0
    me.altimeter = me.height + me.noise * (2 * random() - 1)

def solved(me):
    return len(me.delivered) >= me.parcels

def over(me):
    return me.crashed or me.battery <= 0 or solved(me)

action("Climb", enter = climb, update = climb)
action("Cruise", enter = cruise, update = cruise, help = "Fly level towards the next address")
action("Dive", enter = dive, update = dive, help = "Idle the rotors: fast and nearly free")
action("Settle", enter = settle, update = settle, help = "Brake to a gentle descent, which drains the battery")
action("Release", enter = release, update = release, help = "Idle the rotors, and leave the parcel if landed at its address")

condition("OverPad", over_pad)
condition("Landed", lambda me: me.height == 0)
condition("WallAhead", lambda me: roof_at(me, me.x + 2 * heading(me)) > max(me.height - 1.5, 0))

sensor("Altimeter", lambda me: me.altimeter, min = 0, max = 20, step = 1, help = "Height above the street, give or take")
sensor("SinkRate", lambda me: me.sink, min = -1.5, max = 2.5, step = 0.5)

measure("delivered", lambda me: len(me.delivered), weight = 25, goal = True)
measure("reached", lambda me: me.reached, weight = 8, goal = True)
measure("battery_used", lambda me: 100 - me.battery, weight = -0.3)
measure("crashed", lambda me: int(me.crashed), weight = -15)

def inspect(me):
    return {"Delivered": len(me.delivered), "True height": me.height, "Battery": max(me.battery, 0)}

# The rest only draws, on a stage of 50 by 40.

def box(pen, x, y, width, height, color):
    pen.polygon([vec(x, y), vec(x + width, y), vec(x + width, y + height), vec(x, y + height)], color)

def gauge(pen, x, label, share, color):
    pen.text(vec(x + 5, 38.5), label, "white", 1.4)
    box(pen, x, 36.6, 10, 0.8, "#ffffff33")
    box(pen, x, 36.6, 10 * min(max(share, 0), 1), 0.8, color)

STREET = 4

def draw_parcel(pen, x, y):
    box(pen, x - 0.6, y, 1.2, 1.1, "#c98f4e")
    box(pen, x - 0.12, y, 0.24, 1.1, "#f5e6c8")

def draw_street(me, pen):
    box(pen, 0, 0, 50, 40, "#b5def5")
    for i in range(3):
        x, y = 10 + 15 * i + 4 * math.sin(me.tick / 70 + i), 27 + i * 5 % 6
        pen.line([vec(x - 3, y), vec(x + 3, y)], "#f2f9fd", 2)
        pen.circle(vec(x - 0.4, y + 0.9), 1.8, "#f2f9fd")
    for i in range(10):
        box(pen, i * 5, STREET, 5, 6 + i * 7 % 9, "#a2cbe5")
    for pad, roof, color in zip(PADS, me.roofs, ["#e08e6d", "#ecc873", "#9b9fd1"]):
        left = pad + 7 - HALF_HOUSE
        box(pen, left, STREET, 2 * HALF_HOUSE, roof, color)
        box(pen, left - 0.2, STREET + roof - 0.7, 2 * HALF_HOUSE + 0.4, 0.7, "#5d4a4a")
        box(pen, left + 2.8, STREET, 1.4, 2.4, "#5d4a4a")
        for window in range(3 * int((roof - 3.5) / 2.6)):
            box(pen, left + 0.8 + window % 3 * 2.1, STREET + 3.4 + window // 3 * 2.6, 1.2, 1.5, "#fff8e3")
    box(pen, 0, 0, 50, STREET, "#79b560")
    box(pen, 0, 0, 50, 2, "#666d78")
    for number, pad in enumerate(PADS):
        wanted = number == me.pad and not solved(me)
        box(pen, pad - 2.2, STREET - 0.6, 4.4, 0.6, "#e5484d" if wanted else "#e8ecef")
        if wanted:
            box(pen, pad - 2.2, STREET, 4.4, 3, "#e5484d22")
        for i in range(len([to for to in me.delivered if to == number])):
            draw_parcel(pen, pad + 2.8, STREET + 1.15 * i)

def draw(me, pen):
    draw_street(me, pen)
    at = vec(me.x, STREET + me.height + 1.7)
    if not solved(me):
        draw_parcel(pen, at.x, at.y - 1.6)
    for side in (-1, 1):
        hub, blur = at + vec(1.7 * side, 0.8), 0.7 + 0.5 * (me.tick % 2)
        pen.line([hub, hub - vec(0, 0.6), at, at + vec(1.2 * side, -1.6)], "#2b3442", 0.25)
        pen.line([hub - vec(blur, 0), hub + vec(blur, 0)], "#55606f", 0.22)
        pen.line([hub - vec(0, 1.1), hub - vec(0, 1.1 + 3 * me.thrust)], "#ffffff77", 0.7)
    pen.line([at - vec(0.6, 0), at + vec(0.6, 0)], "#2b3442", 1.1)
    pen.circle(at, 0.28, "#5df2b0")
    if me.crashed:
        pen.polygon([at + polar(1.4 if i % 2 else 3, i * math.pi / 8) for i in range(16)], "#ff9d2ecc")
    box(pen, 0, 36, 50, 4, "#1f2633")
    gauge(pen, 2, "Battery", me.battery / 100, "#5df2b0")
    gauge(pen, 15, "Altimeter", me.altimeter / 20, "#6cc4ee")
    pen.text(vec(40, 38), "Parcels %d of %d" % (len(me.delivered), me.parcels), "white", 2)
