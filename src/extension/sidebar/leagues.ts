import * as vscode from 'vscode';
import { type GameInfo, leagueSettingOf, nameOfGame } from '../../core/game';
import { BUILTIN_GAMES } from '../../games';
import { rungIn, rungsOf } from '../ladder';
import type { Memory } from '../memory';
import { inert } from '../notify';
import { BotPicker, workspaceFolders } from '../pick/bots';
import type { Services } from '../services';
import { group, List, type Row } from './list';
import { watchBots } from './watch-bots';

function rowsOf(game: GameInfo, memory: Memory): Row[] {
  const best = memory.bestLeague(game.id);
  const current = rungIn(game, memory.settingsOf(game.id), best)?.rank ?? 0;
  return rungsOf(game).map(({ label, detail, boss, rank, value, champion }) => {
    const beaten = rank < best;
    const locked = champion && rank > best;
    const open = rank === current ? 'circle-large-filled' : 'circle-large-outline';
    return {
      label,
      description: [rank === current && 'current', beaten && (champion ? 'beaten' : 'boss beaten')]
        .filter(Boolean)
        .join(' · '),
      tooltip: `${detail}\n${champion ? 'It' : 'Its boss'} is ${boss}. Click to play in this league.`,
      iconPath: beaten
        ? new vscode.ThemeIcon('pass-filled', new vscode.ThemeColor('testing.iconPassed'))
        : new vscode.ThemeIcon(locked ? 'lock' : open),
      contextValue: rank === current ? 'current' : undefined,
      command: {
        title: 'Play in This League',
        command: 'showdown.useSettings',
        arguments: [{ game: game.id, settings: { [game.ladder!.setting]: value } }],
      },
    };
  });
}

/** Of a game that has leagues, but no ladder to climb. */
function plainRowsOf(game: GameInfo, memory: Memory): Row[] {
  const setting = leagueSettingOf(game);
  const current = memory.settingsOf(nameOfGame(game)).league ?? setting?.default;
  return (setting?.choices ?? []).map(({ label, detail, value }) => ({
    label: inert(label),
    description: [value === current && 'current', detail].filter(Boolean).join(' · '),
    tooltip: inert(`Click to play in ${label}.`),
    iconPath: new vscode.ThemeIcon(value === current ? 'circle-large-filled' : 'circle-large-outline'),
    command: {
      title: 'Play in This League',
      command: 'showdown.useSettings',
      arguments: [{ game: nameOfGame(game), settings: { league: value } }],
    },
  }));
}

async function rows({ engine, memory }: Services): Promise<Row[]> {
  const canLook = vscode.workspace.isTrusted && workspaceFolders().length > 0;
  const games = canLook
    ? await new BotPicker(engine, memory).games().catch(() => BUILTIN_GAMES)
    : BUILTIN_GAMES;
  // The user's own come first, as they have added them to play them.
  return games
    .toSorted((a, b) => Number(a.file === undefined) - Number(b.file === undefined))
    .flatMap((game) => {
      const children = game.ladder ? rowsOf(game, memory) : plainRowsOf(game, memory);
      return children.length > 0 ? { ...group(inert(game.title), children), id: nameOfGame(game) } : [];
    });
}

export function leagueList(services: Services): List {
  return new List(
    'showdown.leagues',
    () => rows(services),
    (refresh) => watchBots(services.memory, refresh),
  );
}
