// showdown: clash
// This bot has a misspelt order, on purpose. Run it, and Showdown will point at it.

readline(); // Robots per team.
readline(); // The arena's size.

while (true) {
  const allyCount = Number(readline());
  const robotCount = Number(readline());
  if (!robotCount) break;
  for (let robot = 0; robot < robotCount; robot++) readline();

  const orders = [];
  for (let ally = 0; ally < allyCount; ally++) {
    const [[me], ...others] = Array.from({ length: robotCount }, () => readline().split(' '));
    const [enemy, , range] = others.filter((seen) => seen[1] === 'ENEMY').sort((a, b) => a[3] - b[3])[0];
    const action = range <= 1 ? 'ATACK' : 'MOVE';
    orders.push(`${me} ${action} ${enemy}`);
  }
  console.log(orders.join(';'));
}
