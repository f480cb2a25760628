/** Fields and data to a problem. */
import { matchPosterior, matchPrior, regularizedPrior } from '../distributions/discrete.js';
import { isPosteriorRule } from '../problem/combinations.js';
import { InputError, rewording } from '../problem/errors.js';
import type { Fields } from '../problem/fields.js';
import type { Candidates, Data, Hypotheses, PosteriorChoice } from '../problem/problem.js';
import { type Arithmetic, cost } from '../problem/readers.js';
import { resolve, typedComplexity, usableExamples } from '../problem/resolve.js';
import type { Inputs, Remark, Result } from '../problem/result.js';
import { flagOf } from '../problem/vocabulary.js';
import { counted, grouped, quote, someOf } from '../problem/words.js';

export interface Problem {
  command: Result['command'];
  fields: Fields;
  data: Data;
  /** With candidates, the risk and the cost are still to be filled in by a choice among them. */
  inputs: Inputs;
  candidates?: Candidates;
}

/** One typed complexity for each listed hypothesis. */
function commonPrior(fields: Fields, complexity: number, count: number): Float64Array {
  if (Math.log(count) > complexity + 1e-14 * (1 + complexity)) {
    const flag = flagOf((['hypotheses', 'bits', 'priorMass'] as const).find((name) => name in fields) ?? 'complexity');
    throw new InputError(
      'value',
      `${flag} gives each of the ${grouped(count)} listed hypotheses a prior mass of ${Number(Math.exp(-complexity).toPrecision(6))}, ` +
        'and these sum to more than 1. Describe the whole class, or leave the flag out for a uniform prior.',
    );
  }
  return new Float64Array(count).fill(-complexity);
}

function logPriorOf(fields: Fields, data: Data, { names }: Hypotheses, notes: Remark[]): Float64Array {
  const complexity = typedComplexity(fields);
  if (complexity !== undefined) return commonPrior(fields, complexity, names.length);
  if (fields.regularization !== undefined) {
    if (data.penalty) return regularizedPrior(data.penalty, fields.regularization, fields.logNormalizer);
    throw new InputError(
      'usage',
      '--regularization needs a penalty for each hypothesis: a summary with a penalty column.',
    );
  }
  if (data.prior) return matchPrior(data.prior, names, fields.normalize === true, notes);
  return new Float64Array(names.length).fill(-Math.log(names.length));
}

function posteriorOf(
  fields: Fields,
  data: Data,
  { names }: Hypotheses,
  arithmetic?: Arithmetic,
): PosteriorChoice | undefined {
  const { posterior } = fields;
  if (posterior === 'optimal' || posterior === 'prior' || posterior === 'erm') return { rule: posterior };
  if (posterior && isPosteriorRule(posterior)) {
    const beta = rewording(
      () => cost(posterior.slice('gibbs:'.length), arithmetic),
      (message) => `--posterior ${quote(posterior)}: β ${message} Write gibbs:50, say.`,
    );
    return { rule: 'gibbs', beta };
  }
  return data.posterior && { rule: 'given', masses: matchPosterior(data.posterior, names, fields.normalize === true) };
}

function checkHypotheses(
  command: Problem['command'],
  fields: Fields,
  data: Data,
  { names, n, errors }: Hypotheses,
): void {
  if (command === 'holdout' && names.length > 1)
    throw new InputError(
      'usage',
      `holdout is for one hypothesis, and the losses have ${counted(names.length, 'hypothesis', 'hypotheses')}: ${someOf(names)}. ` +
        'Use occam, which pays for choosing among them, or name one that was fixed beforehand with --column.',
    );
  if (fields.normalize && !data.prior && !data.posterior)
    throw new InputError('usage', '--normalize has no effect without a prior or a posterior to scale. Leave it out.');
  if (fields.vote && !errors)
    throw new InputError(
      'usage',
      '--vote needs 0-1 loss: a matrix of 0/1 cells, predictions with --label, or an errors column.',
    );
  const other = n.findIndex((count) => count !== n[0]);
  if (other < 0) return;
  usableExamples(fields, n[other]);
  if (command !== 'occam')
    throw new InputError(
      'mismatch',
      `A randomized predictor needs one n, but ${quote(names[0])} has ${grouped(n[0])} examples and ${quote(names[other])} has ${grouped(n[other])}. ` +
        'Score them on the same examples, or use occam.',
    );
}

/** For fields whose combination is known to be valid. */
export function poseChecked(command: Problem['command'], fields: Fields, data: Data, arithmetic?: Arithmetic): Problem {
  const { hypotheses } = data;
  if (!hypotheses) {
    const inputs = resolve(fields, data.measured);
    if (command === 'holdout') inputs.complexity = 0;
    return { command, fields, data, inputs };
  }
  checkHypotheses(command, fields, data, hypotheses);
  const notes: Remark[] = [];
  const logPrior = logPriorOf(fields, data, hypotheses, notes);
  const posterior = posteriorOf(fields, data, hypotheses, arithmetic);
  const inputs = resolve(fields, { n: hypotheses.n[0], risk: 0 });
  return { command, fields, data, inputs, candidates: { hypotheses, logPrior, posterior, notes } };
}
