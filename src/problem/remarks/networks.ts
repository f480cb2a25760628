/** What the files of a Gaussian posterior, of its prior and of a drawn network call for. */
import { flag, words } from '../errors.js';
import { shellWord } from '../shell-word.js';
import { quote, someOf } from '../words.js';
import { defineAssumption, defineGuess, defineNote } from './remark.js';

const MOST_NAMES = 20;

export const priorMeanUntrained = defineAssumption(
  'prior-mean',
  () =>
    "The prior's mean was loaded from a file, and none of these examples trained it. If some did, pass --prior-examples.",
);

export const gridFixedBeforehand = defineAssumption(
  'prior-grid',
  () => 'The grid of prior variances was fixed before these examples were seen.',
);

export const dropoutFixedBeforehand = defineAssumption(
  'dropout',
  (rate: number) =>
    `Dropout at the rate ${rate} was fixed beforehand, is in prior and posterior alike, and was on when the risk was measured.`,
);

export const tensorsFixed = defineAssumption(
  'fixed-tensors',
  (names: string[]) => `These tensors do not depend on the examples, and add no KL: ${someOf(names, MOST_NAMES)}.`,
);

export const tensorsIgnored = defineAssumption(
  'ignored-tensors',
  (names: string[]) => `The predictor does not use these tensors: ${someOf(names, MOST_NAMES)}.`,
);

export const tensorsShared = defineAssumption(
  'shared-tensors',
  (names: string[]) =>
    `These parameters are stored twice and count once, so one draw must serve all their uses: ${someOf(names, MOST_NAMES)}.`,
);

export const riskOfDrawnWeights = defineAssumption(
  'drawn-weights',
  (file: string) => `The risk was measured with exactly the weights in ${file}, and the bound is about no others.`,
);

export const gridVariancePicked = defineNote(
  'prior-grid',
  (variance: number, index: number) => `The prior variance is ${variance}, at j = ${index} on the grid.`,
);

export const batchStatisticsUnconfirmed = defineNote(
  'batch-statistics',
  (names: string[]) =>
    `Batch statistics are learnt from data, and no prior shows these to be unchanged: ${someOf(names)}. The bound holds only ` +
    'if they come from other examples than those of the bound: keep their layers in eval() while the posterior is trained.',
);

/** `word` marks the tensors, and was taken to mean `kind`, which is `rho` or a logarithm. */
export const spreadKind = defineGuess('spread-kind', (file: string, word: string, kind: string) => {
  const declare = (meaning: string) => words`${flag('tensorWords')} ${shellWord(`${meaning}=${word}`)}`;
  const meaning = { rho: 'ρ, with σ = ln(1 + exp(ρ))', log_std: 'ln σ' }[kind] ?? 'ln σ²';
  return {
    file,
    text: `${quote(word)} was read as ${meaning}, although every value is positive, as σ itself would be.`,
    remedy: words`If the values are σ, pass ${declare('std')}. To confirm the reading, pass ${declare(kind)}.`,
  };
});
