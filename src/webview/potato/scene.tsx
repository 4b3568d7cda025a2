import '../../../media/styles/potato-tones.css';
import '../../../media/styles/potato.css';
import type { VNode } from 'preact';
import { endingOf, eventOf, type PotatoFrame } from '../../games/potato/rules';
import { ENDING_TALES, ENDING_TITLES, PLACES, tellChanges, tellSpending } from '../../games/potato/story';
import type { SceneProps } from '../painter';
import { beatsOf, farmAt } from './beats';
import { Board } from './board';
import { Landscape } from './farm';
import { Die } from './tokens';

interface Words {
  heading: string;
  text: string;
  footing?: string;
}

function wordsOf({ turn, before, after }: SceneProps<PotatoFrame>): Words {
  const event = eventOf(after.dice);
  if (event)
    return { heading: PLACES[event.place], text: event.text, footing: tellChanges(before, after).join(', ') };
  return turn === 0
    ? {
        heading: 'A quiet morning',
        text: 'An empty cellar, and not an orc in sight.',
        footing: 'The first score to reach 10 ends it.',
      }
    : { heading: 'Nobody is home', text: 'There was no answer, so the dice stay in the cup.' };
}

function Note({
  heading,
  text,
  footing,
  ...place
}: Words & { x: number; width: number; opacity: number }): VNode {
  return (
    <foreignObject {...place} y={10} height={104}>
      <div class="note" data-testid="event">
        <strong>{heading}</strong>
        <span>{text}</span>
        <em>{footing}</em>
      </div>
    </foreignObject>
  );
}

export function Scene(props: SceneProps<PotatoFrame>): VNode {
  const { turn, before, after, t, ending: shown } = props;
  const beats = beatsOf(turn === 0 ? 1 : t, after);
  const farm = farmAt(before, after, beats);
  const ending = shown > 0 ? endingOf(after) : undefined;
  const [from = 'world', to = 'world'] = [eventOf(before.dice)?.place, eventOf(after.dice)?.place];
  const { dice, removed } = after;
  const left = dice.length > 0 ? 420 : 372;
  return (
    <svg class="potato" viewBox="0 0 640 320" aria-hidden="true">
      <Landscape {...{ farm, beats, from, to, ending }} bribe={{ orcs: before.orcs, removed }} />
      <Board farm={farm} paid={tellSpending(before, after)} />
      <rect class="card" x={360} y={10} width={270} height={104} rx={9} />
      {dice.map((face, index) => (
        <Die
          key={index}
          face={face}
          x={391}
          y={62 + (index - (dice.length - 1) / 2) * 47}
          rolling={beats.rolling}
        />
      ))}
      <Note {...wordsOf(props)} x={left} width={624 - left} opacity={beats.scoring} />
      {ending && (
        <g class={ending} data-testid="ending" opacity={shown} transform={`translate(0 ${(shown - 1) * 30})`}>
          <rect class="banner" x={10} y={10} width={340} height={62} rx={9} />
          <text class="verdict" x={180} y={39}>
            {ENDING_TITLES[ending]}!
          </text>
          <text class="tale" x={180} y={59}>
            {ENDING_TALES[ending]}
          </text>
        </g>
      )}
    </svg>
  );
}
