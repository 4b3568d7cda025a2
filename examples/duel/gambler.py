# showdown: duel
# Plays at random, but never wastes a move. The same match seed gives the same moves.
import os
import random

random.seed(os.environ.get("SHOWDOWN_SEED"))
print("Gambler")

bullets = 1
while True:
    moves = ["dodge", "dodge"]
    if bullets > 0:
        moves.append("shoot")
    if bullets < 6:
        moves.append("reload")
    move = random.choice(moves)
    bullets += {"shoot": -1, "dodge": 0, "reload": 1}[move]
    print(move)
    input()
