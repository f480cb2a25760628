import { type Distribution, decodeOne } from '../predictors/decoding.js';
import { type DecodeResult, type Remark, SCHEMA_VERSION } from '../problem/result.js';

/** For each distribution, its most probable labelling and the one with the least expected Hamming loss. */
export function decodeAll(distributions: Iterable<Distribution>, notes: Remark[] = []): DecodeResult {
  return {
    schemaVersion: SCHEMA_VERSION,
    command: 'decode',
    sequences: Array.from(distributions, decodeOne),
    notes,
  };
}
