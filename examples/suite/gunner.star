# A ship's gun crew swabs, loads and fires from a rolling deck, at an enemy whose range it can only guess.

world(title = "Gunner", about = "Hull the enemy with few shots, and keep the crew alive", ticks = 300)

param("quota", 6, min = 1, max = 30, help = "Hits that make the enemy strike her colours")

def setup(me):
    me.swell, me.course = random() * 6.28, random() * 6.28
    me.loaded, me.embers, me.held = False, 2, 0
    me.incoming, me.ducked = 0, False
    me.hits, me.shots, me.casualties = 0, 0, 0
    sail(me)

def sail(me):
    me.roll = 10 * math.sin(me.swell + 0.6 * me.tick)
    me.range = 400 + 200 * math.sin(me.course + 0.13 * me.tick)
    me.guess = me.range + random_int(-100, 100)

def begin(me):
    me.held = 1

def swab(me):
    me.loaded, me.embers = False, max(me.embers - 1, 0)

def ram(me):
    me.held += 1
    if me.held >= 4 and not me.loaded:
        if me.embers > 0 and random() < 0.5:
            me.casualties += 1
            me.held = 0
        else:
            me.loaded = True

def fire(me):
    if me.loaded:
        me.loaded, me.embers = False, 2
        me.shots += 1
        if random() < (550 - me.range) / 250 * (1 if me.roll >= 5 else 0.2):
            me.hits += 1

def duck(me):
    me.ducked = True

def tick(me):
    if me.incoming == 1 and not me.ducked:
        me.casualties += 1
    me.ducked = False
    me.incoming = me.incoming - 1 if me.incoming > 0 else 2 * int(random() < 0.03)
    sail(me)

action("Wait")
action("Swab", enter = swab, update = swab, help = "Two ticks put out the embers; one spoils a charge")
action("Load", enter = begin, update = ram, help = "Takes four unbroken ticks; embers may set off the powder")
action("Fire", enter = fire, help = "Best at close range, near the top of the roll")
action("Duck", enter = duck, update = duck, help = "Lie flat on the deck")

condition("Loaded", lambda me: me.loaded)
condition("Broadside", lambda me: me.incoming > 0, help = "Enemy shot is in the air, for two ticks")

sensor("Roll", lambda me: me.roll, min = -10, max = 10, step = 2, help = "Degrees that the deck lifts the muzzle")
sensor("Range", lambda me: me.guess, min = 100, max = 700, step = 50, help = "Yards to the enemy, give or take 100")

measure("hits", lambda me: me.hits, weight = 12, goal = True)
measure("shots", lambda me: me.shots, weight = -2)
measure("casualties", lambda me: me.casualties, weight = -4)

def solved(me):
    return me.hits >= me.quota and me.casualties < 6

def over(me):
    return me.casualties >= 6

def inspect(me):
    return {"Range": int(me.range), "Embers": me.embers, "Hits": me.hits, "Casualties": me.casualties}
