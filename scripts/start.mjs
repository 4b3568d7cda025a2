import { handOver, prepare } from './bootstrap.mjs';

if (prepare()) await handOver('./editor/start.ts');
