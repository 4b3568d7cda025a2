// Tournaments of other people's bots, and what each bot called itself in them.
import assert from 'node:assert/strict';
import { chmodSync, mkdtempSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { allFilesIn, filesIn } from '../../src/storage/files';
import { readReplay } from '../../src/storage/replay-file';
import { hashOfFile } from '../../src/bots/build/cache';
import { startShowdown } from './cli';
import { describeWithTool } from './tools';
import { lines, workspace } from './workspace';

/** `describe`, for what takes a sandbox. */
export function describeConfined(title: string, body: (this: Mocha.Suite) => void) {
  return process.platform === 'linux' ? describeWithTool('bwrap', title, body) : describe.skip(title, body);
}

/** A built-in bot plays each of these. `said` has the names that each gave, by its folder or its file. */
export async function gauntletOf(cwd: string, words: string, env?: Record<string, string>) {
  const replays = mkdtempSync(join(workspace(), 'replays'));
  const { status, stdout, stderr } = await startShowdown(
    [
      ...'tournament --json --gauntlet --game duel --seed 1 --games 2 --time-scale 10 --replays'.split(' '),
      replays,
      ...words.replace(/^((?:--\S+ )*)/, '$1builtin:randomizer ').split(' '),
    ],
    { cwd, env },
  ).ended;
  assert.equal(status, 0, stderr);
  const report = JSON.parse(stdout);
  const entrantOf = (path: string) => path.replace(/^.*?class\//, '').split('/')[0];
  const said: Record<string, string[]> = {};
  for (const { bots, turns } of filesIn(replays).map((path) => readReplay(path)))
    for (const [seat, { words: [word] = [''] }] of bots.entries())
      if (turns[0].seats[seat].output) (said[entrantOf(word)] ??= []).push(turns[0].seats[seat].output);
  const broken = (name: string): string | undefined => {
    const row = report.standings.find(({ bot }) => bot.includes(name));
    assert.ok(row, `${name} is not among ${report.standings.map(({ bot }) => bot)}`);
    return row.broken;
  };
  return { report, said, broken, stderr };
}

/** By name, the hash of every file in a folder. */
export function contentsOf(folder: string) {
  const files = allFilesIn(folder, Infinity, (path) => basename(path).startsWith('link'));
  return Object.fromEntries(files.map((path) => [path, hashOfFile(path)]));
}

/** The variables of a machine that forbids user namespaces, by a stand-in for its bubblewrap. */
export function withNoSandbox() {
  const folder = workspace({
    bwrap: lines(
      '#!/bin/sh',
      '[ "$1" = --version ] && exec echo bubblewrap 0.9.0',
      'echo "bwrap: setting up uid map: Permission denied" >&2',
      'exit 1',
    ),
  });
  chmodSync(join(folder, 'bwrap'), 0o755);
  return { PATH: folder + delimiter + process.env.PATH };
}
