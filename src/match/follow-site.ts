// Plays a game from CodinGame's site through the local referee, for as long as the two agree.
import { plainText } from '../core/referee-text';
import { type Outcome, ranksOf } from '../core/session';
import { isFatal } from '../core/violation';
import { displayNames, type PictureFrame, type Replay, type Turn } from '../replay/replay';
import type { SiteGame } from '../replay/site-game';
import { tellOutcome } from '../replay/story';
import { type Player, silent } from './player';
import { recordMatch, unfinished } from './record';
import type { Match, Watch } from './referee';

/** Ends a match that is not worth playing on. */
const ASTRAY = new Error('It differs.');

/** The site's files have no times, so the local referee cannot tell of a slow answer. */
const OF_THE_CLOCK = /\d ?ms\b/;

/** Whether each of `wanted` is among `had`, as often. */
function holdsAll(had: readonly string[], wanted: readonly string[]): boolean {
  const left = [...had];
  return wanted.every((line) => left.includes(line) && left.splice(left.indexOf(line), 1));
}

const numbersIn = (line: string): string => line.match(/-?\d+/g)?.join() ?? '';

/** The site's side of one match: its answers, and what its referee said of each turn. */
class Course {
  readonly turns: Turn[] = [];
  /** The first turn that the two referees tell in other words, which alone may be a matter of versions. */
  rewordedOn: number | undefined;
  /** Whether their numbers have differed too. */
  hasParted = false;
  /** Whether the site's referee has said anything to compare. */
  hasSpoken = false;
  private readonly queues: number[][];
  /** The first frame that has not been compared, and the last that has been answered from. */
  private compared = 0;
  private reached = 0;

  constructor(
    private readonly site: SiteGame,
    private readonly names: readonly string[],
    /** Whether the local game has words of the site's kind. */
    private readonly isTold: boolean,
  ) {
    this.queues = names.map((_, seat) =>
      [...site.frames.keys()].filter((at) => site.frames[at]!.agentId === seat),
    );
  }

  get isUsedUp(): boolean {
    return this.queues.flat().every((at) => !this.site.frames[at]!.stdout);
  }

  playerOf(seat: number): Player {
    const queue = this.queues[seat]!;
    return {
      ask: ({ lines: due = 1 }) => {
        const { stdout, stderr } = this.site.frames[queue[0] ?? -1] ?? {};
        // A turn on which no line is due may have a frame of no seat.
        const isNext = queue[0] === this.reached + 1 && !stdout;
        if (due > 0 && queue.length === 0) throw ASTRAY;
        this.reached = due > 0 || isNext ? Math.max(this.reached, queue.shift()!) : this.reached + 1;
        const lines = due === 0 || !stdout ? [] : stdout.replace(/\r?\n$/, '').split(/\r?\n/);
        const log = due > 0 ? (stderr ?? '') : '';
        if (lines.length >= due) return { seat, lines: lines.slice(0, due), ms: 0, stderr: log };
        return {
          ...silent(seat, 'late', {
            code: 'timeout',
            message: 'no answer came in time, on the site.',
            advice: '',
          }),
          stderr: log,
        };
      },
    };
  }

  see(turn: Turn, number: number): void {
    const frames = this.site.frames.slice(this.compared, this.reached + 1);
    this.compared = this.reached + 1;
    this.turns.push(turn);
    if (!this.isTold) return;
    const local = ((turn.frame as PictureFrame).text ?? '').split('\n');
    const told = frames
      .flatMap(({ summary }) => summary?.split(/\r?\n/) ?? [])
      .map((line) => plainText(line, this.names).trimEnd())
      .filter((line) => line !== '' && !OF_THE_CLOCK.test(line));
    this.hasSpoken ||= told.length > 0;
    if (!holdsAll(local, told)) this.rewordedOn ??= number;
    this.hasParted ||= !holdsAll(local.map(numbersIn), told.map(numbersIn).filter(Boolean));
  }
}

function outcomeOf({ scores, ranks }: SiteGame): Outcome {
  const best = Math.min(...ranks);
  const winner = ranks.indexOf(best) === ranks.lastIndexOf(best) ? ranks.indexOf(best) : null;
  return { winner, reason: '', scores };
}

/** A built-in game counts in its own way, so only its order is held against the site's. */
function endsAlike({ outcome, about }: Replay, site: SiteGame): boolean {
  if (about) return outcome.scores.every((score, seat) => score === site.scores[seat]);
  return ranksOf(outcome).join() === ranksOf(outcomeOf(site)).join();
}

interface Following extends Pick<Watch, 'signal'> {
  /** It is given up if the referees part by this turn. */
  mustPass?: number;
}

/** The result is always the site's. A replay goes on after the referees have parted only if they come to that same result. */
export async function followSite(
  match: Match,
  site: SiteGame,
  { signal, mustPass = -1 }: Following,
): Promise<Replay> {
  const bots = site.names.map((name) => ({ name, label: name, words: [] }));
  const names = displayNames({ bots });
  const course = new Course(site, names, !match.game.isBuiltin);
  const players = names.map((_, seat) => course.playerOf(seat));
  const onTurn = (turn: Turn, number: number): void => {
    course.see(turn, number);
    if (course.hasParted && number <= mustPass) throw ASTRAY;
  };
  const whole = await recordMatch(match, bots, players, {
    names,
    signal,
    onTurn,
  }).catch((error: unknown) => {
    if (error !== ASTRAY) throw error;
  });
  const { turns: all, rewordedOn, hasParted, hasSpoken, isUsedUp } = course;
  if (whole && isUsedUp && endsAlike(whole, site)) {
    const partedOn = hasParted ? rewordedOn! : null;
    // After that, an order may fail here that did not on the site.
    const violations = whole.violations.filter(
      (one) => one.turn < (partedOn ?? Infinity) || isFatal(one) || one.code === 'bot-check',
    );
    return { ...whole, violations, site: { differsFrom: partedOn } };
  }

  // With the same words to the end, either one match is the longer, or they are scored differently.
  const differsFrom = rewordedOn ?? (whole && isUsedUp ? all.length - 1 : all.length);
  const turns = all.slice(0, Math.max(1, differsFrom));
  const part = {
    ...unfinished(match, site.names, ''),
    turns,
    outcome: outcomeOf(site),
    site: { differsFrom },
  };
  const ending = tellOutcome({ ...part, about: { title: '' }, cut: undefined });
  const when = hasSpoken ? `On turn ${differsFrom}` : `By turn ${differsFrom}, and perhaps earlier,`;
  return {
    ...part,
    cut: `${when} the local referee leaves the site's course, so the rest is not shown. On the site, ${ending}`,
  };
}
