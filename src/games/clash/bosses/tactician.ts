import type { Brain } from '../../../core/game';
import { ASSAULT, CYCLE, LAST_TURN, RANGES, ROBOTS, STEP } from '../numbers';
import { readReport, type Report, type RobotReport } from '../report';
import { Chart } from './chart';
import type { Weights } from './weights';

/** How many turns ahead a robot counts shots. */
const FORESIGHT = 2 * CYCLE;

/** An enemy as one robot sees it. */
interface Foe {
  readonly robot: RobotReport;
  readonly distance: number;
  /** Metres a turn by which its own movement brings it nearer. */
  readonly approach: number;
}

/** An order, and its worth in expected turns of fire that hit: those dealt, less those taken. */
interface Plan {
  readonly order: string;
  readonly worth: number;
  readonly victim?: number;
}

function chanceAt(distance: number): number {
  return ASSAULT.hitChance[+(distance > RANGES[0]) + +(distance > RANGES[1]) + +(distance > RANGES[2])]!;
}

/** Whether a robot that is `aim` turns into its cycle fires `turns` turns from now; 0 is the coming turn. */
function firesIn(aim: number, turns: number): boolean {
  return (aim + turns) % CYCLE >= ASSAULT.aim;
}

function idsOf(foes: readonly Foe[]): number[] {
  return foes.map(({ robot }) => robot.id);
}

/** Health and shield together, from 0 to 1, taking each as the middle of its reported quarter. */
function strengthOf({ health, shield }: RobotReport): number {
  const middle = (percent: number): number => Math.min(100, percent + 12) / 100;
  const held = middle(health) * ASSAULT.health + (shield === 0 ? 0 : middle(shield) * ASSAULT.shield);
  return held / (ASSAULT.health + ASSAULT.shield);
}

/**
 * Weighs, for each robot, firing now against closing to a better range and against stepping out of the
 * range of whoever is aiming at it. It follows every robot's aim cycle, and keeps a chart for the distances.
 */
class Tactician {
  private readonly chart = new Chart();
  /** By id: turns into the attack cycle, and on whom. */
  private readonly aims = Array<number>(ROBOTS).fill(0);
  private readonly aimedAt = Array<number>(ROBOTS).fill(-1);
  /** By enemy id: the hit chances of our robots that are on it, summed. */
  private readonly pressure = Array<number>(ROBOTS).fill(0);
  /** By turns from now: what a shot of ours, and a shot at us, is worth then. */
  private readonly discounts: number[];
  private readonly dreads: number[];
  /** By turns into the cycle: what all the fire still to come is worth. */
  private readonly fireWorth: number[];
  private turn = 0;
  private team: RobotReport[] = [];
  /** How keen the team is to advance, given the score and the time left. */
  private urge = 1;

  constructor(private readonly weights: Weights) {
    const fading = (turns: number): number[] =>
      Array.from({ length: FORESIGHT }, (_, turn) => Math.exp(-turn / turns));
    this.discounts = fading(weights.fireTurns);
    this.dreads = fading(weights.dreadTurns);
    this.fireWorth = Array.from({ length: CYCLE }, (_, aim) =>
      this.discounts.reduce((sum, discount, turns) => (firesIn(aim, turns) ? sum + discount : sum), 0),
    );
  }

  answer(report: Report): string {
    this.observe(report);
    const squad = this.team.map((robot) => ({ robot, foes: this.foesOf(robot, report) }));
    this.pressure.fill(0);
    for (const { robot, foes } of squad) this.press(foes, this.aimedAt[robot.id], 1);
    const orders = squad.map(({ robot, foes }) => {
      this.press(foes, this.aimedAt[robot.id], -1);
      const plan = this.choose(robot, foes);
      this.press(foes, plan.victim, 1);
      return `${robot.id} ${plan.order}`;
    });
    return orders.join(';');
  }

  private observe(report: Report): void {
    this.turn++;
    this.chart.update(report);
    for (const { id, action, targets } of report.robots) {
      const victim = action === 'ATTACK' ? targets[0]! : -1;
      this.aims[id] = victim < 0 ? 0 : ((victim === this.aimedAt[id] ? this.aims[id]! : 0) + 1) % CYCLE;
      this.aimedAt[id] = victim;
    }
    this.team = report.robots.filter(({ ally }) => ally);
    const lead = 2 * this.team.length - report.robots.length;
    const late = this.turn / LAST_TURN;
    const strength = (ally: boolean): number =>
      report.robots.reduce((sum, robot) => sum + (robot.ally === ally ? strengthOf(robot) : 0), 0);
    const edge = Math.exp(this.weights.urgeStrong * (strength(true) - strength(false)));
    this.urge = edge * (lead > 0 ? this.weights.urgeAhead : 1 + this.weights.urgeLate * late);
  }

  private foesOf({ id }: RobotReport, { robots, views }: Report): Foe[] {
    // A view lists the enemies last, in the same order as the robots' lines.
    const sightings = views.get(id)!.slice(this.team.length - 1);
    return robots.slice(this.team.length).map((robot, index) => {
      const stride = robot.action === 'MOVE' ? STEP : robot.action === 'FLEE' ? -STEP : 0;
      return {
        robot,
        distance: this.chart.within(id, robot.id, sightings[index]!.range),
        approach: stride === 0 ? 0 : stride * this.chart.closing(robot.id, robot.targets, id),
      };
    });
  }

  /** Adds a robot's fire to the pressure on its victim, or takes it off. */
  private press(foes: readonly Foe[], victim: number | undefined, sign: number): void {
    const foe = foes.find(({ robot }) => robot.id === victim);
    if (foe) this.pressure[foe.robot.id]! += sign * chanceAt(foe.distance);
  }

