/** What is said about priors, posteriors, votes and draws. */
import { flag, words } from '../errors.js';
import { counted, grouped } from '../words.js';
import { defineAssumption, defineGuess, defineNote } from './remark.js';

export const partialPrior = defineNote(
  'partial-prior',
  (sum: string) => `The prior sums to ${sum} and is used as it is: the rest lies on hypotheses that are not listed.`,
);

export const roundedPrior = defineNote(
  'rounded-prior',
  (sum: string) => `The prior sums to ${sum}, and was divided by that.`,
);

export const wholeClass = defineAssumption(
  'whole-class',
  (factor: string) =>
    `The prior names the whole class: --normalize multiplied its masses by ${factor}. If it lists only a part, leave that out; --normalize-posterior scales the posterior alone.`,
);

export const leastOfFamilies = defineNote(
  'families',
  (families: number) =>
    `Each row is at the full δ. The certificate is the least of ${families} families, each at δ/${families}, so it can lie above the least row.`,
);

/** `union` is the --union that pays for a switch to the offered bound, or nothing where the switch is free. */
function priceOfSwitch(union: number | undefined): string {
  return union === undefined
    ? 'Choosing it now is free.'
    : `Choosing it after seeing this result costs confidence: add --union ${union}.`;
}

function defineOffer(word: (id: string) => string) {
  return defineNote('tighter-bound', (id: string, union: number | undefined) => `${word(id)} ${priceOfSwitch(union)}`);
}

export const tighterRow = defineOffer((id) => `--bound ${id} gives a tighter certificate.`);

export const tighterOnGradedLosses = defineOffer(
  (id) => `On graded losses like these, --bound ${id} is tighter than kl.`,
);

export const tighterWithManyClasses = defineOffer(
  (id) => `With more than two classes, --bound ${id} is tighter than vote-tandem.`,
);

export const tighterWithFixedWeights = defineOffer(
  (id) => `If the weights were fixed before these examples were seen, --bound ${id} is usually far tighter.`,
);

/** `chosenFor` is the bound that the weights were chosen to minimize, if they were. */
export const voteWeights = defineNote('vote-weights', (chosenFor: string | undefined) => {
  const origin = chosenFor ? `, which were chosen for ${chosenFor}. --save-posterior writes them` : '';
  return `The bound is on the vote with the posterior's weights${origin}. It says nothing of a vote with others.`;
});

export const voteErrorsFromLosses = defineNote(
  'vote-errors-from-losses',
  () =>
    'Losses do not show whether wrong votes agree, so the vote is taken to err wherever half of its weight does. With more than two classes, predictions with --label can give a smaller bound.',
);

export const weightsBeforeData = defineAssumption(
  'fixed-weights',
  () =>
    'The members and their weights were fixed before these examples were seen. Weights that were tuned on any of them make the bound false.',
);

/** What the weights in a file are used as. */
export type UseOfWeights = 'the prior' | 'the weights of the vote';

export const weightsOfUnknownOrigin = defineGuess('fixed-weights', (file: string, use: UseOfWeights) => ({
  file,
  text: `these weights are used as ${use}, and the file does not say which losses they were chosen on. If it was these, the bound is false.`,
  remedy: words`Save them again with ${flag('savePosterior')}, from the losses that they were chosen on.`,
}));

export const weightsFromSimilarLosses = defineGuess('fixed-weights', (file: string, use: UseOfWeights) => ({
  file,
  text: `these weights are used as ${use}, and most hypotheses had the same risk as now where the weights were chosen. If those were the same examples, the bound is false.`,
  remedy: 'Use new examples. If these are new, pass a file that holds only the masses.',
}));

export const weightsFromSameFile = defineGuess('fixed-weights', (file: string, use: UseOfWeights, losses: string) => ({
  file,
  text: `these weights are used as ${use}, and were chosen on a file that was also called ${losses}. If any example was in both, the bound is false.`,
  remedy: 'Put the new examples alone in a file of another name.',
}));

export const drawnOnce = defineAssumption(
  'drawn-once',
  () =>
    "The network was drawn from the posterior at random, after the posterior was final. It is not the posterior's mean. If it is the best of several draws, pass --union.",
);

export const typedLogRatio = defineAssumption(
  'drawn-weights',
  () => 'The risk and the log-ratio are those of the very weights that were drawn. The log-ratio is not the KL.',
);

export const sizeOfDraws = defineNote('draws', (file: string, draws: number, examples: number) => ({
  file,
  text: `${counted(draws, 'draw')}, each on ${counted(examples, 'example')}.`,
}));

export const wideDraws = defineNote(
  'wide-draws',
  (file: string) =>
    `${file} has more draws than examples. If a row is a draw, pass --transpose: as it is, the bound would be false.`,
);

export const identicalDraws = defineNote('identical-draws', (file: string, draws: number) => ({
  file,
  text: `all ${grouped(draws)} draws have the same risk. If the weights were not drawn anew each time (a fixed seed, or a mode that uses their means), the bound is false.`,
}));

const FRESH_DRAWS = 'A draw of its own for each example (--fresh-draws) counts as n draws, for one pass over the data.';

const CHEAPER_ESTIMATES = {
  moreSamples: 'More --mc-samples would shrink it.',
  largerSubsample: 'A larger --subsample would shrink it.',
  moreFreshDraws: 'More draws for each example would shrink it.',
  freshDraws: FRESH_DRAWS,
  gaffke: `${FRESH_DRAWS} For these same draws, --mc-bound gaffke gives a smaller term.`,
  drawRisks: `${FRESH_DRAWS} For these same draws, the risk of each (--draw-risks) gives a smaller term.`,
};

export type CheaperEstimate = keyof typeof CHEAPER_ESTIMATES;

export const costlyEstimate = defineNote(
  'monte-carlo-term',
  (remedy: CheaperEstimate) => `The estimate of the risk costs more than the complexity. ${CHEAPER_ESTIMATES[remedy]}`,
);
