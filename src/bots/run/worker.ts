import { type ChildProcess, fork } from 'node:child_process';
import type { BirpcReturn } from 'birpc';
import { UserError } from '../../core/result';
import { causeOf } from '../../storage/failure';
import { shippedPath } from '../../storage/places';
import { killTreeOnWindows } from './process-tree';
import { connect, type ParentFunctions, received } from './worker-channel';

export interface WorkerOptions {
  signal?: AbortSignal;
  report?: ParentFunctions['report'];
  /** Its entry point in dist/, and what messages call it. */
  bundle?: string;
  name?: string;
}

/**
 * A process for long computation, which keeps it away from live clocks and Cancel buttons. It is a process and
 * not a thread so that it can be killed at any moment: its own watchdog then ends its bots.
 */
export class WorkerProcess<Remote extends object> {
  readonly call: BirpcReturn<Remote, object>;
  readonly ended: Promise<void>;
  /** Why it has ended, once it has. */
  failure: Error | undefined;
  private readonly child: ChildProcess;

  /** An abort ends the worker, and fails its calls. */
  constructor({ signal, report, bundle = 'worker', name = 'A worker process' }: WorkerOptions = {}) {
    signal?.throwIfAborted();
    this.child = fork(shippedPath('dist', `${bundle}.js`), {
      // A small heap keeps memory flat, and makes each bot quicker to fork. The other cores have their own work.
      execArgv: ['--max-semi-space-size=2', '--single-threaded-gc'],
      serialization: 'advanced',
      // Standard output may be a JSON document's, so what a game logs goes to standard error.
      stdio: ['ignore', 2, 2, 'ipc'],
    });
    let failure: Error | undefined;
    const stop = (): void => void this.stop();
    const local: ParentFunctions = {
      report: (progress) => report?.(progress),
      fail(error) {
        failure ??= received(error);
        stop();
      },
    };
    this.call = connect(this.child, local);
    signal?.addEventListener('abort', stop);
    this.ended = new Promise((resolve) => {
      const end = (cause: string): void => {
        signal?.removeEventListener('abort', stop);
        const error = signal?.aborted
          ? (signal.reason as Error)
          : (failure ?? new UserError(`${name} ${cause}.`));
        this.call.$close(error);
        this.failure = error;
        resolve();
      };
      this.child
        .on('error', (error) => end(`could not start: ${causeOf(error)}`))
        .on('exit', () => end('ended unexpectedly'));
    });
  }

  /** Whether it keeps this process alive. It does at first. */
  set holds(holds: boolean) {
    for (const handle of [this.child, this.child.channel]) handle?.[holds ? 'ref' : 'unref']();
  }

  stop(): Promise<void> {
    // Windows has no watchdog. A process that has ended is left alone, as its id may have been reused.
    if (process.platform !== 'win32') this.child.kill('SIGKILL');
    else if (this.child.exitCode === null && this.child.signalCode === null) killTreeOnWindows(this.child);
    return this.ended;
  }
}

/** Some work, in a worker of its own. */
export async function inWorker<Remote extends object, T>(
  work: (call: WorkerProcess<Remote>['call']) => Promise<T>,
  options?: WorkerOptions,
): Promise<T> {
  const worker = new WorkerProcess<Remote>(options);
  try {
    return await work(worker.call);
  } finally {
    await worker.stop();
  }
}