  /** How much more a hit on this enemy is worth than one on any other. */
  private priority({ robot }: Foe): number {
    const { finish, bare, focus, saturation, shooter } = this.weights;
    const strength = strengthOf(robot);
    const pressure = this.pressure[robot.id]!;
    const company = Math.min(pressure, saturation * strength);
    const extras = (robot.shield === 0 ? bare : 0) + (robot.action === 'ATTACK' ? shooter : 0);
    return 1 + finish * (1 - strength) + focus * company + extras - robot.totalRank / 500;
  }

  /** The fire that a robot will take from those aiming at it, if it heads for `goals` at `stride`. */
  private exposure(id: number, attackers: readonly Foe[], goals: readonly number[], stride: number): number {
    let sum = 0;
    for (const { robot, distance } of attackers) {
      const closing = stride === 0 ? 0 : stride * this.chart.closing(id, goals, robot.id);
      for (let turns = 0; turns < FORESIGHT; turns++) {
        if (firesIn(this.aims[robot.id]!, turns))
          sum += this.dreads[turns]! * chanceAt(distance - closing * turns);
      }
    }
    return sum;
  }

  /** By how many robots the enemy is the stronger round this one, counting the nearer for more. */
  private odds({ id }: RobotReport, foes: readonly Foe[]): number {
    const presence = (distance: number): number => 1 / (1 + (distance / this.weights.vicinity) ** 4);
    const nearest = foes.reduce((best, foe) => (foe.distance < best.distance ? foe : best));
    let odds = 0;
    for (const { distance } of foes) odds += presence(distance - nearest.distance);
    for (const ally of this.team) {
      const lag = ally.id === id ? 0 : this.chart.distance(ally.id, nearest.robot.id) - nearest.distance;
      odds -= presence(Math.max(0, lag));
    }
    return odds;
  }

  private choose(robot: RobotReport, foes: readonly Foe[]): Plan {
    const { weights, fireWorth } = this;
    const { id } = robot;
    const attackers = foes.filter((foe) => this.aimedAt[foe.robot.id] === id && foe.distance < RANGES[2] + 2);
    const fear =
      weights.fear + weights.fearBare * (1 - robot.shield / 100) + weights.fearWeak * (1 - strengthOf(robot));
    const odds = this.odds(robot, foes);
    const boldness = this.urge * Math.exp(-weights.caution * odds - weights.rest * (1 - robot.shield / 100));
    const standing = fear * this.exposure(id, attackers, [], 0);

    let best: Plan = { order: 'IDLE', worth: -Infinity };
    let bestFresh = 0;
    for (const foe of foes) {
      const victim = foe.robot.id;
      const priority = this.priority(foe);
      const aim = this.aimedAt[id] === victim ? this.aims[id]! : 0;
      const soon = chanceAt(foe.distance - foe.approach * Math.max(0, ASSAULT.aim - aim));
      const later = chanceAt(foe.distance - foe.approach * weights.lead);
      const volley = fireWorth[aim]! - fireWorth[0]! * this.discounts[CYCLE - aim]!;
      const firing =
        priority * (soon * volley * weights.haste + later * (fireWorth[aim]! - volley)) - standing;
      if (firing > best.worth) best = { order: `ATTACK ${victim}`, worth: firing, victim };
      bestFresh = Math.max(bestFresh, priority * soon * fireWorth[0]!);

      const closing = boldness * priority * this.advanceWorth(foe);
      if (closing <= best.worth) continue;
      const advancing = closing - fear * this.exposure(id, attackers, [victim], STEP);
      if (advancing > best.worth) best = { order: `MOVE ${victim}`, worth: advancing };
    }

    const nearest = Math.min(...foes.map(({ distance }) => distance));
    const threats = attackers.length > 0 ? attackers : foes.filter(({ distance }) => distance < nearest + 2);
    const stride = robot.borderRange === 0 ? STEP * weights.wall : STEP;
    const worn = (1 - robot.shield / 100) ** weights.composure;
    const menace =
      (nearest < weights.alarm ? weights.yield * Math.max(0, odds) + weights.recover * worn : 0) +
      (attackers.length > 0 ? weights.bolt * worn : 0);
    const fleeing =
      weights.resume * bestFresh + menace - fear * this.exposure(id, attackers, idsOf(threats), -stride);
    if (fleeing > best.worth) best = { order: `FLEE ${idsOf(threats).join(',')}`, worth: fleeing };

    const team = this.team.map((ally) => ally.id);
    const apart = team.reduce((sum, ally) => sum + this.chart.distance(id, ally), 0) / team.length;
    if (apart <= weights.spread) return best;
    const rallying =
      weights.rally * (apart - weights.spread) - fear * this.exposure(id, attackers, team, STEP);
    return rallying > best.worth ? { order: `MOVE ${team.join(',')}`, worth: rallying } : best;
  }

  /** The most that can be had from walking to the edge of a nearer range, and firing from there. */
  private advanceWorth({ distance, approach }: Foe): number {
    const { closeIn, advance, depth, chase, walkTurns } = this.weights;
    const speed = Math.max(STEP / 10, STEP + Math.min(0, approach) * chase);
    let best = 0;
    for (let range = 0; range < 2; range++) {
      const way = distance - RANGES[range]! + depth;
      if (way <= 0) continue;
      const discount = 1 / (1 + way / speed / walkTurns);
      best = Math.max(best, discount * ASSAULT.hitChance[range]! * (range === 0 ? closeIn : advance));
    }
    return best * this.fireWorth[0]!;
  }
}

export function tactician(weights: Weights): Brain {
  const mind = new Tactician(weights);
  return (input) => mind.answer(readReport(input));
}
