import { captures, type Dialect, outermost } from '../dialect';
import { java } from '../java/dialect';

export const kotlin: Dialect = {
  ...java,
  prints: /(?<!err\.)\bprint(?:ln)?\s*\(.*/,
  main: /\bfun\s+main\s*\(/,
  declares: (skeleton) =>
    captures(
      outermost(skeleton),
      /\b(?:class|interface|object|typealias|fun|va[lr])\s+(?:<[^>\n]*>\s*)?(?:[\w<>?]+\.)*([\p{L}\p{N}_]+)/gu,
    ),
  imports: () => [],
  numbersPastEnd: true,
};
