import type { Drill, Partner } from '../../core/drill';
import { soldier } from './bosses/soldier';
import { readReport } from './report';

const DECOYS = 2;
/** If the decoys still stand by now, the bot is not going to shoot them. */
const PATIENCE = 100;

function fighters(): Partner {
  return soldier({ reach: 1, focus: true, steady: true, retreat: { shield: 25, attackers: 1 } });
}

/**
 * Sends two unarmed robots to be destroyed, while the rest show every action and lists of targets, and then
 * attacks. So even a weak bot sees robots of both teams go.
 */
function decoysFirst(): Partner {
  const fight = fighters();
  let decoys: number[] | undefined;
  let turn = 0;
  return (input, peeked) => {
    const { robots, views } = readReport(input);
    const team = robots.filter(({ ally }) => ally).map(({ id }) => id);
    const enemies = robots.filter(({ ally }) => !ally).map(({ id }) => id);
    const sent = (decoys ??= team.slice(0, DECOYS));
    if (++turn > PATIENCE || !sent.some((id) => team.includes(id))) return fight(input, peeked);
    const antics = [
      `FLEE ${enemies.join(',')}`,
      'IDLE',
      `MOVE ${[...team, enemies[0]!].join(',')}`,
      `ATTACK ${enemies[0]!}`,
    ];
    const nearestEnemy = (id: number): number =>
      views
        .get(id)!
        .filter(({ ally }) => !ally)
        .reduce((a, b) => (b.distRank < a.distRank ? b : a)).id;
    return team
      .map(
        (id) =>
          `${id} ${sent.includes(id) ? `MOVE ${nearestEnemy(id)}` : antics[(id + turn) % antics.length]!}`,
      )
      .join(';');
  };
}

export const DRILLS: readonly Drill[] = [1, 2, 3].flatMap((league) =>
  [0, 1].map((seat) => {
    const baited = (league + seat) % 2 === 1;
    return {
      title: `league ${league}, seat ${seat}, against ${baited ? 'decoys' : 'a full attack'}`,
      seat,
      settings: { league },
      partner: baited ? decoysFirst : fighters,
    };
  }),
);
