// showdown: clash league 2
//
// Draws its scattered team together, and lets the enemy walk into its fire. A robot that is being aimed at
// backs away, which drags its attackers past the others. Turn on the debug overlay to see who does what.

const PATIENCE = 200; // After this turn, stop waiting for an enemy that will not come.

function readLines(count) {
  return Array.from({ length: count }, () => readline().split(' '));
}

function choose(me, enemies, team, turn) {
  const attackers = enemies.filter((enemy) => enemy.victim === me.id && enemy.range < 3);
  if (me.shield < 50 && attackers.length > 0) {
    return ['baiting', `FLEE ${attackers.map((enemy) => enemy.id).join(',')}`];
  }

  // The best range first. At the same range, keep the aim that is under way, or else take the weakest.
  const [target] = enemies.sort(
    (a, b) => a.range - b.range || (b.id === me.victim) - (a.id === me.victim) || a.strength - b.strength,
  );
  const waiting = turn <= PATIENCE && team.length > 1;
  if (target.range <= (waiting ? 2 : 1)) return ['firing', `ATTACK ${target.id}`];
  return waiting ? ['gathering', `MOVE ${team.join(',')}`] : ['hunting', `MOVE ${target.id}`];
}

readLines(2); // Robots per team, and the arena's size.

for (let turn = 1; ; turn++) {
  const allyCount = Number(readline());
  const robotCount = Number(readline());
  if (!robotCount) break;

  const robots = new Map();
  for (const [id, , health, shield, action, targets] of readLines(robotCount)) {
    const victim = action === 'ATTACK' ? targets : undefined;
    robots.set(id, { id, shield: Number(shield), strength: 5 * health + 3 * shield, victim });
  }

  const team = [...robots.keys()].slice(0, allyCount);
  const orders = team.map((id) => {
    const enemies = readLines(robotCount)
      .filter(([, type]) => type === 'ENEMY')
      .map(([enemy, , range]) => ({ ...robots.get(enemy), range: Number(range) }));
    const [label, order] = choose(robots.get(id), enemies, team, turn);
    console.error(`@${id} ${label}`);
    return `${id} ${order}`;
  });
  console.log(orders.join(';'));
}
