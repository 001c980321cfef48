# An angler casts, sits through nibbles, strikes a real bite, and plays the fish without snapping the line.

world(title = "Angler", about = "Tell a bite from a nibble, strike in time, and spare the line", map = "field", ticks = 300, tick_seconds = 0.16)

param("nibbles", 0.25, min = 0, max = 1, help = "The chance of a false nibble in a tick")

def wind_in(me):
    me.phase, me.timer = "ashore", 0  # then flying, floating, biting and hooked
    me.line, me.tension, me.dip = 0.0, 0.0, 0.0
    me.cranked, me.running = 0, False

def setup(me):
    me.landed, me.hooked, me.baits, me.snapped = 0, 0, 0, 0
    me.reach = 0.0
    wind_in(me)

def cast(me):
    if me.phase == "ashore":
        me.baits += 1
        me.phase, me.timer = "flying", 0
        me.reach = 20 + 8 * random()

def strike(me):
    if me.phase == "biting" and me.timer >= 2:  # sooner, the hook is not yet in its mouth
        me.hooked += 1
        me.phase, me.tension, me.dip = "hooked", 40.0, 0.0
    elif me.phase == "hooked":
        me.tension += 40
    else:
        wind_in(me)

def reel(me):
    if me.phase == "hooked":
        me.cranked = min(me.cranked + 1, 4)  # the reel gathers speed, so long pulls pay
        me.line -= 0.7 * me.cranked
        me.tension += (14 if me.running else 6) + 5 * random()
    else:
        wind_in(me)

def give_line(me):
    if me.phase == "hooked":
        me.cranked = 0
        me.line += 0.8 if me.running else 0.2
        me.tension -= 14 + 8 * random()

def play_fish(me):
    if random() < (0.25 if me.running else 0.12):
        me.running = not me.running
    if me.tension >= 100:
        me.snapped += 1
        wind_in(me)
    elif me.tension <= 0:  # on a slack line, it throws the hook
        wind_in(me)
    elif me.line <= 0:
        me.landed += 1
        wind_in(me)

def tick(me):
    me.timer += 1
    if me.phase == "flying":
        me.line = me.reach * me.timer / 3
        if me.timer == 3:
            me.phase = "floating"
    elif me.phase == "hooked":
        play_fish(me)
    elif me.phase == "biting":
        me.dip = 4.5 + 4.5 * random()
        if me.timer > 4:  # the bait is gone
            wind_in(me)
    elif me.phase == "floating":
        if random() < 0.1:
            me.phase, me.timer, me.dip = "biting", 1, 4.5 + 4.5 * random()
        elif me.dip < 2 and random() < me.nibbles:  # as deep as a bite, but over at once
            me.dip = 2 + 6 * random()
        else:
            me.dip = 2 * random()

action("Cast", enter = cast, update = cast, help = "Bait the hook and throw it, if the line is in")
action("Wait", help = "Watch the float")
action("Strike", enter = strike, help = "Hooks a fish from the second tick of its bite to the fourth; otherwise the bait is lost")
action("Reel", enter = reel, update = reel, help = "Wind in, ever faster; the line snaps at a tension of 100")
action("GiveLine", enter = give_line, update = give_line, help = "Ease the tension; at 0 the fish gets off")

condition("LineOut", lambda me: me.phase != "ashore")
condition("FishOn", lambda me: me.phase == "hooked")

sensor("Dip", lambda me: me.dip, min = 0, max = 9, step = 1, help = "How far the float is under")
sensor("Tension", lambda me: me.tension, min = 0, max = 100, step = 10)

measure("landed", lambda me: me.landed, weight = 20, goal = True)
measure("hooked", lambda me: me.hooked, weight = 3, goal = True)
measure("baits", lambda me: me.baits, weight = -1)
measure("snapped", lambda me: me.snapped, weight = -4)

def inspect(me):
    return {"Line": me.phase, "Landed": me.landed, "Baits": me.baits, "Snapped": me.snapped}

# The rest only draws, on a stage of 50 by 40.

def box(pen, x, y, width, height, color):
    pen.polygon([vec(x, y), vec(x + width, y), vec(x + width, y + height), vec(x, y + height)], color)

def gauge(pen, x, label, share, color):
    pen.text(vec(x + 5, 38.5), label, "white", 1.4)
    box(pen, x, 36.6, 10, 0.8, "#ffffff33")
    box(pen, x, 36.6, 10 * min(max(share, 0), 1), 0.8, color)

WATER = 18

def draw_fish(pen, at, side, size, color):
    outline = [(1, 0), (0.6, 0.36), (0, 0.45), (-0.8, 0.1), (-1.3, 0.45), (-1.3, -0.45), (-0.8, -0.1), (0, -0.42), (0.6, -0.32)]
    pen.polygon([at + vec(x * side, y) * size for x, y in outline], color)

