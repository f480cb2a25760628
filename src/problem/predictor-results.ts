/** What `surrogates` and `decode` return. */
import type { Remark, SCHEMA_VERSION } from './result.js';

export interface SurrogateResult {
  schemaVersion: typeof SCHEMA_VERSION;
  command: 'surrogates';
  inputs: { n: number; beta: number; hamming?: 'share' | 'count' };
  losses: { id: string; mean: number }[];
  skipped: { id: string; reason: string }[];
  notes: Remark[];
}

export interface Labelling {
  labels: number[];
  expectedLoss: number;
}

export interface DecodeResult {
  schemaVersion: typeof SCHEMA_VERSION;
  command: 'decode';
  sequences: { map: Labelling; marginal: Labelling }[];
  notes: Remark[];
}
