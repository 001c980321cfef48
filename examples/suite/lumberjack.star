# A lumberjack fells and hauls trees with an axe that dulls, and gets one crack of warning before each falls.

world(title = "Lumberjack", about = "Bring logs to the pile, keep the axe keen, and be clear when the tree falls", ticks = 260)

CLEAR = 3  # paces from the stump

def setup(me):
    me.trunk, me.edge = random_int(8, 16), 70
    me.away, me.held = 0, 0
    me.falling, me.drag = 0, 0  # ticks until the tree lands, and paces until its log is on the pile
    me.cracking = False
    me.felled, me.logs, me.injuries, me.grinding = 0, 0, 0, 0

def chop(me):
    if me.away > 0:
        me.away -= 1
        return
    if me.falling == 0 and me.drag == 0:
        me.trunk -= me.edge / 40
    me.edge = max(me.edge - 5, 10)

def dodge(me):
    me.away = min(me.away + 1, CLEAR)

def haul(me):
    if me.drag > 0:
        me.drag -= 1
        me.away = 0
        if me.drag == 0:
            me.logs += 1
            me.trunk = random_int(8, 16)

def take_stone(me):
    me.held = 0

def sharpen(me):
    me.held += 1
    me.grinding += 1
    if me.held > 2:
        me.edge = min(me.edge + 15, 100)

def tick(me):
    me.cracking = me.trunk <= 0 and me.falling == 0 and me.drag == 0
    if me.cracking:
        me.falling = random_int(3, 5)
    elif me.falling > 0:
        me.falling -= 1
        if me.falling == 0:
            me.felled += 1
            me.drag = random_int(4, 8)
            if me.away < CLEAR:
                me.injuries += 1

action("Rest")
action("Chop", enter = chop, update = chop, help = "Walk to the tree and swing; each swing dulls the axe, and cuts only once the last log is hauled")
action("Dodge", enter = dodge, update = dodge, help = "Three ticks take him clear of a falling tree")
action("Haul", enter = haul, update = haul, help = "Drag the log to the pile")
action("Sharpen", enter = take_stone, update = sharpen, help = "Restores the edge, after three ticks to get out the stone")

condition("Crack", lambda me: me.cracking, help = "Holds for one tick, three to five before the tree lands")
condition("LogDown", lambda me: me.drag > 0, help = "A log is yet to reach the pile")

sensor("Edge", lambda me: me.edge, min = 0, max = 100, step = 10, help = "A keen axe cuts deeper")

measure("felled", lambda me: me.felled, weight = 3, goal = True)
measure("logs", lambda me: me.logs, weight = 10, goal = True)
measure("injuries", lambda me: me.injuries, weight = -10)
measure("grinding", lambda me: me.grinding, weight = -0.1, help = "Ticks of wear on the stone")

def over(me):
    return me.injuries >= 3

def inspect(me):
    return {"Trunk": max(me.trunk, 0), "Edge": me.edge, "Logs": me.logs, "Injuries": me.injuries}
