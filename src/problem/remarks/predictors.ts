/** What the data, the weights and the scores of linear predictors call for. */
import { formatRounded } from '../../numeric/decimal.js';
import { flag, words } from '../errors.js';
import { counted, quote, someOf } from '../words.js';
import { defineAssumption, defineGuess, defineNote } from './remark.js';

export const featuresFixed = defineAssumption(
  'fixed-features',
  () =>
    'The features and the set of classes were fixed before these examples were seen. To standardize on the data, use --prior-split.',
);

interface DataSeen {
  file: string;
  examples: number;
  isChains: boolean;
  features: number;
  classes: string[];
  labelColumn?: string;
}

/** It shows a wrong column of labels, or a misspelt class, at a glance. */
export const dataRead = defineNote('data', ({ file, examples, isChains, features, classes, labelColumn }: DataSeen) => {
  const size = `${counted(examples, isChains ? 'sequence' : 'example')} with ${counted(features, 'feature')}`;
  const isBinary = classes.length === 2 && !isChains;
  const named = isBinary ? `${quote(classes[0])} (−1) and ${quote(classes[1])} (+1)` : someOf(classes, 10);
  return `${file} has ${size}. The classes${labelColumn ? `, from ${labelColumn},` : ''} are ${named}.`;
});

export const loneClass = defineNote(
  'lone-class',
  (place: string, name: string) => `${place}: the class ${quote(name)} occurs only here. Check its spelling.`,
);

/** In these notes a column is as in `column "id"`. */
export const idColumnLeftOut = defineNote('id-column', (file: string, column: string) => ({
  file,
  text: `${column} holds ids, and was left out.`,
}));

export const strayLabels = defineNote('stray-labels', (file: string, used: string, other: string) => ({
  file,
  text: `the labels are taken from ${used}. If they are in ${other}, name it with --label.`,
}));

export const columnIsLabels = defineNote('label-column', (file: string, column: string) => ({
  file,
  text: `${column} was read as the true labels.`,
}));

export const lastColumnIsScores = defineNote('label-column', (file: string, column: string) => ({
  file,
  text: `the last, ${column}, was read as scores. If it holds labels, name it with --label.`,
}));

export const labelsPairedInOrder = defineNote(
  'label-file',
  (labels: string, scores: string) => `The labels in ${labels} were paired with the rows of ${scores} in their order.`,
);

export const labelsUnusable = defineNote(
  'unused-labels',
  (count: number, firstFault: string) =>
    `No loss is given for ${counted(count, 'sequence')} whose labels cannot be used. ${firstFault}`,
);

export const idRepeats = defineNote('repeated-values', (file: string, column: string, id: string) => ({
  file,
  text: `${column} repeats (${quote(id)}), and each row counts as an example. If rows that share it belong together, the bound is false: keep one of each.`,
}));

/** `id` is one that repeats, or else empty. */
export const rowsAreSeparate = defineGuess('separate-examples', (file: string, column: string, id: string) => ({
  file,
  text: `each row was taken as a separate example, although ${column} ${id ? `repeats (${quote(id)})` : 'is empty in some rows'}.`,
  remedy: words`If rows that share an id belong together, keep one of each. If they are independent draws, pass ${flag('repeats')} independent.`,
}));

export const emptyRowsAreNoExamples = defineGuess('empty-rows', (file: string, rows: number) => ({
  file,
  text: `${counted(rows, 'row')} of bare separators ${rows > 1 ? 'were' : 'was'} passed over. pandas writes an example with no values that way.`,
  remedy: 'Fill in the examples that are missing, or remove the empty rows.',
}));

export const priorSplit = defineNote(
  'prior-split',
  (priorExamples: number, n: number) =>
    `The scaling of the features and the prior were learnt on ${counted(priorExamples, 'example')}, and the ` +
    `bound uses ${counted(n, 'other')}. If you try several seeds or shares, pass their number as --union.`,
);

const AS_THEY_ARE = 'The weights are certified as they are.';

export const noRescalingHelps = defineNote(
  'rescaling',
  () => `${AS_THEY_ARE} No rescaling would lower the kl bound by 1% or more.`,
);

export const rescalingHelps = defineNote(
  'rescaling',
  (advice: { factor: number; bound: number; hasLearntPrior: boolean; isDrawn: boolean }) =>
    `${AS_THEY_ARE} Multiplying ${advice.hasLearntPrior ? 'their distance from the prior' : 'them'} by ` +
    `${formatRounded(advice.factor, 3, 'nearest')} would lower the kl bound to about ` +
    `${formatRounded(advice.bound, 3, 'up')}${advice.isDrawn ? ', before the Monte Carlo correction' : ''}.`,
);

export const surrogatesUnbounded = defineNote(
  'unbounded',
  () =>
    'The perceptron, hinge, crf and softmax-margin losses are unbounded, so they cannot go into a bound. ' +
    'To certify the task loss, write it with --per-example FILE and run holdout --losses FILE --column task.',
);
