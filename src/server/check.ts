import { tellCounted } from '../core/violation';
import { checkBot } from '../jobs/check';
import type { CheckRequest, CheckSummary } from '../messages/check';
import type { Job } from '../messages/server';
import { storeReplaysOf } from '../storage/replay-store';
import { sourceFilesOf } from './bots';
import { type Context, optionsOf, reporter } from './handler';
import type { PublishedViolation } from './published';

/** Diagnostics lead to these, and those of many bots can stand at once. */
const KEPT_REPLAYS = 200;
const WORST_FIRST = ['error', 'warning', 'info'];

function findingOf(report: PublishedViolation): CheckSummary['violations'][number] {
  const { severity, seat, turn, location } = report.violation;
  const at = report.replay === undefined ? undefined : { replay: report.replay, seat, turn };
  return { severity, message: tellCounted(report), location, at };
}

export async function runDrills(params: Job & CheckRequest, context: Context): Promise<CheckSummary> {
  const { bot, game, settings, folder } = params;
  const { signal } = context;
  const progress = reporter(params, context);
  // A check may follow every save, and must not nag.
  const choices = { ...optionsOf(params, context), notify: undefined, game, settings };
  const { drills, violations, byDrill } = await checkBot(bot, choices, (message, share) =>
    progress(() => ({ message, share })),
  );

  // In one go, so that a replay which the whole and a drill share is saved once.
  const lists = [violations, ...byDrill.map((drill) => drill.violations)];
  const stored = await storeReplaysOf(
    lists.flatMap((list, index) => list.map((counted) => ({ ...counted, list: index }))),
    folder,
    KEPT_REPLAYS,
  );
  signal.throwIfAborted();
  const files = sourceFilesOf(bot);
  const rank = ({ violation }: PublishedViolation): number => WORST_FIRST.indexOf(violation.severity);
  const reportsOf = (index: number): PublishedViolation[] =>
    stored
      .filter(({ list }) => list === index)
      .map((counted) => ({ ...counted, bot: files[0] }))
      .sort((a, b) => rank(a) - rank(b));
  context.diagnostics.replaceOfBot(files, reportsOf(0));
  return {
    drills,
    violations: reportsOf(0).map(findingOf),
    byDrill: byDrill.map(({ title, ms }, index) => ({
      title,
      ms,
      violations: reportsOf(index + 1).map(findingOf),
    })),
  };
}
