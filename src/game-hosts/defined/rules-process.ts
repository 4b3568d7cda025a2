import { basename } from 'node:path';
import { WorkerProcess } from '../../bots/run/worker';
import type { GameCode, GameInfo } from '../../core/game';
import type { MaybePromise, Opening, Reply, Step } from '../../core/session';
import { printable } from '../../core/text';

/** How long a process with nothing to do is kept for the next match. */
const IDLE_MS = 5000;

/** What the process of a user's game does. Sessions and built-in bots are known by numbers, and begin with their first call. */
export interface RulesFunctions {
  load(code: GameCode): GameInfo;
  step(session: number, replies: readonly Reply[], opening?: Opening): MaybePromise<Step>;
  answer(bot: number, input: string, name: string, seed: bigint): MaybePromise<string>;
  close(sessionOrBot: number): void;
}

type Call = WorkerProcess<RulesFunctions>['call'];

/** One user of the process: a match, a built-in bot, or a question about the game. */
export interface Lease {
  /** Tells it from the others. */
  id: number;
  call<T>(work: (call: Call, info: GameInfo) => MaybePromise<T>): Promise<T>;
  /** May be called more than once. */
  close(): void;
}

/** The process that runs one version of a user's game. It starts when needed, and holds us up only while in use. */
export class RulesProcess {
  private running:
    { worker: WorkerProcess<RulesFunctions>; loaded: Promise<GameInfo>; leases: number } | undefined;
  private timer: NodeJS.Timeout | undefined;
  private lastId = 0;

  constructor(private readonly code: GameCode) {}

  lease(): Lease {
    clearTimeout(this.timer);
    if (!this.running || this.running.worker.failure) {
      const name = printable(`The process that runs ${basename(this.code.file)}`);
      const worker = new WorkerProcess<RulesFunctions>({ bundle: 'rules', name });
      this.running = { worker, loaded: worker.call.load(this.code), leases: 0 };
      // Whoever calls hears of it.
      this.running.loaded.catch(() => undefined);
    }
    const { running } = this;
    const { worker, loaded } = running;
    const id = ++this.lastId;
    let open = true;
    running.leases++;
    worker.holds = true;
    return {
      id,
      async call(work) {
        const info = await loaded;
        if (worker.failure) throw worker.failure;
        return work(worker.call, info);
      },
      close: () => {
        if (!open || worker.failure) return;
        open = false;
        void worker.call.close.asEvent(id);
        if (--running.leases > 0) return;
        worker.holds = false;
        this.timer = setTimeout(() => {
          this.running = undefined;
          void worker.stop();
        }, IDLE_MS).unref();
      },
    };
  }
}
