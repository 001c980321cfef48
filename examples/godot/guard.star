# The game in this folder, as a sandbox in which a search is quick. A unit is a tile.

world(
    title = "Museum guard",
    about = "Find thieves, run them down and seize them, without running out of breath",
    map = "hall.txt",
    ticks = 400,
    tick_seconds = 0.1,
    search = {"machine": "moore", "states": 5},
)

def setup(me):
    me.pos = random_place()
    me.post = random_place()
    me.stamina = 100.0
    me.caught = 0
    let_thief_in(me)

def let_thief_in(me):
    me.thief = random_place()
    me.loot = random_place()
    me.last_seen = me.pos

def sees_thief(me):
    return distance(me.pos, me.thief) < 7 and sees(me.pos, me.thief)

def in_reach(me):
    return distance(me.pos, me.thief) < 1.5

def tick(me):
    me.thief = walk(me.thief, me.loot, 0.3)
    if distance(me.thief, me.loot) < 0.5:
        me.loot = random_place()
    if sees_thief(me):
        me.last_seen = me.thief

def patrol(me):
    me.pos = walk(me.pos, me.post, 0.2)
    me.stamina = min(me.stamina + 0.5, 100.0)
    if distance(me.pos, me.post) < 0.5:
        me.post = random_place()

def chase(me):
    me.pos = walk(me.pos, me.last_seen, 0.55 if me.stamina > 0 else 0.1)
    me.stamina = max(me.stamina - 3, 0.0)

def seize(me):
    if in_reach(me):
        me.caught += 1
        let_thief_in(me)

def rest(me):
    me.stamina = min(me.stamina + 6, 100.0)

action("Patrol", update = patrol, help = "Walk about")
action("Chase", update = chase, help = "Run to where the thief was last seen")
action("Seize", enter = seize, requires = ["InReach"], min_ticks = 3)
action("Rest", update = rest, help = "Stand, and get some breath back")

condition("SeesThief", sees_thief)
condition("InReach", in_reach)
sensor("Distance", lambda me: distance(me.pos, me.last_seen), min = 0, max = 24, step = 0.5, help = "To where the thief was last seen")
sensor("Stamina", lambda me: me.stamina, min = 0, max = 100, step = 5)

measure("caught", lambda me: me.caught, weight = 20, goal = True)

def solved(me):
    return me.caught >= 3

def draw(me, pen):
    pen.circle(me.pos, 7, "#0072b218")
    pen.circle(me.thief, 0.4, "red")
    pen.circle(me.pos, 0.4, "blue")
