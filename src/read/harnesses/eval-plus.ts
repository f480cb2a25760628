/** EvalPlus's `eval_results.json`, under `eval`: a status on the original tests, and one on the added tests alone. */
import { JsonTable } from '../../formats/json/json-table.js';
import { counted } from '../../problem/words.js';
import { type Harness, isGiven } from './harness.js';
import { humanEval } from './human-eval.js';

export const evalPlus: Harness = {
  name: 'EvalPlus',
  matches: ({ table, records: [first] }) =>
    table instanceof JsonTable && ['task_id', 'base_status', 'plus_status'].every((key) => first?.has(key)),
  id: () => ['task_id'],
  sharesIds: true,
  metrics: () => ['plus', 'base'].map((name) => ({ name, path: name })),
  outcomes: ['base_status', 'plus_status', 'base_fail_tests', 'plus_fail_tests', 'solution'],
  advice: humanEval.advice,
  revision({ table, reading }) {
    let halfRight = 0;
    return {
      needs: ['base_status', 'plus_status'],
      keeps(record) {
        const [base, added] = ['base_status', 'plus_status'].map((key) =>
          isGiven(record.get(key)) ? record.get(key) === 'pass' : null,
        );
        if (added && !base) halfRight++;
        record.set('base', base).set('plus', added && base);
        return true;
      },
      end() {
        const text = `${table.name}: by plus_status, ${counted(halfRight, 'solution')} that failed the base tests passed. EvalPlus asks for both, as --column plus does.`;
        if (halfRight > 0 && reading.column?.some((name) => name.endsWith('plus_status')))
          table.notes.push({ id: 'added-tests-only', text });
        return [];
      },
    };
  },
};
