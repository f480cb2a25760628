/** Whether a candidate is better than a baseline, from their losses on the same examples. */
import { boundNamed } from '../bounds/catalogue.js';
import { occamGaffke } from '../bounds/gaffke.js';
import { occamBinomial } from '../bounds/occam.js';
import { refusal, upperValue } from '../engine/evaluate.js';
import { atSize } from '../engine/resize.js';
import { formatRounded } from '../numeric/decimal.js';
import { leastWhole } from '../numeric/search.js';
import { namesOf } from '../problem/fields/field.js';
import { CERTIFICATE, LOOKS, MACRO, PAIR, SCOPE } from '../problem/fields/inputs.js';
import { EXAMPLES, GUESSES, LOSS_FILES, SCORE_RANGE, SLICES, TABLES } from '../problem/fields/reading.js';
import { bothModelsFixed } from '../problem/remarks/certificates.js';
import type { Result } from '../problem/result.js';
import { certifying } from './certifying.js';
import { bounding } from './command.js';

/** About how many examples like these would show that the candidate is better, where these only suggest it. */
function examplesToTell({ inputs, certificate }: Result): number | undefined {
  if (!(inputs.risk < 0 && certificate.value >= 0)) return undefined;
  const bound = boundNamed(certificate.id);
  // Steps of 2% are as fine as the answer is printed.
  const sizeAt = (step: number) => Math.ceil(inputs.n * 1.02 ** step);
  const step = leastWhole((tried) => {
    const larger = atSize(inputs, sizeAt(tried));
    return larger.n > 1e12 || (!refusal(bound, larger) && upperValue(bound, larger) < 0);
  }) as number;
  return sizeAt(step) > 1e12 ? undefined : Number(formatRounded(sizeAt(step), 2, 'up'));
}

export const diff = certifying({
  name: 'diff',
  summary: 'Bound how much better or worse a candidate is than a baseline',
  examples: ['fixtures/digits-tree-losses.csv --baseline depth6-seed0 --candidate depth12-seed4'],
  question: 'Is the new model better?',
  ...bounding('top'),
  measures: 'difference',
  fields: namesOf(PAIR, CERTIFICATE, SCOPE, LOOKS, MACRO, LOSS_FILES, SLICES, EXAMPLES, TABLES, GUESSES, SCORE_RANGE),
  required: ({ baseline, candidate }) =>
    (baseline ?? candidate) ? [['losses'], ['baseline'], ['candidate']] : [['losses']],
  fixes: { complexity: 0, difference: 0 },
  lists: (bound) =>
    bound.command === 'occam' && (bound !== occamBinomial || 'needs 0-1 loss, which a difference is not'),
  contenders: () => [occamGaffke],
  assumes: () => [bothModelsFixed()],
  amend({ hypotheses: _, toPlan, ...result }) {
    delete result.certificate.hypothesis;
    const { models } = result;
    if (models) result.inputs.modelRisks = [models.baseline.risk, models.candidate.risk];
    const enough = examplesToTell(result);
    const isOpen = toPlan && toPlan.difference > 0 && result.certificate.value >= 0;
    return { ...result, ...(enough !== undefined && { examplesToTell: enough }), ...(isOpen && { toPlan }) };
  },
});
