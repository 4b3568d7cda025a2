import { messageOf, UserError } from '../core/result';
import type { FromWorker, Task, ToWorker } from '../messages/worker';

/** Work that computes for long must let the event loop turn now and then, or it would outlive a killed parent. */
type Work<Params, Answer, Report> = (
  params: Params,
  report: (report: Report) => void,
) => Answer | Promise<Answer>;

const works = new Map<string, Work<never, unknown, unknown>>();

function send(message: FromWorker): void {
  process.send?.(message, () => undefined);
}

export function serve<Params, Answer, Report>(
  task: Task<Params, Answer, Report>,
  work: Work<Params, Answer, Report>,
): void {
  works.set(task.name, work);
}

async function answer({ task, params }: ToWorker): Promise<void> {
  try {
    send({
      type: 'answer',
      answer: await works.get(task)!(params as never, (report) => send({ type: 'report', report })),
    });
  } catch (error) {
    const forUser = error instanceof UserError;
    send({
      type: 'failure',
      forUser,
      message: (!forUser && error instanceof Error && error.stack) || messageOf(error),
    });
  }
}

export function listen(): void {
  // Ctrl-C reaches the whole process group. It is the parent that decides what follows.
  process.on('SIGINT', () => undefined);
  process.on('disconnect', () => process.exit());
  process.on('message', (message: ToWorker) => void answer(message));
}
