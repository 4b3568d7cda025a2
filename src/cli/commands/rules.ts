import { relative } from 'node:path';
import type { Command } from 'commander';
import { requireGame } from '../../bots/find/games';
import { tellSeats } from '../../core/game';
import { listOf, printableLines } from '../../core/text';
import { rulesJson, rulesOf } from '../../jobs/rules';
import type { RulesReport } from '../../report/documents';
import { print, printJson } from '../terminal';
import { wholeNumber } from '../values';

const MAX_LEAGUE_GIVEN = 999;

export function addLeague(command: Command): Command {
  return command.option(
    '--league <n>',
    'the league (default: that of showdown.json, else the full game)',
    wholeNumber(1, MAX_LEAGUE_GIVEN),
  );
}

function rulesText({ title, seats, league, leagues, bosses, text }: RulesReport): string {
  const boss = bosses.find((one) => league === null || one.leagues.includes(league));
  const heading = [title, ...(league === null ? [] : [`league ${league}`]), tellSeats({ seats })].join(' · ');
  return printableLines(
    [
      heading,
      ...(leagues.length > 1
        ? [`Leagues: ${listOf(leagues.map(String), 'and')}. Choose one with --league.`]
        : []),
      ...(boss ? [`Boss: ${boss.file === undefined ? boss.label : relative('.', boss.file)}`] : []),
      '',
      text.replaceAll('\r\n', '\n').trimEnd() || 'Its authors have not published its rules with it.',
    ].join('\n'),
  );
}

export function addRules(program: Command): void {
  addLeague(program.command('rules'))
    .description("print a game's rules")
    .argument('<game>', "a built-in game, a name from showdown.json, or a game's file, folder or JAR")
    .option('--json', 'print one JSON document and nothing else')
    .action(async (name: string, { league, json }: { league?: number; json?: boolean }) => {
      const cwd = process.cwd();
      const rules = await rulesOf(requireGame(name, [cwd]), league, cwd);
      if (json) printJson(rulesJson(rules));
      else print(rulesText(rules));
    });
}
