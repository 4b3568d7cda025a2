import { plural, printable } from '../core/text';
import type { BundleResult } from './documents';

/** In one line, without the warnings. */
export function tellBundle({ bot, language, characters, files, sameAnswers, failure }: BundleResult): string {
  if (failure) return printable(`The bundle of ${bot} is not fit to paste: ${failure.message}`);
  const size = `${plural(characters, 'character')} from ${plural(files.length, 'file')}`;
  const same = sameAnswers > 0 ? `, and gave ${plural(sameAnswers, 'answer')} as the project did` : '';
  return printable(`${bot} is ${size}. It starts alone${same}. On CodinGame, choose ${language}.`);
}
