import type { BatchPlan } from '../plan';
import { bulk } from './bulk';
import type { BatchKind } from './kind';
import { series } from './series';
import { tournament } from './tournament';
import { tuning } from './tuning';
const KINDS: Record<BatchPlan['kind'], BatchKind> = { bulk, series, tournament, tune: tuning };

export function kindOf({ kind }: Pick<BatchPlan, 'kind'>): BatchKind {
  return KINDS[kind];
}
