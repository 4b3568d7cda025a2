#!/usr/bin/env node
// @vscode/test-electron starts this in place of a desktop editor.
import { handOver } from '../bootstrap.mjs';

await handOver('./editor/launcher.ts');
