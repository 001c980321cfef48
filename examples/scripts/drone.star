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
