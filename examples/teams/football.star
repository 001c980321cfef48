# Two against two, on a pitch with boards. An action only says where to run or kick, so neither side gains by moving first.

world(title = "Football", about = "Two against two: tackle, pass, shoot and keep goal", map = "field", ticks = 200, tick_seconds = 0.09, size_weight = -0.1)

role("blue", count = 2, help = "Plays from left to right")
role("orange", count = 2, help = "Plays from right to left")

MIDDLE, HALF, POST = vec(25, 18), vec(21, 15), 5.5
RUN, DRIBBLE, SHOT, PASS = 0.85, 0.78, 2.6, 2.0  # speeds
REACH, RANGE = 1.5, 18

def setup_shared(shared):
    shared.goals, shared.ground = {"blue": 0, "orange": 0}, 0.0
    kick_off(shared, 0, 0)

def kick_off(shared, towards, pause):
    shared.ball, shared.roll, shared.pause = MIDDLE + vec(towards, 8 * random() - 4), vec(0, 0), pause
    shared.holder, shared.last, shared.since = None, None, -9  # who has the ball; who is off balance, and since when

def setup(me):
    me.way = 1 if me.role == "blue" else -1
    me.rivals = agents("orange" if me.role == "blue" else "blue")
    me.home = MIDDLE + vec(-me.way * (8 + 4 * (me.index % 2) + 3 * random()), 16 * random() - 8)
    me.pos, me.aim, me.kick, me.facing = me.home, me.home, None, vec(me.way, 0)
    me.mate = agents(me.role)[me.index - 1]
    me.target, me.own_goal = MIDDLE + vec(me.way * HALF.x, 0), MIDDLE - vec(me.way * HALF.x, 0)

def nearest(players, place):
    return min(players, key = lambda player: distance(player.pos, place)).pos

def chase(me):
    me.aim = me.shared.ball + me.shared.roll * min(distance(me.pos, me.shared.ball), 5)

def advance(me):
    "With the ball it makes for the goal, and without it for the other wing. Either way it swerves from the nearest rival."
    spot = me.target if me.shared.holder == me else me.target + vec(-8 * me.way, 6 if me.shared.ball.y < MIDDLE.y else -6)
    room = me.pos - nearest(me.rivals, me.pos)
    me.aim = me.pos + (spot - me.pos).unit + room.unit * max(0, 0.9 - room.length / 8)

def defend(me):
    me.aim = me.own_goal + (me.shared.ball - me.own_goal).unit * 4

def mark(me):
    free = max(me.rivals, key = lambda rival: distance(rival.pos, me.shared.ball)).pos
    me.aim = free + (me.shared.ball - free).unit * 2

def shoot(me):
    if me.shared.holder == me and distance(me.pos, me.target) < RANGE:
        corner = 3.5 if nearest(me.rivals, me.target).y < MIDDLE.y else -3.5
        me.kick = (me.target + vec(0, corner) - me.shared.ball).unit * SHOT

def give(me):
    if me.shared.holder == me:
        me.kick = (me.mate.pos + me.mate.facing * 2 - me.shared.ball).unit * PASS

def tick(me):
    shared = me.shared
    speed = DRIBBLE if shared.holder == me else 0.3 if shared.last == me and me.tick < shared.since + 5 else RUN
    way = (me.home if shared.pause else me.aim) - me.pos
    if way.length > 0.2:
        me.facing = way.unit
        to = me.pos + me.facing * (way.length / shared.pause if shared.pause else min(speed, way.length)) - MIDDLE
        me.pos = MIDDLE + vec(max(-HALF.x, min(to.x, HALF.x)), max(-HALF.y, min(to.y, HALF.y)))
    if shared.holder != me:
        me.kick = None

def move_ball(shared):
    holder = shared.holder
    if holder and holder.kick:
        shared.roll = polar(holder.kick.length, holder.kick.angle + 0.4 * (random() - 0.5))
        shared.holder, shared.last, shared.since = None, holder, shared.tick
    elif holder:
        shared.roll = holder.facing * DRIBBLE
        shared.ball = holder.pos + holder.facing * 0.2
    at, roll = shared.ball + shared.roll - MIDDLE, shared.roll * 0.93
    if abs(at.x) > HALF.x and abs(at.y) < POST:
        scorer = "blue" if at.x > 0 else "orange"
        shared.goals = shared.goals | {scorer: shared.goals[scorer] + 1}
        shared.scorer, shared.net = scorer, MIDDLE + vec(math.copysign(HALF.x + 1.2, at.x), at.y)
        return kick_off(shared, math.copysign(5, at.x), 8)
    if abs(at.x) > HALF.x:
        at, roll = vec(math.copysign(HALF.x, at.x), at.y), vec(-roll.x, roll.y)
    if abs(at.y) > HALF.y:
        at, roll = vec(at.x, math.copysign(HALF.y, at.y)), vec(roll.x, -roll.y)
    shared.ball, shared.roll, shared.ground = MIDDLE + at, roll, shared.ground + at.x / HALF.x / shared.ticks

