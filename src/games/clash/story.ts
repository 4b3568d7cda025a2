import type { Outcome } from '../../core/session';
import { listOf, plural } from '../../core/text';
import type { ClashFrame, RobotFrame } from './frame';
import { type Action, LAST_TURN, seatOf, TEAM_SIZE } from './numbers';

const VERBS: Record<Action, readonly [one: string, many: string]> = {
  ATTACK: ['attacks', 'attack'],
  MOVE: ['moves', 'move'],
  FLEE: ['flees', 'flee'],
  IDLE: ['idles', 'idle'],
};

/** Counts are words, so that a figure is always a robot's id. */
const COUNTS = ['none', 'one', 'two', 'three', 'four', 'five', 'six', 'seven'];

function nameRobots(ids: readonly number[]): string {
  return `${ids.length === 1 ? 'robot' : 'robots'} ${listOf(ids.map(String), 'and')}`;
}

function tellTeam(team: readonly RobotFrame[], name: string): string {
  const deeds = Object.entries(VERBS).flatMap(([action, [one, many]]) => {
    const doers = team.filter((robot) => robot.action === action);
    if (doers.length === 0) return [];
    const deed = `${COUNTS[doers.length] ?? doers.length} ${doers.length === 1 ? one : many}`;
    const targets = [...new Set(doers.flatMap((robot) => robot.targets))].sort((a, b) => a - b);
    return action === 'ATTACK' ? `${deed} ${nameRobots(targets)}` : deed;
  });
  return `${name}: ${deeds.join(', ')}.`;
}

export function tellTurn(_before: ClashFrame, after: ClashFrame, names: readonly string[]): string {
  if (after.forfeits.length > 0) return after.forfeits.map((seat) => `${names[seat]!} forfeits.`).join(' ');
  const teams = names.map((name, seat) => ({
    name,
    team: after.robots.filter(({ id }) => seatOf(id) === seat),
  }));
  const losses = teams.flatMap(({ name, team }) => {
    const lost = team.filter(({ destroyed }) => destroyed).map(({ id }) => id);
    const left = team.length - lost.length;
    return lost.length > 0 ? `${name} loses ${nameRobots(lost)}, and has ${COUNTS[left] ?? left} left.` : [];
  });
  return [...teams.map(({ name, team }) => tellTeam(team, name)), ...losses].join(' ');
}

export function isNotable(_before: ClashFrame, { forfeits, robots }: ClashFrame): boolean {
  return forfeits.length > 0 || robots.some(({ destroyed }) => destroyed);
}

export function tellOutcome(
  outcome: Outcome,
  { kills, forfeits }: ClashFrame,
  names: readonly string[],
): string {
  const seat = outcome.winner ?? 0;
  const [winner, loser] = [names[seat]!, names[1 - seat]!];
  const [left, opposing] = [TEAM_SIZE - kills[1 - seat]!, TEAM_SIZE - kills[seat]!];
  if (outcome.winner === null) {
    if (forfeits.length > 0) return 'A draw: both bots forfeited.';
    if (left === 0) return 'A draw: both teams were destroyed.';
    return `A draw: each team has ${plural(left, 'robot')} left after ${LAST_TURN} turns.`;
  }
  if (outcome.reason === 'forfeit') return `${winner} wins: ${loser} forfeited.`;
  return outcome.reason === 'wipeout'
    ? `${winner} wins with ${plural(left, 'robot')} left: ${loser} has none.`
    : `${winner} wins after ${LAST_TURN} turns, with ${plural(left, 'robot')} left to ${opposing}.`;
}
