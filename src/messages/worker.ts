// Every message between a worker process and the command or server that started it.

/** A kind of long computation. The optional field only carries its types. */
export interface Task<Params, Answer, Report = never> {
  readonly name: string;
  readonly types?: [Params, Answer, Report];
}

/** A worker does one task at a time. There is no message to cancel one: the worker is killed. */
export interface ToWorker {
  task: string;
  params: unknown;
}

export type FromWorker =
  | { type: 'report'; report: unknown }
  | { type: 'answer'; answer: unknown }
  /** `forUser` is whether the cause was a `UserError`. */
  | { type: 'failure'; message: string; forUser: boolean };
