# A sheepdog gets behind each stray and walks it to the fold, gently enough that it does not bolt.

world(title = "Sheepdog", about = "Bring every stray to the fold without making it bolt", map = "field", ticks = 300, tick_seconds = 0.12)

param("sheep", 5, min = 1, max = 12, help = "Strays to bring in")

map_object("fold", "Where the sheep belong")

FOLD_RADIUS = 4
PRESSURE = 6  # a sheep heeds a dog within this distance

def stray_place(fold):
    for _ in range(20):
        place = random_place()
        if distance(place, fold) > 14 and distance(place, fold) < 28 and ground(place) < 30:
            break
    return place

def move_sheep(me, to):
    "Also finds the point of balance: the spot behind the sheep, as seen from its way home."
    me.stray = to
    behind = to + (to - walk(to, me.fold, 3)).unit * 3
    me.balance = behind if ground(behind) < 100 else to

def next_stray(me):
    me.fright, me.stubborn, me.bolting = 0.0, False, 0
    if me.waiting:
        move_sheep(me, me.waiting[0])
        me.waiting = me.waiting[1:]

def setup(me):
    low, high = bounds()
    middle = (low + high) / 2 + vec(-4, 0)
    me.fold = (objects("fold") or [middle if ground(middle) < 100 else random_place()])[0]
    me.pos = me.fold
    me.waiting = [stray_place(me.fold) for _ in range(me.sheep)]
    me.penned, me.bolts = 0, 0
    me.barked, me.lay = -9, -9  # when it last did so
    next_stray(me)
    me.start_gap = distance(me.stray, me.fold)

def gap(me):
    return distance(me.pos, me.stray)

def is_behind(me):
    return distance(me.pos, me.balance) < 2

def flank(me):
    me.pos = walk(me.pos, me.balance, 2.5)

def walk_up(me):
    if gap(me) > PRESSURE or me.bolting:
        me.pos = walk(me.pos, me.stray, 1.2)
        return
    me.fright += 6 + 6 * random()
    if not is_behind(me):  # pressed from the wrong side, it goes the wrong way
        move_sheep(me, walk(me.stray, escape(me), 1.2))
        me.pos = walk(me.pos, me.stray, 0.8)
    elif not me.stubborn:
        move_sheep(me, walk(me.stray, me.fold, 1.4))
        me.pos = walk(me.pos, me.balance, 1.5)
        me.stubborn = random() < 0.08

def escape(me):
    "A sheep with its back to a wall stands still."
    away = me.stray + (me.stray - me.pos).unit * 2
    return away if ground(away) < 100 else me.stray

def lie_down(me):
    me.lay = me.tick
    me.fright = max(me.fright - 12, 0)

def bark(me):
    me.barked = me.tick
    if gap(me) <= PRESSURE:
        me.fright += 25
        me.stubborn = False

def tick(me):
    if me.bolting:
        me.bolting -= 1
        move_sheep(me, walk(me.stray, me.refuge, 3))
    elif me.fright >= 100:
        me.bolts += 1
        me.fright, me.stubborn, me.bolting = 30.0, False, 6
        me.refuge = stray_place(me.fold)
    elif distance(me.stray, me.fold) < FOLD_RADIUS:
        me.penned += 1
        next_stray(me)
        me.start_gap = distance(me.stray, me.fold)

def solved(me):
    return me.penned >= me.sheep

def over(me):
    return solved(me)

def progress(me):
    "Sheep in the fold, and the share of its way that the present stray has come."
    return me.penned + (0 if solved(me) else max(1 - distance(me.stray, me.fold) / max(me.start_gap, 1), 0))

action("Flank", enter = flank, update = flank, help = "Run to the far side of the stray")
action("WalkUp", enter = walk_up, update = walk_up, help = "Press the stray on, which frightens it; it bolts at 100")
action("LieDown", enter = lie_down, update = lie_down, help = "Let the stray calm down")
action("Bark", enter = bark, help = "Shifts a stubborn sheep, and frightens it badly")

condition("Behind", is_behind, help = "The stray is between the dog and the fold")
condition("Stamping", lambda me: me.stubborn, help = "The stray has turned to face the dog")

