import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import fc from 'fast-check';
import { playBatch } from '../../../src/jobs/batch';
import { keepVersion } from '../../../src/jobs/keep';
import { playOneMatch } from '../../../src/jobs/match';
import { sized } from '../../support/length';
import { MAKERS } from '../../support/made-of';
import { describeWithTool } from '../../support/tools';
import { workspace } from '../../support/workspace';

const SLOW_TO_BUILD = ['Kotlin', 'C#'];

const orders = fc.record({
  folder: fc.constantFrom('gems', 'lib', 'pkg', 'third_party'),
  words: fc.array(fc.constantFrom('An', 'Bo', 'Cy'), { minLength: 1, maxLength: 3 }),
  data: fc.constantFrom('weights.txt', 'book', 'nets/small.bin', '../shelf/weights.json'),
  log: fc.constantFrom('debug.log', 'notes.txt', 'trace'),
  appends: fc.boolean(),
});

for (const [index, [language, [tool, make]]] of Object.entries(MAKERS).entries())
  describeWithTool(tool, `a random project in ${language}`, function () {
    this.timeout(sized(600_000, 3_600_000));

    it('is another bot after an edit to any part, and the same after one to its log', async () => {
      const property = fc.asyncProperty(orders, fc.nat(), async (order, choice) => {
        const { main, text, modules, others = {} } = make(order);
        const inBot = (path) => posix.join('bot', path);
        const files = [[main, text], [order.data, 'Di'], ...modules, ...Object.entries(others)];
        const root = workspace(Object.fromEntries(files.map(([path, content]) => [inBot(path), content])));
        const options = { game: 'duel', cwd: root, timeScale: 30, tools: {} };
        const refOf = (word) => ({ words: [word], cwd: root });
        const [bot, rival] = [refOf(inBot(main)), refOf('builtin:randomizer')];
        const play = async (ref = bot) => {
          let isBuilt = false;
          const { replay } = await playOneMatch(
            { bots: [ref, rival] },
            { ...options, onBuild: () => (isBuilt = true) },
          );
          return { name: replay.bots[0].name, isBuilt };
        };
        const resume = (games) =>
          playBatch({ kind: 'series', bots: [bot, rival], games, journal: join(root, 'j') }, options);
        const keep = async () => (await keepVersion({ bot, games: 2 }, options)).kept;

        const name = [...order.words, 'Di'];
        writeFileSync(join(root, inBot(order.log)), 'earlier');
        assert.equal((await play()).name, name.join(''));
        await resume(2);
        assert.equal(await keep(), 'v1');

        appendFileSync(join(root, inBot(order.log)), 'more');
        assert.deepEqual(await play(), { name: name.join(''), isBuilt: false });
        const results = await resume(4);
        assert.deepEqual([results.games, results.learnedBy(0), await keep()], [4, [], 'v1']);

        const part = choice % name.length;
        const edited = modules[part]?.[0] ?? order.data;
        const path = join(root, inBot(edited));
        writeFileSync(path, readFileSync(path, 'utf8').replace(name[part], 'Ed'));
        assert.equal((await play()).name, name.with(part, 'Ed').join(''));
        await assert.rejects(resume(6), ({ message }) => message.includes(`has changed (${edited})`));
        assert.equal(await keep(), 'v2');
        assert.equal((await play(refOf(`${inBot(main)}@v1`))).name, name.join(''));
      });
      const numRuns = SLOW_TO_BUILD.includes(language) ? sized(1, 4) : sized(3, 20);
      await fc.assert(property, { seed: index, numRuns, endOnFailure: true });
    });
  });
