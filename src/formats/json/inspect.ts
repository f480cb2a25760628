/** Recognizes Inspect's logs, whose samples are read although no flag gives their path. */
import type { Cell } from '../cells.js';

/** The entries beside the samples that say what was run, and how it went. */
export const INSPECT_HEADER = ['status', 'eval', 'results', 'invalidated'];

const hasKeys = (value: Cell, ...keys: string[]) => value instanceof Map && keys.every((key) => value.has(key));

/** `log` may be only the start of a document, so either its header or its first sample is enough. */
export function isInspectLog(log: Cell): boolean {
  if (!(log instanceof Map)) return false;
  const spec = log.get('eval');
  const samples = log.get('samples');
  const startsLikeLog = hasKeys(log, 'version', 'status') && (hasKeys(spec, 'run_id') || hasKeys(spec, 'dataset'));
  const goesOnLikeLog = log.get('plan') instanceof Map || Array.isArray(samples);
  if (hasKeys(spec, 'task') && (startsLikeLog || goesOnLikeLog)) return true;
  if (!Array.isArray(samples)) return false;
  return hasKeys(samples[0], 'id', 'epoch', 'scores') || hasKeys(samples[0], 'id', 'epoch', 'messages');
}
