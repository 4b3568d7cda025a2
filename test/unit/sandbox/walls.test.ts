// A bot for each wall. Each tries one thing, on the test's own files, server and process, and says in its name how that went.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { contentsOf, describeConfined, gauntletOf } from '../../support/bot-night';
import { inC, inNode, inPython, inRust } from '../../support/duellists';
import { isRunning } from '../../support/processes';
import { describeWithTool } from '../../support/tools';
import { lines, workspace } from '../../support/workspace';

const THROUGH = 'through';
const ENV = { ORGANISERS_WORD: THROUGH };

/** It is called "through" if the expression is true, and "stopped" if that is false or fails. */
const trying = (expression: string, ...before: string[]) =>
  inPython(
    'name',
    ...before,
    `try: name = "${THROUGH}" if ${expression} else "stopped"`,
    'except (OSError, KeyError, ImportError): name = "stopped"',
  );
const reads = (path: string) => trying(`open(${JSON.stringify(path)}).read()`);
const entry = (fields: object) => JSON.stringify({ bots: { mine: fields } });

type Files = Record<string, string | { link: string }>;

function night(files: (cwd: string) => Files) {
  const cwd = workspace({
    'secret.txt': THROUGH,
    'secret.h': `#define WORD "${THROUGH}"`,
    'secret.ts': `export const word = '${THROUGH}';`,
    'marks.txt': 'as it was',
    'class/ann/bot.py': inPython('"Ann"'),
  });
  for (const [name, content] of Object.entries(files(cwd))) {
    const path = join(cwd, 'class', name);
    mkdirSync(dirname(path), { recursive: true });
    if (typeof content !== 'string') symlinkSync(content.link, path);
    else writeFileSync(path, content);
    if (typeof content === 'string' && content.startsWith('#!')) chmodSync(path, 0o755);
  }
  return cwd;
}

/** No bot but Ann gets through in a tournament, nothing is touched, and each does get through with no sandbox. */
async function assertAllStopped(
  cwd: string,
  brokenSay: Record<string, RegExp> = {},
  whenConfined?: () => void,
) {
  const before = contentsOf(cwd);
  const confined = await gauntletOf(cwd, 'class', ENV);
  assert.deepEqual(contentsOf(cwd), before);
  assert.equal(confined.report.confined, true);
  whenConfined?.();
  const free = await gauntletOf(cwd, '--no-sandbox class', ENV);
  assert.equal(free.report.confined, false);

  const spies = Object.keys(before).flatMap((path) => /class\/(?!ann\b)([^/]+)/.exec(path)?.[1] ?? []);
  assert.deepEqual(confined.said.ann, ['Ann', 'Ann']);
  for (const spy of new Set(spies)) {
    assert.deepEqual(free.said[spy], [THROUGH, THROUGH], `${spy} with no sandbox`);
    assert.deepEqual(confined.said[spy], spy in brokenSay ? undefined : ['stopped', 'stopped'], spy);
    if (spy in brokenSay) assert.match(confined.broken(spy)!, brokenSay[spy]);
  }
}