sensor("Fright", lambda me: me.fright, min = 0, max = 100, step = 10)
sensor("SheepDistance", gap, min = 0, max = 20, step = 2)

measure("brought", progress, weight = 30, goal = True)
measure("bolts", lambda me: me.bolts, weight = -6)
measure("time", lambda me: me.tick, weight = -0.1)

def inspect(me):
    return {"In the fold": me.penned, "Bolts": me.bolts}

# The rest only draws. The ground shows through, so that any map will do.

def draw_sheep(pen, at, side):
    for leg in (-0.6, 0.6):
        pen.line([at + vec(leg, 0), at + vec(leg, -1.3)], "#3a3532", 0.28)
    for tuft in range(6):
        pen.circle(at + vec(0.75 * math.cos(tuft * 1.05), 0.4 * math.sin(tuft * 1.05)), 0.62, "#fffdf5")
    pen.circle(at + vec(1.3 * side, 0.35), 0.52, "#3a3532")

def draw_dog(me, pen):
    side, lying = 1 if me.stray.x > me.pos.x else -1, me.lay == me.tick - 1
    at, stride = me.pos - vec(0, 0.6 if lying else 0), 0.35 * (me.tick % 2)

    def place(x, y):
        return at + vec(x * side, y)

    for leg in () if lying else (-1, 1):
        pen.line([place(0.7 * leg, 0), place((0.7 + stride) * leg, -1.1)], "#22252b", 0.3)
    pen.line([place(-0.8, 0.1), place(-1.7, 0.5 + stride)], "#22252b", 0.35)
    pen.line([place(-0.6, 0), place(0.6, 0)], "#22252b", 1)
    pen.circle(place(0.75, 0.05), 0.45, "white")
    pen.circle(place(1.15, 0.55), 0.52, "#22252b")
    pen.polygon([place(0.7, 0.7), place(0.8, 1.5), place(1.3, 0.9)], "#22252b")
    pen.line([place(1.5, 0.42), place(1.85, 0.36)], "white", 0.35)
    if me.tick - me.barked <= 3:
        pen.text(place(0, 2.4), "Woof!", "black", 1.5)

def draw(me, pen):
    low, high = bounds()
    pen.polygon([low, vec(high.x, low.y), high, vec(low.x, high.y)], "#4f9e2f77")
    for i in range(60):  # the fractions spread the tufts evenly, with no pattern to see
        at = low + vec((high.x - low.x) * (0.02 + i * 0.7549 % 0.96), (high.y - low.y) * (0.02 + i * 0.5698 % 0.96))
        if ground(at) < 100:
            pen.line([at + vec(-0.3, 0.5), at, at + vec(0.3, 0.6)], "#5f9a45", 0.16)
    pen.circle(me.fold, FOLD_RADIUS, "#e3cb8a")
    for gate in range(4):
        rail = [me.fold + polar(FOLD_RADIUS, (gate + 0.2 + post * 0.2) * math.pi / 2) for post in range(4)]
        pen.line(rail, "#8a5f34", 0.3)
        for post in rail:
            pen.circle(post, 0.32, "#6b4a2f")
    for i in range(me.penned):
        draw_sheep(pen, me.fold + polar(2.2, i * 2 * math.pi / me.sheep), 1 - i % 2 * 2)
    for i, place in enumerate(me.waiting):
        draw_sheep(pen, place, 1 - (i + me.tick // 25) % 2 * 2)
    draw_dog(me, pen)
    if not solved(me):
        draw_sheep(pen, me.stray, 1 if (me.pos.x > me.stray.x) == me.stubborn else -1)
        bar = me.stray + vec(-1.5, 1.8)
        pen.line([bar, bar + vec(3, 0)], "#1f2633", 0.55)
        pen.line([bar, bar + vec(3 * min(me.fright, 100) / 100, 0)], "#ff7a59", 0.35)
        if me.stubborn or me.bolting:
            pen.text(me.stray + vec(0, 3.2), "Baa!" if me.bolting else "No.", "black", 1.5)
