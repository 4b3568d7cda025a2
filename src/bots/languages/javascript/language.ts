import { INTERPRETED, type Language } from '../language';

const NODE = {
  dialect: 'javascript',
  manifest: '(package|[jt]sconfig)\\.json',
  tools: [[process.execPath]],
  install: 'Get it from https://nodejs.org.',
  flags: [],
  launcher: ['--require', '{launchers}/node.cjs'],
  tracing: 'launcher',
  debugger: 'node',
  bundle: { language: 'javascript', comment: '//', extension: '.cjs', carriesData: true },
  watchesFiles: true,
  run: INTERPRETED,
} as const;

export const JAVASCRIPT: Language = {
  ...NODE,
  id: 'javascript',
  title: 'JavaScript',
  extensions: ['.js', '.mjs', '.cjs'],
  aliases: ['js', 'node'],
  interpreter: 'node(js)?',
};

export const TYPESCRIPT: Language = {
  ...NODE,
  id: 'typescript',
  title: 'TypeScript',
  extensions: ['.ts', '.mts', '.cts'],
  aliases: ['ts'],
  isBuilt: true,
  run: ['{tool}', '{flags}', '{launcher}', '{launchers}/typescript.cjs', '{out}/modules.json', '{file}'],
};
