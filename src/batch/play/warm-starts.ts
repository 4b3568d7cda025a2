import { sep } from 'node:path';
import type { ReadyBot, ReadyProgram } from '../../bots/build/prepare';
import { WarmPython } from '../../bots/languages/python/warm';
import type { BotHost } from '../../bots/run/process-tree';
import { HAS_PROCFS } from '../../bots/run/procfs';
import { KeptSandbox } from '../../bots/sandbox/kept-sandbox';

/** An interpreter holds its imports in memory, and a sandbox its copy of the bot's files. Further bots start cold. */
const [MAX_INTERPRETERS, MAX_HOSTS] = [16, 48];
/** So does a confined bot that has spoilt so many sandboxes. */
const MAX_WORN_OUT = 3;

type Host = WarmPython | KeptSandbox;

const isPython = ({ language, signalsReady }: ReadyProgram): boolean => language === 'python' && signalsReady;

/** What a worker keeps ready between matches: an interpreter for each Python bot, and a sandbox for any other confined one. */
export class WarmStarts {
  /** By its index in the batch. */
  private readonly hosts = new Map<number, { bot: ReadyBot; host: Host; wornOut: number }>();

  /** By seat, what starts each bot of a match, if not the usual way. `seated` has their indexes. */
  async hostsFor(
    seated: readonly number[],
    bots: readonly (ReadyBot | undefined)[],
  ): Promise<(BotHost | undefined)[]> {
    const hosts: (Host | undefined)[] = [];
    for (const [seat, index] of seated.entries()) {
      const seats = seated.filter((other) => other === index).length;
      const bot = bots[seat];
      // Two seats must not share a sandbox.
      const isWarm = bot && canWarm(bot) && !(seats > 1 && bot.start.walls);
      const host = isWarm
        ? await this.hostOf(index, bot, Math.max(seats, Math.ceil(seated.length / 2)))
        : undefined;
      await host?.ready(seats);
      hosts.push(host);
    }
    return hosts.map((host) => host?.start);
  }

  async close(): Promise<void> {
    await Promise.all([...this.hosts.values()].map(({ host }) => host.stop()));
  }

  private async hostOf(
    index: number,
    bot: ReadyBot & { start: ReadyProgram },
    seats: number,
  ): Promise<Host | undefined> {
    const known = this.hosts.get(index);
    const wornOut = (known?.wornOut ?? 0) + Number(known?.host.isWornOut ?? false);
    if (known?.bot === bot && (!known.host.isWornOut || wornOut >= MAX_WORN_OUT)) return known.host;
    // Once it has been edited, it runs from a copy.
    await known?.host.stop();
    const host =
      known || this.hosts.size < MAX_HOSTS ? this.newHost(bot.start, seats, known?.host) : undefined;
    if (host) this.hosts.set(index, { bot, host, wornOut });
    return host;
  }

  private newHost(start: ReadyProgram, seats: number, last: Host | undefined): Host | undefined {
    const interpreters = [...this.hosts.values()].filter(
      ({ host }) => host !== last && host instanceof WarmPython,
    );
    if (!isPython(start) || interpreters.length >= MAX_INTERPRETERS)
      return start.walls && new KeptSandbox(start);
    const { code, searched, folders } = start.manifest;
    return new WarmPython(
      start,
      [
        ...Object.keys(code).filter((path) => /\.py3?$/.test(path)),
        ...[...searched, ...folders].map((folder) => folder + sep),
      ],
      seats,
    );
  }
}

export function canWarm(bot: ReadyBot): bot is ReadyBot & { start: ReadyProgram } {
  const { start } = bot;
  return HAS_PROCFS && start.kind === 'program' && (isPython(start) || start.walls !== undefined);
}
