// showdown: duel
// Counts the opponent's bullets, hides while there are any, and fires when there are none.
console.log('Sharpshooter');

let bullets = 1;
let theirBullets = 1;

for (let turn = 1; ; turn++) {
  let move = bullets > 0 ? 'shoot' : 'reload';
  if (theirBullets > 0 && turn % 4 !== 0) move = 'dodge';
  console.error(`${bullets} against ${theirBullets}, so I ${move}`);
  console.log(move);
  if (move === 'shoot') bullets--;
  if (move === 'reload') bullets++;

  const theirAction = readline();
  if (theirAction === null) break;
  if (theirAction === 'shoot') theirBullets--;
  if (theirAction === 'reload') theirBullets = Math.min(6, theirBullets + 1);
}
