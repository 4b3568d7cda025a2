// What a package's build script reads. Cargo knows only what the script declares, and most declare nothing.
import { dirname, join } from 'node:path';
import { isFile, readText } from '../../../storage/files';
import type { Job } from '../../build/job';
import { type Built, isLitter, isLog } from '../../build/tracked';
import { filesNamed, stringsIn } from '../../source/named-files';
import { isOwnFile } from '../../source/own-files';
import { filesBelow } from '../../source/project';
import { MAX_SOURCE_BYTES, readSources } from '../../source/source-file';
import { captures } from '../dialect';

/** `made` has the folders that the scripts filled. Cargo keeps what each printed beside that. */
export function readByBuildScripts(
  job: Job,
  sources: readonly string[],
  manifests: readonly string[],
  made: readonly string[],
): Required<Pick<Built, 'inputs' | 'dated' | 'variables'>> {
  const packages = [...new Set(manifests)].map((path) => dirname(path));
  const files = sources.flatMap((file) => readSources({ file, dialect: 'rust' }));
  const strings = files.flatMap(stringsIn);
  const printed = made.map((folder) => join(dirname(folder), 'output')).filter(isFile);
  return {
    inputs: filesNamed(strings, packages).filter((path) => isOwnFile(job.file, path) && !isLog(path)),
    // As Cargo does, for a script that works out the name of what it reads.
    dated: packages.flatMap((folder) => filesBelow(folder)).filter((path) => !isLitter(path)),
    variables: [
      ...files.flatMap(({ code }) => captures(code, /\bvar(?:_os)?\s*\(\s*"(\w+)"/g)),
      ...printed.flatMap((path) =>
        captures(readText(path, MAX_SOURCE_BYTES), /^cargo::?rerun-if-env-changed=(\w+)/gm),
      ),
    ],
  };
}
