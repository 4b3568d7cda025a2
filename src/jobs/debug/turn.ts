// Feeds a bot its recorded input, and opens it to a debugger as it takes up one turn.
import type { ReadyBot } from '../../bots/build/prepare';
import type { Debuggee } from '../../bots/debug/debuggee';
import { type Attachment, type Debuggable, makeDebuggable } from '../../bots/debug/debuggers';
import type { Plan } from '../../bots/debug/plan';
import { UserError } from '../../core/result';
import { seatSeed } from '../../core/seed';
import type { Ask } from '../../core/session';
import { printable, shorten } from '../../core/text';
import type { Answer } from '../../match/player';
import { asksIn, linesDue, type SeatRecord, turnTakenUp } from '../../replay/seat-record';
import { whyStrayed } from '../../replay/stray';
import { type DebugOptions, type DebugRun, isHeld, seatDebuggee, streamLine, turnHeading } from './run';

/** How long a bot that gave no answer in the recording may take to read its input, before we stop it earlier instead. */
const READ_MS = { least: 1000, most: 5000 };
const MAX_QUOTED = 400;

type Recorded = SeatRecord['exchanges'][number];

function quoteLine(line: string): string {
  return `"${printable(shorten(line, MAX_QUOTED))}"`;
}

function difference({ output, silence }: Recorded, answer: Answer): string | undefined {
  const recorded = silence ? 'no answer' : quoteLine(output ?? '');
  if (answer.silence) return silence ? undefined : `gave no answer, but the recording has ${recorded}`;
  const said = answer.lines.join('\n');
  if (!silence && said === (output ?? '')) return undefined;
  return `answered ${quoteLine(said)}, but the recording has ${recorded}`;
}

/** One run of the bot through its recording. */
class Attempt {
  readonly debuggee: Debuggee;
  /** The turn that it was last asked. */
  asked = 0;
  /** How many lines it owes for the turns before. */
  private readonly linesBefore: number;
  private stopped = false;
  private strayed = false;
  readonly done: Promise<void>;

  constructor(
    private readonly bot: Debuggable,
    private readonly recording: SeatRecord,
    private readonly turn: number,
    private readonly stop: Plan['stop'],
    private readonly options: DebugOptions,
  ) {
    const { debuggers, watch, signal } = options;
    signal.throwIfAborted();
    const before = recording.exchanges.slice(0, turn);
    const bytes = Buffer.byteLength(before.map(({ input }) => input).join(''));
    this.linesBefore = before.reduce((sum, recorded) => sum + linesDue(recorded), 0);
    this.debuggee = seatDebuggee(bot, seatSeed(BigInt(recording.seed), recording.seat), {
      plan: { stop, bytes, lines: this.linesBefore },
      debuggers,
      // Standard output is shown as it is taken, so that each line stands under the turn that it answers.
      onLine: (stream, line) => stream === 'err' && watch.log(streamLine(stream, line)),
    });
    const end = (): void => void this.end();
    signal.addEventListener('abort', end);
    this.done = this.feed().finally(() => {
      signal.removeEventListener('abort', end);
      return this.end();
    });
    // It is awaited only if the bot does not come to its stop.
    this.done.catch(() => undefined);
  }

  /** Undefined if the bot went past the stop, or never came to it. */
  async attachment(): Promise<Attachment | undefined> {
    const attachment = await this.debuggee.attachment(`${this.bot.label}, turn ${this.turn}`);
    if (!attachment) await this.done;
    return attachment;
  }

  private end(): Promise<void> {
    this.stopped = true;
    return this.debuggee.stop();
  }

  private async feed(): Promise<void> {
    const { debuggee, recording } = this;
    for (const { turn, ask } of asksIn(recording)) {
      const recorded = recording.exchanges[turn]!;
      this.asked = turn;
      const answer = await this.play(turn, ask, recorded);
      if (this.stopped) return;
      for (const line of answer.lines) this.options.watch.log(streamLine('out', line));
      this.compare(turn, recorded, answer);
      if (answer.silence) {
        this.refuseIfEarly(turn, answer.cause?.message);
        return;
      }
      if (turn === this.turn && this.stop === 'input' && !debuggee.reached()) return;
    }
    // The user may be stepping on from the last answer, so the bot lives until it reads or prints again.
    debuggee.endInput();
    await debuggee.player.ask(
      { seat: recording.seat, input: '' },
      { turn: Infinity, limits: recording.limits },
    );
  }

