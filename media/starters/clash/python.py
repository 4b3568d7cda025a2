# showdown: clash
#
# Each turn, read the state and print one line of orders, such as "0 ATTACK 7;1 MOVE 8,9;2 FLEE 7".
# Standard output is for orders alone. To log, print to sys.stderr: "@3 hello" labels robot 3.
from collections import namedtuple

# A range is 0 (up to 3 m), 1 (8 m), 2 (15 m) or 3. Fields of a higher league are 0.
Robot = namedtuple(
    "Robot",
    "id type health shield action targets"
    " enemy_range border_range"  # From league 2.
    " health_rank shield_rank total_rank border_rank enemy_rank",  # From league 3.
)
# Another robot, as one of yours sees it. The comparisons come in league 2.
Seen = namedtuple("Seen", "id type range dist_rank shield_comp health_comp total_comp")


def read_robot():
    id, type, health, shield, action, targets, *rest = input().split()
    targets = [int(target) for target in targets.split(",")]
    return Robot(int(id), type, int(health), int(shield), action, targets, *map(int, rest))


def read_seen():
    id, type, *rest = input().split()
    return Seen(int(id), type, *map(int, rest))


def choose_order(me, others):
    enemies = [other for other in others if other.type == "ENEMY"]
    nearest = min(enemies, key=lambda enemy: enemy.dist_rank)
    # Ideas: stop at range 1, fire together at one enemy, and FLEE when me.shield is 0.
    if nearest.range == 0:
        return f"{me.id} ATTACK {nearest.id}"
    return f"{me.id} MOVE {nearest.id}"


team_size = int(input())
arena_size = int(input())

while True:
    ally_count = int(input())
    robot_count = int(input())
    robots = {robot.id: robot for robot in [read_robot() for _ in range(robot_count)]}

    orders = []
    for _ in range(ally_count):
        # A view starts with the robot that it belongs to.
        on_air, *others = [read_seen() for _ in range(robot_count)]
        orders.append(choose_order(robots[on_air.id], others))
    print(";".join(orders), flush=True)
