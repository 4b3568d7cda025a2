/** Each with what it is worth. One of the first three leaves no doubt; the others turn up in many programs. */
const CLUES: readonly (readonly [RegExp, number])[] = [
  // The word in a string, after an id or before a target: "0 ATTACK 7", f"{me} ATTACK {it}", id + " ATTACK ".
  [/(?:[\d}"'`]|%\w|\$\w+) +ATTACK\b|["'`]ATTACK +["'`]|, *["']ATTACK["'] *,/, 0.6],
  [/\bON_AIR\b/, 0.6],
  // The names in CodinGame's starter code, in either style.
  [/ally_?bot_?alive|bot_?per_?player|dist_?me_?rank/i, 0.6],
  [/\bATTACK\b/, 0.25],
  [/\bFLEE\b/, 0.25],
  [/\bIDLE\b/, 0.1],
  [/\bMOVE\b/, 0.05],
  [/\b(?:ALLY|ENEMY)\b/, 0.25],
];

export function recognise(source: string): number {
  return Math.min(
    1,
    CLUES.reduce((sum, [clue, worth]) => (clue.test(source) ? sum + worth : sum), 0),
  );
}
