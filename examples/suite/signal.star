# A traffic light shares a crossing between two roads, and must clear it before it lets the other road go.

world(title = "Signal", about = "Keep both roads moving, with no crash and no gridlock", ticks = 240)

param("main_flow", 0.36, min = 0, max = 1, help = "Cars a tick on the main road")
param("side_flow", 0.2, min = 0, max = 1, help = "Cars a tick on the side road")

GRIDLOCK = 12  # cars in one queue

def setup(me):
    me.main, me.side = random_int(0, 4), random_int(0, 4)
    me.last, me.green = None, 0  # the road that last had green, and for how many ticks
    me.warned, me.cleared = True, True  # whether amber has followed that green, and red that amber
    me.passed, me.crashes, me.waited = 0, 0, 0

def turn_green(me, road):
    if me.last != road and not me.cleared and random() < (0.4 if me.warned else 0.8):
        me.crashes += 1
    me.last, me.green = road, 0
    me.warned, me.cleared = False, False

def flow(me, queue):
    "Gives the queue after a tick of green. Drivers are slow to start."
    me.green += 1
    if me.green < 2 or queue == 0:
        return queue
    gone = min(queue, 1 if me.green < 4 else 2)
    me.passed += gone
    return queue - gone

def flow_main(me):
    me.main = flow(me, me.main)

def flow_side(me):
    me.side = flow(me, me.side)

def amber(me):
    me.warned = True

def all_red(me):
    me.cleared = me.warned

def tick(me):
    me.main += int(random() < me.main_flow)
    me.side += int(random() < me.side_flow)
    me.waited += me.main + me.side

action("AllRed", enter = all_red, help = "After amber, this clears the crossing")
action("Amber", enter = amber, help = "Warns the road that had green; without it, drivers run the red")
action("GreenMain", enter = lambda me: turn_green(me, "main"), update = flow_main, help = "Cars move from the third tick, and faster from the fifth")
action("GreenSide", enter = lambda me: turn_green(me, "side"), update = flow_side, help = "The same for the side road")

condition("SideWaiting", lambda me: me.side > 0, help = "A car stands on the side road's one detector")
condition("MainWaiting", lambda me: me.main > 0)

sensor("MainQueue", lambda me: me.main, min = 0, max = GRIDLOCK, step = 1)

measure("passed", lambda me: me.passed, weight = 1, goal = True)
measure("crashes", lambda me: me.crashes, weight = -15)
measure("waited", lambda me: me.waited, weight = -0.02, help = "Ticks that cars stood, summed")

def over(me):
    return me.main >= GRIDLOCK or me.side >= GRIDLOCK

def inspect(me):
    return {"Main queue": me.main, "Side queue": me.side, "Passed": me.passed, "Crashes": me.crashes}
