/** What certificates assume of the sample, the prior and the estimate of the risk. */
import { counted, grouped } from '../words.js';
import { defineAssumption, defineNote } from './remark.js';

const FIXED = 'fixed before these examples were seen';

export const independentExamples = defineAssumption(
  'iid',
  () => 'The examples are independent draws from one distribution.',
);

export const independentExamplesOfFixedNumber = defineAssumption('iid', () => ({
  text: 'The examples are independent draws from one distribution, and their number was fixed beforehand.',
  includes: independentExamples(),
}));

export const boundedLoss = defineAssumption('bounded-loss', (maxLoss: number) => ({
  text: `Every loss lies in [0, ${maxLoss}], on unseen examples too.`,
  brief: `losses in [0,\u00a0${maxLoss}]`,
}));

export const boundedScore = defineAssumption('bounded-loss', ([low, high]: [number, number]) => ({
  text: `Every score lies in [${low}, ${high}], on unseen examples too.`,
  brief: `scores in [${low},\u00a0${high}]`,
}));

export const zeroOneLoss = defineAssumption(
  'zero-one-loss',
  (maxLoss: number) => `The loss is always 0 or ${maxLoss}, never between.`,
);

export const untouchedTestSet = defineAssumption(
  'test-set',
  () => `The hypothesis was ${FIXED}: they neither trained nor selected it.`,
);

export const bothModelsFixed = defineAssumption(
  'test-set',
  () => `Both models were ${FIXED}: they neither trained nor selected them.`,
);

export const randomOrder = defineAssumption(
  'random-order',
  () =>
    'Each look only adds examples, in a random order that has nothing to do with their losses. The flags and the number of tries at each example were fixed before the first look.',
);

export const independentSlices = defineAssumption(
  'independent-slices',
  () =>
    'The examples are independent across slices too: no question occurs in two of them, translated or reworded. The slices were fixed beforehand.',
);

export const fixedPositiveClass = defineAssumption(
  'fixed-metric',
  () => `The metric, its positive class and any threshold of the classifier were ${FIXED}.`,
);

export const fixedListedClass = defineAssumption(
  'fixed-class',
  () => `The listed hypotheses were ${FIXED}: these are not training losses.`,
);

export const fixedRegularizedList = defineAssumption(
  'fixed-class',
  () =>
    `The listed hypotheses are the whole class. They, the penalty and its strength were ${FIXED}. If they were fitted on these examples, pass --log-normalizer for the class that they came from.`,
);

export const fixedRegularizedClass = defineAssumption(
  'fixed-class',
  () =>
    `The class with the given ln Z, the penalty and its strength were ${FIXED}. The listed hypotheses belong to that class, and may have been fitted on these examples.`,
);

export const fixedClassOfSize = defineAssumption('fixed-class', () => ({
  text: `The class, of the given size, was ${FIXED}.`,
  brief: 'a class fixed before them',
}));

export const fixedDecoder = defineAssumption(
  'fixed-decoder',
  () => `The file alone rebuilds the model, by a decoder that was ${FIXED}.`,
);

export const priorBeforeData = defineAssumption(
  'prior-before-data',
  () => `The prior, and the hypotheses that it names, were ${FIXED}.`,
);

export const prefixFreeCode = defineAssumption(
  'prefix-free',
  () =>
    `The bits are a length in a prefix-free code that was ${FIXED}. A measured size is not: for that, use --model-file.`,
);

export const fixedCompressionRule = defineAssumption(
  'compression',
  (size: number) =>
    `The predictor is rebuilt from ${counted(size, 'example')} in any order, and any message, by a rule that was ${FIXED}. The errors were counted on all the other examples.`,
);

export const stableCompression = defineAssumption(
  'stable-compression',
  () => 'The rule is stable: dropping examples that are outside the compression set leaves the set unchanged.',
);

export const stableBoundApplies = defineNote(
  'tighter-bound',
  (union: number) =>
    `If the rule is stable, --bound pick-to-learn is usually much tighter. It is another family, so choosing it after seeing this result costs --union ${union}.`,
);

export const randomBags = defineAssumption(
  'random-bags',
  () =>
    'The training procedure and the prior were fixed beforehand, each member saw only its bag, and the bags were drawn without looking at the examples or their labels: no boosting, and no balanced or stratified bags.',
);

export const declaredExactRisk = defineAssumption('exact-risk', () => 'The risk is the exact mean over the posterior.');

export const exactRisk = defineAssumption('exact-risk', () => ({
  text: 'The risk is the exact mean over the posterior. If it comes from draws, pass --mc-samples.',
  includes: declaredExactRisk(),
}));

export const drawsForEachExample = defineAssumption(
  'fresh-draws',
  (draws: number) =>
    `Each example was scored under ${counted(draws, 'weight draw')} of its own, independent of all others and not used to choose the posterior. One draw for a batch is not enough.`,
);

export const independentDraws = defineAssumption(
  'independent-draws',
  (draws: number) =>
    `The risk is a mean over ${grouped(draws)} independent draws from the posterior, each scored on all n examples, and none used to choose it.`,
);

export const randomSubsample = defineAssumption(
  'random-subsample',
  (size: number, n: number) =>
    `The risk was measured on ${grouped(size)} of the ${grouped(n)} examples, picked at random after the hypothesis was fixed.`,
);

export const lambdaBeforeData = defineAssumption(
  'lambda-before-data',
  (isList: boolean) => `${isList ? 'The list of λ' : 'λ'} was ${FIXED}.`,
);

export const riskWithoutPriorExamples = defineAssumption(
  'prior-examples',
  (n: number) => `The risk was measured on the ${grouped(n)} examples that did not train the prior.`,
);

export const noOtherTries = defineAssumption('no-other-tries', (union: number | undefined) =>
  union
    ? `At most ${grouped(union)} runs, priors or settings were tried on these examples.`
    : 'No other prior, bound or δ was tried on these examples. If some were, pass --union.',
);

export const gaffkeIsPreprint = defineNote(
  'preprint',
  () => "The proof of Gaffke's bound is a preprint (Vlassis & Thomas, arXiv:2607.08415).",
);
