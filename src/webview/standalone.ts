// The viewer in an exported page, which holds its own replay. See storage/html.ts.
import type { ToPanel } from '../messages/panel';
import { parseReplay } from '../replay/parse';
import type { Host } from './host';
import { painterOf } from './painters';
import { startViewer } from './viewer';

function failure(cause: string): ToPanel {
  return { type: 'failure', message: `Cannot open this page's replay: ${cause}` };
}

async function unpack(base64: string): Promise<string> {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).text();
}

async function embeddedReplay(): Promise<ToPanel> {
  if (!('DecompressionStream' in globalThis)) return failure('this browser is too old.');
  const text = await unpack(document.getElementById('replay')!.textContent).catch(() => undefined);
  if (text === undefined) return failure('it is cut short or damaged.');
  const opened = parseReplay(text);
  return opened.ok
    ? { type: 'replay', id: 'page', replay: opened.value, actions: [] }
    : failure(opened.error);
}

const root = document.getElementById('root')!;

const host: Host = {
  standalone: true,
  home: root.dataset.home,
  post: () => undefined,
  onMessage: (listener) =>
    void embeddedReplay().then((message) => {
      listener(message);
      const turn = /^#turn=(\d+)$/.exec(location.hash)?.[1];
      if (turn !== undefined) listener({ type: 'seek', turn: Number(turn) });
    }),
  getState: () => undefined,
  setState: () => undefined,
};

startViewer(root, host, painterOf);
