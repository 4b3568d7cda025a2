// A sandbox that lasts for many matches of one bot, as making one costs more than a quick bot's whole match. A program in
// it starts the bot for each. The bot could take that program over, so nothing that it says is taken on trust.
import { setTimeout as sleep } from 'node:timers/promises';
import { kill } from '../run/kill';
import { guardSandbox } from '../run/memory-guard';
import type { ProcessTree, Sandboxed } from '../run/process-tree';
import { childrenOf, innerPidOf } from '../run/procfs';

const [SWEEPS, SWEEP_MS] = [20, 5];
/** If a bot is not reported gone so long after it was killed, the whole sandbox ends. */
const END_MS = 2000;
const IDLE_POLL_MS = 1000;
const MAX_LINE_BYTES = 4096;

export class LastingSandbox {
  private readonly whole: Sandboxed;
  /** By the id that each of the starter's children has in the sandbox, the one that it has here. */
  private readonly known = new Map<number, number>();

  /** `tree` is the starter. During a match, the bot's player holds it to its limits. */
  constructor(
    private readonly tree: ProcessTree,
    memoryMiB: number,
    isPlaying: () => boolean,
  ) {
    this.whole = tree.sandbox!;
    let unfinished = 0;
    tree.stdout.on('data', (chunk: Buffer) => {
      unfinished = chunk.includes('\n') ? 0 : unfinished + chunk.length;
      if (unfinished > MAX_LINE_BYTES) void tree.stop();
    });
    const onOver = (): void =>
      void setTimeout(() => void tree.stop(), isPlaying() ? IDLE_POLL_MS : 0).unref();
    void tree.ended.then(guardSandbox(this.whole.root, memoryMiB, onOver, { pollMs: IDLE_POLL_MS }));
  }

  /** The starter's. */
  get children(): number[] {
    return childrenOf(this.whole.programPid ?? 0);
  }

  /** Our id for a child that the starter has named. Undefined if it has no such child. */
  admit(inner: number): number | undefined {
    const known = [...this.known.values()];
    const others = this.children.filter((one) => !known.includes(one));
    const pid = others.length === 1 ? others[0] : others.find((one) => innerPidOf(one) === inner);
    if (pid !== undefined) this.known.set(inner, pid);
    return pid;
  }

  dismiss(inner: number): number | undefined {
    const pid = this.known.get(inner);
    this.known.delete(inner);
    return pid;
  }

  /** The bot of one match. `find` gives its process once it has one. */
  seat(find: () => number | undefined, isOver: () => boolean): Sandboxed {
    const { root, firstPid } = this.whole;
    let pid: number | undefined;
    const end = async (): Promise<void> => {
      const until = performance.now() + END_MS;
      while (!isOver() && !this.tree.ending) {
        const now = find();
        if (now !== undefined) [-now, now].forEach(kill);
        await (performance.now() > until ? this.tree.stop() : sleep(SWEEP_MS));
      }
    };
    return {
      root,
      firstPid,
      get programPid() {
        return (pid ??= find());
      },
      end: () => void end(),
    };
  }

  /** Ends what a match has left running, and failing that the whole sandbox. */
  async sweep(): Promise<void> {
    const { firstPid = 0, programPid } = this.whole;
    for (let round = 0; round < SWEEPS; round++) {
      const strays = childrenOf(firstPid).filter((pid) => pid !== programPid);
      if (strays.length === 0) return;
      strays.forEach(kill);
      await sleep(SWEEP_MS);
    }
    await this.tree.stop();
  }
}
