import { setMaxListeners } from 'node:events';

const STATUSES = { SIGINT: 130, SIGTERM: 143, SIGHUP: 129 } as const;

/** The exit status that a signal has earned, once one has come. */
export const interruption: { status?: number } = {};

/** From now on, Ctrl-C ends the work in good order. A second one does not wait for that. */
export function catchInterrupts(): AbortSignal {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  for (const [name, status] of Object.entries(STATUSES)) {
    process.on(name, () => {
      if (controller.signal.aborted) process.exit(status);
      process.exitCode = interruption.status = status;
      controller.abort();
    });
  }
  return controller.signal;
}
