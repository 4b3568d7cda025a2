// The extension's commands that the server's diagnostics lead to.

/** Of every diagnostic that we publish. */
export const SOURCE = 'Showdown';

/** One bot's part in one turn of a saved match. */
export interface TurnRef {
  /** A path. */
  replay: string;
  seat: number;
  turn: number;
}

/** Each takes a `TurnRef`. */
export const TURN_COMMANDS = {
  show: 'showdown.showInReplay',
  debug: 'showdown.debugTurn',
  profile: 'showdown.profileTurn',
  transcript: 'showdown.openTranscript',
} as const;

/** Takes a violation's code. */
export const EXPLAIN_COMMAND = 'showdown.explainCode';
