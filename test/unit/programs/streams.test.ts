import assert from 'node:assert/strict';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { ProcessTree } from '../../../src/bots/run/process-tree';

const start = (script: string) =>
  new ProcessTree({ program: process.execPath, args: ['-e', script], cwd: tmpdir(), env: {} });

describe("a program's output", () => {
  const COUNT = 100_000;
  const numbers = Array.from({ length: COUNT }, (_, index) => `${index}\n`).join('');
  const counting = `console.log(Array.from({ length: ${COUNT} }, (_, index) => index).join('\\n'))`;

  it('comes whole and in order to a reader that starts late, and keeps pausing', async () => {
    const tree = start(counting);
    while (tree.stdout.readableLength === 0) await sleep(5);
    let [text, paused, unasked] = ['', false, 0];
    tree.stdout.on('data', (chunk) => {
      text += chunk;
      if (paused) unasked++;
      paused = true;
      tree.stdout.pause();
      setTimeout(() => ((paused = false), tree.stdout.resume()), 2);
    });
    await once(tree.stdout, 'end');
    await tree.stop();
    assert.ok(text === numbers);
    assert.equal(unasked, 0);
  });

  it('is drained to its end when nobody listens', async () => {
    const tree = start(counting);
    tree.stdout.resume();
    assert.deepEqual(await tree.ended, { status: 0 });
    await tree.stop();
  });

  it('is decoded if that is asked for, even where a character comes in two parts', async () => {
    const tree = start(`
      process.stdout.write(Buffer.of(0x61, 0xc3));
      process.stdin.once('data', () => process.stdout.write(Buffer.of(0xa9), () => process.exit()));`);
    const parts: unknown[] = [];
    tree.stdout.setEncoding('utf8').on('data', (part) => parts.push(part) === 1 && tree.send('\n'));
    await once(tree.stdout, 'end');
    await tree.stop();
    assert.deepEqual(parts, ['a', 'é']);
  });
});
