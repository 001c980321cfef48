# A thief must take gems and get out by a door. The guards know only what they see, hear or shout to each other.

world(title = "Heist", about = "Guards with torches against a thief who can sneak, run and hide", map = "museum", ticks = 180, tick_seconds = 0.1, size_weight = -0.2)

role("guard", count = 3, help = "Wins unless the thief gets out")
role("thief", help = "Wins by getting out with enough gems")

param("haul", 2, min = 1, max = 6, help = "Gems that the thief needs before it can leave")

map_object("gem", "Something to steal")
map_object("door", "A way in and out")

BREATH = 24  # ticks of running

def setup_shared(shared):
    shared.cases = objects("gem") or [random_place() for _ in range(6)]
    shared.doors = objects("door") or [random_place() for _ in range(4)]
    shared.gems, shared.taken, shared.end = shared.cases, 0, None
    shared.call, shared.called = None, -99  # the latest shout or alarm bell: where, and when

def setup(me):
    me.facing, me.doing, me.breath = vec(1, 0), None, BREATH
    if me.role == "guard":
        me.stop = random_int(0, len(me.shared.cases) - 1)
        me.pos = me.shared.cases[me.stop]
        me.clue, me.clued, me.torch, me.spotted = me.pos, -99, 8, False
    else:
        me.pos = me.shared.doors[random_int(0, len(me.shared.doors) - 1)]
        me.picked, me.danger = 0, nearest_guard(me.pos)
    me.goal = me.pos

def move(me):
    "Actions only say what to do and where, so that two at once are no faster."
    running = me.doing == "run"
    me.breath = max(me.breath - 1, 0) if running else min(me.breath + 0.5, BREATH)
    if me.doing == "search":
        me.facing = polar(1, me.facing.angle + 0.7)
    elif me.pos != me.goal and (running or me.doing == "walk"):
        slow, fast = (0.5, 0.85) if me.role == "guard" else (0.6, 1.1)
        to = walk(me.pos, me.goal, slow if not running else fast if me.breath else 0.5)
        me.pos, me.facing = to, (to - me.pos).unit if to != me.pos else me.facing

def run(me):
    me.doing = "run"

def nearest_guard(place):
    gap = 99
    for guard in agents("guard"):
        gap = min(gap, distance(guard.pos, place))
    return gap

# The guards. One that runs sees less far, and only one that searches finds a thief in hiding.

def patrol(me):
    if me.pos == me.shared.cases[me.stop]:
        me.stop = random_int(0, len(me.shared.cases) - 1)
    me.goal, me.doing = me.shared.cases[me.stop], "walk"

def chase(me):
    me.goal, me.doing = me.clue, "run"

def head_for(me, places):
    me.goal, me.doing = min(places or me.shared.doors, key = lambda place: distance(place, me.clue)), "run"

def search(me):
    me.doing = "search"

def shout(me):
    me.doing = "shout"
    if me.clued > me.shared.called:
        me.shared.call, me.shared.called = me.clue, me.clued

def look_out(me):
    me.torch, me.spotted = 4.5 if me.doing == "run" else 8, False
    if me.shared.called > me.clued:
        me.clue, me.clued = me.shared.call, me.shared.called
    for thief in agents("thief"):
        way = thief.pos - me.pos
        gap = way.length
        if gap < 10:
            lit = gap < me.torch and way.x * me.facing.x + way.y * me.facing.y > 0.7 * gap
            hidden = thief.doing == "hide" and me.doing != "search"
            me.spotted = not hidden and (lit or gap < 2.5) and sees(me.pos, thief.pos)
            if me.spotted or thief.doing == "run":
                me.clue, me.clued = thief.pos, me.tick
            if me.spotted and gap < 1:
                me.shared.end = "Caught!"

action("Patrol", enter = patrol, update = patrol, role = "guard", help = "Walk from case to case")
action("Chase", enter = chase, update = chase, role = "guard", help = "Run to where the thief was last known to be")
action("CutOff", enter = lambda me: head_for(me, me.shared.doors), role = "guard", help = "Run to the door nearest that place")
action("Protect", enter = lambda me: head_for(me, me.shared.gems), role = "guard", help = "Run to the gem nearest that place")
action("Search", enter = search, role = "guard", help = "Stand and sweep the torch, which shows a thief in hiding")
action("Shout", enter = shout, update = shout, role = "guard", help = "Stand and tell the others of that place")

condition("SeesThief", lambda me: me.spotted, role = "guard")
condition("Arrived", lambda me: me.pos == me.goal, role = "guard")
sensor("ClueAge", lambda me: me.tick - me.clued, min = 0, max = 40, step = 2, role = "guard", help = "Ticks since the thief was seen, heard or shouted of")
sensor("ClueDistance", lambda me: distance(me.pos, me.clue), min = 0, max = 30, step = 2, role = "guard")

# The thief. Running is heard through walls, and a case rings a bell as it opens.

def pick(me, places):
    me.goal = min(places or me.shared.doors, key = lambda place: distance(place, me.pos) - 1.5 * min(nearest_guard(place), 12))
    me.doing = "walk"

def steal(me):
    if me.pos == me.goal and me.goal not in me.shared.gems:
        pick(me, me.shared.gems)

def flee(me):
    if me.doing != "run" or me.tick % 4 == 0:
        me.goal = max(me.shared.doors, key = lambda door: nearest_guard(walk(me.pos, door, 4)))
    me.doing = "run"

def hide(me):
    me.doing = "hide" if me.doing == "hide" or not is_seen(me) else "stand"

