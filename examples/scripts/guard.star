# A guard patrols its posts, chases an intruder that it sees, and must not let its battery run flat.

world(
    title = "Guard",
    about = "Patrol, chase an intruder on sight, and recharge in time",
    map = "house",
    ticks = 250,
    search = {"machine": "mealy", "states": 3, "population": 50, "generations": 50, "episodes": 4, "until": "solved"},
)

param("speed", 4.0, min = 0.1, max = 10, help = "Units a tick")
param("sight", 9.0, min = 1, max = 100, help = "How far the guard sees")
param("visits", 8, min = 1, max = 100, help = "Posts to visit")
param("arrests", 2, min = 0, max = 100, help = "Intruders to catch")
param("drain", 1.8, min = 0, max = 10, help = "Battery used in a tick of walking, of 100")

map_object("post", "A place on the round, in order")
map_object("charger", "Fills the battery")

def place_away_from(other):
    for _ in range(20):
        place = random_place()
        if distance(place, other) > 15:
            break
    return place

def make_round():
    posts = [random_place()]
    for _ in range(3):
        posts.append(place_away_from(posts[-1]))
    return posts

def setup(me):
    me.charger = (objects("charger") or [random_place()])[0]
    me.posts = objects("post") or make_round()
    me.pos = me.charger
    me.battery = 100.0
    me.visited = 0
    me.caught = 0
    me.intruder = None
    me.seen = False

def go(me, to):
    me.pos = walk(me.pos, to, me.speed)
    me.battery -= me.drain

def patrol(me):
    post = me.posts[me.visited % len(me.posts)]
    go(me, post)
    if me.pos == post:
        me.visited += 1
        if me.intruder == None:  # another breaks in, at the next post but one
            me.intruder = me.posts[(me.visited + 1) % len(me.posts)]
            me.hideout = random_place()

def chase(me):
    if me.seen:
        go(me, me.intruder)
        if distance(me.pos, me.intruder) < 1:
            me.caught += 1
            me.intruder = None
        else:
            me.intruder = walk(me.intruder, me.hideout, me.speed / 4)

def at_charger(me):
    return me.pos == me.charger

def recharge(me):
    if at_charger(me):
        me.battery = 100.0

def tick(me):
    me.seen = me.intruder != None and distance(me.pos, me.intruder) < me.sight and sees(me.pos, me.intruder)

def go_to_charger(me):
    go(me, me.charger)

# With enter as well as update, the tick in which an action begins is not lost.
action("Patrol", enter = patrol, update = patrol, help = "Walk from post to post")
action("Chase", enter = chase, update = chase, help = "Run after an intruder in sight")
action("GoToCharger", enter = go_to_charger, update = go_to_charger)
action("Recharge", enter = recharge, help = "Fill the battery, at the charger")

condition("SeesIntruder", lambda me: me.seen)
condition("BatteryLow", lambda me: me.battery < 50)
condition("AtCharger", at_charger)

measure("posts", lambda me: min(me.visited, me.visits), weight = 20, goal = True)
measure("caught", lambda me: min(me.caught, me.arrests), weight = 50, goal = True)

def solved(me):
    return me.visited >= me.visits and me.caught >= me.arrests

def over(me):
    return me.battery <= 0 or solved(me)

def inspect(me):
    return {"Battery": max(me.battery, 0)}

def draw(me, pen):
    pen.circle(me.pos, me.sight, "#0072b222")
    for number, post in enumerate(me.posts):
        pen.circle(post, 0.9, "orange" if number == me.visited % len(me.posts) else "grey")
        pen.text(post, number + 1, "white")
    pen.polygon([me.charger + polar(1.3, math.pi / 4 + i * math.pi / 2) for i in range(4)], "green")
    if me.intruder != None:
        pen.polygon([me.intruder + polar(1.4, math.pi / 2 + i * 2 * math.pi / 3) for i in range(3)], "red")
    if me.seen:
        pen.line([me.pos, me.intruder], "red")
    pen.circle(me.pos, 0.9, "blue")
    bar = me.pos + vec(-1.5, 1.6)
    pen.line([bar, bar + vec(3, 0)], "black", 0.5)
    pen.line([bar, bar + vec(3 * max(me.battery, 0) / 100, 0)], "yellow", 0.3)
