# A knight fights a dragon that shows each attack for one tick, strikes a set time later, and speeds up when hurt.

world(
    title = "Slayer",
    about = "Roll under the tail, block the fire, and strike while the dragon is off balance",
    ticks = 260,
    search = {"machine": "mealy"},
)

param("dragon", 30, min = 2, max = 200, help = "Cuts that kill the dragon; half of them enrage it")

def setup(me):
    me.health, me.stamina = 100, 100
    me.move, me.timer = "prowl", random_int(3, 6)
    me.tell = None
    me.defence, me.busy = None, 0
    me.cuts, me.wounds, me.draughts = 0, 0, 0

def enraged(me):
    return 2 * me.cuts >= me.dragon

def act(me, stamina, ticks, defence = None):
    if me.busy > 0 or me.stamina < stamina:
        return False
    me.stamina -= stamina
    me.busy, me.defence = ticks, defence
    return True

def strike(me):
    if act(me, 12, 1) and me.move == "reel":
        me.cuts += 1

def drink(me):
    if me.draughts < 2 and act(me, 0, 5):
        me.draughts += 1
        me.health = min(me.health + 40, 100)

def tick(me):
    me.tell = None
    me.timer -= 1
    if me.timer == 0:
        if me.move == "prowl":
            me.move = "tail" if random() < 0.5 else "fire"
            me.tell = me.move
            me.timer = 3 if me.move == "tail" or enraged(me) else 5
        elif me.move == me.defence and me.busy >= 3:  # a defence covers only its first two ticks
            me.move, me.timer = "reel", 5
        else:
            if me.move != "reel":
                me.health -= 20
                me.wounds += 1
            me.move, me.timer = "prowl", random_int(2, 7)
    me.busy = max(me.busy - 1, 0)
    if me.busy == 0:
        me.defence = None
    me.stamina = min(me.stamina + 4, 100)

action("Roll", enter = lambda me: act(me, 20, 4, "tail"), help = "Takes four ticks, and avoids the tail in the first two")
action("Block", enter = lambda me: act(me, 20, 4, "fire"), help = "Takes four ticks, and stops fire in the first two")
action("Strike", enter = strike, help = "Cuts only a dragon that is off balance")
action("Drink", enter = drink, help = "One of two healing draughts; takes five ticks")
action("Wait")

condition("Coils", lambda me: me.tell == "tail", help = "The tail lands in the third tick, counting this one")
condition("Inhales", lambda me: me.tell == "fire", help = "Fire comes in the fifth tick, or the third once enraged")
condition("OffBalance", lambda me: me.move == "reel", help = "After an attack that failed")
condition("Enraged", enraged)

sensor("Health", lambda me: me.health, min = 0, max = 100, step = 20)
sensor("Stamina", lambda me: me.stamina, min = 0, max = 100, step = 10)

measure("cuts", lambda me: me.cuts, weight = 4, goal = True)
measure("wounds", lambda me: me.wounds, weight = -3)

def solved(me):
    return me.cuts >= me.dragon

def over(me):
    return me.health <= 0 or solved(me)

def inspect(me):
    return {"Dragon": me.move, "Cuts": me.cuts, "Health": me.health, "Stamina": me.stamina}
