// A project in each language, made to order. Its bot's name is a word from each module, and then one from its data.
import { lines } from './workspace';

export interface Order {
  /** The folder of its modules, where the language lets it choose. */
  folder: string;
  words: string[];
  /** From the folder that it runs in. */
  data: string;
  log: string;
  appends: boolean;
}

interface Made {
  main: string;
  text: string;
  /** In the order of `words`. */
  modules: [path: string, text: string][];
  others?: Record<string, string>;
}

const each = (words: string[], make: (word: string, index: number) => string, between = '\n') =>
  words.map(make).join(between);

const cFamily =
  (extension: string) =>
  ({ folder, words, data, log, appends }: Order): Made => ({
    main: `bot.${extension}`,
    text: lines(
      '#include <stdio.h>',
      each(words, (_, n) => `#include <m${n}.h>`),
      `int main(void) { char word[99]; FILE *log = fopen("${log}", "${appends ? 'a' : 'w'}"); fputs("hello", log); fclose(log);`,
      `if (!fgets(word, 99, fopen("${data}", "r"))) return 1;`,
      `printf("%s%s\\n", ${each(words, (_, n) => `M${n}`, ' ')}, word); do puts("dodge"); while (fgets(word, 99, stdin)); }`,
    ),
    modules: words.map((word, n) => [`${folder}/m${n}.h`, `#define M${n} "${word}"\n`]),
    others: {
      'showdown.json': JSON.stringify({ languages: { [extension]: { flags: ['-isystem', folder] } } }),
    },
  });

const node =
  (extension: string) =>
  ({ folder, words, data, log, appends }: Order): Made => ({
    main: `bot.${extension}`,
    text: lines(
      "const fs = require('fs');",
      each(words, (_, n) => `const m${n} = require('./${folder}/m${n}');`),
      `fs.${appends ? 'append' : 'write'}FileSync('${log}', 'hello');`,
      `console.log(${each(words, (_, n) => `m${n}.word`, ' + ')} + fs.readFileSync(__dirname + '/${data}'));`,
      "do console.log('dodge'); while (readline());",
    ),
    modules: words.map((word, n) => [`${folder}/m${n}.${extension}`, `exports.word = '${word}';\n`]),
  });

