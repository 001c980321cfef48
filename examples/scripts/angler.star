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
