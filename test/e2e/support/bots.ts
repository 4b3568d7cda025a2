/** A duel bot that plays `moves` in order. Move N is on line N + 2. */
export function scripted(name: string, moves: string[]): string {
  const turns = moves.map((move) => `print('${move}'); console.error('heard ' + readline());`);
  return ['// showdown: duel', `print('${name}');`, ...turns, ''].join('\n');
}

/** Against BOB: misspells its shot on turn 2, on line 4, and is shot on turn 4. */
export const FAULTY_ANN = scripted('Ann', ['dodge', 'shot', 'reload', 'reload']);
/** Against BOB: wins on turn 2. */
export const MENDED_ANN = scripted('Ann', ['dodge', 'shoot']);
export const BOB = scripted('Bob', ['dodge', 'reload', 'reload', 'shoot']);

/** Keeps a duel going for half a minute, well within each turn's limit. */
export const DAWDLER = `// showdown: duel
print('Dawdler');
do {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300);
  print('dodge');
} while (readline() !== null);
`;

export const CRASHER = "// showdown: duel\nprint('Crasher');\nthrow new Error('out of luck');\n";
export const SNAKE = "# showdown: duel\nprint('Snake')\n";

export const PAIR = { 'ann.js': FAULTY_ANN, 'bob.js': BOB };
