import { createReadStream } from 'node:fs';
import { parseJson } from '../../core/json';
import { UserError } from '../../core/result';
import { printable } from '../../core/text';
import { fileFailure } from '../../storage/failure';
import { statOf } from '../../storage/files';
import { JOURNAL_FORMAT } from '../../storage/journal-format';
import { kindOf } from '../kinds';
import { type BatchPlan, JOURNAL_VERSION, type MatchResult, planSchema, resultSchema } from '../plan';
import { Schedule } from '../schedule';
import { stagesOf } from '../tables';

export const MAX_LINE_BYTES = 16 * 2 ** 20;
const LF = 10;

interface Line {
  text: string;
  /** The offset after it, and after its newline if it has one. */
  end: number;
  whole: boolean;
}

function refusal(path: string, cause: string): UserError {
  return new UserError(printable(`Cannot read the journal ${path}: ${cause}`));
}

async function* linesOf(path: string): AsyncGenerator<Line> {
  let [rest, end]: [Buffer, number] = [Buffer.alloc(0), 0];
  try {
    if (statOf(path)?.isFile() === false) throw refusal(path, 'it is not a regular file.');
    for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 }) as AsyncIterable<Buffer>) {
      rest = Buffer.concat([rest, chunk]);
      for (let at; (at = rest.indexOf(LF)) >= 0; rest = rest.subarray(at + 1)) {
        end += at + 1;
        yield { text: rest.toString('utf8', 0, at), end, whole: true };
      }
      if (rest.length > MAX_LINE_BYTES) throw refusal(path, 'it has a line of more than 16 MiB.');
    }
  } catch (error) {
    throw error instanceof UserError ? error : fileFailure('read', path, error);
  }
  if (rest.length > 0) yield { text: rest.toString(), end: end + rest.length, whole: false };
}

function isSound(plan: BatchPlan): boolean {
  const { bots, seats = 2, paired, shard } = plan;
  const least = paired || bots.length === 2 ? 2 : seats;
  return (
    new Set(bots.map(({ name }) => name)).size === bots.length &&
    kindOf(plan).accepts(plan) &&
    stagesOf(plan).every(
      (stage, index, all) =>
        stage.bots >= (all[index - 1]?.bots ?? least) && (stage.gauntlet ?? 0) < stage.bots,
    ) &&
    shard[0] <= shard[1]
  );
}

/** What the first line says. */
export async function readPlan(path: string): Promise<BatchPlan> {
  for await (const { text } of linesOf(path)) {
    const data = parseJson(text.replace(/^\ufeff/, '')) as
      { format?: unknown; version?: unknown } | null | undefined;
    if (data?.format !== JOURNAL_FORMAT) break;
    if (typeof data.version === 'number' && data.version > JOURNAL_VERSION) {
      throw refusal(
        path,
        `it has format version ${data.version}, and this release reads up to ${JOURNAL_VERSION}. Update Showdown Arena.`,
      );
    }
    const plan = planSchema.safeParse(data).data;
    if (plan && isSound(plan)) return plan;
    throw refusal(path, 'its first line is damaged.');
  }
  throw refusal(path, 'it is not a Showdown journal.');
}

export interface JournalState {
  /** The matches that it has. */
  done: Set<number>;
  /** Where its last good line ends, and whether that has its newline. */
  end: number;
  whole: boolean;
}

/** Gives each result once. A last line that was torn is passed over; damage anywhere else is refused. */
export async function readResults(
  path: string,
  plan: BatchPlan,
  onResult: (result: MatchResult) => void,
): Promise<JournalState> {
  const schedule = new Schedule(plan);
  const state: JournalState = { done: new Set(), end: 0, whole: true };
  const belongs = ({ match, bots, winner, ranks, findings = [], rewrote = [] }: MatchResult): boolean =>
    schedule.has(match) &&
    schedule.fixture(match).bots.join() === bots.join() &&
    (winner ?? 0) < bots.length &&
    (bots.length === 2
      ? !ranks
      : ranks?.length === bots.length && ranks.every((rank) => rank <= bots.length)) &&
    rewrote.every(({ seat }) => seat < bots.length) &&
    findings.every(({ violation }) => violation.seat < bots.length);
  let number = 0;
  for await (const { text, end, whole } of linesOf(path)) {
    if (++number > 1 && text.trim() !== '') {
      const result = resultSchema.safeParse(parseJson(text)).data;
      if (!result && !whole) break;
      if (!result || !belongs(result))
        throw refusal(path, `line ${number} is damaged. Delete that line to have its match played again.`);
      if (!state.done.has(result.match)) onResult(result);
      state.done.add(result.match);
    }
    Object.assign(state, { end, whole });
  }
  return state;
}
