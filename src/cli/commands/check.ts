import { join } from 'node:path';
import type { Command } from 'commander';
import { checkBot, type CheckResult, type DrillViolation } from '../../jobs/check';
import { plural, printable } from '../../core/text';
import { violationLines } from '../../report/violations';
import { cacheFolder } from '../../storage/places';
import { writeReplay } from '../../storage/replay-file';
import { storeReplaysOf } from '../../storage/replay-store';
import { botOfText } from '../bot-arguments';
import { catchInterrupts } from '../interrupt';
import { addGameOptions, addPlayOptions, choicesOf, type PlayOptions } from '../options';
import { print, printJson, showProgress, viewOf, warn } from '../terminal';
import { expandFolders, tellPassedOver } from '../../batch/entrants/folders';

/** Enough for a whole class's bots in one call. */
const KEPT_REPLAYS = 500;

interface Options extends PlayOptions {
  replay?: string;
}

type Stored = Omit<DrillViolation, 'replay'> & { replay?: string };

const isError = ({ violation }: DrillViolation): boolean => violation.severity === 'error';

function tell({ label, game, drills }: CheckResult, violations: readonly Stored[]): void {
  const view = viewOf();
  for (const counted of violations) {
    print(violationLines(counted, label, view).join('\n'));
    if (counted.replay)
      print(view.style('dim', printable(`  Drill: ${counted.drill!}. Replay: ${counted.replay}`)));
  }
  const count = (severity: string): string =>
    plural(violations.filter(({ violation }) => violation.severity === severity).length, severity);
  print(
    view.style(
      'bold',
      `${printable(label)}: ${count('error')} and ${count('warning')} in ${plural(drills, 'drill')} (${game.title}).`,
    ),
  );
}

async function check(bots: string[], options: Options): Promise<void> {
  // The drills are the same every time unless asked, so that a fix can be seen to work.
  const choices = { ...choicesOf(options, catchInterrupts()), seed: options.seed ?? 1n };
  const all: DrillViolation[] = [];
  const printed: object[] = [];
  const { refs, passedOver } = await expandFolders(bots.map(botOfText), choices, true);
  for (const file of passedOver) warn(tellPassedOver(file, process.cwd()));
  for (const ref of refs) {
    const result = await checkBot(ref, choices, (title) => showProgress(() => `Drill: ${title}`));
    const stored = await storeReplaysOf(result.violations, join(cacheFolder(), 'checks'), KEPT_REPLAYS);
    if (!options.json) tell(result, stored);
    all.push(...result.violations);
    for (const { violation, count, drill, replay } of stored)
      printed.push({ ...violation, count, bot: result.label, drill, replay });
  }
  if (options.json) printJson({ seed: String(choices.seed), violations: printed });
  if (all.some(isError)) process.exitCode = 1;
  const worst = [...all.filter(isError), ...all].find(({ replay }) => replay)?.replay;
  if (options.replay !== undefined && worst) await writeReplay(options.replay, worst);
}

export function addCheck(program: Command): void {
  const command = program
    .command('check')
    .description('find protocol bugs with quick drills')
    .argument('<bot...>', 'each bot as one argument; a folder stands for the bots in it')
    .action(check);
  addPlayOptions(addGameOptions(command), '1').option(
    '--replay <file>',
    'save the replay of the first error',
  );
}
