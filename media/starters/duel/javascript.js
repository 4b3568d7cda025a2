// showdown: duel
//
// Each turn, print one move: shoot, dodge or reload. Then read what the opponent did.
// Standard output is for moves alone. To log, use console.error: the replay shows it.

console.log('Kid Script'); // The first line is your name.

let move = 'dodge'; // The opening move.
let bullets = 1;
let theirBullets = 1;

function chooseMove() {
  if (theirBullets === 0) return bullets > 0 ? 'shoot' : 'reload';
  if (Math.random() < 0.5) return 'dodge';
  return bullets > 0 ? 'shoot' : 'reload';
}

while (true) {
  console.error(`bullets: ${bullets} against ${theirBullets}`);
  console.log(move);
  if (move === 'shoot' && bullets > 0) bullets--;
  if (move === 'reload' && bullets < 6) bullets++;

  // One of: shoot, dodge, reload, shoot_no_bullet, stand.
  const theirAction = readline();
  if (theirAction === null) break;
  if (theirAction === 'shoot') theirBullets--;
  if (theirAction === 'reload' && theirBullets < 6) theirBullets++;
  move = chooseMove();
}
