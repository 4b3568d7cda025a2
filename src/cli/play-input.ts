// What a person types: single keys at a terminal, else lines.
import { emitKeypressEvents, type Key } from 'node:readline';
import { UserError } from '../core/result';
import { LineReader, MAX_LINE_BYTES } from '../bots/run/line-reader';

export interface Typing {
  /** The next key or line; Enter alone is empty. Undefined once the input has ended. */
  next(): Promise<string | undefined>;
  close(): void;
}

type Input = typeof process.stdin;

/** `listen` starts the reading, and returns how to take what has come. */
function typingOf(
  input: Input,
  listen: (wake: () => void, end: () => void) => (ended: boolean) => string | undefined,
): Typing {
  let wake = (): void => undefined;
  let ended = false;
  const end = (): void => {
    ended = true;
    wake();
  };
  input.on('end', end).on('error', end);
  const take = listen(() => wake(), end);
  return {
    async next() {
      for (;;) {
        const text = take(ended);
        if (text !== undefined || ended) return text;
        await new Promise<void>((resolve) => (wake = resolve));
      }
    },
    close() {
      if (input.isTTY) input.setRawMode(false);
      input.destroy();
    },
  };
}

function keysOf(input: Input): Typing {
  return typingOf(input, (wake, end) => {
    const keys: string[] = [];
    emitKeypressEvents(input);
    input.setRawMode(true);
    input.on('keypress', (text: string | undefined, { ctrl, name }: Key) => {
      // A raw terminal neither sends signals nor ends the input.
      if (ctrl && name === 'c') process.emit('SIGINT');
      else if (ctrl && name === 'd') end();
      else if (text !== undefined && !ctrl) keys.push(text.trim());
      wake();
    });
    return () => keys.shift();
  });
}

function linesOf(input: Input): Typing {
  return typingOf(input, (wake) => {
    const lines = new LineReader(input, wake);
    return (ended) => {
      if (lines.overflowing)
        throw new UserError(`A line of the input is longer than ${MAX_LINE_BYTES / 1024} KiB.`);
      return lines.take(ended)?.trim();
    };
  });
}

export function openTyping(input: Input): Typing {
  return input.isTTY ? keysOf(input) : linesOf(input);
}
