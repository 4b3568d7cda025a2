# showdown: potato
#
# Each round, read the scores and print how many orcs to remove. Each one costs `cost` potatoes.
# This process plays many games: round 1 starts a new one.
# Standard output is for that number alone. To log, print to sys.stderr: the replay shows it.
import sys


def orcs_to_remove(destiny, potatoes, orcs, cost):
    affordable = min(orcs, potatoes // cost)
    # Pay only when the orcs are in the lead. Can you do better?
    return affordable if orcs > max(destiny, potatoes) else 0


for line in sys.stdin:
    round_number, destiny, potatoes, orcs, cost = map(int, line.split())
    print(orcs_to_remove(destiny, potatoes, orcs, cost))
