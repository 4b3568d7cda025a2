import { inWorker } from '../../bots/run/worker';
import type { Evidence, Rating } from './ratings';

export interface RatingCalls {
  rate(evidence: Evidence): (Rating | undefined)[];
}

/** `rate`, in a worker process. */
export function rateApart(evidence: Evidence): Promise<(Rating | undefined)[]> {
  return inWorker<RatingCalls, (Rating | undefined)[]>((call) => call.rate(evidence));
}
