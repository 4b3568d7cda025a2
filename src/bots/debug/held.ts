// A compiled bot under its debugger. It runs freely up to its turn, whose input is held back until the debugger has
// attached. To be stopped before it reads anything, it waits for the file that SHOWDOWN_HOLD names to go.
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Player } from '../../match/player';
import { realPath } from '../../storage/files';
import { removeScratch, requireScratch } from '../../storage/scratch';
import type { ProcessTree } from '../run/process-tree';
import { awaitsInput, HAS_PROCFS } from '../run/procfs';
import { seatProgram } from '../seat';
import { readSources } from '../source/source-file';
import { ATTACHING, type Debuggee, type DebuggeeOptions, LOOPBACK, offClock, POLL_MS } from './debuggee';
import type { Attachment, Debuggable, Entry } from './debuggers';

/** A bot that has not come to read by then is stopped wherever it is. */
const REST_MS = HAS_PROCFS ? 5000 : 500;

function isReading({ pid }: ProcessTree): boolean {
  const threads = `/proc/${pid}/task`;
  try {
    return HAS_PROCFS && readdirSync(threads).some((thread) => awaitsInput(join(threads, thread)));
  } catch {
    return false;
  }
}

async function comeToRest(tree: ProcessTree): Promise<void> {
  for (let waited = 0; waited < REST_MS && !tree.ending && !isReading(tree); waited += POLL_MS)
    await sleep(POLL_MS);
}

function mainsOf({ start, source }: Debuggable): string[] {
  if (start.language === 'go') return ['main.main'];
  if (start.language !== 'rust') return ['main'];
  const crates = [basename(start.program, '.exe'), parse(source!.file).name];
  return ['main', ...crates.map((crate) => `${crate.replace(/\W/g, '_')}::main`)];
}

export function seatHeld(bot: Debuggable, seed: bigint, { plan, onLine }: DebuggeeOptions): Debuggee {
  const { start, source, attach, port } = bot;
  const stop: Entry['stop'] = plan.stop === 'input' ? 'read' : plan.stop === 'output' ? 'start' : 'never';
  const scratch = requireScratch();
  const SHOWDOWN_HOLD = join(scratch, 'hold');
  if (stop !== 'read') writeFileSync(SHOWDOWN_HOLD, '');
  const seated = offClock(
    seatProgram({ ...start, env: { ...start.env, SHOWDOWN_HOLD } }, source, seed, false),
    onLine,
  );
  const tree = seated.tree!;
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  void tree.ended.then(release);
  let [sent, isReached] = [0, false];

  async function hold(): Promise<void> {
    if (stop === 'read') await comeToRest(tree);
    // Its port is open by then.
    else if (!attach) await seated.whenUp!();
    isReached = !tree.ending;
    await released;
    rmSync(SHOWDOWN_HOLD, { force: true });
  }
  let holding: Promise<void> | undefined;
  const player: Player = {
    async ask(ask, occasion) {
      sent += Buffer.byteLength(ask.input);
      if (stop !== 'read' || sent > plan.bytes) await (holding ??= hold());
      return seated.player.ask(ask, occasion);
    },
  };
  if (stop !== 'read') holding = hold();

  async function attachmentOf(name: string): Promise<Attachment> {
    const files = readSources(source!).map(({ path }) => realPath(path));
    const common = { ...ATTACHING, name, showdownEntry: { stop, files, mains: mainsOf(bot) } };
    if (attach) return { ...common, ...(await attach(tree.pid, start.program)) };
    return {
      ...common,
      type: 'java',
      hostName: LOOPBACK,
      port,
      sourcePaths: [...new Set(files.map(dirname))],
    };
  }
  return {
    ...seated,
    player,
    release,
    stop: () => seated.stop().then(() => removeScratch(scratch)),
    endInput: () => void Promise.resolve(holding).then(() => setImmediate(() => tree.stdin.end())),
    reached: () => isReached,
    async attachment(name) {
      while (!isReached && !tree.ending) await sleep(POLL_MS);
      return tree.ending ? undefined : attachmentOf(name);
    },
  };
}
