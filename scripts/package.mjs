import { handOver, prepare } from './bootstrap.mjs';

if (prepare()) await handOver('./vsix.ts');
