/** Listed hypotheses, with the prior and the posterior that the fields give them. */
import { matchPosterior, matchPrior, regularizedPrior } from '../distributions/discrete.js';
import { badValue, flag, invalid, usage, words } from '../problem/errors.js';
import type { Fields } from '../problem/fields.js';
import type { Candidates, Data, Hypotheses, PosteriorChoice } from '../problem/problem.js';
import { isPosteriorRule } from '../problem/readers.js';
import { typedComplexity } from '../problem/resolve.js';
import type { Remarks } from '../problem/result.js';
import { grouped, quote } from '../problem/words.js';

/** One typed complexity for each listed hypothesis. */
function commonPrior(fields: Fields, complexity: number, count: number): Float64Array {
  if (Math.log(count) <= complexity + 1e-14 * (1 + complexity)) return new Float64Array(count).fill(-complexity);
  const field = (['hypotheses', 'bits', 'priorMass'] as const).find((name) => name in fields) ?? 'complexity';
  const mass = Number(Math.exp(-complexity).toPrecision(6));
  return badValue(
    words`${flag(field)} gives each of the ${grouped(count)} listed hypotheses a prior mass of ${mass}, and these sum to more than 1.`,
    'Describe the whole class, or leave it out for a uniform prior.',
  );
}

function logPriorOf(fields: Fields, { prior, penalty }: Data, names: string[], said: Remarks): Float64Array {
  const complexity = typedComplexity(fields);
  if (complexity !== undefined) return commonPrior(fields, complexity, names.length);
  if (fields.regularization !== undefined)
    return penalty
      ? regularizedPrior(penalty, fields.regularization, fields.logNormalizer)
      : usage(words`${flag('regularization')} needs a penalty for each hypothesis: a summary with a penalty column.`);
  if (prior) return matchPrior(prior, names, fields.normalize === true, said);
  return new Float64Array(names.length).fill(-Math.log(names.length));
}

function posteriorOf(fields: Fields, data: Data, names: string[]): PosteriorChoice | undefined {
  const { posterior, normalize = fields.normalizePosterior } = fields;
  if (posterior === 'optimal' || posterior === 'prior' || posterior === 'erm') return { rule: posterior };
  if (posterior && isPosteriorRule(posterior)) return { rule: 'gibbs', beta: Number(posterior.slice('gibbs:'.length)) };
  return data.posterior && { rule: 'given', masses: matchPosterior(data.posterior, names, normalize === true) };
}

/** `said` gets what is worth saying about the prior. */
export function candidatesOf(hypotheses: Hypotheses, fields: Fields, data: Data, said: Remarks): Candidates {
  const { names, n, errors } = hypotheses;
  if (data.slices)
    return { hypotheses: data.slices, logPrior: new Float64Array(data.slices.names.length), sliced: true };
  if (fields.normalizePosterior && !data.posterior)
    usage(words`${flag('normalizePosterior')} has no effect without a given posterior.`, 'Leave it out.');
  if (fields.outOfBag && n.includes(0))
    invalid(
      'outOfBag',
      `${quote(names[n.indexOf(0)])} was trained on every example, so its risk is unknown.`,
      'Remove it.',
    );
  if (fields.normalize && !data.prior && !data.posterior)
    usage(words`${flag('normalize')} has no effect without a prior or a posterior to scale.`, 'Leave it out.');
  if (fields.vote && !errors)
    usage(
      words`${flag('vote')} needs 0-1 loss: a matrix of 0/1 cells, predictions with ${flag('label')}, or an errors column.`,
    );
  return { hypotheses, logPrior: logPriorOf(fields, data, names, said), posterior: posteriorOf(fields, data, names) };
}
