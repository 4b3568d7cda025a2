// A CodinGame referee never flags a bad order as such. It words it, its own way, in the summary and the tooltips that
// follow, where it also tells of good news and of fair defeats. This reads those.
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
}

/** Without its colours, and with names for `$0` and the like. */
export function plainText(text: string, names: readonly string[]): string {
  const entities: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"' };
  return text
    .replace(/([¤§])(?:RED|GREEN)\1/g, '')
    .replace(/&(lt|gt|amp|quot);/g, (_entity, name: string) => entities[name]!)
    .replace(/\$(\d)(?!\d)/g, (token, seat: string) => names[Number(seat)] ?? token);
}

/** The summary's lines about a seat. What is in red is one remark, however many lines it has. */
function remarksOn(seat: number, { summary }: Told): { text: string; red: boolean }[] {
  const parts = summary.join('\n').split(/¤RED¤([^]*?)(?:§RED§|$)/);
  const remarks = parts.flatMap((part, index) =>
    index % 2 === 1
      ? { text: part.replaceAll('\n', ' '), red: true }
      : part.split('\n').map((text) => ({ text, red: false })),
  );
  return remarks.filter(({ text }) => /\$(\d)/.exec(text)?.[1] === String(seat));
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
  const tooltips = told.tooltips.filter((tooltip) => tooltip.seat === seat).map(({ text }) => text);
  const red = remarksOn(seat, told)
    .filter((remark) => remark.red)
    .map(({ text }) => text);
  const isMarked =
    red.some((text) => !FAIR.test(text)) || (scores[seat] === -1 && scores.every((score) => score >= -1));
  return (
    tooltips.find((text) => COMPLAINT.test(text) || TIMEOUT.test(text)) ??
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
        return [{ ...found(dismissal, 'The bot is out of the match.'), code, severity: 'error' }];
      }
      const complaints = remarksOn(seat, told).filter(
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
