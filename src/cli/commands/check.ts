import type { Command } from 'commander';
import { plural, printable } from '../../core/text';
import { checkBots, type CheckResult, type DrillViolation, type StoredViolation } from '../../jobs/check';
import { violationLines } from '../../report/violations';
import { writeReplay } from '../../storage/replay-file';
import { botOfText } from '../bot-arguments';
import { catchInterrupts } from '../interrupt';
import { addGameOptions, addPlayOptions, choicesOf, type PlayOptions } from '../options';
import { print, printJson, showProgress, viewOf } from '../terminal';

interface Options extends PlayOptions {
  replay?: string;
}

const isError = ({ violation }: DrillViolation): boolean => violation.severity === 'error';

function tell({ label, game, drills }: CheckResult, violations: readonly StoredViolation[]): void {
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
  const all: DrillViolation[] = [];
  const report = await checkBots(
    bots.map(botOfText),
    { ...choicesOf(options, catchInterrupts()), seed: options.seed },
    {
      onDrill: (title) => showProgress(() => `Drill: ${title}`),
      onChecked(result, stored) {
        if (!options.json) tell(result, stored);
        all.push(...result.violations);
      },
    },
  );
  if (options.json) printJson(report);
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
