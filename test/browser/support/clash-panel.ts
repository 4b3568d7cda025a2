import type { BrowserContextOptions } from 'playwright-core';
import type { Replay } from '../../../src/replay/replay';
import { Arena } from './arena';
import { usePanels } from './panel';

/** Opens matches paused on a turn, on a dense screen, where thin lines have pixels of their own colour. */
export function useArenas() {
  const open = usePanels();
  return async (replay: Replay, turn: number, options: BrowserContextOptions = {}) => {
    const panel = await open({ deviceScaleFactor: 2, colorScheme: 'dark', ...options });
    await panel.show(replay);
    await panel.seek(turn);
    return { panel, page: panel.page, arena: new Arena(panel.page) };
  };
}
