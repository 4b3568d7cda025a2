import { delimiter } from 'node:path';
import { JVM, JVM_MANIFEST, JVM_VARIABLES } from '../java/language';
import type { Language } from '../language';

export const KOTLIN: Language = {
  id: 'kotlin',
  title: 'Kotlin',
  debugger: 'java',
  aliases: ['kt'],
  extensions: ['.kt'],
  dialect: 'kotlin',
  tools: [['kotlinc']],
  install: 'Get the compiler from https://kotlinlang.org, and a JDK from https://adoptium.net.',
  flags: [],
  launcher: ['ShowdownLauncher'],
  manifest: JVM_MANIFEST,
  isBuilt: true,
  toolVariables: JVM_VARIABLES,
  tracing: 'launcher',
  run: [...JVM, `{out}${delimiter}{out}/bot.jar`, '{launcher}', '{out}/bot.jar'],
  needsAscii: ['compiler', 'runtime'],
};
