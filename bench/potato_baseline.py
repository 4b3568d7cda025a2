"""Potato with no spending, written the obvious way. Prints the games per CPU second and the mean rounds."""
import random
import sys
import time


def play():
    destiny = potatoes = orcs = rounds = 0
    cost = 1
    while destiny < 10 and potatoes < 10 and orcs < 10:
        rounds += 1
        first = random.randint(1, 6)
        if first > 4:
            cost += 1
            continue
        second = random.randint(1, 6)
        if second == 6:
            potatoes += 2
        elif second == 3:
            destiny += 1
            orcs += 1
        elif first <= 2:
            if second <= 2:
                potatoes += 1
                destiny += second - 1
            else:
                potatoes = max(0, potatoes - 1)
                orcs += 5 - second
        elif second == 1:
            orcs += 1
        elif second == 4:
            orcs += 2
            potatoes = max(0, potatoes - 1)
        else:
            destiny += 1
    return rounds


games = int(sys.argv[1])
start = time.process_time()
rounds = sum(play() for _ in range(games))
print(games / (time.process_time() - start), rounds / games)
