// Without safepoints in its counted loops, a bot that hangs in one cannot say where it is.
import type { Language } from '../language';

export const JVM = [
  'java',
  // For the launcher to seed Math.random. Java 8 needs no such option, and knows none.
  '-XX:+IgnoreUnrecognizedVMOptions',
  '--add-opens=java.base/java.lang=ALL-UNNAMED',
  '-XX:+UseSerialGC',
  '-XX:-UsePerfData',
  '-XX:+UseCountedLoopSafepoints',
  '-XX:LoopStripMiningIter=1000',
  '-Dfile.encoding=UTF-8',
  '-cp',
];

export const JVM_VARIABLES =
  /^(?:CLASSPATH|JAVA_HOME|_?JAVA_(?:TOOL_)?OPTIONS|JDK_JAVAC_OPTIONS|(?:JAVA|KOTLIN)_OPTS)$/;

export const JVM_MANIFEST = 'pom\\.xml|build\\.gradle(\\.kts)?';

export const JAVA: Language = {
  id: 'java',
  title: 'Java',
  debugger: 'java',
  extensions: ['.java'],
  dialect: 'java',
  tools: [['javac']],
  install: 'Install a JDK, such as the one from https://adoptium.net.',
  flags: ['-g'],
  launcher: ['ShowdownLauncher'],
  manifest: JVM_MANIFEST,
  isBuilt: true,
  toolVariables: JVM_VARIABLES,
  tracing: 'launcher',
  run: [...JVM, '{out}', '{launcher}', '{main}'],
  needsAscii: ['compiler', 'runtime'],
  bundle: { language: 'java', comment: '//', extension: '.java' },
};
