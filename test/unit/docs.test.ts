// The manual's commands and sample bots are run, and its lists are held against the product's.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { contributes } from '../../package.json';
import { configOf } from '../../src/bots/find/config';
import { CLI, showdown } from '../support/cli';
import { samplesOf } from '../support/manual';
import { describeWithTool } from '../support/tools';
import { lines, ROOT, workspace } from '../support/workspace';

const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const EXTENSIONS = { python: 'py', js: 'js', javascript: 'js', ts: 'ts' };

const read = (page) => readFileSync(join(ROOT, page), 'utf8');
const blocksOf = (page) =>
  [...read(page).matchAll(/^```(\w+)\n([^]*?)^```/gm)].map(([, language, text]) => ({ language, text }));
const anchorsOf = (path) =>
  [...readFileSync(path, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const toolFor = (commands) =>
  /^parallel/m.test(commands) ? 'parallel' : / --sandbox/.test(commands) ? 'bwrap' : 'bash';

describe('the manual', () => {
  for (const page of PAGES) {
    const commands = blocksOf(page)
      .filter(({ language }) => language === 'sh')
      .flatMap(({ text }) => text.match(/^(parallel showdown|showdown|mkdir) .*/gm) ?? []);
    if (commands.length > 0) {
      describeWithTool(toolFor(commands.join('\n')), page, function () {
        this.timeout(300_000);
        it('has commands that work, one after another, in examples/', () => {
          const bin = workspace();
          writeFileSync(
            join(bin, 'showdown'),
            lines('#!/bin/sh', `exec '${process.execPath}' '${CLI}' "$@"`),
            { mode: 0o755 },
          );
          const cwd = workspace(samplesOf(page));
          cpSync(join(ROOT, 'examples'), cwd, { recursive: true });
          const env = { ...process.env, PATH: bin + delimiter + process.env.PATH, PARALLEL_HOME: bin };
          for (const command of commands) {
            const { status, stdout, stderr } = spawnSync('bash', ['-c', command], {
              cwd,
              env,
              encoding: 'utf8',
            });
            assert.equal(status, 0, `${command}\n${stdout}${stderr}`);
          }
        });
      });
    }

    for (const { language, text } of blocksOf(page)) {
      if (language in EXTENSIONS && /showdown: \w+/.test(text)) {
        it(`${page} has a sample bot that passes its drills`, () => {
          const file = `bot.${EXTENSIONS[language]}`;
          assert.match(
            showdown(`check --time-scale 30 ${file}`, {
              cwd: workspace({ ...samplesOf(page), [file]: text }),
            }).stdout,
            /^bot\.\w+: 0 errors and 0 warnings in [1-9]/m,
          );
        });
      }
      if (language === 'jsonc')
        it(`${page} has a valid showdown.json`, () => assert.ok(configOf('showdown.json', text).data.bots));
    }

    it(`${page} has links that lead somewhere`, () => {
      for (const [link, file, anchor] of read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)) {
        const path = file ? join(ROOT, dirname(page), file) : join(ROOT, page);
        assert.ok(existsSync(path) && (!anchor || anchorsOf(path).includes(anchor)), link);
      }
    });
  }

  it('lists every page in its index', () =>
    assert.deepEqual(
      PAGES.slice(1).filter(
        (page) => page !== 'docs/manual.md' && !read('docs/manual.md').includes(`(${page.slice(5)})`),
      ),
      [],
    ));

  it('has every command, setting and flag', () => {
    const commands = showdown('--help').stdout.match(/(?<=^ {2})(?!help|showdown)[a-z]+/gm);
    const flags = commands.flatMap(
      (command) => showdown(`${command} --help`).stdout.match(/(?<=^ {2}(?:-\w, )?)--(?!help)[\w-]+/gm) ?? [],
    );
    const manual = PAGES.map(read).join('');
    const reference = read('docs/commands.md');
    const names = [
      ...commands.map((command) => `showdown ${command}`),
      ...contributes.commands.map(({ title }) => title),
      ...Object.keys(contributes.configuration.properties),
    ];
    assert.deepEqual(
      [
        ...names.filter((name) => !reference.includes(name)),
        ...flags.filter((flag) => !manual.includes(flag)),
      ],
      [],
    );
  });
});
