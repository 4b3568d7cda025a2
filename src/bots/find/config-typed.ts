// showdown.json as people type it: names in any case, numbers in quotes, and paths from Windows.
import { getNodePath, type Node } from 'jsonc-parser';
import { BUILTIN_GAMES, builtinGame } from '../../games';

const SETTINGS = BUILTIN_GAMES.flatMap(({ settings }) => settings);

/** The field that a value is in, but for a name that the user has chosen. */
function fieldOf(node: Node): string {
  const path = getNodePath(node).filter((step) => typeof step === 'string');
  return (path.length === 1 ? path[0] : path.length === 3 ? path[2] : undefined) ?? '';
}

/** As it was typed, with each backslash standing for itself. */
function literal(node: Node, text: string): string {
  const typed = text.slice(node.offset + 1, node.offset + node.length - 1);
  return typed.replace(
    /\\(?:([\\/"])|u([\da-fA-F]{4}))/g,
    (_escape, sign?: string, code?: string) => sign ?? String.fromCharCode(parseInt(code!, 16)),
  );
}

/** Whether a string that JSON does not allow may still be a path with single backslashes. */
export function mayHoldPaths(node: Node | undefined): boolean {
  return (
    node?.type === 'string' &&
    /^(?:file|data|cwd|game|codingame|stub|classPath|referee|ignore|command|build|args|tool|flags|run)$/.test(
      fieldOf(node),
    )
  );
}

function stringOf(node: Node, text: string): string | number {
  const [field, value] = [fieldOf(node), node.value as string];
  const isUnescaped = /(?<!\\)(?:\\\\)*\\(?!["\\/bfnrt]|u[\da-fA-F]{4})/.test(
    text.slice(node.offset + 1, node.offset + node.length),
  );
  if (field === 'game' && builtinGame(value.toLowerCase())) return value.toLowerCase();
  // No path has a tab in it, so "bots\tess.py" means no such thing.
  if (/^(?:file|data|cwd|game|codingame|stub|classPath)$/.test(field))
    return literal(node, text).replaceAll('\\', '/');
  if (field === 'ignore') return literal(node, text).replace(/\\(?![#!*?[ ])/g, '/');
  if (mayHoldPaths(node))
    return isUnescaped ||
      /[\b\f\t\r]/.test(value) ||
      (/\w\n[\w/\\]*\.\w+(?: |$)/.test(value) && !/["';(]/.test(value))
      ? literal(node, text)
      : value;
  const setting = SETTINGS.find(({ key }) => key === field);
  if (!setting && !['version', 'buildAs', 'seats'].includes(field)) return value;
  return /^\s*\d{1,9}\s*$/.test(value) ? Number(value) : value.trim().toLowerCase();
}

/** The value of a node, in the form that the schema has. Keys are left as they are, so that an error can be placed. */
export function typedValue(node: Node, text: string): unknown {
  const children = node.children ?? [];
  if (node.type === 'string') return stringOf(node, text);
  if (node.type === 'array') return children.map((child) => typedValue(child, text));
  if (node.type !== 'object') return node.value;
  return Object.fromEntries(
    children.map(({ children: [key, value] = [] }) => [key!.value, typedValue(value!, text)]),
  );
}
