// One match, spoken in CodinGame's protocol. docs/referees.md describes it.
import { MAX_LIMIT_MS } from '../../core/game';
import { plainText } from '../../core/referee-text';
import type { Ask, Opening, Outcome, Reply, Session, Step } from '../../core/session';
import { plural, printable, quote, shorten } from '../../core/text';
import { isFatal, type NewViolation, type Severity, tellTurnNumber } from '../../core/violation';
import type { PictureFrame } from '../../replay/replay';
import { MAX_TURNS } from '../defined/defined-game';
import { Strikes } from './strikes';
import { type Told, violationsIn } from './verdicts';

const MAX_LINES_DUE = 10_000;
const MAX_CAPTION = 160;

export interface Block {
  command: string;
  lines: string[];
}

/** The way to a referee, for the length of one match. */
export interface Channel {
  send(block: Block): void;
  /** Rejects with a `RefereeFault`. */
  receive(): Promise<Block>;
  close(): void;
}

/** Something that the referee did wrong. `trace` is its own account. */
export class RefereeFault extends Error {
  constructor(
    message: string,
    readonly trace = '',
  ) {
    super(message);
  }
}

function refuse({ command, lines }: Block, rule: string): never {
  throw new RefereeFault(`its ${command} block ${rule}, but has ${quote(lines.join('⏎'))}.`);
}

/** What came in answer to one GET_GAME_INFO. */
type Blocks = Map<string, string[]>;

export class RefereeSession implements Session {
  private readonly names: readonly string[];
  private readonly turns: Told[] = [];
  private asked: Ask | undefined;
  /** The seats that have been asked on this turn. */
  private readonly seated = new Set<number>();
  /** It wants to be told how long each answer took. */
  private monitors = false;
  /** It has blocks of ours, so it says outright what is a violation. */
  private isPlain = false;
  private picture: string | undefined;
  private readonly strikes = new Strikes();

  /** `explain` makes of a fault the error that ends the run. */
  constructor(
    private readonly channel: Channel,
    private readonly opening: Opening,
    private readonly parameters: readonly string[],
    private readonly explain: (fault: RefereeFault, when: string, turn: number) => Error,
  ) {
    this.names = opening.names ?? Array.from({ length: opening.seats }, (_, seat) => `Player ${seat + 1}`);
  }

  async step([reply]: readonly Reply[]): Promise<Step> {
    const { seats, seed } = this.opening;
    try {
      const late = reply ? this.pass(reply) : [];
      if (!reply)
        this.channel.send({ command: 'INIT', lines: [String(seats), `seed=${seed}`, ...this.parameters] });
      this.channel.send({ command: 'GET_GAME_INFO', lines: [] });
      return await this.next(late);
    } catch (error) {
      if (!(error instanceof RefereeFault)) throw error;
      const turn = this.turns.length;
      throw this.explain(error, `${tellTurnNumber(turn)} of seed ${seed}`, turn);
    }
  }

  close(): void {
    this.channel.close();
  }

  private pass(reply: Reply): NewViolation[] {
    const { seat, lines, silence } = reply;
    const asked = this.asked!;
    const late = this.strikes.count(asked, reply, this.turns.length);
    if (asked.lines !== 0)
      this.turns.at(-1)!.replies.set(seat, (silence ?? late.some(isFatal)) ? null : lines);
    // Java's reader would take any of these for the end of a line, and lose its place.
    const safe = lines.map((line) => line.replace(/[\r\u0085\u2028\u2029]/g, ' '));
    const used = this.monitors ? [String(this.strikes.usedMs(asked, reply))] : [];
    this.channel.send(
      silence && asked.lines !== 0
        ? { command: 'SET_PLAYER_TIMEOUT', lines: [] }
        : { command: 'SET_PLAYER_OUTPUT', lines: [...used, ...safe] },
    );
    return late;
  }

  private async next(violations: NewViolation[]): Promise<Step> {
    const blocks: Blocks = new Map();
    while (!blocks.has('NEXT_PLAYER_INFO') && !blocks.has('SCORES')) {
      const block = await this.channel.receive();
      const { command, lines } = block;
      if (command === 'FAIL')
        throw new RefereeFault(`it failed: ${lines[0] ?? 'it did not say why'}`, lines.join('\n'));
      if (command === 'VIOLATION') violations.push(this.violationOf(block));
      blocks.set(command, command === 'VIEW' ? lines : (blocks.get(command) ?? []).concat(lines));
    }
    this.monitors ||= blocks.has('MONITORING');
    this.isPlain ||= blocks.has('VIOLATION') || blocks.has('PICTURE');
    this.picture = blocks.get('PICTURE')?.join('\n') ?? this.picture;
    const told: Told = this.turns.at(-1) ?? newTold();
    told.summary.push(...(blocks.get('INFOS') ?? []), ...(blocks.get('SUMMARY') ?? []));
    told.tooltips.push(...tooltipsIn(blocks.get('TOOLTIP') ?? []));
    told.deactivations.push(...(blocks.get('SHOWDOWN_OUT') ?? []).map(deactivationOf));

    const scores = blocks.get('SCORES');
    if (scores) {
      const outcome = this.outcomeOf({ command: 'SCORES', lines: scores });
      if (!this.isPlain) violations.push(...violationsIn(this.turns, outcome.scores, this.names));
      return { violations, frame: this.frameOf(told, blocks), asks: [], outcome };
    }
    const ask = this.askOf(blocks);
    const isFurther = blocks.get('VIEW')?.[0]?.startsWith('INTERMEDIATE_FRAME') ?? false;
    const continues = isFurther && this.asked !== undefined && !this.seated.has(ask.seat);
    if (!continues) {
      if (this.turns.push(newTold()) > MAX_TURNS)
        throw new RefereeFault(
          `there are still no scores, and a match may last ${plural(MAX_TURNS, 'turn')}.`,
        );
      this.seated.clear();
    }
    this.seated.add((this.asked = ask).seat);
    return { violations, frame: continues ? undefined : this.frameOf(told, blocks), asks: [ask], continues };
  }