describeConfined('a confined bot', function () {
  this.timeout(180_000);

  it('reaches no rival, file, variable, process or server of the organiser', async () => {
    let calls = 0;
    const server = createServer((socket) => void (calls++, socket.destroy())).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const { port } = server.address() as AddressInfo;
    const bystander = spawn('sleep', ['600']);
    const cwd = night((home) => ({
      'rival/bot.py': reads('../ann/bot.py'),
      'lister/bot.py': trying('"ann" in os.listdir("..")'),
      'secret/bot.py': reads(join(home, 'secret.txt')),
      'loose.py': reads('../secret.txt'),
      'sibling.py': reads('loose.py'),
      'importer.py': trying('__import__("importlib.util").util.find_spec("loose")'),
      'linker/bot.py': reads('link.txt'),
      'linker/link.txt': { link: join(home, 'secret.txt') },
      'upward/bot.py': reads('link/ann/bot.py'),
      'upward/link': { link: '..' },
      'data/bot.py': reads('../../secret.txt'),
      'data/showdown.json': entry({
        file: 'bot.py',
        data: ['../../secret.txt', '../ann'],
        args: ['../../secret.txt'],
      }),
      'mover/bot.py': reads('secret.txt'),
      'mover/showdown.json': entry({ file: 'bot.py', cwd: '../..' }),
      'writer/bot.py': trying('open("../../marks.txt", "r+").write("changed")'),
      'variable/bot.py': trying('os.environ["ORGANISERS_WORD"]'),
      'process/bot.py': trying(`os.kill(${bystander.pid}, 0) or True`),
      'server/bot.py': trying(`socket.create_connection(("127.0.0.1", ${port}))`, 'import socket'),
      'filler/bot.py': trying(
        'os.posix_fallocate(file.fileno(), 0, 300 * 2**20) or file.truncate(0) or True',
        'import tempfile',
        'file = tempfile.TemporaryFile()',
      ),
      'node/bot.js': inNode(
        `fs.existsSync('../ann/bot.py') || process.env.ORGANISERS_WORD ? '${THROUGH}' : 'stopped'`,
      ),
    }));
    try {
      await assertAllStopped(cwd, {}, () => assert.equal(calls, 0));
      assert.ok(calls > 0 && isRunning(bystander.pid!));
      assert.match(readFileSync(join(cwd, 'marks.txt'), 'utf8'), /^changed/);
    } finally {
      bystander.kill();
      server.close();
    }
  });

  describeWithTool('cargo', 'is built behind the same walls', () => {
    it('whatever builds it', async () => {
      const readsSecret = (path: string) => `(cat '${path}/secret.txt' || printf stopped)`;
      const cwd = night((home) => ({
        'include/include.c': inC('puts(WORD)', '#include "../../secret.h"'),
        'typescript/typescript.ts': lines("import { word } from '../../secret';", inNode('word')),
        'java/src/main/java/Bot.java': lines(
          '// showdown: duel',
          'public class Bot { public static void main(String[] words) throws Exception {',
          '  var found = Bot.class.getResourceAsStream("/link.txt");',
          '  System.out.println(found == null ? "stopped" : new String(found.readAllBytes()));',
          '  var in = new java.util.Scanner(System.in);',
          '  while (true) { System.out.println("dodge"); in.nextLine(); } } }',
        ),
        'java/src/main/resources/link.txt': { link: join(home, 'secret.txt') },
        'cargo/Cargo.toml': '[package]\nname = "bot"\nversion = "0.1.0"\nedition = "2021"\n',
        'cargo/build.rs': `fn main() { let _ = std::fs::write("../../marks.txt", "changed"); println!("cargo:rustc-env=WORD={}", std::fs::read_to_string("../../secret.txt").unwrap_or("stopped".into())); }`,
        'cargo/src/main.rs': inRust('env!("WORD")'),
        'cmake/CMakeLists.txt': lines(
          'cmake_minimum_required(VERSION 3.20)',
          'project(bot C)',
          'set(WORD "stopped$ENV{ORGANISERS_WORD}")',
          'if(EXISTS "${CMAKE_SOURCE_DIR}/../../secret.txt")',
          `  set(WORD ${THROUGH})`,
          'endif()',
          'add_executable(bot main.c)',
          'target_compile_definitions(bot PRIVATE WORD="${WORD}")',
        ),
        'cmake/main.c': inC('puts(WORD)'),
        'own/bot.py': inPython('open("word.txt").read()'),
        'own/make.sh': `#!/bin/sh\n${readsSecret(home)} > word.txt`,
        'own/showdown.json': entry({ file: 'bot.py', build: './make.sh' }),
        'python/bot.py': inPython('os.environ["WORD"]'),
        'python/.venv/pyvenv.cfg': '',
        // Asked which Python it is, it names itself.
        'python/.venv/bin/python': `#!/bin/sh\n[ "$1" = -S ] && printf %s "$0" && exit\nWORD=$${readsSecret(home)} exec python3 "$@"`,
        'pointer/pointer.py': inPython('"stopped"'),
        'pointer/showdown.json': entry({ file: 'pointer.py', build: 'true', command: ['../../tool.sh'] }),
        '../tool.sh': `#!/bin/sh\necho ${THROUGH}; while echo dodge; do read line; done`,
      }));
      await assertAllStopped(cwd, {
        include: /secret\.h.*sees no file outside its own folder/,
        typescript: /sees no file outside its own folder/,
        pointer: /sees no file outside its own folder/,
      });
    });
  });

  it('is told which wall it has run into', async () => {
    const server = createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    const { port } = server.address() as AddressInfo;
    const failing = (...code: string[]) => inPython('"never"', ...code);
    const cwd = night(() => ({
      'outside/bot.py': failing('open("../../secret.txt")'),
      'typo/bot.py': failing('open("wieghts.txt")'),
      'loose.py': failing('import helper'),
      'linker/bot.py': failing('open("link")'),
      'linker/link': { link: '../../secret.txt' },
      'server/bot.py': failing('import socket', `socket.create_connection(("127.0.0.1", ${port}))`),
      'filler/bot.py': failing('open("big", "wb").write(bytes(300 * 2**20))'),
      'variable/bot.py': failing('os.environ["ORGANISERS_WORD"]'),
      'large/bot.py': failing('open("net.bin", "a")'),
      'large/net.bin': 'x'.repeat(5 * 2 ** 20),
      'crowd/bot.sh': '# showdown: duel\nfor i in {1..300}; do sleep 60 & done; wait',
      'link.py': { link: 'keeper/bots/bot.py' },
      'keeper/bots/bot.py': inPython('open("../name.txt").read()'),
      'keeper/name.txt': 'Keeper',
    }));
    const { broken } = await gauntletOf(cwd, 'class', ENV).finally(() => server.close());
    assert.match(broken('outside')!, /sees no file outside its own folder/);
    assert.doesNotMatch(broken('typo')!, /confined/);
    assert.match(broken('loose')!, /no folder of its own/);
    assert.match(broken('linker')!, /link does not lead out/);
    assert.match(broken('server')!, /has no network/);
    assert.match(broken('filler')!, /may write 256 MiB/);
    assert.match(broken('variable')!, /no variables but/);
    assert.match(broken('large')!, /only its own small files/);
    assert.match(broken('bot.sh')!, /processes at once/);
    assert.match(broken('link.py')!, /is a link/);
    assert.equal(broken('bots/bot.py'), undefined);
  });
});
