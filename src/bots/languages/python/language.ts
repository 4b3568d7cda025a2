import { PYTHON_PACKAGES } from '../../site';
import { INTERPRETED, type Language } from '../language';

export const PYTHON: Language = {
  id: 'python',
  title: 'Python',
  extensions: ['.py', '.py3'],
  aliases: ['py', 'python3'],
  manifest: 'pyproject\\.toml|setup\\.py|requirements\\.txt',
  dialect: 'python',
  tools: [['python3'], ['python'], ['py', '-3']],
  probe: [
    '-S',
    '-c',
    'import sys; assert sys.version_info >= (3,); sys.stdout.buffer.write(sys.executable.encode())',
  ],
  install:
    'Get Python 3 from https://www.python.org/downloads, or name yours in the setting showdown.pythonPath or the variable SHOWDOWN_PYTHON.',
  interpreter: String.raw`(python|pypy)[\d.]*|py`,
  flags: [],
  tracing: 'signal',
  watchesFiles: true,
  run: INTERPRETED,
  signalsReady: true,
  debugger: 'debugpy',
  envOnSite: { SHOWDOWN_PACKAGES: PYTHON_PACKAGES.join() },
  bundle: { language: 'python', comment: '#', extension: '.py', carriesData: true },
};