  private async play(turn: number, ask: Ask, { input, silence, limitMs }: Recorded): Promise<Answer> {
    const { debuggee, recording, options } = this;
    options.watch.log(turnHeading(turn));
    if (turn >= this.turn)
      for (const line of input.split('\n').slice(0, -1)) options.watch.log(streamLine('in', line));
    const asked = debuggee.player.ask(ask, { turn, limits: recording.limits });
    if (!silence) return asked;
    // It may be waiting for input that never came.
    debuggee.endInput();
    if (turn !== this.turn || this.stop !== 'input' || isHeld(this.bot)) return asked;
    const timer = setTimeout(
      () => debuggee.reached() || void this.end(),
      Math.min(READ_MS.least + limitMs, READ_MS.most),
    );
    return Promise.resolve(asked).finally(() => clearTimeout(timer));
  }

  private get why(): string {
    return whyStrayed(this.recording.fingerprint, this.bot.fingerprint);
  }

  private compare(turn: number, recorded: Recorded, answer: Answer): void {
    const how = difference(recorded, answer);
    if (!how) return;
    const { watch } = this.options;
    const message = `On turn ${turn}, ${printable(this.bot.label)} ${how}.`;
    watch.log(message);
    if (turn === this.turn) watch.differs(this.strayed ? message : `${message} ${this.why}`);
    if (turn < this.turn && !this.strayed)
      watch.differs(`${message} Its state on turn ${this.turn} may not be the recorded one. ${this.why}`);
    this.strayed = true;
  }

  private refuseIfEarly(turn: number, cause = ''): void {
    if (turn >= this.turn || this.debuggee.reached()) return;
    const { output } = this.recording.exchanges[turn]!;
    throw new UserError(
      `${printable(this.bot.label)} did not get to turn ${this.turn}. On turn ${turn} the recording has ${quoteLine(output ?? '')}, but this time ${cause} ${this.why}`,
    );
  }
}

/**
 * Where to try to stop it. A bot may answer, hang or crash without reading the turn's input. Its turn then began with its
 * last answer. A compiled bot can be held only where it reads, or at its start.
 */
function stopsFor(bot: Debuggable, { exchanges }: SeatRecord, turn: number): [number, Plan['stop']][] {
  const onInput: [number, 'input'][] = exchanges[turn]!.input === '' ? [] : [[turn, 'input']];
  if (!isHeld(bot)) return [...onInput, [turn, 'output']];
  const earlier = exchanges.slice(0, turn).findLastIndex(({ input }) => input !== '');
  return [...onInput, earlier < 0 ? [turn, 'output'] : [earlier, 'input']];
}

export async function debugTurn(
  ready: ReadyBot,
  recording: SeatRecord,
  wanted: number,
  options: DebugOptions,
): Promise<DebugRun<void>> {
  const { debuggers, signal, onBuild } = options;
  const bot = await makeDebuggable(ready, debuggers, { signal, onStart: () => onBuild?.(ready.label) });
  const turn = wanted === 0 ? 0 : turnTakenUp(recording, wanted);
  for (const [from, stop] of stopsFor(bot, recording, turn)) {
    options.watch.restart();
    const attempt = new Attempt(bot, recording, from, stop, options);
    const attachment = await attempt.attachment();
    signal.throwIfAborted();
    if (attachment)
      return {
        attachments: [attachment],
        file: bot.source?.file,
        done: attempt.done,
        release: () => attempt.debuggee.release?.(),
        place: () => ({ turn: attempt.asked }),
      };
  }
  throw new UserError(`${printable(bot.label)} ended before any statement of its own ran on turn ${turn}.`);
}
