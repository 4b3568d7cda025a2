/** Ours go less than half as deep. */
const MAX_DEPTH = 24;
/** Several times what our largest file has. Each takes many times its few characters in memory. */
const MAX_VALUES = 1_000_000;
const MAX_ITEMS = 20_000;

const [QUOTE, COMMA, BACKSLASH, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [
  34, 44, 92, 91, 93, 123, 125,
];

function isModest(text: string): boolean {
  /** How many values each open list or object has so far. */
  const open: number[] = [];
  let values = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      for (at++; at < text.length && text.charCodeAt(at) !== QUOTE; at++)
        if (text.charCodeAt(at) === BACKSLASH) at++;
    } else if (code === OPEN_ARRAY || code === OPEN_OBJECT) {
      if (open.push(1) > MAX_DEPTH) return false;
    } else if (code === COMMA) {
      if (++values > MAX_VALUES || ++open[open.length - 1]! > MAX_ITEMS) return false;
    } else if (code === CLOSE_ARRAY || code === CLOSE_OBJECT) open.pop();
  }
  return true;
}

/** Undefined for text that is not JSON, or that is shaped to exhaust the stack or the memory. */
export function parseJson(text: string): unknown {
  try {
    return isModest(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}
