import { type ChildProcess, fork } from 'node:child_process';
import { UserError } from '../../core/result';
import type { FromWorker, Task, ToWorker } from '../../messages/worker';
import { shippedPath } from '../../storage/places';
import { killTreeOnWindows } from './process-tree';

export interface TaskOptions<Report> {
  signal?: AbortSignal;
  onReport?: (report: Report) => void;
}

/**
 * A process for long computation, which keeps it away from live clocks and Cancel buttons. It is a process and
 * not a thread so that it can be killed at any moment: its own watchdog then ends its bots.
 */
export class TaskWorker {
  private readonly child: ChildProcess;
  private readonly ended: Promise<void>;

  constructor(script = shippedPath('dist', 'worker.js')) {
    this.child = fork(script, {
      // A small heap keeps memory flat, and makes each bot quicker to fork.
      execArgv: ['--max-semi-space-size=2'],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    this.ended = new Promise((resolve) => {
      this.child.on('error', () => resolve()).on('exit', () => resolve());
    });
  }

  /** One at a time. An abort ends the worker. */
  run<Params, Answer, Report>(
    task: Task<Params, Answer, Report>,
    params: Params,
    options: TaskOptions<Report> = {},
  ): Promise<Answer> {
    const { child } = this;
    const { signal, onReport } = options;
    return new Promise((resolve, reject) => {
      const settle = (end: () => void): void => {
        child.off('message', onMessage).off('exit', onEnd).off('error', onEnd);
        signal?.removeEventListener('abort', onAbort);
        end();
      };
      const onMessage = (message: FromWorker): void => {
        if (message.type === 'report') onReport?.(message.report as Report);
        else if (message.type === 'answer') settle(() => resolve(message.answer as Answer));
        else
          settle(() => reject(message.forUser ? new UserError(message.message) : new Error(message.message)));
      };
      const onEnd = (): void =>
        settle(() =>
          reject(
            signal?.aborted
              ? (signal.reason as Error)
              : new UserError('A worker process ended unexpectedly.'),
          ),
        );
      const onAbort = (): void => void this.stop();
      child.on('message', onMessage).on('exit', onEnd).on('error', onEnd);
      signal?.addEventListener('abort', onAbort);
      if (signal?.aborted) onAbort();
      child.send({ task: task.name, params } satisfies ToWorker);
    });
  }

  stop(): Promise<void> {
    // Windows has no watchdog. A process that has ended is left alone, as its id may have been reused.
    if (process.platform !== 'win32') this.child.kill('SIGKILL');
    else if (this.child.exitCode === null && this.child.signalCode === null) killTreeOnWindows(this.child);
    return this.ended;
  }
}

/** One task, in a worker of its own. */
export async function runTask<Params, Answer, Report>(
  task: Task<Params, Answer, Report>,
  params: Params,
  options: TaskOptions<Report> = {},
): Promise<Answer> {
  const worker = new TaskWorker();
  try {
    return await worker.run(task, params, options);
  } finally {
    await worker.stop();
  }
}
