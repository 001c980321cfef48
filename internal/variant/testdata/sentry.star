# A sentry has one shot at a thief, who shows himself once, at some distance.

world(title = "Sentry", ticks = 16, search = {"encoding": "rules", "states": 4, "population": 10, "generations": 6})

param("reach", 20.0, min = 0, max = 40)

def setup(me):
    me.comes = random_int(2, 12)
    me.gap = 20 * random()
    me.loaded, me.hit = True, False

def shoot(me):
    me.hit = me.hit or me.loaded and me.tick >= me.comes and me.gap < me.reach
    me.loaded = False

action("Wait")
action("Pace")
action("Hum")
action("Shoot", enter = shoot)
condition("Seen", lambda me: me.tick >= me.comes)
sensor("Gap", lambda me: me.gap, min = 0, max = 20, step = 1)
measure("hits", lambda me: 1 if me.hit else 0, weight = 100, goal = True)

def solved(me):
    return me.hit
