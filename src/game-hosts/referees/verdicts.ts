// A CodinGame referee never flags a bad order as such. It words it, its own way, in the summary and the tooltips that
// follow, where it also tells of good news and of fair defeats. Our host sees where in its code it throws a bot out. For
// the rest, this reads its words.
import { plainText } from '../../core/referee-text';
import { literally, printable, shorten } from '../../core/text';
import type { NewViolation } from '../../core/violation';

const COMPLAINT =
  /invalid|illegal|malformed|unrecogni[sz]ed|unknown|incorrect|\b(?:bad|wrong|expected|tried to|failed|cannot|can ?not|can't|unable)\b|\bnot (?:a|an|one of|the|found|enough|exist|allowed|valid|possible|yours?)\b|disqualif|ignor/i;
/** Enough only in a line of the form "name: text", which is how many referees pass on an exception. */
const MILD_COMPLAINT = /\b(?:not|no|too|already|only|must|dormant)\b|n't/i;
const TIMEOUT = /time ?out|timed out|\bin time\b/i;
const FAIR =
  /destroy|\b(?:dead|dies|died|killed|lost|loses|defeat\w*|crashe[ds]|attacked|w[io]ns?|scores?|earns?)\b/i;
const MAX_WARNINGS = 3;

/** One turn, as the referee told it afterwards. */
export interface Told {
  /** By seat, what it printed. Null if it was asked and gave nothing. */
  replies: Map<number, readonly string[] | null>;
  summary: string[];
  tooltips: { seat: number; text: string }[];
  /** See SHOWDOWN_OUT in media/referee-host/Sdk.java. */
  deactivations: { seat: number; tooltip: number; where: string }[];
}

interface Remark {
  text: string;
  red: boolean;
  seat: number | undefined;
}

/**
 * What is in red is one remark, however many lines it has. A line that names no seat is of the heading above it, or else
 * of the only seat that moved.
 */
function remarksIn({ summary, replies }: Told): Remark[] {
  const parts = summary.join('\n').split(/¤RED¤([^]*?)(?:§RED§|$)/);
  const remarks: Remark[] = [];
  let heading: Remark | undefined;
  for (const [index, part] of parts.entries()) {
    const red = index % 2 === 1;
    for (const text of red ? [part.replaceAll('\n', ' ')] : part.split('\n')) {
      if (!/\w/.test(text)) continue;
      const named = /\$(\d)/.exec(text)?.[1];
      const last = remarks.at(-1);
      if (
        named === undefined &&
        last?.text.trimEnd().endsWith(':') &&
        (last.red || COMPLAINT.test(last.text))
      ) {
        last.text = `${last.text.trimEnd()} ${text.trim()}`;
        continue;
      }
      const only = replies.size === 1 ? [...replies.keys()][0] : undefined;
      remarks.push({ text, red, seat: named === undefined ? (heading?.seat ?? only) : Number(named) });
      if (named !== undefined) heading = /^\$\d ?:\s*$/.test(text) ? remarks.at(-1) : undefined;
    }
  }
  return remarks;
}

/** Of several lines, the one that the referee quotes, else the one with most of its words. */
function blamed(text: string, printed: readonly string[]): Pick<NewViolation, 'line' | 'span'> {
  const quoted = printed.findIndex(
    (line) => line.trim() !== '' && new RegExp(`['"]${literally(line.trim())}['"]`).test(text),
  );
  if (quoted >= 0) return { line: quoted, span: { start: 0, end: printed[quoted]!.length } };
  const words = new Set(text.toLowerCase().match(/\w+/g));
  const shared = printed.map(
    (line) =>
      line
        .toLowerCase()
        .match(/\w+/g)
        ?.filter((word) => words.has(word)).length ?? 0,
  );
  const most = Math.max(...shared);
  return shared.indexOf(most) === shared.lastIndexOf(most) ? { line: shared.indexOf(most) } : {};
}

/** The referee's words for throwing a seat out, if the last that it said of that seat were such. */
function dismissalOf(seat: number, told: Told, scores: readonly number[]): string | undefined {
  const deactivation = told.deactivations.find((one) => one.seat === seat);
  const reason = deactivation && told.tooltips[deactivation.tooltip]?.text;
  if (deactivation?.where === 'caught') return reason;
  if (deactivation?.where === 'reading' && !FAIR.test(reason ?? '')) return reason;

  const tooltips = told.tooltips.filter((tooltip) => tooltip.seat === seat).map(({ text }) => text);
  // The summary may give the same reason, and call it an error.
  const isComplaint = (text: string): boolean =>
    [text, ...told.summary.filter((line) => line.includes(text))].some((one) => COMPLAINT.test(one));
  const isMarked =
    remarksIn(told).some((remark) => remark.seat === seat && remark.red && !FAIR.test(remark.text)) ||
    (scores[seat] === -1 && scores.every((score) => score >= -1));
  return (
    tooltips.find((text) => isComplaint(text) || TIMEOUT.test(text)) ??
    (isMarked ? tooltips.find((text) => !FAIR.test(text)) : undefined)
  );
}

/** `turns[0]` is turn 1. Only the end of a match shows who was never asked again. */
export function violationsIn(
  turns: readonly Told[],
  scores: readonly number[],
  names: readonly string[],
): NewViolation[] {
  const lastTurns = scores.map((_, seat) => turns.findLastIndex(({ replies }) => replies.has(seat)));
  return turns.flatMap((told, index) =>
    [...told.replies].flatMap(([seat, printed]): NewViolation[] => {
      // A silence has been reported already.
      if (printed === null) return [];
      const found = (text: string, cost: string): Omit<NewViolation, 'code'> => {
        const words = plainText(text, names).trim();
        const message = `the referee says: ${printable(shorten(words, 400)).replace(/(?<![.!?])$/, '.')} ${cost}`;
        return {
          seat,
          message: message.trim(),
          ...blamed(words, printed),
          earlier: { turn: index + 1, printed },
        };
      };
      const dismissal = index === lastTurns[seat] ? dismissalOf(seat, told, scores) : undefined;
      if (dismissal !== undefined) {
        const code = TIMEOUT.test(dismissal) && !COMPLAINT.test(dismissal) ? 'timeout' : 'invalid-output';
        return [
          { ...found(dismissal, 'The bot is out of the match.'), code, severity: 'error', isOut: true },
        ];
      }
      const complaints = remarksIn(told)
        .filter((remark) => remark.seat === seat)
        .filter(
          ({ text, red }) =>
            COMPLAINT.test(text) ||
            (red && !FAIR.test(text)) ||
            (/^\$\d: /.test(text) && MILD_COMPLAINT.test(text)),
        );
      const tooltips = told.tooltips.filter((one) => one.seat === seat && COMPLAINT.test(one.text));
      return (complaints.length > 0 ? complaints : tooltips)
        .slice(0, MAX_WARNINGS)
        .map(({ text }) => ({ ...found(text, ''), code: 'ignored-order', severity: 'warning' }));
    }),
  );
}
