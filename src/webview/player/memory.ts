import * as z from 'zod/mini';
import type { Host } from '../host';
import type { Place } from './playback';

const memorySchema = z.object({
  id: z.string(),
  turn: z.int(),
  playing: z.boolean(),
  speed: z.number().check(z.gt(0)),
  toggled: z.array(z.string()),
});

export function remember(host: Host, id: string, place: Place): void {
  host.setState({ id, ...place });
}

/** The whole place for the same match; for another, only how the user likes to watch. */
export function recall(host: Host, id: string): Partial<Place> {
  const { data } = memorySchema.safeParse(host.getState());
  if (!data) return {};
  const { turn, playing, speed, toggled } = data;
  return data.id === id ? { turn, playing, speed, toggled } : { speed, toggled };
}
