import type { ReadyBot, ReadyProgram } from '../../bots/build/prepare';
import type { BotHost } from '../../bots/run/process-tree';
import { HAS_PROCFS } from '../../bots/run/procfs';
import { WarmPython } from '../../bots/languages/python/warm';

/** Each holds its imports in memory. Further bots start cold. */
const MAX_INTERPRETERS = 16;

/** A worker's warm interpreters, one for each of the batch's Python bots. */
export class WarmStarts {
  /** By its index in the batch. */
  private readonly hosts = new Map<number, { bot: ReadyBot; host: WarmPython }>();

  /** By seat, what starts each bot of a match, if not the usual way. `seated` has their indexes. */
  async hostsFor(
    seated: readonly number[],
    bots: readonly (ReadyBot | undefined)[],
  ): Promise<(BotHost | undefined)[]> {
    const hosts: (WarmPython | undefined)[] = [];
    for (const [seat, index] of seated.entries()) {
      const seats = seated.filter((other) => other === index).length;
      const host = await this.hostOf(index, bots[seat], Math.max(seats, Math.ceil(seated.length / 2)));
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
    bot: ReadyBot | undefined,
    seats: number,
  ): Promise<WarmPython | undefined> {
    if (!bot || !canWarm(bot)) return undefined;
    const known = this.hosts.get(index);
    if (known?.bot === bot) return known.host;
    // Once it has been edited, it runs from a copy.
    await known?.host.stop();
    if (!known && this.hosts.size >= MAX_INTERPRETERS) return undefined;
    const host = new WarmPython(
      bot.start,
      bot.start.code.filter((path) => path.endsWith('.py')),
      seats,
    );
    this.hosts.set(index, { bot, host });
    return host;
  }
}

export function canWarm(bot: ReadyBot): bot is ReadyBot & { start: ReadyProgram } {
  const { start } = bot;
  return HAS_PROCFS && start.kind === 'program' && start.tracing === 'python' && start.signalsReady;
}
