// A replay in words.
import { ranksOf } from '../core/session';
import { describeSettings, plainSetting } from '../core/settings';
import { listOf, printable } from '../core/text';
import { builtinGame } from '../games';
import type { BuiltinGame, Story } from '../games/builtin';
import { displayNames, type PictureFrame, type Replay } from './replay';
import { pictureSchema } from './schemas';

/** The story of any user's game: its frames carry their own captions. */
const PICTURED: Story<PictureFrame> = {
  frameSchema: pictureSchema,
  tellTurn: (_before, { caption }) => printable(caption),
  tellOutcome(outcome, _last, names) {
    const { winner, scores, reason } = outcome;
    const why = reason === '' ? '' : ` (${printable(reason)})`;
    const score = (seat: number): string => String(Number(scores[seat]!.toPrecision(12)));
    if (scores.length === 1) return `${names[0]!} scores ${score(0)}${why}.`;
    const ranks = ranksOf(outcome);
    const firsts = names.filter((_, seat) => ranks[seat] === 1);
    const draw = firsts.length === names.length ? 'A draw' : `${listOf(firsts, 'and')} tie for first`;
    const all = [...scores.keys()].map(score).join(scores.some((one) => one < 0) ? ' / ' : '–');
    return `${winner === null ? draw : `${names[winner]!} wins`}${why}: ${all}.`;
  },
};

type Named = Pick<Replay, 'game' | 'about'>;

/** A user's game may have the name of one that a later release builds in. */
export function builtinGameOf({ game, about }: Named): BuiltinGame | undefined {
  return about ? undefined : builtinGame(game);
}

export function storyOf(replay: Named): Story {
  return builtinGameOf(replay) ?? PICTURED;
}

/** The game, its settings and the seed: what it takes to play the match again. */
export function describeMatch(match: Named & Pick<Replay, 'settings' | 'seed'>): string {
  const { game, about, settings, seed } = match;
  const builtin = builtinGameOf(match);
  const known = builtin?.settings ?? Object.entries(settings).map((entry) => plainSetting(...entry));
  return printable(
    [(builtin ?? about)?.title ?? game, ...describeSettings(known, settings), `seed ${seed}`].join(' · '),
  );
}

/** Of a game from the site whose later turns are shown, though they are not quite the site's. */
export function tellParting({ site, cut }: Replay): string | undefined {
  if (typeof site?.differsFrom !== 'number' || cut !== undefined) return undefined;
  return `From turn ${site.differsFrom} on, the local referee plays the site's orders differently. The result is the site's, but those positions and inputs may not be.`;
}

export function tellTurn(replay: Replay, turn: number): string {
  const { turns } = replay;
  return storyOf(replay).tellTurn(
    turns[Math.max(0, turn - 1)]!.frame,
    turns[turn]!.frame,
    displayNames(replay),
  );
}

export function tellOutcome(replay: Replay): string {
  if (replay.cut !== undefined) return printable(replay.cut);
  return storyOf(replay).tellOutcome(replay.outcome, replay.turns.at(-1)!.frame, displayNames(replay));
}
