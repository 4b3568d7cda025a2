// Walls change nothing for a bot that keeps to itself.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { contentsOf, describeConfined, gauntletOf } from '../../support/bot-night';
import { showdownJson } from '../../support/cli';
import { inC, inNode, inPython, inRust, LEARNERS } from '../../support/duellists';
import { describeWithTool } from '../../support/tools';
import { commitAll, lines, workspace } from '../../support/workspace';

const JVM_LOOP = 'while (true) { System.out.println("dodge"); in.nextLine(); }';

/** Each takes its name from name.txt, and writes a log beside that. */
const PROGRAMS: Record<string, string> = {
  'python/bot.py': inPython('helper.NAME', 'import helper', 'open("logs/run.log", "w").write("x")'),
  'javascript/bot.js': inNode("fs.readFileSync('name.txt', 'utf8')", "fs.writeFileSync('run.log', 'x');"),
  'typescript/bot.ts': lines(
    "import { name } from './helper';",
    inNode('name', "fs.writeFileSync('run.log', 'x');"),
  ),
  'bash/bot.sh': lines(
    '# showdown: duel',
    'set -e',
    'echo x > run.log',
    'cat name.txt; echo',
    'while echo dodge; do read -r line; done',
  ),
  'ruby/bot.rb': lines(
    '# showdown: duel',
    'File.write("run.log", "x")',
    'puts File.read("name.txt")',
    'loop { puts "dodge"; gets }',
  ),
  'c/bot.c': inC('fputs("x", fopen("run.log", "w")); fgets(text, 99, fopen("name.txt", "r")); puts(text)'),
  'cpp/bot.cpp': inC(
    'std::ofstream("run.log") << 1; std::ifstream("name.txt") >> text; puts(text)',
    '#include <fstream>',
  ),
  'rust/bot.rs': inRust('std::fs::write("run.log", "x").and(std::fs::read_to_string("name.txt")).unwrap()'),
  'go/bot.go': lines(
    '// showdown: duel',
    'package main',
    'import ("bufio"; "fmt"; "os")',
    'func main() { os.WriteFile("run.log", nil, 0o644); name, _ := os.ReadFile("name.txt"); fmt.Println(string(name))',
    '  in := bufio.NewScanner(os.Stdin); for { fmt.Println("dodge"); in.Scan() } }',
  ),
  'java/Bot.java': lines(
    '// showdown: duel',
    'import java.nio.file.*;',
    'public class Bot { public static void main(String[] words) throws Exception {',
    '  Files.writeString(Path.of("run.log"), "x"); System.out.println(Files.readString(Path.of("name.txt")));',
    `  var in = new java.util.Scanner(System.in); ${JVM_LOOP} } }`,
  ),
  'kotlin/bot.kt': lines(
    '// showdown: duel',
    'import java.io.File',
    'fun main() { File("run.log").writeText("x"); println(File("name.txt").readText()); while (true) { println("dodge"); readLine() } }',
  ),
  'csharp/bot.cs': lines(
    '// showdown: duel',
    'class Bot { static void Main() { File.WriteAllText("run.log", "x"); Console.WriteLine(File.ReadAllText("name.txt"));',
    '  while (true) { Console.WriteLine("dodge"); Console.ReadLine(); } } }',
  ),
};

const inClass = (files: Record<string, string>) =>
  workspace(Object.fromEntries(Object.entries(files).map(([name, text]) => [`class/${name}`, text])));

