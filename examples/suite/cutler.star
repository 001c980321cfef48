# A cutler buys iron, heats and hammers it by its glow, quenches the blade, and sells it.

world(title = "Cutler", about = "Forge and sell swords that pay for their iron and coal", ticks = 260)

param("noise", 10.0, min = 0, max = 50, help = "How badly the cutler judges heat by the glow")

BLOWS = 8  # that shape a blade

def setup(me):
    me.piece = None  # then iron, and a sword once quenched
    me.heat, me.glow = 0.0, 0.0
    me.blows, me.edge = 0, 0
    me.customer = 0  # ticks until she leaves
    me.takings, me.costs, me.ruined = 0, 0.0, 0

def ruin(me):
    me.piece = None
    me.ruined += 1

def buy(me):
    me.costs += 4
    me.piece, me.heat, me.blows, me.edge = "iron", 0.0, 0, 0

def heat(me):
    me.costs += 0.3
    if me.piece == "iron":
        me.heat += 14
        if me.heat > 115:
            ruin(me)

def hammer(me):
    if me.piece == "iron":
        if me.heat >= 50:
            me.blows += 1
        elif random() < 0.25:
            ruin(me)
        me.heat -= 4

def quench(me):
    if me.piece == "iron" and me.blows >= BLOWS and me.heat >= 60:
        me.piece = "sword"
    me.heat = 0.0

def grind(me):
    if me.piece == "sword":
        me.edge = min(me.edge + 2, 10)

def sell(me):
    if me.piece == "sword" and me.customer > 0:
        me.takings += 20 + me.edge
        me.piece, me.customer = None, 0

def tick(me):
    me.heat = max(me.heat - 3, 0) if me.piece else 0.0
    me.glow = me.heat + me.noise * (2 * random() - 1)
    me.customer = max(me.customer - 1, 0)
    if me.customer == 0 and random() < 0.15:
        me.customer = 4

action("Buy", enter = buy, help = "Pay for a bar, which replaces the piece in hand")
action("Heat", enter = heat, update = heat, help = "Uses coal; above 115 the iron burns")
action("Hammer", enter = hammer, update = hammer, help = "Eight blows shape a blade; below 50 the iron may crack")
action("Quench", enter = quench, help = "Hardens a shaped blade that is at 60 or more")
action("Grind", enter = grind, update = grind, help = "Up to five ticks of this raise a sword's price")
action("Sell", enter = sell, help = "Offer the sword to a customer")

condition("HasPiece", lambda me: me.piece != None)
condition("Shaped", lambda me: me.piece != None and me.blows >= BLOWS)
condition("Customer", lambda me: me.customer > 0)

sensor("Glow", lambda me: me.glow, min = 0, max = 120, step = 10, help = "How hot the iron looks")

measure("takings", lambda me: me.takings, weight = 1, goal = True)
measure("costs", lambda me: me.costs, weight = -1, help = "Iron and coal")
measure("ruined", lambda me: me.ruined, weight = -3, help = "Pieces burnt or cracked")

def inspect(me):
    return {"Piece": me.piece or "none", "Heat": me.heat, "Blows": me.blows, "Profit": me.takings - me.costs}
