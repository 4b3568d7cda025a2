import assert from 'node:assert/strict';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { ProcessTree } from '../../../src/bots/run/process-tree';
import { faultsOf, outputsOf, play } from '../../support/play';
import { allEnd, itOnLinux, pidsIn } from '../../support/processes';
import { workspace } from '../../support/workspace';

const SHORT = { turnMs: 500 };
const DODGER = 'builtin:shuffler Dodger 1000';

describe('programs that misbehave', () => {
  for (const { bot, limits, faults, reason, message, linux } of [
    {
      bot: 'hangs.py',
      limits: SHORT,
      faults: ['timeout@2'],
      reason: 'forfeit',
      message: /within 500 ms\. .*slow step/,
    },
    {
      bot: 'reads-first.py',
      limits: SHORT,
      faults: ['timeout@1'],
      reason: 'forfeit',
      message: /first move before reading/,
      linux: true,
    },
    {
      bot: 'reads-first.py',
      limits: SHORT,
      faults: ['timeout@1'],
      reason: 'forfeit',
      message: /waiting for input/,
      linux: true,
    },
    {
      bot: 'reads-first.js',
      limits: SHORT,
      faults: ['timeout@1'],
      reason: 'forfeit',
      message: /waiting for input/,
      linux: true,
    },
    {
      bot: 'half-line.py',
      limits: SHORT,
      faults: ['timeout@1'],
      reason: 'forfeit',
      message: /"dodge" but no newline/,
    },
    { bot: 'trickles.py', limits: SHORT, faults: ['timeout@1'], reason: 'forfeit', message: /no newline/ },
    {
      bot: 'forgets-name.py',
      limits: SHORT,
      faults: ['timeout@1'],
      reason: 'forfeit',
      message: /forgotten its name/,
    },
    { bot: 'slow.py 3', limits: SHORT, faults: ['timeout@2'], reason: 'forfeit', message: /no line came/ },
    {
      bot: 'mute.py',
      limits: { startMs: 500 },
      faults: ['no-name@0'],
      reason: 'forfeit',
      message: /print its name first/,
    },
    { bot: 'empty-name.py', faults: ['no-name@0'], reason: 'forfeit', message: /it was empty/ },
    {
      bot: 'crashes.py',
      faults: ['crash@2'],
      reason: 'fewer-dodges',
      message: /status 1: ZeroDivisionError/,
    },
    { bot: 'exits.py', faults: ['exited@2'], reason: 'fewer-dodges', message: /stands still/ },
    { bot: 'floods-one-line.py', faults: ['output-limit@1'], reason: 'forfeit', message: /64 KiB/ },
    { bot: 'long-line.py 65537', faults: ['output-limit@1'], reason: 'forfeit', message: /64 KiB/ },
    { bot: 'long-line.py 65536', faults: ['exited@2'], reason: 'fewer-dodges', message: /ended/ },
  ]) {
    (linux ? itOnLinux : it)(`${bot} gets ${faults.join()}: ${message.source}`, async () => {
      const replay = await play([bot, DODGER], { limits });
      assert.deepEqual(faultsOf(replay), faults);
      assert.match(replay.violations[0].message, message);
      assert.equal(replay.outcome.reason, reason);
    });
  }

  for (const bot of ['floods-lines.py', 'closes-input.py']) {
    it(`${bot} never reads, and plays all 100 turns`, async () => {
      const replay = await play([bot, 'dodger.py']);
      assert.deepEqual([replay.violations, outputsOf(replay).slice(1)], [[], Array(100).fill('dodge')]);
    });
  }

  it('one that reads late gets all of its input in order, though the pipe was full', async () => {
    const args = ['-e', 'setTimeout(() => process.stdin.pipe(process.stdout), 200)'];
    const tree = new ProcessTree({ program: process.execPath, args, cwd: workspace(), env: {} });
    const inputs = [9001, 20_000, 7, 100_000, 3].map((count, index) => `${index}李\n`.repeat(count / 3));
    const echoed = text(tree.stdout);
    for (const input of [...inputs.slice(0, 2), ...inputs]) tree.send(input);
    tree.stdin.end();
    assert.ok((await echoed) === [...inputs.slice(0, 2), ...inputs].join(''));
    await tree.stop();
  });

  it('lines printed ahead are used in order after an exit, the last without its newline', async () => {
    const replay = await play(['prints-ahead.py', 'dodger.py']);
    assert.deepEqual(outputsOf(replay).slice(0, 6), ['Ahead', 'reload', 'dodge', '\t dodge ', 'shoot', null]);
    assert.deepEqual(faultsOf(replay), ['exited@5']);
  });

  it('a BOM is dropped, and bytes that are not UTF-8 are replaced', async () => {
    const replay = await play(['bad-bytes.py', 'dodger.py']);
    assert.deepEqual(outputsOf(replay).slice(0, 2), ['Caf\ufffd é', 'do\ufffddge']);
    assert.equal(replay.turns.map(({ seats }) => seats[0].stderr).join(''), '\ufffd');
  });

  it('a flood of stderr is cut by the turn and by the match, and the crash after it is still placed', async () => {
    const replay = await play(['floods-stderr.py', 'dodger.py']);
    const logs = replay.turns.map(({ seats }) => seats[0].stderr);
    assert.match(logs[2], /^é{8192}\n\[cut: over 16 KiB on this turn\]\n$/);
    assert.equal(logs.filter((log) => log.includes('1 MiB in this match')).length, 1);
    assert.ok(Buffer.byteLength(logs.join('')) < 1.01 * 2 ** 20);
    assert.deepEqual(faultsOf(replay), ['crash@100']);
    assert.equal(replay.violations[0].location.line, 9);
  });

  it('a turn that takes most of the limit is noted, and not lost', async () => {
    const replay = await play(['slow.py 2.5', 'builtin:copycat Tom dodge'], { limits: { turnMs: 3000 } });
    assert.deepEqual([replay.violations[0].code, replay.violations[0].turn], ['slow-turn', 2]);
    assert.equal(outputsOf(replay)[2], 'reload');
  });

  it('two bots that are late on one turn go to the tie-break', async () => {
    const replay = await play(['hangs.py', 'hangs.py'], { limits: SHORT });
    assert.deepEqual(
      [faultsOf(replay, 0), faultsOf(replay, 1), replay.outcome.reason],
      [['timeout@2'], ['timeout@2'], 'coin'],
    );
  });

  for (const mode of ['play', 'exit', 'session']) {
    (mode === 'session' ? itOnLinux : it)(`children end with the match (${mode})`, async () => {
      const file = join(workspace(), 'pids');
      await play([['leaves-children.py', file, mode], 'dodger.py']);
      await allEnd(await pidsIn(file));
    });
  }

  it('cancelling ends a match in the middle of a turn, and its programs', async () => {
    const [file, controller] = [join(workspace(), 'pids'), new AbortController()];
    const match = play([['leaves-children.py', file, 'spin'], 'dodger.py'], {
      signal: controller.signal,
      limits: { turnMs: 600_000 },
    });
    const pids = await pidsIn(file);
    controller.abort();
    await assert.rejects(match, { name: 'AbortError' });
    await allEnd(pids);
  });
});
