import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strayBetween } from '../../../src/replay/stray';
import { showdownJson } from '../../support/cli';
import { faultsOf, outputsOf, play } from '../../support/play';
import { describeWithTool } from '../../support/tools';
import { lines, ROOT, workspace } from '../../support/workspace';

/** Each gives its random numbers as its name. */
const BOTS = [
  ['node', 'a.js', 'console.log(`${Math.random()}`)'],
  ['node', 'node a.mjs', 'console.log(`${Math.random()}`)'],
  ['node', 'a.ts', 'const n: number = Math.random(); console.log(`${n}`)'],
  ['python3', 'a.py', 'import random\nprint(random.random())'],
  [
    'python3',
    'python3 a.py',
    'def late():\n    from random import random\n    return random()\nprint(late())',
  ],
  ['python3', 'a.py', 'import random, time\nrandom.seed(int(time.time())); print(random.random())'],
  ['python3', 'a.py', 'import random, time\nprint(random.Random(int(time.time())).random())'],
  ['ruby', 'a.rb', 'srand(Time.now.to_i); puts "#{rand} #{Random.new(Time.now.to_i).rand}"'],
  [
    'gcc',
    'a.c',
    '#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint main(void) { srand(time(NULL)); printf("%d\\n", rand()); }',
  ],
  [
    'g++',
    'a.cpp',
    '#include <bits/stdc++.h>\nint main() { std::mt19937 rng(time(0)); std::cout << rng() << std::endl; }',
  ],
  [
    'javac',
    'A.java',
    'class A { public static void main(String[] args) { System.out.println(Math.random()); } }',
  ],
  ['ruby', 'a.rb', 'puts "#{rand} #{[*1..99].sample}"'],
];

for (const [tool, bot, code] of BOTS) {
  describeWithTool(tool, `the chance in ${bot}: ${code.split('\n').at(-1)}`, () => {
    it('comes from the seed and the seat', async () => {
      const cwd = workspace({ [bot.split(' ').at(-1)]: code });
      const names = async (seed) =>
        (await play([bot, bot], { cwd, seed })).turns[0].seats.map(({ output }) => output);
      const [first, again, other] = await Promise.all([1n, 1n, 2n].map(names));
      assert.deepEqual(again, first);
      assert.equal(new Set([...first, ...other]).size, 4);
    });
  });
}

describeWithTool('gcc', "C's time", () => {
  it("still counts seconds, and gives way to a name of the bot's own", async () => {
    const cwd = workspace({
      'a.c':
        '#include <stdio.h>\n#include <time.h>\n#include <unistd.h>\nint main(void) { time_t from = time(0); usleep(1100000); printf("%d\\n", time(0) > from && time(0) < from + 30); }',
      'b.c': '#include <stdio.h>\nint time = 7;\nint main(void) { printf("%d\\n", time); }',
    });
    assert.deepEqual(
      (await play(['a.c', 'b.c'], { cwd })).bots.map(({ name }) => name),
      ['1', '7'],
    );
  });
});

describe('seeding', () => {
  it("gives Python's sets one order, in every match", async () => {
    const cwd = workspace({ 'a.py': 'print("".join(set("abcdefghijklmnop")))' });
    const replays = await Promise.all([1n, 1n, 2n].map((seed) => play(['a.py', 'a.py'], { cwd, seed })));
    const names = replays.flatMap(({ turns }) => turns[0].seats.map(({ output }) => output));
    assert.deepEqual([new Set(names).size, names[0].length], [1, 16]);
  });

  it("leaves a bot's own module of a generator's name alone", async () => {
    const cwd = workspace({
      'a.py': 'from numpy import random\nprint(random.NAME)',
      'numpy/__init__.py': '',
      'numpy/random.py': 'NAME = "Own"',
    });
    assert.equal(outputsOf(await play(['a.py', 'builtin:copycat'], { cwd }))[0], 'Own');
  });

  it('gives Math.random an even spread', async () => {
    const code =
      'const n = Array(10).fill(0); for (let i = 0; i < 1e5; i++) n[Math.floor(Math.random() * 10)]++; print(n)';
    const [counts] = outputsOf(await play(['a.js', 'builtin:copycat'], { cwd: workspace({ 'a.js': code }) }));
    const chiSquare = counts.split(',').reduce((sum, count) => sum + (count - 1e4) ** 2 / 1e4, 0);
    assert.ok(chiSquare > 1 && chiSquare < 28, counts);
  });

  it('holds in a batch, where nothing is traced', () => {
    const args = 'series --json --seed 1 --games 10 --time-scale 30 python.py -vs- builtin:randomizer';
    const run = () => showdownJson(args, { cwd: join(ROOT, 'media/starters/duel') });
    assert.deepEqual(run(), run());
  });
});

for (const [tool, file] of [
  ['g++', 'cpp.cpp'],
  ['javac', 'java.java'],
  ['rustc', 'rust.rs'],
]) {
  describeWithTool(tool, `the duel's starter ${file}`, () => {
    it('plays one match for each seed', async () => {
      const cwd = join(ROOT, 'media/starters/duel');
      const matches = async () => {
        const all = [];
        for (const seed of [1n, 2n, 3n, 4n])
          all.push(outputsOf(await play([file, 'builtin:copycat Tom dodge'], { cwd, seed })).join());
        return all;
      };
      const first = await matches();
      assert.deepEqual(await matches(), first);
      assert.ok(new Set(first).size > 1);
    });
  });
}

describe('a match that is run again', () => {
  const BOT = lines('import os', 'print("Ann")', 'print("dodge")', 'print(open("move").read())');

  it('says which unchanged bot strayed, and nothing of one that was edited or did not', async () => {
    const cwd = workspace({ 'a.py': BOT, move: 'shoot' });
    const run = (seed = 1n) => play(['builtin:copycat Tom reload', 'a.py'], { cwd, seed });
    const first = await run();
    assert.deepEqual([faultsOf(first), strayBetween(first, await run())], [[], undefined]);
    writeFileSync(join(cwd, 'move'), 'reload');
    assert.match(
      strayBetween(first, await run()),
      /a\.py answered differently on turn 2\. Its code is the same.*SHOWDOWN_SEED/,
    );
    assert.equal(strayBetween(first, await run(2n)), undefined);
    writeFileSync(join(cwd, 'a.py'), `${BOT}pass`);
    assert.equal(strayBetween(first, await run()), undefined);
  });
});
