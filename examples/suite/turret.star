# A turret tells friend from foe by a patchy radio beacon, and fires a gun that overheats.

world(title = "Turret", about = "Shoot down raiders, spare friends, and keep the barrel cool", ticks = 260)

param("beacon", 0.55, min = 0, max = 1, help = "The chance in a tick that a friend's beacon is heard")

def setup(me):
    me.target = None  # or friend, or raider
    me.hull, me.passes, me.lock = 0, 0, 0
    me.chirp = False
    me.heat, me.jammed, me.venting = 0.0, 0, 0
    me.raiders, me.friends, me.rounds, me.jams = 0, 0, 0, 0

def scan(me):
    me.target, me.lock = None, 0
    if random() < 0.5:
        me.target = "friend" if random() < 0.45 else "raider"
        me.hull = 1 if me.target == "friend" else random_int(2, 4)
        me.passes = 14  # ticks until it is out of range

def track(me):
    if me.target:
        me.lock += 1

def fire(me):
    if me.jammed > 0:
        return
    me.rounds += 1
    me.heat += 11
    if me.target and me.lock >= 2 and random() < 0.8:
        me.hull -= 1
        if me.hull == 0:
            me.raiders += int(me.target == "raider")
            me.friends += int(me.target == "friend")
            me.target, me.lock = None, 0
    if me.heat >= 100:
        me.jammed = 25
        me.jams += 1

def open_vents(me):
    me.venting, me.lock = 0, 0

def vent(me):
    me.venting += 1
    if me.venting >= 3:
        me.heat = max(me.heat - 20, 0)

def tick(me):
    me.heat = max(me.heat - 0.5, 0)
    me.jammed = max(me.jammed - 1, 0)
    me.passes -= 1
    if me.passes <= 0:
        me.target, me.lock = None, 0
    me.chirp = random() < (me.beacon if me.target == "friend" else 0.04)

action("Scan", enter = scan, update = scan, help = "Drop the target, and look for another")
action("Track", enter = track, update = track, help = "Two ticks of this lock on")
action("Fire", enter = fire, update = fire, help = "Hits only with a lock; at a heat of 100 the gun jams for 25 ticks")
action("Vent", enter = open_vents, update = vent, help = "Loses the lock; the vents take three ticks to open, and then cool fast")

condition("Contact", lambda me: me.target != None)
condition("Locked", lambda me: me.lock >= 2)
condition("Chirp", lambda me: me.chirp, help = "A friend's beacon, or now and then static")

sensor("Heat", lambda me: me.heat, min = 0, max = 100, step = 10)

measure("raiders", lambda me: me.raiders, weight = 10, goal = True)
measure("friends", lambda me: me.friends, weight = -25, help = "Friends shot down")
measure("rounds", lambda me: me.rounds, weight = -0.3)
measure("jams", lambda me: me.jams, weight = -5)

def inspect(me):
    return {"Target": me.target or "none", "Heat": me.heat, "Jammed for": me.jammed}
