import { type Action, ACTIONS } from './numbers';

/** A robot's line of 13 fields. Those of a higher league are 0. */
export interface RobotReport {
  id: number;
  ally: boolean;
  /** Percentages, rounded down to a quarter. A shield of 1 is nearly empty. */
  health: number;
  shield: number;
  /** On the turn before. */
  action: Action;
  targets: number[];
  enemyRange: number;
  borderRange: number;
  healthRank: number;
  shieldRank: number;
  totalRank: number;
  borderRank: number;
  enemyRank: number;
}

/** Another robot, as one of the reader's own sees it. */
export interface Sighting {
  id: number;
  ally: boolean;
  range: number;
  distRank: number;
  shieldComp: number;
  healthComp: number;
  totalComp: number;
}

/** All that a bot is told on one turn. */
export interface Report {
  /** Only on the first turn. */
  size?: number;
  robots: RobotReport[];
  /** By the id of each of the reader's own robots. */
  views: Map<number, Sighting[]>;
}

function readRobot(fields: readonly string[]): RobotReport {
  const at = (index: number): number => Number(fields[index]);
  return {
    id: at(0),
    ally: fields[1] === 'ALLY',
    health: at(2),
    shield: at(3),
    action: ACTIONS.find((action) => action === fields[4]) ?? 'IDLE',
    targets: fields[5]!.split(',').map(Number),
    enemyRange: at(6),
    borderRange: at(7),
    healthRank: at(8),
    shieldRank: at(9),
    totalRank: at(10),
    borderRank: at(11),
    enemyRank: at(12),
  };
}

function readSighting(fields: readonly string[]): Sighting {
  return {
    id: Number(fields[0]),
    ally: fields[1] === 'ALLY',
    range: Number(fields[2]),
    distRank: Number(fields[3]),
    shieldComp: Number(fields[4]),
    healthComp: Number(fields[5]),
    totalComp: Number(fields[6]),
  };
}

/** Reads one turn's input. A replay may hold any text there, so lines of no known shape are skipped. */
export function readReport(input: string): Report {
  const report: Report = { robots: [], views: new Map() };
  const counts: number[] = [];
  let view: Sighting[] = [];
  for (const line of input.split('\n')) {
    const fields = line.split(' ');
    if (fields.length === 13) report.robots.push(readRobot(fields));
    else if (fields[1] === 'ON_AIR') report.views.set(Number(fields[0]), (view = []));
    else if (fields.length === 7) view.push(readSighting(fields));
    else if (line !== '') counts.push(Number(line));
  }
  if (counts.length === 4) report.size = counts[1]!;
  return report;
}
