// One running sandbox, from outside. Bubblewrap starts a first process in it, whose child is the program.
import type { ChildProcess } from 'node:child_process';
import { constants } from 'node:os';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { kill } from '../run/kill';
import { childrenOf, isAlive } from '../run/procfs';
import type { Exit, Sandboxed } from '../run/process-tree';
import { MachineTrouble } from '../run/trouble';
import { STATUS_FD } from './walls';

const LAST_WORDS_MS = 200;
const SIGNAL_BASE = 128;
/** These are the program's own failures to start. Any other is the sandbox's. */
const OF_PROGRAM = /^bwrap: (?:execvp |Can't chdir to )(.*)/;

/** Bubblewrap passes a signal on as a shell does. */
export function exitOf(status: number): Exit {
  const [signal] = Object.entries(constants.signals).find(([, one]) => one === status - SIGNAL_BASE) ?? [];
  return signal ? { signal } : { status };
}

export class Enclosure implements Sandboxed {
  private first: number | undefined;
  private program: number | undefined;
  private report = '';
  private firstWords: string | undefined;

  constructor(
    private readonly child: ChildProcess,
    private readonly stderr: Readable,
  ) {
    const status = child.stdio[STATUS_FD] as Readable | undefined;
    status?.on('error', () => undefined).on('data', (chunk: Buffer) => (this.report += chunk.toString()));
    stderr.once('data', (chunk: Buffer | string) => (this.firstWords = chunk.toString()));
  }

  get root(): number {
    return this.child.pid ?? 0;
  }

  get firstPid(): number | undefined {
    return (this.first ??= childrenOf(this.root)[0]);
  }

  get programPid(): number | undefined {
    return (this.program ??= this.firstPid && childrenOf(this.firstPid)[0]);
  }

  end(): void {
    if (this.child.exitCode !== null || this.root === 0) return;
    // Bubblewrap then reaps it, and ends only once the sandbox is empty.
    if (this.firstPid) kill(this.firstPid);
    else kill(-this.root);
  }

  /** Resolves to how the program ended, once nothing runs in the sandbox. */
  async ending(status: number): Promise<Exit> {
    const exit = exitOf(status);
    const report = this.child.stdio[STATUS_FD] as Readable;
    if (!report.closed) await new Promise((resolve) => report.once('close', resolve));
    // Bubblewrap ends before the rest of the sandbox has, which could still change the files that we look at next.
    const first = Number(/"child-pid": (\d+)/.exec(this.report)?.[1]);
    while (isAlive(first)) {
      kill(first);
      await sleep(1);
    }
    if ('signal' in exit) return exit;
    // It reports an exit only of a program that has started. If none has, all that was said is bubblewrap's own.
    if (this.report.includes('"exit-code"')) return exit;
    for (let waited = 0; !this.firstWords && !this.stderr.closed && waited < LAST_WORDS_MS; waited += 10)
      await sleep(10);
    const said = (this.firstWords ?? '').trim().replace(/\.$/, '');
    const own = OF_PROGRAM.exec(said)?.[1];
    if (own !== undefined) return { failure: own };
    const trouble = new MachineTrouble(`Cannot make a sandbox: ${said || 'bubblewrap did not say why'}.`);
    return { failure: said, trouble };
  }
}
