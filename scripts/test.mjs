import { handOver, prepare } from './bootstrap.mjs';

if (prepare()) await handOver('./test/main.ts');
else console.log('0 passed, 1 failed');