/** By language: the tool that it needs, and its project. */
export const MAKERS: Record<string, [tool: string, make: (order: Order) => Made]> = {
  JavaScript: ['node', node('js')],
  TypeScript: ['node', node('ts')],
  C: ['gcc', cFamily('c')],
  'C++': ['g++', cFamily('cpp')],
  Python: [
    'python3',
    ({ folder, words, data, log, appends }) => ({
      main: 'bot.py',
      text: lines(
        'import importlib',
        `open("${log}", "${appends ? 'a' : 'w'}").write("hello")`,
        `print("".join(importlib.import_module("${folder}.m" + str(n)).WORD for n in range(${words.length})) + open("${data}").read())`,
        'while True: print("dodge"); input()',
      ),
      modules: words.map((word, n) => [`${folder}/m${n}.py`, `WORD = "${word}"\n`]),
    }),
  ],
  Ruby: [
    'ruby',
    ({ folder, words, data, log, appends }) => ({
      main: 'bot.rb',
      text: lines(
        `$LOAD_PATH << "${folder}"`,
        each(words, (_, n) => `require "m${n}"`),
        `File.open("${log}", "${appends ? 'a' : 'w'}") { |file| file << "hello" }`,
        `puts ${each(words, (_, n) => `M${n}`, ' + ')} + File.read("${data}")`,
        'loop { puts "dodge"; gets }',
      ),
      modules: words.map((word, n) => [`${folder}/m${n}.rb`, `M${n} = "${word}"\n`]),
    }),
  ],
  Bash: [
    'bash',
    ({ folder, words, data, log, appends }) => ({
      main: 'bot.sh',
      text: lines(
        each(words, (_, n) => `. "$(dirname "$0")/${folder}/m${n}.sh"`),
        `echo hello ${appends ? '>>' : '>'}${log}`,
        `echo "${each(words, (_, n) => `$M${n}`, '')}$(cat ${data})"`,
        'while echo dodge; read -r line; do :; done',
      ),
      modules: words.map((word, n) => [`${folder}/m${n}.sh`, `M${n}=${word}\n`]),
    }),
  ],
  Rust: [
    'rustc',
    ({ folder, words, data, log, appends }) => ({
      main: 'bot.rs',
      text: lines(
        `use std::io::Write; mod ${folder} { ${each(words, (_, n) => `pub mod m${n};`, ' ')} }`,
        `fn main() { std::fs::OpenOptions::new().create(true).write(true).${appends ? 'append' : 'truncate'}(true).open("${log}").unwrap().write_all(b"hello").unwrap();`,
        `println!("{}{}", [${each(words, (_, n) => `${folder}::m${n}::WORD`, ', ')}].concat(), std::fs::read_to_string("${data}").unwrap());`,
        'loop { println!("dodge"); std::io::stdin().read_line(&mut String::new()).unwrap(); } }',
      ),
      modules: words.map((word, n) => [`${folder}/m${n}.rs`, `pub const WORD: &str = "${word}";\n`]),
    }),
  ],
  Go: [
    'go',
    ({ folder, words, data, log, appends }) => ({
      main: 'bot.go',
      text: lines(
        `package main; import ("fmt"; "os"; parts "ann/${folder}")`,
        `func main() { log, _ := os.OpenFile("${log}", os.O_CREATE|os.O_WRONLY|os.O_${appends ? 'APPEND' : 'TRUNC'}, 0666); log.WriteString("hello")`,
        `word, _ := os.ReadFile("${data}"); fmt.Println(${each(words, (_, n) => `parts.M${n}`, ' + ')} + string(word))`,
        'for { fmt.Println("dodge"); var line string; fmt.Scan(&line) } }',
      ),
      modules: words.map((word, n) => [`${folder}/m${n}.go`, `package parts\nconst M${n} = "${word}"\n`]),
      others: { 'go.mod': 'module ann\ngo 1.18\n' },
    }),
  ],
  Java: [
    'javac',
    ({ folder, words, data, log, appends }) => ({
      main: 'Player.java',
      text: lines(
        `import java.io.*; import ${folder}.*;`,
        'class Player { public static void main(String[] args) throws Exception {',
        `try (Writer log = new FileWriter("${log}", ${appends})) { log.write("hello"); }`,
        `System.out.println(${each(words, (_, n) => `M${n}.WORD`, ' + ')} + new BufferedReader(new FileReader("${data}")).readLine());`,
        'java.util.Scanner in = new java.util.Scanner(System.in); for (;;) { System.out.println("dodge"); in.nextLine(); } } }',
      ),
      modules: words.map((word, n) => [
        `${folder}/M${n}.java`,
        `package ${folder}; public class M${n} { public static String WORD = "${word}"; }\n`,
      ]),
    }),
  ],
  Kotlin: [
    'kotlinc',
    ({ folder, words, data, log, appends }) => ({
      main: 'bot.kt',
      text: lines(
        `fun main() { java.io.File("${log}").${appends ? 'append' : 'write'}Text("hello")`,
        `println(${each(words, (_, n) => `m${n}`, ' + ')} + java.io.File("${data}").readText())`,
        'while (true) { println("dodge"); readLine() } }',
      ),
      modules: words.map((word, n) => [`${folder}/m${n}.kt`, `val m${n} = "${word}"\n`]),
    }),
  ],
  'C#': [
    'dotnet',
    ({ folder, words, data, log, appends }) => ({
      main: 'bot.cs',
      text: lines(
        `class Bot { static void Main() { System.IO.File.${appends ? 'Append' : 'Write'}AllText("${log}", "hello");`,
        `System.Console.WriteLine(${each(words, (_, n) => `M${n}.Word`, ' + ')} + System.IO.File.ReadAllText("${data}"));`,
        'do System.Console.WriteLine("dodge"); while (System.Console.ReadLine() != null); } }',
      ),
      modules: words.map((word, n) => [
        `${folder}/M${n}.cs`,
        `class M${n} { public static string Word = "${word}"; }\n`,
      ]),
    }),
  ],
};
