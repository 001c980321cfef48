# An ice-cream cart with a queue. Open it with: mooreland ice-cream.star
park(title = "Ice cream", about = "A cart comes to the park, and a queue forms")

param("serving", 5, min = 1, max = 20, help = "Seconds to serve one customer")
feeling("craving", rate = 0.4, start = (0, 80), help = "For an ice cream")

PINK, CREAM, DARK = "#e0508a", "#fff4dc", "#39404d"
object_kind("cart", width = 2, seats = 1, queue = 6, heard = 10, help = "Serves one at a time", shapes = [
    box(0, 0.7, 0.08, 1, DARK), triangle(-1.1, 1, 1.1, 1, 0, 1.6, PINK),
    box(0, 0.1, 1.8, 0.7, CREAM), box(0, 0.15, 1.8, 0.2, PINK),
    circle(-0.55, -0.3, 0.2, DARK), circle(0.55, -0.3, 0.2, DARK),
])
place("cart", 18.5, 9.5)

def eaten(me):
    me.craving = 0
    me.energy += 10

goal(
    "IceCream",
    help = "Queue for an ice cream, and eat it on the move",
    who = "people",
    desire = lambda me: me.craving * (1 if me.role == "child" else 0.6),
    feasibility = lambda me: (0, "too thirsty") if me.thirst > 90 else True,
    steps = [use("cart", seconds = lambda me: me.serving), say("Mmm!"), roam(seconds = 8)],
    then = eaten,
    patience = 2,
    color = PINK,
    icon = [circle(0, 0.3, 0.36), triangle(-0.32, 0, 0.32, 0, 0, -0.75)],
)

# For an evolved machine, which also has IceCream as an action.
condition("Craves", lambda me: me.craving > 60 and me.finds("cart") > 0, help = "Wants one, and knows where")
