import { closeSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { makeScratch } from '../../storage/scratch';
import type { TraceFrame } from '../languages/dialect';
import type { Tracing } from '../languages/language';
import type { Launch, Probe } from '../run/process-player';
import type { ProcessTree } from '../run/process-tree';
import { HAS_PROCFS } from '../run/procfs';
import { sharing } from '../sandbox/walls';
import { SourceFile } from '../source/source-file';
import { loadedPaths, placeWhenAsked, type PrintedLine, printedLines, saidToWait } from './trace-file';

const POLL_MS = 10;
/** A bot that has not answered by now may be blocked reading, which only the end of its input interrupts. */
const BLOCKED_MS = 400;
const ANSWER_MS = 3000;
const READS_INPUT = /\binput\s*\(|\bstdin\b|\breadline\s*\(|\.next(?:Line|Int)?\(\)/i;

/** What tracing found out. */
export interface Traced {
  printed: PrintedLine[];
  atDeadline: TraceFrame[];
  loaded: string[];
}

/** The referee's side of one traced run of a bot. */
export class Tracer implements Probe {
  private readonly path: string;
  private atDeadline: TraceFrame[] = [];
  private text: string | undefined;

  private constructor(
    private readonly folder: string,
    private readonly tracing: Tracing,
    private readonly cwd: string,
  ) {
    this.path = join(folder, 'trace');
    closeSync(openSync(this.path, 'w'));
  }

  /** Undefined where nothing can be written: the match goes on, with less exact places. */
  static create(tracing: Tracing, cwd: string): Tracer | undefined {
    try {
      return new Tracer(makeScratch(), tracing, cwd);
    } catch {
      return undefined;
    }
  }

  /** Parsed only when asked for, as most matches have no violation. */
  get traced(): Traced {
    return {
      printed: printedLines(this.read()),
      atDeadline: this.atDeadline,
      loaded: loadedPaths(this.read()),
    };
  }

  applyTo(launch: Launch): Launch {
    return sharing({ ...launch, env: { ...launch.env, SHOWDOWN_TRACE: this.path } }, this.path);
  }

  async examine(tree: ProcessTree, waiting: boolean): Promise<boolean> {
    this.atDeadline = await this.findPlace(tree, waiting);
    const [innermost] = this.atDeadline;
    if (HAS_PROCFS) return waiting;
    if (saidToWait(this.read())) return true;
    if (!innermost) return false;
    if (this.tracing === 'shell') return true;
    // Elsewhere the system does not say, so the line has to.
    const text = SourceFile.read(resolve(this.cwd, innermost.file), 'generic')?.text.split('\n')[
      innermost.line - 1
    ];
    return READS_INPUT.test(text ?? '');
  }

  private async findPlace(tree: ProcessTree, waiting: boolean): Promise<TraceFrame[]> {
    if (this.tracing === 'shell') return placeWhenAsked(this.read()) ?? [];
    try {
      writeFileSync(`${this.path}.ask`, '');
      if (this.tracing === 'signal' && process.platform !== 'win32') process.kill(tree.pid, 'SIGURG');
    } catch {
      return [];
    }
    for (let waited = 0; waited < ANSWER_MS; waited += POLL_MS) {
      await sleep(POLL_MS);
      if (placeWhenAsked(this.read()) ?? tree.ending) {
        // A dump of several threads is not written at once.
        await sleep(POLL_MS);
        return placeWhenAsked(this.read()) ?? [];
      }
      if (waited >= (waiting ? 5 * POLL_MS : BLOCKED_MS)) tree.stdin.end();
    }
    return [];
  }

  /** Once the bot has ended. */
  close(): void {
    this.text = this.read();
    rmSync(this.folder, { recursive: true, force: true });
  }

  private read(): string {
    try {
      return this.text ?? readFileSync(this.path, 'latin1');
    } catch {
      return '';
    }
  }
}
