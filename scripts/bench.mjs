import { handOver, prepare } from './bootstrap.mjs';

if (prepare()) await handOver('../bench/main.ts');
