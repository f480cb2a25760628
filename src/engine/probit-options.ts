/** What the flags of `probit` come to, once the data is known. */

import { kl } from '../bounds/kl.js';
import { Random } from '../numeric/random.js';
import { type Goal, leastBound, regularized } from '../predictors/goal.js';
import { flag, InputError, invalid, usage, words } from '../problem/errors.js';
import type { Fields } from '../problem/fields.js';
import { resolveLambda, typedDelta } from '../problem/resolve.js';
import { counted, grouped } from '../problem/words.js';
import { boundNats } from './ledger.js';

export type ProbitOptions = Pick<
  Fields,
  'bias' | 'priorSplit' | 'seed' | 'lambda' | 'delta' | 'confidence' | 'union' | 'mcSamples' | 'mcDelta' | 'freshDraws'
>;

const MOST_DRAWS = 10_000_000;

/** No two uses share a stream: above all, the draws of a certificate have no part in choosing the weights. */
const STREAMS = ['certifying', 'fitting', 'choosing', 'splitting', 'thinning'] as const;

export function streamOf({ seed = 0 }: ProbitOptions, use: (typeof STREAMS)[number]): Random {
  return new Random(seed, STREAMS.indexOf(use));
}

export function checkOptions(fields: ProbitOptions, chain: boolean, rows?: number): void {
  if (fields.lambda && fields.lambda.length > 1)
    usage(words`probit takes one value of ${flag('lambda')}, since each gives other weights.`, 'Run it once for each.');
  if (chain) {
    if ((fields.mcSamples ?? 0) <= MOST_DRAWS) return;
    const fault = `at most ${grouped(MOST_DRAWS)} draws can be made.`;
    throw new InputError('limit', fault, { field: 'mcSamples', remedy: 'Ask for fewer.' });
  }
  for (const name of ['mcSamples', 'mcDelta', 'freshDraws'] as const)
    if (fields[name] !== undefined)
      usage(
        words`${flag(name)} has no effect here: only the risk of chains is drawn, and this one is exact.`,
        'Leave it out.',
      );
  if (fields.seed !== undefined && fields.priorSplit === undefined && rows === undefined)
    usage(
      words`${flag('seed')} has no effect here: nothing is random without chains, ${flag('priorSplit')} or ${flag('sweep')} n.`,
      'Leave it out.',
    );
}

export function boundGoal(fields: ProbitOptions, n: number): Goal {
  return leastBound(n, boundNats(kl, { delta: typedDelta(fields), union: fields.union }));
}

/** A schedule of λ is read at `boundRows`, the n of the bound, also when the prior is fitted on `n` other rows. */
export function fittingGoal(fields: ProbitOptions, n: number, boundRows = n): Goal {
  const lambda = resolveLambda(fields, boundRows);
  return typeof lambda === 'number' ? regularized(n, lambda) : boundGoal(fields, n);
}

/** Divides the examples between the prior and the bound. `spent` are those on which a given prior was learnt. */
export function splitRows(fields: ProbitOptions, total: number, rows = total, spent: Uint32Array = new Uint32Array(0)) {
  if (!Number.isInteger(rows) || rows < 1 || rows > total)
    invalid(
      'data',
      `n = ${grouped(rows)} cannot be drawn from the ${counted(total, 'example')}.`,
      `Keep n from 1 to ${total}.`,
    );
  const all = new Uint32Array(total).map((_, row) => row);
  const used = rows === total ? all : streamOf(fields, 'thinning').sample(all, rows);
  let priorRows = spent;
  if (fields.priorSplit !== undefined) {
    const count = Math.round(fields.priorSplit * rows);
    if (count === 0 || count === rows)
      invalid(
        'priorSplit',
        `${fields.priorSplit} of ${counted(rows, 'example')} leaves none for the ${count === 0 ? 'prior' : 'bound'}.`,
        'Pick a share nearer 0.5, or use more examples.',
      );
    priorRows = streamOf(fields, 'splitting').sample(used, count);
  }
  const taken = new Uint8Array(total);
  for (const row of priorRows) taken[row] = 1;
  const boundRows = used.filter((row) => !taken[row]);
  if (boundRows.length === 0)
    invalid('weights', `all ${counted(rows, 'example')} trained their prior.`, 'Use more examples.');
  return { priorRows, boundRows };
}
