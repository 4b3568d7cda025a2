# showdown: potato
#
# Pays off orcs while they are cheap, unless the cellar is nearly full.
import sys

for line in sys.stdin:
    _, destiny, potatoes, orcs, cost = map(int, line.split())
    cheap = cost <= 2 + destiny // 3
    nearly_full = potatoes >= 7 and potatoes > destiny
    print(min(orcs, potatoes // cost) if cheap and not nearly_full else 0)
