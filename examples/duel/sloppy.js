// showdown: duel
// This bot has a typo. Run it, and Showdown will point at it.
console.log('Sloppy Joe');

const plan = ['reload', 'shoot', 'dodge', 'shot'];

for (let turn = 0; ; turn++) {
  console.log(plan[turn % plan.length]);
  if (readline() === null) break;
}
