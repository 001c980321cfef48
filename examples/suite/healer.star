# A party's healer keeps a knight standing against a troll, on mana that returns only in unbroken meditation.

world(title = "Healer", about = "Keep the knight alive and fighting until the troll falls", ticks = 220)

param("troll", 200, min = 10, max = 1000, help = "The damage that fells the troll")

def setup(me):
    me.knight, me.mana = 100.0, 60.0
    me.poisoned, me.roaring = False, False
    me.crush, me.ward = 0, 0  # ticks until the club lands, and until the ward fades
    me.held = 0  # ticks spent on the present spell or meditation
    me.damage, me.wasted = 0.0, 0.0

def pay(me, mana):
    if me.mana < mana:
        return False
    me.mana -= mana
    return True

def begin(me):
    me.held = 1

def meditate(me):
    me.held += 1
    me.mana = min(me.mana + min(me.held, 7), 100)

def heal(me):
    me.held += 1
    if me.held % 4 == 0 and pay(me, 22):
        me.wasted += max(me.knight + 36 - 100, 0)
        me.knight = min(me.knight + 36, 100)

def ward(me):
    if pay(me, 10):
        me.ward = 4

def cleanse(me):
    if pay(me, 8):
        me.poisoned = False

def smite(me):
    if pay(me, 6):
        me.damage += 1

def tick(me):
    me.damage += 1 if me.knight >= 40 else 0.3  # badly hurt, he hides behind his shield
    if random() < 0.4:
        me.knight -= random_int(2, 6)
    me.poisoned = me.poisoned or random() < 0.025
    if me.poisoned:
        me.knight -= 3
    if me.crush == 1 and me.ward == 0:
        me.knight -= 45
    me.crush, me.ward = max(me.crush - 1, 0), max(me.ward - 1, 0)
    me.roaring = me.crush == 0 and random() < 0.05
    if me.roaring:
        me.crush = 3

action("Meditate", enter = begin, update = meditate, help = "Mana returns faster the longer this lasts")
action("Heal", enter = begin, update = heal, help = "Each four unbroken ticks give 36 health for 22 mana")
action("Ward", enter = ward, help = "Stops a crushing blow in the next four ticks, for 10 mana")
action("Cleanse", enter = cleanse, help = "Cures poison, for 8 mana")
action("Smite", enter = smite, update = smite, help = "Hurts the troll a little, for 6 mana")

condition("TrollRoars", lambda me: me.roaring, help = "Holds for one tick, before a crushing blow")
condition("Poisoned", lambda me: me.poisoned, help = "The knight is poisoned")

sensor("KnightHealth", lambda me: me.knight, min = 0, max = 100, step = 10)
sensor("Mana", lambda me: me.mana, min = 0, max = 100, step = 10)

measure("damage", lambda me: min(me.damage, me.troll), weight = 0.6, goal = True)
measure("wasted", lambda me: me.wasted, weight = -0.2, help = "Healing beyond full health")
measure("fallen", lambda me: int(me.knight <= 0), weight = -20)

def solved(me):
    return me.damage >= me.troll and me.knight > 0

def over(me):
    return me.knight <= 0 or me.damage >= me.troll

def inspect(me):
    return {"Knight": max(me.knight, 0), "Mana": me.mana, "Troll": max(me.troll - me.damage, 0)}