def contest(shared):
    "The nearest who may play the ball tries for it. A kick clears those close by, and a fast ball is hard to stop. Whoever loses a tackle is off balance."
    holder, taker, least = shared.holder, None, REACH
    for team in (agents("blue"), agents("orange")):
        for player in team:
            gap = distance(player.pos, shared.ball)
            if gap < least and not (holder and holder.way == player.way) and (player != shared.last or shared.tick > shared.since + 4):
                taker, least = player, gap
    if taker and holder:
        shared.holder, shared.last = (taker, holder) if random() < 0.4 else (holder, taker)
        shared.since = shared.tick
    elif taker and shared.tick > shared.since and random() < 1.5 - 0.4 * shared.roll.length:
        shared.holder = taker

def tick_shared(shared):
    if shared.pause:
        shared.pause -= 1
    else:
        move_ball(shared)
        contest(shared)

action("Chase", enter = chase, update = chase, help = "Run for the ball")
action("Advance", enter = advance, update = advance, help = "Dribble at the goal, or run into space near it")
action("Shoot", enter = shoot, update = shoot, help = "With the ball, and within 18 of the goal, kick it at the open corner")
action("Pass", enter = give, update = give, help = "With the ball, kick it to the team-mate")
action("Defend", enter = defend, update = defend, help = "Stand between the ball and our goal")
action("Mark", enter = mark, update = mark, help = "Stand between the ball and the rival who is farther from it")

condition("HaveBall", lambda me: me.shared.holder == me)
condition("OurBall", lambda me: me.shared.holder != None and me.shared.holder.way == me.way, help = "This player or its mate has it")
condition("Nearer", lambda me: distance(me.pos, me.shared.ball) <= distance(me.mate.pos, me.shared.ball), help = "Than its mate, to the ball")
condition("MateFree", lambda me: distance(me.mate.pos, nearest(me.rivals, me.mate.pos)) > 6, help = "No rival is near its mate")
sensor("GoalDistance", lambda me: distance(me.pos, me.target), min = 0, max = 40, step = 2)
sensor("BallDistance", lambda me: distance(me.pos, me.shared.ball), min = 0, max = 30, step = 2)
sensor("RivalDistance", lambda me: distance(me.pos, nearest(me.rivals, me.pos)), min = 0, max = 12, step = 1)

def lead(me):
    return me.way * (me.shared.goals["blue"] - me.shared.goals["orange"])

measure("lead", lead, weight = 10, goal = True, help = "Goals scored, less those let in")
measure("ground", lambda me: me.way * me.shared.ground, weight = 3, goal = True, help = "How far up the pitch the ball has been, from -1 to 1")

def solved(me):
    return lead(me) > 0

def inspect(me):
    return {"Lead": lead(me), "Has the ball": me.shared.holder or "nobody"}

# The rest only draws, and paints over the map.

def box(low, high):
    return [low, vec(high.x, low.y), high, vec(low.x, high.y), low]

def draw_ball(pen, at, spin):
    pen.circle(at + vec(0.15, -0.15), 0.55, "#00000040")
    pen.circle(at, 0.55, "white")
    for patch in range(3):
        pen.circle(at + polar(0.3, spin + 2.1 * patch), 0.13, "black")

def draw_shared(shared, pen):
    chalk = "#ffffffc8"
    pen.polygon(box(vec(0, 0), vec(50, 40)), "#1f2633")
    for stripe in range(12):
        pen.polygon(box(vec(stripe * 50 / 12, 0), vec((stripe + 1) * 50 / 12, 36)), "#6fb35c" if stripe % 2 else "#7abd66")
    pen.line(box(MIDDLE - HALF, MIDDLE + HALF), chalk, 0.25)
    pen.line([MIDDLE - vec(0, HALF.y), MIDDLE + vec(0, HALF.y)], chalk, 0.25)
    pen.line([MIDDLE + polar(4.5, i * math.pi / 16) for i in range(33)], chalk, 0.25)
    for team, side in [("blue", -1), ("orange", 1)]:
        line = MIDDLE + vec(side * HALF.x, 0)
        net = box(line - vec(0, POST), line + vec(side * 2.4, POST))
        pen.line(box(line - vec(0, 8), line + vec(-side * 6, 8)), chalk, 0.25)
        pen.polygon(net, role_color(team) + "a0")
        pen.line(net, "white", 0.3)
        pen.text(vec(25 + 4 * side, 38), shared.goals[team], role_color(team), 2.8)
    pen.text(vec(25, 38), "%d'" % (90 * shared.tick // shared.ticks), "#a3a6ad", 1.5)
    if shared.pause:
        draw_ball(pen, shared.net, 0)
        pen.text(MIDDLE + vec(0, 9), "GOAL!", role_color(shared.scorer), 5)
    elif not shared.holder:
        pen.line([shared.ball - shared.roll * 1.5, shared.ball], "#ffffff60", 0.7)
        draw_ball(pen, shared.ball, shared.ball.x)

def draw(me, pen):
    side, stride = vec(-me.facing.y, me.facing.x), me.facing * (0.55 if me.tick % 4 < 2 else -0.55)
    for foot in (-1, 1):
        pen.circle(me.pos + (side * 0.4 + stride) * foot, 0.3, "#22252b")
    for rim, color in [(0.12, "white"), (0, role_color(me.role))]:
        for shoulder in (-0.7, 0, 0.7):
            pen.circle(me.pos + side * shoulder, rim + (0.55 if shoulder else 0.75), color)
    pen.circle(me.pos + me.facing * 0.1, 0.48, "#3a2a20" if me.index % 2 else "#e8c36a")
    if me.shared.holder == me:
        draw_ball(pen, me.pos + me.facing * 1.1, me.pos.x)
