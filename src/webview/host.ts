import type { FromPanel, ToPanel } from '../messages/panel';

/** All that the viewer needs from the page that it runs in. */
export interface Host {
  /** No editor is behind the page, so it offers nothing that would open in one. */
  readonly standalone?: boolean;
  /** The address of the site that the page is a part of. */
  home?: string;
  post(message: FromPanel): void;
  onMessage(listener: (message: ToPanel) => void): void;
  /** What `setState` last stored, perhaps in an earlier release. It outlives the page. */
  getState(): unknown;
  setState(state: unknown): void;
}

export function editorHost(): Host {
  const editor = acquireVsCodeApi();
  return {
    post: (message) => editor.postMessage(message),
    onMessage: (listener) =>
      addEventListener('message', ({ data, origin }: MessageEvent<ToPanel>) => {
        // A game's sandboxed viewer has no origin, and must not pass for the editor.
        if (origin !== 'null' || origin === window.origin) listener(data);
      }),
    getState: () => editor.getState(),
    setState: (state) => void editor.setState(state),
  };
}
