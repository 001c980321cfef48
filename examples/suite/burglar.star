# A burglar picks a lock, creeps to the safe, cracks it and gets away, listening for the watchman all the while.

world(title = "Burglar", about = "Rob house after house, and hide when the watchman comes by", ticks = 260)

param("houses", 5, min = 1, max = 20, help = "Houses to rob")
param("noise", 2.0, min = 0, max = 10, help = "How badly the burglar judges footsteps")

def new_house(me):
    me.stage = "door"  # then hall, safe and loot
    me.left = random_int(4, 7)  # ticks of work left in this stage

def setup(me):
    me.watchman = 14.0 + 10 * random()  # metres up the street; below zero once he has passed
    me.footsteps = 0.0
    me.hidden, me.caught = False, False
    me.robbed, me.wear = 0, 0
    new_house(me)

def work(me, stage, then):
    if me.stage == stage:
        me.left -= 1
        if me.left == 0:
            me.stage, me.left = then, random_int(4, 7)

def pick_lock(me):
    me.wear += 1
    work(me, "door", "hall")

def creep(me):
    work(me, "hall", "safe")

def drill(me):
    me.wear += 2
    work(me, "safe", "loot")

def get_away(me):
    work(me, "loot", "away")
    if me.stage == "away":
        me.robbed += 1
        new_house(me)

def hide(me):
    me.hidden = True

def come_out(me):
    me.hidden = False

def tick(me):
    me.watchman -= 0.6 + 0.8 * random()
    if me.watchman < -10:
        me.watchman = 12.0 + 25 * random()
    if abs(me.watchman) < 2.5 and not me.hidden and random() < 0.4:
        me.caught = True
    me.footsteps = max(10 - abs(me.watchman), 0) + me.noise * (2 * random() - 1)

action("Hide", enter = hide, exit = come_out, help = "The watchman cannot see you; the work done so far is kept")
action("PickLock", enter = pick_lock, update = pick_lock, help = "Opens the door in a few ticks, and wears the tools")
action("Creep", enter = creep, update = creep, help = "From the open door to the safe")
action("Drill", enter = drill, update = drill, help = "Opens the safe in a few ticks, and wears the tools fast")
action("GetAway", enter = get_away, update = get_away, help = "Carry the loot off, and go on to the next house")

condition("DoorOpen", lambda me: me.stage != "door")
condition("AtSafe", lambda me: me.stage == "safe", help = "Beside a safe that is still shut")
condition("HasLoot", lambda me: me.stage == "loot")

sensor("Footsteps", lambda me: me.footsteps, min = 0, max = 10, step = 1, help = "How loud the watchman seems")

measure("robbed", lambda me: me.robbed, weight = 25, goal = True)
measure("wear", lambda me: me.wear, weight = -0.3, help = "Wear on the tools")
measure("caught", lambda me: int(me.caught), weight = -25)

def solved(me):
    return me.robbed >= me.houses and not me.caught

def over(me):
    return me.caught

def inspect(me):
    return {"Stage": me.stage, "Watchman": me.watchman, "Robbed": me.robbed}
