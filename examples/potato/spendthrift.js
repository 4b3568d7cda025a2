// showdown: potato
//
// This bot has a mistake: it forgets that the cost rises. Run it to see where the squiggle goes.

for (let line = readline(); line !== null; line = readline()) {
  const [round, destiny, potatoes, orcs, cost] = line.split(' ').map(Number);
  print(Math.min(orcs, potatoes));
}
