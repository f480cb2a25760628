/** promptfoo's results, as JSON Lines or under `results.results`: one for each test, prompt, provider and repeat. */
import { type Cell, cellText } from '../../formats/cells.js';
import { JsonTable } from '../../formats/json/json-table.js';
import { flag, usage, words } from '../../problem/errors.js';
import { type Harness, isGiven, valueAt } from './harness.js';

/** What is left to tell tests apart where they have no variables. */
const TEST_FIELDS = ['description', 'assert', 'options'];

/** The same text for every repeat of a test. */
function identityOf(testCase: Cell): string {
  const vars = valueAt(testCase, 'vars');
  if (vars instanceof Map && vars.size > 0) return cellText(vars);
  const given = TEST_FIELDS.filter((field) => isGiven(valueAt(testCase, field)));
  return cellText(new Map(given.map((field) => [field, valueAt(testCase, field) ?? null])));
}

export const promptfoo: Harness = {
  name: 'promptfoo',
  matches: ({ table, firstRecords: [first] }) =>
    table instanceof JsonTable && ['testIdx', 'promptIdx', 'testCase', 'success'].every((key) => first?.has(key)),
  inDocument: { records: 'results.results', metric: 'success' },
  // The field `id` is new for every result, so it names no example.
  id: () => ['testIdx'],
  idsHoldAcrossShards: true,
  metrics: () => [
    { name: 'success', path: 'success', direction: 'known-score', isPassFail: true },
    { name: 'score', path: 'score', direction: 'known-score' },
  ],
  outcomes: ['error', 'failureReason', 'gradingResult', 'namedScores', 'response'],
  repeatAdvice: () =>
    words`In promptfoo, tests with the same vars are one example, as the repeats of a test are. Of several prompts or providers, keep one with ${flag('where')} promptIdx=0.`,

  /** Each repeat has a `testIdx` of its own, so what the test asks takes the place of that number. */
  revision({ flags: { by = '', where = [] } }) {
    if ([by, ...where.map(({ name }) => name)].some((name) => /^testIdx$/i.test(name)))
      usage(
        "promptfoo's testIdx numbers the repeats of a test apart.",
        'Pick examples by their vars, as in vars.topic.',
      );
    return {
      needs: ['testIdx', 'testCase.vars', ...TEST_FIELDS.map((field) => `testCase.${field}`)],
      keeps(record) {
        record.set('testIdx', identityOf(record.get('testCase')));
        return true;
      },
    };
  },
};