def draw_lake(me, pen):
    box(pen, 0, 0, 50, 40, "#fbdcb4")
    pen.circle(vec(38, 26), 3.6, "#fff4d6")
    pen.polygon([vec(0, WATER), vec(0, 25), vec(9, 29), vec(26, WATER)], "#c4b5bd")
    pen.polygon([vec(12, WATER), vec(28, 25), vec(44, WATER)], "#c4b5bd")
    pen.polygon([vec(31, WATER), vec(50, 27), vec(50, WATER)], "#c4b5bd")
    for i in range(12):
        x = 21 + i * 2.5
        pen.polygon([vec(x - 1.5, WATER), vec(x + 1.5, WATER), vec(x, WATER + 3 + i * 5 % 3)], "#6f9585")
    for depth, color in enumerate(["#4f9fc0", "#4490b4", "#397fa5"]):
        box(pen, 0, 0, 50, WATER - 6 * depth, color)
    pen.polygon([vec(0, 0), vec(0, 7), vec(12, 4), vec(22, 0)], "#b9a47c")
    box(pen, 0, 0, 50, 1.8, "#b9a47c")
    for i in range(9):
        x, sway = 16 + i * 3.9, 0.5 * math.sin(me.tick / 5 + i)
        pen.line([vec(x, 1.5), vec(x + sway, 3.5), vec(x - sway, 5 + i % 3)], "#3f8f6b", 0.4)
    for i in range(4):
        turn = me.tick / 40 + i * 1.7
        draw_fish(pen, vec(31 + 16 * math.sin(turn), 6 + i * 1.7), 1 if math.cos(turn) > 0 else -1, 1.1, "#2d6a8f")
    for x in (2, 7, 12):
        box(pen, x - 0.4, 3, 0.8, 17, "#6b4a2f")
    box(pen, 0, 19.6, 13.5, 0.9, "#a5743f")

def draw_angler(me, pen):
    for i in range(min(me.landed, 10)):
        draw_fish(pen, vec(3.3 + i % 2 * 0.6, 21.7 + i * 0.6), 1 - i % 2 * 2, 1.4, "#f08a3c" if i % 2 else "#e0702a")
    box(pen, 1.2, 20.5, 4.8, 1, "#7b8794")
    pen.line([vec(9.3, 20.9), vec(10, 23), vec(10.9, 20.9)], "#34495e", 0.8)
    lean = me.tension / 100
    pen.line([vec(10, 23.2), vec(10 - lean, 25)], "#3e8e5a", 1.7)
    pen.circle(vec(10 - lean, 26.6), 0.95, "#f1c7a0")
    pen.polygon([vec(8.3 - lean, 27), vec(11.7 - lean, 27), vec(10 - lean, 28.5)], "#c9902f")
    tip = vec(7, 33) if me.phase == "ashore" else vec(17 + lean, 31 - 5 * lean)
    grip = vec(11.4, 24)
    pen.line([vec(10 - lean, 24.8), grip], "#3e8e5a", 0.6)
    pen.line([grip, (grip + tip) / 2 + vec(-lean, 2.2 * lean), tip], "#4a3420", 0.3)
    return tip

def draw(me, pen):
    draw_lake(me, pen)
    tip, x = draw_angler(me, pen), min(17 + me.line, 46)
    if me.phase == "hooked":
        side = 1 if me.running else -1
        fish = vec(x, WATER - 2 - me.line / 5 + 0.4 * (me.tick % 2))
        pen.line([tip, fish + vec(2 * side, 0)], "#e5484d" if me.tension > 70 else "white", 0.16)
        draw_fish(pen, fish, side, 2.2, "#f08a3c")
        pen.circle(fish + vec(1.4 * side, 0.2), 0.2, "black")
    elif me.phase != "ashore":
        bob = vec(x, WATER + 12 - 3 * me.timer if me.phase == "flying" else WATER + 0.3 - me.dip / 4)
        pen.line([tip, (tip + bob) / 2 - vec(0, 1.5), bob, bob - vec(0, 4)], "white", 0.12)
        pen.circle(bob + vec(0, 0.6), 0.4, "white")
        pen.circle(bob, 0.6, "#e5484d")
        pen.circle(bob - vec(0, 4), 0.3, "#f2a0a8")
        if me.phase == "biting":
            draw_fish(pen, bob + vec(2, -4), -1, 2.2, "#f08a3c")
        elif me.dip >= 2:
            draw_fish(pen, bob + vec(1, -4), -1, 0.8, "#cfe3ea")
    box(pen, 0, 36, 50, 4, "#1f2633")
    gauge(pen, 2, "Dip", me.dip / 9, "#6cc4ee")
    gauge(pen, 15, "Tension", me.tension / 100, "#ff7a59")
    pen.text(vec(41, 38), "Landed %d" % me.landed, "white", 2)
