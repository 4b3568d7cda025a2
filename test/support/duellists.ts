// Duellists whose names show what they were made of.
import { showdown, showdownJson } from './cli';
import { lines } from './workspace';

/** `name` is an expression. */
export const inPython = (name: string, ...before: string[]) =>
  lines(
    '# showdown: duel',
    'import os, sys',
    ...before,
    `print(${name})`,
    'while True: print("dodge"); input()',
  );

export const inNode = (name: string, ...before: string[]) =>
  lines(
    '// showdown: duel',
    "const fs = require('fs');",
    ...before,
    `console.log(${name});`,
    "do console.log('dodge'); while (readline());",
  );

/** `name` is statements that print the name. */
export const inC = (name: string, ...before: string[]) =>
  lines(
    '// showdown: duel',
    '#include <stdio.h>',
    ...before,
    `int main(void) { char text[99] = ""; setbuf(stdout, 0); ${name}; do puts("dodge"); while (fgets(text, 99, stdin)); }`,
  );

export const inRust = (name: string, ...before: string[]) =>
  lines(
    '// showdown: duel',
    ...before,
    `fn main() { println!("{}", ${name}); loop { println!("dodge"); std::io::stdin().read_line(&mut String::new()).unwrap(); } }`,
  );

/** Each counts its starts in `count.txt`, and goes by that number. */
export const LEARNERS = {
  'bot.py': inPython('n', 'n = int(open("count.txt").read())', 'open("count.txt", "w").write(str(n + 1))'),
  'bot.js': inNode(
    'n',
    "const n = Number(fs.readFileSync('count.txt'));",
    "fs.writeFileSync('count.txt', String(n + 1));",
  ),
  'bot.c': inC(
    'int n = -1; fscanf(fopen("count.txt", "r"), "%d", &n); FILE *out = fopen("count.txt", "w"); fprintf(out, "%d", n + 1); fclose(out); printf("%d\\n", n)',
  ),
};

export function nameOf(bot: string, cwd: string, env?: Record<string, string>) {
  return showdownJson(`run --json --time-scale 30 ${bot} -vs- builtin:randomizer`, { cwd, env }).bots[0].name;
}

export function seriesOf(bot: string, cwd: string, flags = '') {
  return showdown(
    `series --json --time-scale 30 --seed 1 --games 2 --journal j ${flags} ${bot} -vs- builtin:randomizer`,
    { cwd },
  );
}

export const keepOf = (bot: string, cwd: string, env?: Record<string, string>) =>
  showdown(`keep --json --time-scale 30 --games 2 ${bot}`, { cwd, env });
