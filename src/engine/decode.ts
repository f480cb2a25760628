import type { DecodeResult, FileRemarks } from '../problem/predictor-results.js';
import { SCHEMA_VERSION } from '../problem/result.js';

/** For each distribution, its most probable labelling and the one with the least expected Hamming loss. */
export function decodeResult(sequences: DecodeResult['sequences'], { notes, guesses }: FileRemarks): DecodeResult {
  return { schemaVersion: SCHEMA_VERSION, command: 'decode', sequences, notes, guesses };
}
