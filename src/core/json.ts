/** Ours go less than half as deep. */
const MAX_DEPTH = 24;
/** Far more than our largest file has. Each takes many times its few characters in memory. */
const MAX_CONTAINERS = 2_000_000;

const [QUOTE, BACKSLASH, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [34, 92, 91, 93, 123, 125];

function isModest(text: string): boolean {
  let [depth, containers] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      for (at++; at < text.length && text.charCodeAt(at) !== QUOTE; at++)
        if (text.charCodeAt(at) === BACKSLASH) at++;
    } else if (code === OPEN_ARRAY || code === OPEN_OBJECT) {
      if (++depth > MAX_DEPTH || ++containers > MAX_CONTAINERS) return false;
    } else if (code === CLOSE_ARRAY || code === CLOSE_OBJECT) depth--;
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
