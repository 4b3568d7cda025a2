import { percent, plural } from './text';

export const tellShare = (share: number): string => (share < 0.005 ? '<1%' : percent(share));

export function tellProfile({
  bot,
  turn,
  samples,
  runs,
}: {
  bot: string;
  turn: number | null;
  samples: number;
  runs: number;
}): string {
  return `${bot} · ${turn === null ? 'whole match' : `turn ${turn}`} · ${plural(samples, 'sample')}${runs > 1 ? ` in ${runs} runs` : ''}`;
}
