import { INTERPRETED, type Language } from '../language';

export const RUBY: Language = {
  id: 'ruby',
  title: 'Ruby',
  extensions: ['.rb'],
  dialect: 'ruby',
  tools: [['ruby']],
  install: 'Get it from https://www.ruby-lang.org.',
  interpreter: 'ruby',
  flags: [],
  launcher: ['-r', '{launchers}/ruby.rb'],
  watchesFiles: true,
  tracing: 'signal',
  run: INTERPRETED,
};
