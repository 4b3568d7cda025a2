// A Python interpreter that stays up, and keeps some forks of itself waiting for a match. Linux only.
import { closeSync, constants, openSync, writeSync } from 'node:fs';
import { constants as system } from 'node:os';
import { createInterface } from 'node:readline';
import { type Command, type Exit, ProcessTree, type Started, startCold } from '../../run/process-tree';
import { streamsOf } from '../../run/pipe-streams';
import { MachineTrouble } from '../../run/trouble';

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
  private isSpent = false;
  private wake = (): void => undefined;

  /** `files` are the bot's sources, and `seats` is the most that it fills in a match. */
  constructor(
    private readonly command: Command,
    files: readonly string[],
    seats: number,
  ) {
    // Twice as many, so that the next match's are made while this one is played.
    const SHOWDOWN_WARM = [2 * seats, ...files].join('\n');
    this.tree = new ProcessTree({ ...command, env: { ...command.env, SHOWDOWN_WARM } });
    this.tree.stderr.on('error', () => undefined).on('data', () => void this.stop());
    createInterface({ input: this.tree.stdout })
      .on('error', () => undefined)
      .on('line', (line) => this.hear(line));
    void this.tree.ended.then(() => {
      const trouble = new MachineTrouble('The warm Python interpreter was ended during a match.');
      for (const end of this.playing.values()) end({ failure: trouble.message, trouble });
      this.spares.length = 0;
      this.wake();
    });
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
      writeSync(ends[0]!, words + '\0'.repeat(VARIABLES_BYTES - length));
    } catch {
      for (const end of ends) closeSync(end);
      // Another seat may have one of its forks, so it is only put out of use.
      this.isSpent = true;
      return startCold(command);
    }
    return {
      pid,
      ...streamsOf(ends as [number, number, number]),
      onExit: (listener) => void this.playing.set(pid, listener),
    };
  };

  stop(): Promise<void> {
    return this.tree.stop();
  }

  private hear(line: string): void {
    const [, news, pid, status] = /^(spare|ended) (\d+)(?: (\d+))?$/.exec(line) ?? [];
    if (news === undefined) return void this.stop();
    if (news === 'spare') this.spares.push(Number(pid));
    else if (this.spares.includes(Number(pid))) this.spares.splice(this.spares.indexOf(Number(pid)), 1);
    else this.playing.get(Number(pid))?.(exitOf(Number(status)));
    if (news === 'ended') this.playing.delete(Number(pid));
    this.wake();
  }
}
