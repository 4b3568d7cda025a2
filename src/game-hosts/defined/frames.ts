// What a replay keeps of each turn of a user's game.
import { inspect } from 'node:util';
import type { GameDefinition } from '../../core/definition';
import { Random } from '../../core/random';
import type { Opening, Reply } from '../../core/session';
import { shorten } from '../../core/text';
import type { PictureFrame } from '../../replay/replay';
import { expect, GameError, isObject, within } from './game-error';
import { textIn } from './returns';

/** As in the dark theme of media/styles/theme.css. They read on white too. */
export const SEAT_COLORS = [
  '#f0824a',
  '#45b8c4',
  '#b48ef0',
  '#7fc05a',
  '#f27fb1',
  '#d9b630',
  '#6f9ff5',
  '#b9a08a',
];

const MAX_CAPTION = 300;
const MAX_TEXT = 8000;
/** In characters. A replay must stay small enough to open. */
const [MAX_PICTURE, MAX_PICTURES] = [2 ** 20, 24 * 2 ** 20];

function pictureIn(given: unknown): string {
  expect(
    typeof given === 'string' && /^\s*(<\?xml[^>]*>\s*)?<svg[\s>]/.test(given),
    'draw must return a text that starts with <svg',
    given,
  );
  if (given.length > MAX_PICTURE) throw new GameError('a picture may be 1 MiB long, and this one is longer.');
  // Without its namespace, a browser does not take it for an image.
  return given.trim().replace(/<svg(?![^>]*\sxmlns=)/, '<svg xmlns="http://www.w3.org/2000/svg"');
}

/** A line for each field. A generator's own workings say nothing of the game. */
function stateText(state: unknown): string {
  const print = (value: unknown): string => inspect(value, { depth: 4, compact: 2, breakLength: 60 });
  const fields = isObject(state)
    ? Object.entries(state).filter(([, value]) => !(value instanceof Random))
    : [];
  return fields.map(([key, value]) => `${key}: ${print(value)}`).join('\n') || print(state);
}

function usualCaption(replies: readonly Reply[], names: readonly string[]): string {
  const told = replies.flatMap(({ seat, lines, silence }) =>
    silence || lines.length > 0
      ? `${names[seat]!}: ${silence ? 'no answer' : shorten(lines.join(' / '), 60)}`
      : [],
  );
  return told.join(' · ');
}

/** Returns what makes each frame of one match. */
export function framer(
  game: GameDefinition,
  { names = [], human }: Opening,
): (state: unknown, replies: readonly Reply[]) => PictureFrame {
  const escaped = names.map((name) =>
    name.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`),
  );
  let room = MAX_PICTURES;
  const draw = (state: unknown): string => {
    const picture = pictureIn(game.draw!(state, { names: escaped, colors: SEAT_COLORS }));
    if ((room -= picture.length) < 0)
      throw new GameError("a match's pictures may be 24 MiB long together. Draw less.");
    return picture;
  };
  const told = (name: 'caption' | 'text', state: unknown, most: number): string | undefined =>
    game[name] && within(name, game, () => textIn(game[name]!(state, names), name, most));
  return (state, replies) => ({
    caption: told('caption', state, MAX_CAPTION) ?? usualCaption(replies, names),
    ...(game.draw && { picture: within('draw', game, () => draw(state)) }),
    ...(game.text && { text: told('text', state, MAX_TEXT) }),
    // The state may hold what a human must not see.
    ...(!game.draw && !game.text && human === undefined && { state: shorten(stateText(state), MAX_TEXT) }),
  });
}
