/** HumanEval's `…_results.jsonl`: each sample as it was given, with `result` and `passed` added. */
import type { JsonRecord } from '../../formats/json/json-table.js';
import { flag, words } from '../../problem/errors.js';
import type { Harness } from './harness.js';

function isResult(record: JsonRecord): boolean {
  if (!record.has('task_id') || !record.has('passed')) return false;
  return (
    record.has('completion') ||
    /^(?:passed|failed|timed out)/.test(String(record.get('result'))) ||
    String(record.get('task_id')).startsWith('HumanEval/')
  );
}

export const humanEval: Harness = {
  name: 'HumanEval',
  matches: ({ firstRecords }) => firstRecords.some(isResult),
  id: () => ['task_id'],
  idsHoldAcrossShards: true,
  metrics: () => [{ name: 'passed', path: 'passed', direction: 'known-score', isPassFail: true }],
  outcomes: ['result', 'completion'],
  repeatAdvice: () => words`With k samples of each task, ${flag('repeats')} mean is pass@1, and best is pass@k.`,
};
