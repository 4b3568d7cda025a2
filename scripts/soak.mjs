import { handOver, prepare } from './bootstrap.mjs';

// `npm test` runs the same tests in their short form.
process.env.SHOWDOWN_SOAK = 'full';
process.argv.splice(2, 0, 'soak');
if (prepare()) await handOver('./test/main.ts');
