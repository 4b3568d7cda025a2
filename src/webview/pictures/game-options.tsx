// The switches of a game's own viewer.
import type { VNode } from 'preact';
import { printable, shorten } from '../../core/text';
import type { Opened } from './game-frame';

interface Props {
  options: Opened['options'];
  /** By title, what the user has chosen. */
  chosen: Readonly<Record<string, string>>;
  choose: (title: string, value: string) => void;
}

/** Most games write them in capitals. */
const asSentence = (text: string): string =>
  printable(shorten(text.charAt(0) + text.slice(1).toLowerCase(), 40));

export function GameOptions({ options, chosen, choose }: Props): VNode {
  return (
    <details class="game-options">
      <summary>Options</summary>
      <div>
        {options.map(({ title, values, value }) => (
          <label key={title}>
            {asSentence(title)}
            <select
              value={chosen[title] ?? value}
              onChange={({ currentTarget }) => choose(title, currentTarget.value)}
            >
              {values.map((one) => (
                <option key={one} value={one}>
                  {asSentence(one)}
                </option>
              ))}
            </select>
          </label>
        ))}
      </div>
    </details>
  );
}
