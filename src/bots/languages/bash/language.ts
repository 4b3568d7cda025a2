import { INTERPRETED, type Language } from '../language';

export const BASH: Language = {
  id: 'bash',
  title: 'Bash',
  extensions: ['.sh', '.bash'],
  dialect: 'shell',
  tools: [['bash']],
  install: 'On Windows, Git for Windows has it: https://git-scm.com.',
  interpreter: '(ba)?sh',
  flags: [],
  aliases: ['sh', 'shell'],
  tracing: 'shell',
  run: INTERPRETED,
};
