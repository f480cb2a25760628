/** What a plan of a sample size assumes and notes. */
import { defineAssumption, defineNote, type Remark } from './remark.js';

/** What grows with n if the user is not careful. A test set has neither. */
type Cost = 'complexity' | 'KL';

const andFixedCost = (cost?: Cost) => (cost ? `, and the ${cost} does not grow with n` : '');

/** The answer states the observed risk, so the brief form does not. */
export const observedRiskAtMost: (risk: number, cost?: Cost) => Remark = defineAssumption(
  'conditional',
  (risk: number, cost?: Cost) => ({
    text: `The observed risk is at most ${risk}${andFixedCost(cost)}.`,
    brief: cost ? `one ${cost} at any n` : '',
    includes: cost && observedRiskAtMost(risk),
  }),
);

export const trueRiskAtMost: (risk: number, cost?: Cost) => Remark = defineAssumption(
  'conditional',
  (risk: number, cost?: Cost) => ({
    text: `The loss is 0-1, with a true risk of at most ${risk}${andFixedCost(cost)}.`,
    includes: cost && trueRiskAtMost(risk),
  }),
);

export const fixedCost = defineAssumption('conditional', (cost: Cost) => ({
  text: `The ${cost} does not grow with n.`,
  brief: `one ${cost} at any n`,
}));

export const trueDifference = defineAssumption('conditional', (difference: number, disagreement: number) => ({
  text: `The losses are 0-1, the candidate's true risk is lower by ${difference}, and the two models disagree on a share ${disagreement} of all examples.`,
  brief: '0-1 loss',
}));

export const binomialNeedsZeroOne = defineNote('zero-one-loss', () => 'occam-binomial is for 0-1 loss only.');

export const powerAtExactSize = defineNote(
  'exact-size',
  () => 'The power holds at exactly this n: a few more examples allow no more errors, and lower it.',
);

export const comparisonAtExactSize = defineNote(
  'exact-size',
  () =>
    'The power holds at exactly this n, on fresh examples and with one look. To look as examples arrive, use diff --anytime from the first look: it needs more of them.',
);

export const commitToLambda = defineNote(
  'commit-to-lambda',
  () => 'A Catoni row holds if you commit to its λ now, before the data.',
);
