import assert from 'node:assert/strict';
import { Random } from '../../../src/core/random';
import { duel } from '../../../src/games/duel/game';

const create = (name, args) => duel.builtins.find((bot) => bot.name === name).create(args, new Random(5n));

function linesOf(name, args, heard) {
  const brain = create(name, args).value;
  return ['', '', ...heard.map((action) => `${action}\n`)].map(brain);
}

describe('built-in duellists', () => {
  it('randomizer plays each move about as often', () => {
    const [name, ...moves] = linesOf('randomizer', ['Ann'], Array(2999).fill('dodge'));
    assert.equal(name, 'Ann');
    for (const move of ['shoot', 'dodge', 'reload']) {
      assert.ok(Math.abs(moves.filter((one) => one === move).length - 1000) < 100, move);
    }
  });

  it('copycat repeats moves, and falls back on its first', () => {
    assert.deepEqual(linesOf('copycat', ['Tom', 'reload'], ['shoot', 'stand', 'dodge', 'shoot_no_bullet']), [
      'Tom',
      'reload',
      'shoot',
      'reload',
      'dodge',
      'reload',
    ]);
  });

  it('shuffler hides a shot, then a reload, among N dodges', () => {
    const moves = linesOf('shuffler', ['Sue', '3'], Array(79).fill('dodge')).slice(1);
    const groups = Array.from({ length: 20 }, (_, index) => moves.slice(index * 4, index * 4 + 4));
    for (const [index, group] of groups.entries()) {
      assert.deepEqual(group.toSorted(), ['dodge', 'dodge', 'dodge', index % 2 ? 'reload' : 'shoot']);
    }
    assert.equal(new Set(groups.map((group) => group.findIndex((move) => move !== 'dodge'))).size, 4);
  });

  it('need no arguments, and refuse wrong ones', () => {
    for (const { name } of duel.builtins)
      assert.match(linesOf(name, [], []).join(' '), /^\w+ (shoot|dodge|reload)$/);
    assert.match(create('copycat', ['Tom', 'dance']).error, /FIRST must be/);
    assert.match(create('shuffler', ['Sue', '-1']).error, /N must be/);
  });
});
