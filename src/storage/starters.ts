import { readdirSync } from 'node:fs';
import { extname } from 'node:path';
import { readText } from './files';
import { shippedPath } from './places';

/** A bot to start from: the file media/starters/GAME/LANGUAGE.EXTENSION. Under `game`, it is a game. */
export interface Starter {
  language: string;
  extension: string;
  text: string;
}

export function startersOf(game: string): Starter[] {
  const folder = shippedPath('media', 'starters', game);
  return readdirSync(folder).map((name) => ({
    language: name.slice(0, -extname(name).length),
    extension: extname(name),
    text: readText(shippedPath('media', 'starters', game, name), 2 ** 20),
  }));
}

/** In the order in which they are offered. */
export const STARTER_LANGUAGES = [
  { id: 'javascript', label: 'JavaScript', description: 'nothing to install' },
  { id: 'typescript', label: 'TypeScript', description: 'nothing to install' },
  { id: 'python', label: 'Python', description: 'needs Python 3' },
  { id: 'java', label: 'Java', description: 'needs a JDK' },
  { id: 'cpp', label: 'C++', description: 'needs g++ or clang++' },
  { id: 'csharp', label: 'C#', description: 'needs the .NET SDK' },
  { id: 'kotlin', label: 'Kotlin', description: 'needs kotlinc and a JDK' },
  { id: 'rust', label: 'Rust', description: 'needs rustc' },
  { id: 'c', label: 'C', description: 'needs gcc or clang' },
  { id: 'go', label: 'Go', description: 'needs Go' },
  { id: 'ruby', label: 'Ruby', description: 'needs Ruby' },
  { id: 'bash', label: 'Bash', description: 'needs Bash' },
];
