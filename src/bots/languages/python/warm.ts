// A Python interpreter that stays up, and keeps some forks of itself waiting for a match. Linux only.
import { closeSync, constants, fstatSync, openSync, writeSync } from 'node:fs';
import { constants as system } from 'node:os';
import { createInterface } from 'node:readline';
import { streamsOf } from '../../run/pipe-streams';
import type { Launch } from '../../run/process-player';
import { type Command, type Exit, ProcessTree, startCold, type Started } from '../../run/process-tree';
import { MachineTrouble } from '../../run/trouble';
import { LastingSandbox } from '../../sandbox/lasting';

/** How long a fork is waited for. After that the bot starts cold. */
const PATIENCE_MS = 30_000;
/** A pipe takes this much whole, and at once. */
const VARIABLES_BYTES = 4096;

function exitOf(status: number): Exit {
  const signal = Object.entries(system.signals).find(([, number]) => number === (status & 0x7f))?.[0];
  return (status & 0x7f) === 0 ? { status: status >> 8 } : { signal: signal ?? `signal ${status & 0x7f}` };
}

/** The other side is media/launchers/python/showdown_warm.py. */
export class WarmPython {
  private readonly tree: ProcessTree;
  private readonly spares: number[] = [];
  private readonly playing = new Map<number, (exit: Exit) => void>();
  private readonly sandbox: LastingSandbox | undefined;
  private isSpent = false;
  private hasPlayed = false;
  private wake = (): void => undefined;

  /** `files` are the bot's sources, and with a last slash the folders that it may import from. `seats` is the most that it fills in a match. */
  constructor(
    private readonly command: Launch,
    files: readonly string[],
    seats: number,
  ) {
    // Twice as many, so that the next match's are made while this one is played.
    const SHOWDOWN_WARM = [2 * seats, command.walls ? 'confined' : 'free', ...files].join('\n');
    this.tree = new ProcessTree({ ...command, env: { ...command.env, SHOWDOWN_WARM } });
    if (this.tree.sandbox)
      this.sandbox = new LastingSandbox(this.tree, command.memoryMiB, () => this.playing.size > 0);
    this.tree.stderr.on('error', () => undefined).on('data', () => void this.stop());
    createInterface({ input: this.tree.stdout })
      .on('error', () => undefined)
      .on('line', (line) => this.hear(line));
    void this.tree.ended.then(() => {
      const trouble = new MachineTrouble('The warm Python interpreter was ended during a match.');
      // A confined bot may have done it, which its match played again will show.
      const exit = this.sandbox ? { signal: 'SIGKILL' } : { failure: trouble.message, trouble };
      for (const end of this.playing.values()) end(exit);
      this.playing.clear();
      this.spares.length = 0;
      this.wake();
    });
  }

  /** Its sandbox had to go, and a new one is worth trying. */
  get isWornOut(): boolean {
    return this.sandbox !== undefined && this.hasPlayed && (this.isSpent || this.tree.ending !== undefined);
  }

  /** Waits until it can start so many, or never will. */
  async ready(count: number): Promise<void> {
    if (this.isSpent && !this.tree.ending) await this.stop();
    while (this.spares.length < count && !this.tree.ending) {
      const timer = setTimeout(() => void this.stop(), PATIENCE_MS);
      await new Promise<void>((resolve) => (this.wake = resolve));
      clearTimeout(timer);
    }
  }

  /** The command may differ from the interpreter's only in its variables. With no fork to be had, it starts cold. */
  readonly start = (command: Command): Started => {
    const words = Object.entries(command.env)
      .filter(([name, value]) => this.command.env[name] !== value)
      .flat()
      .join('\0');
    const length = Buffer.byteLength(words);
    const pid = length > VARIABLES_BYTES ? undefined : this.spares.shift();
    if (pid === undefined) return startCold(command);
    const ends: number[] = [];
    try {
      for (const [stream, mode] of [constants.O_WRONLY, constants.O_RDONLY, constants.O_RDONLY].entries())
        ends.push(openSync(`/proc/${pid}/fd/${stream}`, mode | constants.O_NONBLOCK));
      if (this.sandbox && !ends.every((end) => fstatSync(end).isFIFO())) throw new Error('It is no fork.');
      writeSync(ends[0]!, words + '\0'.repeat(VARIABLES_BYTES - length));
    } catch {
      for (const end of ends) closeSync(end);
      // Another seat may have one of its forks, so it is only put out of use.
      this.isSpent = true;
      return startCold(command);
    }
    this.hasPlayed = true;
    return {
      pid,
      sandbox: this.sandbox?.seat(
        () => pid,
        () => !this.playing.has(pid),
      ),
      ...streamsOf(ends as [number, number, number]),
      onExit: (listener) => void this.playing.set(pid, listener),
    };
  };

  stop(): Promise<void> {
    this.isSpent = true;
    return this.tree.stop();
  }

  private hear(line: string): void {
    const [, news, said, status] = /^(spare|ended) (\d+)(?: (\d+))?$/.exec(line) ?? [];
    const { sandbox } = this;
    const id = Number(said);
    const pid = !sandbox ? id : news === 'spare' ? sandbox.admit(id) : sandbox.dismiss(id);
    if (news === undefined || pid === undefined) return void this.stop();
    if (news === 'spare') this.spares.push(pid);
    else if (this.spares.includes(pid)) this.spares.splice(this.spares.indexOf(pid), 1);
    else this.finish(pid, exitOf(Number(status)));
    this.wake();
  }

  private finish(pid: number, exit: Exit): void {
    const end = this.playing.get(pid);
    this.playing.delete(pid);
    if (this.sandbox) void this.sandbox.sweep().then(() => end?.(exit));
    else end?.(exit);
  }
}
