// What a program of media/bundlers writes when it has made the whole bundle by itself.
import { join } from 'node:path';
import { readText } from '../../storage/files';
import { MAX_INPUT_BYTES } from '../build/tracked';
import type { Merged, Place, Project } from './bundler';

interface Answer {
  text: string;
  shrunk: string;
  /** Each `why` goes on from "Line 3 of bot.go". */
  obstacles: (Place & { why: string })[];
}

/** From answer.json in the project's scratch folder. */
export function readAnswer(project: Project): Merged {
  const path = join(project.facts.scratch, 'answer.json');
  const { text, shrunk, obstacles } = JSON.parse(readText(path, MAX_INPUT_BYTES)) as Answer;
  for (const { why, ...place } of obstacles) project.stopAt(place, why);
  return { text, shrink: () => shrunk };
}
