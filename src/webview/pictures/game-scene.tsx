// A CodinGame game, drawn by its own viewer in a sandboxed frame.
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import * as z from 'zod/mini';
import { printable, printableLines, shorten } from '../../core/text';
import type { ViewNews } from '../../messages/games';
import { FRAME_SCRIPT } from '../../messages/panel';
import type { PictureFrame } from '../../replay/replay';
import type { DetailsProps } from '../painter';
import { type Opened, runGameView, type ToFrame } from './game-frame';
import { GameOptions } from './game-options';
import { type Props, TextView } from './text-view';

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; img-src data:; connect-src data:";
const PAGE = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}"><body><script>${FRAME_SCRIPT}</script>`;
const LOAD_MS = 60_000;
const LONGEST_TURN_MS = 60_000;

/** It comes from the game's code, so nothing is taken on trust. */
const openedSchema: z.ZodMiniType<Opened> = z.object({
  options: z.array(z.object({ title: z.string(), values: z.array(z.string()), value: z.string() })),
  durations: z.array(z.number()),
});

/** By turn, the time that the game gives it, while its viewer is shown. */
let durations: (number | undefined)[] = [];

export const msOfGameTurn = (turn: number): number | undefined => durations[turn];

/** Undefined while it is on its way. Only the editor's replay panel is ever sent any. */
let news: ViewNews | undefined = { reason: 'they are the game’s own code, which this page does not have.' };
const listeners = new Set<() => void>();

let askAgain: (() => void) | undefined;

export function offerGameView(latest: ViewNews | undefined, retry: () => void): void {
  news = latest;
  askAgain = retry;
  for (const listener of listeners) listener();
}

function Frame({
  view,
  fail,
  ...props
}: Props & Extract<ViewNews, { view: unknown }> & { fail: (reason: string) => void }): VNode {
  const { replay, names, turn, t, after, look, setLook } = props;
  const frame = useRef<HTMLIFrameElement>(null);
  const [options, setOptions] = useState<Opened['options']>();
  const ready = options !== undefined;
  const post = (message: ToFrame | string): void => frame.current?.contentWindow?.postMessage(message, '*');

  useLayoutEffect(() => {
    const timer = setTimeout(() => fail('its view did not finish loading.'), LOAD_MS);
    const listen = ({ source, data }: MessageEvent<unknown>): void => {
      if (source !== frame.current?.contentWindow) return;
      clearTimeout(timer);
      const opened = openedSchema.safeParse(data).data;
      if (!opened) return fail(`its view failed: ${shorten(String(data), 200)}`);
      const times = opened.durations.map((ms) => (ms >= 1 ? Math.min(ms, LONGEST_TURN_MS) : undefined));
      durations = replay.turns.map(({ frame }) => (frame.view === undefined ? undefined : times.shift()));
      setOptions(opened.options);
    };
    addEventListener('message', listen);
    return () => {
      clearTimeout(timer);
      removeEventListener('message', listen);
      durations = [];
    };
  }, []);
  const shown = replay.turns.slice(0, turn + 1).filter(({ frame }) => frame.view !== undefined).length - 1;
  const progress = after.view === undefined || turn === 0 ? 1 : t;
  useLayoutEffect(() => {
    if (ready) post({ frame: shown, progress });
  }, [ready, shown, progress]);

  useLayoutEffect(() => {
    for (const { title, values } of options ?? []) {
      const value = look.options?.[title];
      if (value !== undefined && values.includes(value)) post({ option: title, value });
    }
  }, [options, look.options]);

  const start = (): void => {
    post(`(${runGameView.toString()})()`);
    post({ view, names, views: replay.turns.flatMap(({ frame }) => frame.view ?? []) });
  };
  return (
    <div class={ready ? 'game-view ready' : 'game-view'}>
      <div class="screen">
        {!ready && <p role="status">Loading the game’s graphics…</p>}
        <iframe
          ref={frame}
          title="The game’s own animation"
          sandbox="allow-scripts"
          tabIndex={-1}
          srcdoc={PAGE}
          onLoad={start}
        />
      </div>
      {ready && options.length > 0 && (
        <GameOptions
          options={options}
          chosen={look.options ?? {}}
          choose={(title, value) => setLook({ options: { ...look.options, [title]: value } })}
        />
      )}
    </div>
  );
}

/** The caption has only its beginning. */
export function Summary({ replay, turn }: DetailsProps<PictureFrame>): VNode {
  return (
    <pre class="summary">
      {printableLines(replay.turns[turn]!.frame.text ?? 'The referee says nothing of this turn.')}
    </pre>
  );
}

export function GameScene(props: Props): VNode {
  const [current, setCurrent] = useState(news);
  useLayoutEffect(() => {
    const listener = (): void => setCurrent(news);
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }, []);
  if (!current) return <TextView {...props} note="Loading the game’s graphics…" />;
  if ('reason' in current)
    return (
      <TextView
        {...props}
        note={printable(`The game’s graphics are not shown: ${current.reason}`)}
        retry={askAgain}
      />
    );
  return <Frame {...props} {...current} fail={(reason) => setCurrent({ reason })} />;
}