def is_seen(me):
    for guard in agents("guard"):
        if guard.spotted:
            return True
    return False

def carry_on(me):
    me.danger = nearest_guard(me.pos)
    me.picked = me.picked + 1 if me.doing == "walk" and me.pos in me.shared.gems else 0
    if me.picked == 5:
        me.shared.gems = [gem for gem in me.shared.gems if gem != me.pos]
        me.shared.taken += 1
        me.shared.call, me.shared.called = me.pos, me.tick
    if me.shared.taken >= me.haul and me.pos in me.shared.doors:
        me.shared.end = "Escaped!"

action("Steal", enter = lambda me: pick(me, me.shared.gems), update = steal, role = "thief", help = "Sneak to a gem with few guards about, and pick its lock")
action("Leave", enter = lambda me: pick(me, me.shared.doors), role = "thief", help = "Sneak to such a door")
action("Dash", enter = run, role = "thief", help = "Run on to the same place")
action("Flee", enter = flee, update = flee, role = "thief", help = "Run from the guards")
action("Hide", enter = hide, update = hide, role = "thief", help = "Keep still, so that only a search finds it. It cannot hide while it is seen")

condition("Seen", is_seen, role = "thief")
sensor("GuardDistance", lambda me: me.danger, min = 0, max = 16, step = 1, role = "thief")
sensor("GoalDistance", lambda me: distance(me.pos, me.goal), min = 0, max = 20, step = 2, role = "thief")

sensor("Breath", lambda me: me.breath, min = 0, max = BREATH, step = 4, help = "Ticks of running left")
sensor("Taken", lambda me: me.shared.taken, min = 0, max = 6, step = 1, help = "Gems gone from their cases")

def tick(me):
    if me.shared.end:
        return
    move(me)
    if me.role == "guard":
        look_out(me)
    else:
        carry_on(me)

def over(me):
    return me.shared.end != None

def solved(me):
    escaped = me.shared.end == "Escaped!"
    return escaped if me.role == "thief" else not escaped and (over(me) or me.tick == me.ticks)

measure("taken", lambda me: me.shared.taken, weight = 4, goal = True, role = "thief")
measure("escaped", solved, weight = 100, goal = True, role = "thief")
measure("kept", lambda me: len(me.shared.gems), weight = 4, goal = True, role = "guard")
measure("foiled", solved, weight = 100, goal = True, role = "guard")
measure("arrests", lambda me: me.shared.end == "Caught!", weight = 5, goal = True, role = "guard")

def inspect(me):
    return {"Gems taken": me.shared.taken, "Doing": me.doing}

# The rest only draws. The ground shows through, so that any map will do.

def draw_gem(pen, at, size):
    pen.polygon([at + vec(x, y) * size for x, y in [(0, -1), (1, 0.2), (0.55, 0.8), (-0.55, 0.8), (-1, 0.2)]], "#3fe0c0")
    pen.polygon([at + vec(x, y) * size for x, y in [(0, -1), (0.4, 0.2), (0, 0.8), (-0.4, 0.2)]], "#d2fff4")

def draw_shared(shared, pen):
    low, high = bounds()
    pen.polygon([low, vec(high.x, low.y), high, vec(low.x, high.y)], "#060c30b8")
    for door in shared.doors:
        pen.circle(door, 1.3, "#7be08a38")
        pen.circle(door, 0.75, "#7be08a" if shared.taken >= shared.haul else "#7be08a70")
    for case in shared.cases:
        pen.polygon([case + vec(x, y) for x, y in [(-1, -1), (1, -1), (1, 1), (-1, 1)]], "#3a2d4d")
        if case in shared.gems:
            draw_gem(pen, case, 0.75)
    age = shared.tick - shared.called
    if age < 8:
        pen.line([shared.call + polar(1 + 0.6 * age, i * math.pi / 12) for i in range(25)], "#ff5c5c%x0" % (15 - 2 * age), 0.25)
    top = vec((low.x + high.x) / 2, high.y - 1.5)
    pen.text(top, shared.end or ("Dawn: the guards win" if shared.tick == shared.ticks else "Gems %d of %d" % (shared.taken, shared.haul)), "white", 1.6)
    pen.line([vec(low.x, high.y - 0.15), vec(low.x + (high.x - low.x) * shared.tick / shared.ticks, high.y - 0.15)], "#f0d442", 0.3)

def draw(me, pen):
    color, side = role_color(me.role), polar(0.55, me.facing.angle + math.pi / 2)
    if me.role == "guard":
        angles = [me.facing.angle + i * 0.1 for i in range(-8, 9)]
        pen.polygon([me.pos] + [me.pos + polar(ray(me.pos, angle, me.torch), angle) for angle in angles], "#ff6b5c70" if me.spotted else "#ffe06a68")
    elif me.doing == "hide":
        color += "60"
    elif me.doing == "run":
        pen.circle(me.pos, 1.4 + me.tick % 3 * 0.5, color + "30")
    for shoulder in (-1, 0, 1):
        pen.circle(me.pos + side * shoulder, 0.75 if shoulder == 0 else 0.5, color)
    pen.circle(me.pos + me.facing * 0.15, 0.42, "#16203a" if me.role == "guard" else "#1d1d1da0")
    pen.circle(me.pos + me.facing * 0.5, 0.22, "#ffe9a0" if me.role == "guard" else "white")
    if me.doing == "shout":
        pen.text(me.pos + vec(0, 1.8), "Over here!", "white", 1.1)
    for i in range(me.shared.taken if me.role == "thief" else 0):
        draw_gem(pen, me.pos - me.facing * (1 + 0.6 * i), 0.4)
