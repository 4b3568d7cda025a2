// showdown: clash
//
// Each turn, read the state and print one line of orders, such as "0 ATTACK 7;1 MOVE 8,9;2 FLEE 7".
// Standard output is for orders alone. To log, use console.error: "@3 hello" labels robot 3.

declare function readline(): string;

type Robot = ReturnType<typeof readRobot>;
type Seen = ReturnType<typeof readSeen>;

// A range is 0 (up to 3 m), 1 (8 m), 2 (15 m) or 3. Fields of a higher league are 0.
function readRobot() {
  const [id, type, health, shield, action, targets, ...rest] = readline().split(' ');
  const [enemyRange, borderRange, healthRank, shieldRank, totalRank, borderRank, enemyRank] =
    rest.map(Number);
  return {
    id: Number(id),
    type,
    health: Number(health),
    shield: Number(shield),
    action,
    targets: targets.split(',').map(Number),
    // From league 2.
    enemyRange,
    borderRange,
    // From league 3.
    healthRank,
    shieldRank,
    totalRank,
    borderRank,
    enemyRank,
  };
}

// Another robot, as one of yours sees it. The comparisons come in league 2.
function readSeen() {
  const [id, type, ...rest] = readline().split(' ');
  const [range, distRank, shieldComp, healthComp, totalComp] = rest.map(Number);
  return { id: Number(id), type, range, distRank, shieldComp, healthComp, totalComp };
}

function chooseOrder(me: Robot, others: Seen[]): string {
  const enemies = others.filter((other) => other.type === 'ENEMY');
  const [nearest] = enemies.sort((a, b) => a.distRank - b.distRank);
  // Ideas: stop at range 1, fire together at one enemy, and FLEE when me.shield is 0.
  if (nearest.range === 0) return `${me.id} ATTACK ${nearest.id}`;
  return `${me.id} MOVE ${nearest.id}`;
}

const teamSize = Number(readline());
const arenaSize = Number(readline());

while (true) {
  const allyCount = Number(readline());
  const robotCount = Number(readline());
  if (!robotCount) break; // The input has ended.
  const robots = Array.from({ length: robotCount }, readRobot);

  const orders: string[] = [];
  // Your robots come first. Each has a view, which starts with the robot itself.
  for (const me of robots.slice(0, allyCount)) {
    const [onAir, ...others] = Array.from({ length: robotCount }, readSeen);
    orders.push(chooseOrder(me, others));
  }
  console.log(orders.join(';'));
}

export {};
