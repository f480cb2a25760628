/** EvalPlus's `eval_results.json`, under `eval`: a status on the original tests, and one on the added tests alone. */
import type { Cell } from '../../formats/cells.js';
import { JsonTable } from '../../formats/json/json-table.js';
import { addedTestsOnlyNote } from '../../problem/remarks/logs.js';
import { type Harness, isGiven, type Metric } from './harness.js';
import { humanEval } from './human-eval.js';

const passFail = (name: string): Metric => ({ name, path: name, direction: 'known-score', isPassFail: true });

/** Null where those tests were not run. */
const hasPassed = (status: Cell) => (isGiven(status) ? status === 'pass' : null);

export const evalPlus: Harness = {
  name: 'EvalPlus',
  matches: ({ table, firstRecords: [first] }) =>
    table instanceof JsonTable && ['task_id', 'base_status', 'plus_status'].every((key) => first?.has(key)),
  inDocument: { records: 'eval', metric: 'plus' },
  id: () => ['task_id'],
  idsHoldAcrossShards: true,
  metrics: () => [passFail('plus'), passFail('base')],
  outcomes: ['base_status', 'plus_status', 'base_fail_tests', 'plus_fail_tests', 'solution'],
  repeatAdvice: humanEval.repeatAdvice,

  /** Adds the fields `base` and `plus`. To count for `plus`, a solution must pass both kinds of test. */
  revision({ table, picks }) {
    const readsAddedTestsAlone = picks.some(({ name }) => name === 'plus_status');
    let passedAddedTestsAlone = 0;
    return {
      needs: ['base_status', 'plus_status'],
      keeps(record) {
        const base = hasPassed(record.get('base_status'));
        const added = hasPassed(record.get('plus_status'));
        if (added && !base) passedAddedTestsAlone++;
        record.set('base', base).set('plus', added && base);
        return true;
      },
      end() {
        if (readsAddedTestsAlone && passedAddedTestsAlone > 0)
          table.notes.push(addedTestsOnlyNote(table.name, passedAddedTestsAlone));
        return [];
      },
    };
  },
};
