# A soldier works from wall to wall towards a machine gun, whose short pauses sound just like the start of a reload.

world(title = "Soldier", about = "Move only while the gunner reloads, and get a grenade into the nest", ticks = 300)

param("quota", 3, min = 1, max = 20, help = "Nests to destroy")

WALLS = 4  # metres apart

def new_nest(me):
    me.range = WALLS * random_int(3, 4)
    me.bursts = random_int(2, 3)  # left in the belt
    me.firing, me.timer = True, 3

def setup(me):
    me.health = 100
    me.standing, me.dressing, me.fuse = 0, 0, 0
    me.nests, me.gained, me.wounds, me.grenades = 0, 0, 0, 0
    new_nest(me)

def dash(me):
    if me.range > WALLS:
        me.range -= 1
        me.gained += 1

def throw(me):
    if me.range % WALLS == 0:
        me.grenades += 1
        me.standing = 3
        if random() < {WALLS: 0.9, 2 * WALLS: 0.3}.get(me.range, 0):
            me.fuse = 4

def start_bandage(me):
    me.dressing = 0

def bandage(me):
    me.dressing += 1
    if me.dressing % 6 == 0:
        me.health = min(me.health + 20, 100)

def tick(me):
    if me.firing and (me.standing > 0 or me.range % WALLS != 0) and random() < 0.6:
        me.health -= 20
        me.wounds += 1
    me.standing = max(me.standing - 1, 0)
    me.timer -= 1
    if me.timer == 0 and me.firing:
        me.bursts -= 1
        me.firing, me.timer = False, random_int(1, 2) if me.bursts > 0 else random_int(6, 8)
    elif me.timer == 0:
        me.bursts = me.bursts or random_int(2, 3)
        me.firing, me.timer = True, random_int(2, 4)
    me.fuse -= 1
    if me.fuse == 0:
        me.nests += 1
        new_nest(me)

action("Duck", help = "Keep low, which is safe only behind a wall")
action("Dash", enter = dash, update = dash, help = "Run at the nest; the next wall is four ticks away")
action("Throw", enter = throw, help = "Stand up behind a wall for three ticks, and throw a grenade; best from the last wall")
action("Bandage", enter = start_bandage, update = bandage, help = "Each six unbroken ticks mend one wound")

condition("Gunfire", lambda me: me.firing, help = "The gunner pauses one or two ticks between bursts, and six to eight to reload")
condition("AtWall", lambda me: me.range % WALLS == 0)

sensor("Range", lambda me: me.range, min = 0, max = 16, step = 2, help = "Metres to the nest")
sensor("Health", lambda me: me.health, min = 0, max = 100, step = 20)

measure("nests", lambda me: me.nests, weight = 20, goal = True)
measure("gained", lambda me: me.gained, weight = 0.5, goal = True, help = "Metres of ground")
measure("wounds", lambda me: me.wounds, weight = -5)
measure("grenades", lambda me: me.grenades, weight = -2)

def solved(me):
    return me.nests >= me.quota and me.health > 0

def over(me):
    return me.health <= 0

def inspect(me):
    return {"Range": me.range, "Health": me.health, "Bursts left": me.bursts, "Nests": me.nests}
