/** promptfoo's results, as JSON Lines or under `results.results`: one for each test, prompt, provider and repeat. */
import { cellText } from '../../formats/cells.js';
import { JsonTable } from '../../formats/json/json-table.js';
import { flag, usage, words } from '../../problem/errors.js';
import { type Harness, under } from './harness.js';

export const promptfoo: Harness = {
  name: 'promptfoo',
  matches: ({ table, records: [first] }) =>
    table instanceof JsonTable && ['testIdx', 'promptIdx', 'testCase', 'success'].every((key) => first?.has(key)),
  // Its `id` is new for every result.
  id: () => ['testIdx'],
  sharesIds: true,
  metrics: () => ['success', 'score'].map((name) => ({ name, path: name })),
  outcomes: ['error', 'failureReason', 'gradingResult', 'namedScores', 'response'],
  advice: () =>
    words`In promptfoo, tests with the same vars are one example, as the repeats of a test are. Of several prompts or providers, keep one with ${flag('where')} promptIdx=0.`,

  /** Each repeat has a `testIdx` of its own, so the test's variables take the place of that. */
  revision({ reading }) {
    if ([reading.by, ...(reading.where ?? []).map(({ name }) => name)].some((name) => /^testIdx$/i.test(name ?? '')))
      usage(
        "promptfoo's testIdx numbers the repeats of a test apart.",
        'Pick examples by their vars, as in vars.topic.',
      );
    return {
      needs: ['testIdx', 'testCase.vars'],
      keeps(record) {
        const vars = under(record, 'testCase', 'vars');
        if (vars instanceof Map && vars.size > 0) record.set('testIdx', cellText(vars));
        return true;
      },
    };
  },
};
