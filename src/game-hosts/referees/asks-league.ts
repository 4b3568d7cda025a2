// Whether a CodinGame game's own code asks which league it is in.
import { basename, join } from 'node:path';
import { unzipSync } from 'fflate';
import { MAX_INPUT_BYTES } from '../../bots/build/tracked';
import { allFilesIn, filesIn, isFile, readBytes } from '../../storage/files';

const CODE = /\.(?:java|kt|scala|class)$/;
/** The SDK's own mention is no sign, and a library has none. */
const NOT_ITS_OWN =
  /gameengine[\\/](?:runner[\\/]|core[\\/]\w*GameManager)|^(?:com.google|org|io|javassist|kotlin)[\\/]/;

function codeIn(path: string): Buffer[] {
  const isOwn = (name: string): boolean => CODE.test(name) && !NOT_ITS_OWN.test(name);
  if (!isFile(path))
    return allFilesIn(path)
      .filter(isOwn)
      .map((file) => readBytes(file, MAX_INPUT_BYTES));
  try {
    const files = unzipSync(readBytes(path, MAX_INPUT_BYTES), { filter: ({ name }) => isOwn(name) });
    return Object.values(files).map((bytes) => Buffer.from(bytes));
  } catch {
    // Its build says what is wrong with it.
    return [];
  }
}

/** `built` is its JAR or its class path, if it is played from those. */
export function asksLeague(home: string, built: readonly string[] | undefined): boolean {
  const parts = built?.flatMap((part) => (basename(part) === '*' ? filesIn(join(part, '..')) : part)) ?? [
    join(home, 'src', 'main'),
  ];
  return parts.some((part) =>
    codeIn(part).some((code) => code.includes('getLeagueLevel') || code.includes('league.level')),
  );
}
