/** Tells Inspect's logs, whose samples are read without being asked for by their path. */
import type { Cell } from '../cells.js';

/** The entries beside the samples that say what was run. */
export const INSPECT_HEADER = ['status', 'eval', 'results', 'invalidated'];

const holds = (value: Cell, ...keys: string[]) => value instanceof Map && keys.every((key) => value.has(key));

/** `log` may be only the start of a document. */
export function isInspectLog(log: Cell): boolean {
  if (!(log instanceof Map)) return false;
  const [spec, samples] = [log.get('eval'), log.get('samples')];
  const begun = holds(log, 'version', 'status') && ['run_id', 'dataset'].some((key) => holds(spec, key));
  if (holds(spec, 'task') && (begun || holds(log.get('plan')) || Array.isArray(samples))) return true;
  return Array.isArray(samples) && ['scores', 'messages'].some((key) => holds(samples[0], 'id', 'epoch', key));
}