describeConfined('an honest bot that is confined', function () {
  this.timeout(300_000);

  describeWithTool('kotlinc', 'in each language', () => {
    it('reads its data, and writes beside itself', async () => {
      const languages = Object.keys(PROGRAMS).map((path) => path.split('/')[0]);
      const cwd = inClass({
        ...PROGRAMS,
        ...Object.fromEntries(languages.map((language) => [`${language}/name.txt`, language])),
        'python/helper.py': 'NAME = open("name.txt").read()',
        'python/logs/old.log': '',
        'typescript/helper.ts': "export const name: string = require('fs').readFileSync('name.txt', 'utf8');",
      });
      const before = contentsOf(cwd);
      const { said, report } = await gauntletOf(cwd, 'class');
      assert.deepEqual(report.violations, []);
      assert.deepEqual(
        languages.map((language) => said[language]),
        languages.map((language) => [language, language]),
      );
      assert.deepEqual(contentsOf(cwd), before);
    });
  });

  it('plays the same matches, warm or cold, and has its faults on the same lines', () => {
    const choice = '["reload", "shoot", "dodge"]';
    const cwd = inClass({
      'ann/bot.py': lines(
        '# showdown: duel',
        'import random',
        'print("Ann")',
        `while True: print(random.choice(${choice})); input()`,
      ),
      'bo/bot.js': lines(
        '// showdown: duel',
        'console.log("Bo");',
        `do console.log(${choice}[Math.floor(Math.random() * 3)]); while (readline());`,
      ),
      'crash/bot.py': lines(
        '# showdown: duel',
        'import helper',
        'print("C")',
        'print("dodge"); input()',
        'helper.fail()',
      ),
      'crash/helper.py': lines('def fail():', '    1 / 0'),
      'hang/bot.py': lines('# showdown: duel', 'print("H")', 'print("dodge"); input()', 'while True: pass'),
      'hog/bot.py': lines(
        '# showdown: duel',
        'import time',
        'print("G"); print("dodge"); input()',
        'held = b"x" * 2**27; time.sleep(60)',
      ),
      'typo/bot.js': lines(
        '// showdown: duel',
        'console.log("T");',
        'do console.log("sh" + "ot"); while (readline());',
      ),
      'segv/bot.c': lines(
        '// showdown: duel',
        '#include <stdio.h>',
        'int main(void) { puts("S"); puts("dodge"); getchar();',
        '  *(volatile int *)0 = 1; }',
      ),
      'spin/bot.c': lines(
        '// showdown: duel',
        '#include <stdio.h>',
        'int main(void) { puts("P"); puts("dodge"); getchar();',
        '  for (volatile int i = 0; ; i++); }',
      ),
      'unbuilt/bot.c': lines('// showdown: duel', 'int main(void) { return missing; }'),
    });
    const play = (flags: string) => {
      const { standings, violations } = showdownJson(
        `tournament --json --seed 1 --games 2 --turn-ms 600 --memory-mib 100 --gauntlet ${flags} class/ann/bot.py class`,
        { cwd },
      );
      const faults = violations
        .filter(({ severity }) => severity === 'error')
        .map(({ bot, code, message, location, placedBy }) =>
          [bot, code, location?.line, placedBy, message].join(' '),
        );
      return { standings, faults: faults.sort() };
    };
    const free = play('--no-sandbox');
    for (const fault of [
      /crash 2 trace/,
      /timeout 4 deadline/,
      /memory-limit/,
      /crash 4 trace .*SIGSEGV/,
      /spin.* timeout 4 deadline/,
      /build-failed 2/,
      /invalid-command 3/,
    ])
      assert.match(free.faults.join('\n'), fault);
    assert.deepEqual(play(''), free);
    assert.deepEqual(play('--cold'), free);
  });

  it('starts warm, and finds nothing of its last match', async () => {
    // A fork has the interpreter for its parent, and a cold start has the sandbox's first process.
    const start = '"warm" if os.getppid() != 1 else "cold"';
    const cwd = inClass({
      'learner/bot.py': LEARNERS['bot.py'].replace('print(n)', `print(n, ${start})`),
      'learner/count.txt': '0',
      'litter/bot.py': inPython(
        `found, ${start}`,
        'found = os.path.exists("/tmp/a")',
        'os.makedirs("/tmp/a/b", exist_ok=True)',
      ),
      'parent/bot.py': inPython(
        `found, ${start}`,
        'import subprocess',
        'found = subprocess.run(["pgrep", "sleep"], capture_output=True).returncode == 0',
        'os.system("setsid sleep 600 <&- >&- 2>&- &")',
      ),
      'node/bot.js': LEARNERS['bot.js'],
      'node/count.txt': '0',
      'shell/bot.sh': lines(
        '# showdown: duel',
        'pgrep -c sleep; setsid sleep 600 <&- >&- 2>&- &',
        'while echo dodge; do read -r line; done',
      ),
    });
    const { said } = await gauntletOf(cwd, '--jobs=1 --games=6 class');
    assert.deepEqual(
      [said.learner, said.litter, said.parent, said.node, said.shell],
      ['0 warm', 'False warm', 'False warm', '0', '0'].map((name) => Array(6).fill(name)),
    );
  });

  it('has its project, its own environment and the packages above it', async () => {
    const cwd = inClass({
      'node_modules/shared/index.js': 'module.exports = "shared";',
      'above/bot.js': inNode("require('shared')"),
      'deep/bots/bot.py': inPython('open("../name.txt").read()'),
      'deep/name.txt': 'deep',
      'own/bot.py': inPython('installed.NAME, os.environ["WORD"]', 'import installed'),
      'own/showdown.json': '{ "bots": { "own": { "file": "bot.py", "env": { "WORD": "set" } } } }',
      'made/bot.c': inC('puts("made")'),
      'made/Makefile': 'bot: bot.c\n\tcc -o bot bot.c\n',
      'made/showdown.json':
        '{ "bots": { "made": { "file": "bot.c", "build": "make", "command": "./bot" } } }',
      'loose.py': inPython('open("book.txt").read()'),
      'book.txt': 'listed',
      'showdown.json': '{ "bots": { "loose": { "file": "loose.py", "data": "book.txt" } } }',
    });
    const python = join(cwd, 'class/own/.venv/bin/python');
    execFileSync('python3', ['-m', 'venv', '--without-pip', join(cwd, 'class/own/.venv')]);
    execFileSync(python, [
      '-c',
      'import site; open(site.getsitepackages()[0] + "/installed.py", "w").write("NAME = 1")',
    ]);
    const { said } = await gauntletOf(cwd, 'class');
    assert.deepEqual(
      [said.above[0], said.deep[0], said.own[0], said.made[0], said['loose.py'][0]],
      ['shared', 'deep', '1 set', 'made', 'listed'],
    );
  });

  it('may be a revision or a kept version', async () => {
    const cwd = inClass({
      'ann/bot.py': inPython(
        'open("name.txt").read(), open("net.txt").read(), os.path.exists(os.environ["RIVAL"])',
      ),
      'ann/name.txt': 'then',
      'ann/net.txt': 'lent',
      'bo/bot.py': inPython('"Bo"'),
      '.gitignore': 'net.txt',
    });
    const env = { RIVAL: join(cwd, 'class/bo') };
    writeFileSync(
      join(cwd, 'class/ann/showdown.json'),
      JSON.stringify({ bots: { ann: { file: 'bot.py', env } } }),
    );
    commitAll(cwd);
    showdownJson('keep --json --time-scale 30 class/ann/bot.py', { cwd });
    writeFileSync(join(cwd, 'class/ann/name.txt'), 'now');
    const { said } = await gauntletOf(cwd, 'class/ann/bot.py@HEAD class/ann/bot.py@v1 class/ann/bot.py');
    assert.deepEqual([...new Set(said.ann)].sort(), ['now lent False', 'then lent False']);
    assert.equal(said.ann.filter((name) => name.startsWith('then')).length, 4);
  });
});
