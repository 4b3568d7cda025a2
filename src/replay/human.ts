// How a person's seat is written where a bot's would be: in a replay, and in a request to play it again.

/** The games tell a turn in the third person, so this cannot be "You". */
export const HUMAN_NAME = 'Human';
export const HUMAN_LABEL = 'by hand';
/** Like a built-in bot, a person has no program to start, debug or mistrust. */
export const HUMAN_WORD = 'builtin:human';

export function isHuman({ words }: { words: readonly string[] }): boolean {
  return words[0] === HUMAN_WORD;
}
