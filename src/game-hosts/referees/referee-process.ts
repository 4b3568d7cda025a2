// A referee as a program: blocks on its standard streams, within limits of time and size.
import { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Command, ProcessTree } from '../../bots/run/process-tree';
import { StderrLog } from '../../bots/run/stderr-log';
import { duration, quote } from '../../core/text';
import { type Block, RefereeFault } from './session';

const HEADER = /^\[\[(\w+)\] (\d{1,7})\]\s*$/;
/** For its first block, and for each later step. */
const [START_MS, STEP_MS] = [30_000, 10_000];
/** How long one that hangs has to say where. */
const WHERE_MS = 1000;
const MAX_MATCH_BYTES = 48 * 2 ** 20;

export class RefereeProcess {
  readonly tree: ProcessTree;
  private readonly log: StderrLog;
  private lines: string[] = [];
  private taken = 0;
  private rest = '';
  private bytes = 0;
  private isOver = false;
  private dueAt = 0;
  private limitMs = START_MS;
  private wake = (): void => undefined;

  /** `askWhere` gets a referee that hangs to write its trace to standard error. */
  constructor(
    command: Command,
    private readonly askWhere: (process: RefereeProcess) => void,
  ) {
    const tree = (this.tree = new ProcessTree(command));
    this.log = new StderrLog(
      tree.stderr,
      () => undefined,
      () => undefined,
    );
    tree.stdout.setEncoding('utf8').on('error', () => undefined);
    tree.stdout.on('data', (text: string) => {
      if ((this.bytes += text.length) > MAX_MATCH_BYTES) tree.stdout.pause();
      const parts = text.split('\n');
      parts[0] = this.rest + parts[0]!;
      this.rest = parts.pop()!;
      this.lines = this.lines.slice(this.taken).concat(parts);
      this.taken = 0;
      this.wake();
    });
    const closed = [tree.stdout, tree.stderr].map(
      (stream) => new Promise((resolve) => stream.on('close', resolve)),
    );
    void Promise.all([tree.ended, ...closed]).then(() => {
      if (this.rest !== '') this.lines.push(this.rest);
      this.isOver = true;
      this.wake();
    });
  }

  /** Whether it keeps this process alive. It does at first. */
  set holds(holds: boolean) {
    const { child, stdin, stdout, stderr } = this.tree;
    for (const handle of [child, stdin, stdout, stderr].filter(
      (one) => one === child || one instanceof Socket,
    ))
      (handle as Socket)[holds ? 'ref' : 'unref']();
  }

  beginMatch(): void {
    this.bytes = 0;
    this.limitMs = START_MS;
  }

  send({ command, lines }: Block): void {
    // The blocks of one step go in one write.
    this.tree.stdin.cork();
    process.nextTick(() => this.tree.stdin.uncork());
    this.tree.stdin.write([`[[${command}] ${lines.length}]`, ...lines, ''].join('\n'));
    if (command === 'SET_PLAYER_OUTPUT' || command === 'SET_PLAYER_TIMEOUT') this.limitMs = STEP_MS;
    this.dueAt = performance.now() + this.limitMs;
  }

  /** Passes over all that comes before this line. */
  async skipTo(mark: string): Promise<void> {
    while ((await this.line()) !== mark);
  }

  async receive(): Promise<Block> {
    let head = '';
    while (head.trim() === '') head = await this.line();
    const [, command, count] = HEADER.exec(head) ?? [];
    if (command === undefined)
      throw new RefereeFault(
        `it printed ${quote(head)} where a block such as [[SUMMARY] 1] was due. A log must go to standard error.`,
      );
    const lines: string[] = [];
    while (lines.length < Number(count)) lines.push(this.ready() ?? (await this.line()));
    return { command, lines };
  }

  private ready(): string | undefined {
    return this.taken < this.lines.length ? this.lines[this.taken++]!.replace(/\r$/, '') : undefined;
  }

  private async line(): Promise<string> {
    for (;;) {
      if (this.bytes > MAX_MATCH_BYTES)
        throw new RefereeFault(
          `it printed more than ${MAX_MATCH_BYTES / 2 ** 20} MiB in one match.`,
          this.log.tail,
        );
      const line = this.ready();
      if (line !== undefined) return line;
      if (this.isOver) throw this.ending();
      const leftMs = this.dueAt - performance.now();
      if (leftMs <= 0) return this.hung();
      await new Promise<void>((resolve) => {
        // What came while we were held up ourselves is read first.
        const timer = setTimeout(() => setImmediate(resolve), leftMs);
        this.wake = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
  }

  private ending(): Error {
    const ending = this.tree.ending!;
    if ('failure' in ending)
      return ending.trouble ?? new RefereeFault(`it could not start: ${ending.failure}.`);
    const how = 'signal' in ending ? `by ${ending.signal}` : `with status ${ending.status}`;
    return new RefereeFault(`it ended ${how} before it gave the scores.`, this.log.tail);
  }

  private async hung(): Promise<never> {
    this.askWhere(this);
    await Promise.race([this.tree.ended, sleep(WHERE_MS)]);
    await sleep(50);
    throw new RefereeFault(
      `it did not finish a step within ${duration(this.limitMs)}. Look for an endless loop, or output that is not flushed.`,
      this.log.tail,
    );
  }
}