  private isSeat(seat: number): boolean {
    return Number.isInteger(seat) && seat >= 0 && seat < this.opening.seats;
  }

  private askOf(blocks: Blocks): Ask {
    const info = blocks.get('NEXT_PLAYER_INFO')!;
    const [seat = NaN, lines = NaN, limitMs = NaN] = info.map((line) =>
      /^\s*\d+\s*$/.test(line) ? Number(line) : NaN,
    );
    if (!this.isSeat(seat) || !(lines <= MAX_LINES_DUE) || !(limitMs <= MAX_LIMIT_MS))
      refuse(
        { command: 'NEXT_PLAYER_INFO', lines: info },
        'must have a seat, a number of lines and a limit in ms',
      );
    const input = (blocks.get('NEXT_PLAYER_INPUT') ?? []).map((line) => `${line}\n`).join('');
    return {
      seat,
      input,
      lines,
      ...this.strikes.split(limitMs, this.monitors, blocks.get('SHOWDOWN_GRACE')?.[0]),
    };
  }

  private violationOf(block: Block): NewViolation {
    const [head = '', ...message] = block.lines;
    const [, seat = NaN, severity = 'error', line] =
      /^\s*(\d+)(?: (error|warning|info))?(?: (\d+))?\s*$/.exec(head) ?? [];
    const printed = this.turns.at(-1)?.replies.get(Number(seat));
    if (!this.isSeat(Number(seat)) || message.length === 0 || !this.asked)
      refuse(block, 'must follow an answer, with a seat and perhaps a severity, and then a message');
    return {
      code: severity === 'error' ? 'invalid-output' : 'ignored-order',
      severity: severity as Severity,
      seat: Number(seat),
      message: printable(shorten(plainText(message.join(' '), this.names), 1000)),
      ...(Number(line) < (printed?.length ?? 0) && { line: Number(line) }),
    };
  }

  private outcomeOf(block: Block): Outcome {
    const given = new Map(
      block.lines.map((line) => line.trim().split(/\s+/).map(Number) as [number, number]),
    );
    const scores = this.names.map((_, seat) => given.get(seat) ?? NaN);
    if (block.lines.length !== scores.length || !scores.every(Number.isFinite))
      refuse(block, `must have a line "seat score" for each of the ${scores.length} seats`);
    const best = Math.max(...scores);
    return {
      winner: scores.indexOf(best) === scores.lastIndexOf(best) ? scores.indexOf(best) : null,
      reason: '',
      scores,
    };
  }

  private frameOf({ summary, tooltips }: Told, blocks: Blocks): PictureFrame | undefined {
    if (!this.opening.names) return undefined;
    const news = tooltips.map(({ seat, text }) =>
      /\$\d/.test(text) || !this.isSeat(seat) ? text : `$${seat}: ${text}`,
    );
    const lines = [...summary, ...news.filter((text) => !summary.some((line) => line.includes(text)))]
      .map((line) => plainText(line, this.names).trimEnd())
      .filter(Boolean);
    const [kind = '', ...view] = blocks.get('VIEW') ?? [];
    const caption = lines.join(' · ');
    return {
      caption: shorten(caption, MAX_CAPTION),
      ...(lines.length > 0 && { text: lines.join('\n') }),
      ...(this.picture !== undefined && { picture: this.picture }),
      ...(kind.startsWith('KEY_FRAME') && view.length > 0 && { view: view.join('\n') }),
    };
  }
}

/** A text may have several lines, and is followed by its seat. */
function tooltipsIn(lines: readonly string[]): Told['tooltips'] {
  const tooltips: Told['tooltips'] = [];
  const text: string[] = [];
  for (const line of lines) {
    if (text.length === 0 || !/^-?\d+$/.test(line)) text.push(line);
    else tooltips.push({ seat: Number(line), text: text.splice(0).join(' ') });
  }
  return tooltips;
}

function newTold(): Told {
  return { replies: new Map(), summary: [], tooltips: [], deactivations: [] };
}

function deactivationOf(line: string): Told['deactivations'][number] {
  const [seat, tooltip, where = ''] = line.split(' ');
  return { seat: Number(seat), tooltip: Number(tooltip), where };
}
