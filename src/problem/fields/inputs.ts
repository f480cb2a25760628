/** The fields that state a problem. */
import * as read from '../readers.js';
import type { FieldTable } from './field.js';
import { className, metricName } from './metrics.js';

const share = read.quantity(({ log }) => log <= 0, 'between 0 and 1 (write 93.5% for a percentage)');
const classSize = read.quantity(({ value, log }) => log >= 0 && !(value % 1 > 0), 'a whole number, 1 or more', true);
const atLeastOne = read.number((value) => value >= 1 && Number.isInteger(value), 'a whole number, 1 or more', true);
const codeLength = read.number((value) => value >= 0, '0 or more', true);
const properShare = read.number((value) => value > 0 && value < 1, 'above 0 and below 1');

const confidence = read.quantity(
  ({ log, complement }) => Number.isFinite(log) && complement >= 1e-300 && complement < 1,
  'above 0 and below 1 (write 95% for a percentage)',
);

const COMPUTED = [[['losses', 'posterior'], 'the KL is computed from the prior and the posterior']] as const;
const BESIDE_ONE_DRAW = [
  [
    ['losses', 'draws', 'drawRisks', 'mcSamples', 'freshDraws', 'mcBound', 'mcDelta', 'exactRisk'],
    'the risk is that of the one drawn network, and is typed',
  ],
  [['dropout', 'vote', 'outOfBag'], 'the bound is on the one drawn network'],
] as const;
const EXACT = [['losses'], 'the risk over listed hypotheses is exact'] as const;

// biome-ignore format: a line a field keeps the table readable
export const SAMPLE = {
  n: { read: read.whole(1), argument: '<count>', help: 'number of examples' },
  risk: { read: read.nonNegative, argument: '<q>', group: 'risk', help: 'empirical risk: the mean loss on the examples' },
  accuracy: { read: share, argument: '<share>', group: 'risk', help: '1 − the empirical risk' },
  errors: { read: read.whole(0), argument: '<count>', group: 'risk', help: 'number of errors, under 0-1 loss' },
} satisfies FieldTable;

// biome-ignore format: a line a field
export const GOAL = {
  epsilon: { read: read.positive, argument: '<gap>', group: 'goal', help: 'how far above the risk the bound may lie' },
  target: { read: read.positive, argument: '<bound>', group: 'goal', help: 'the bound to reach' },
  power: { read: properShare, argument: '<chance>', needs: ['risk', 'difference'], excludes: [[['kl', 'klBits', 'lambda'], 'the power is that of one hypothesis under 0-1 loss']], help: 'chance of success, if --risk or --difference is the true one (0-1 loss)' },
} satisfies FieldTable;

// biome-ignore format: a line a field
export const COMPARISON_GOAL = {
  difference: { read: read.number((value) => value > 0 && value <= 1, 'above 0 and at most 1 (write 3% for 3 points)'), argument: '<gain>', group: 'goal', excludes: [[['risk', 'maxLoss', 'bound', 'lambda', 'kl', 'klBits', 'hypotheses', 'bits', 'priorMass', 'complexity', 'modelFile'], 'it plans the default bound of diff, on two fixed models with 0-1 losses']], help: 'plan a diff: how much less often the candidate errs' },
  disagreement: { read: read.number((value) => value > 0 && value <= 1, 'above 0 and at most 1 (write 20% for a percentage)'), argument: '<share>', needs: ['difference'], help: 'the share of examples on which just one of the two models errs' },
} satisfies FieldTable;

// biome-ignore format: a line a field
export const COMPLEXITY = {
  hypotheses: { read: classSize, argument: '<count>', group: 'cost', help: 'size of the class, such as 2^64' },
  bits: { read: codeLength, argument: '<length>', group: 'cost', help: 'length in a prefix-free code (for a measured size, use --model-file)' },
  priorMass: { read: share, argument: '<mass>', group: 'cost', help: 'prior probability of the hypothesis' },
  complexity: { read: read.cost, argument: '<nats>', group: 'cost', help: 'ln(1/prior probability)' },
  modelFile: { read: read.text, argument: '<file>', group: 'cost', path: true, excludes: [[['losses'], 'a model file describes one hypothesis']], help: 'a compressed model, whose size is its complexity' },
} satisfies FieldTable;

// biome-ignore format: a line a field
export const COMPRESSION = {
  compressionSet: { read: read.whole(0), argument: '<count>', excludes: [[['losses'], 'it is for one predictor, whose errors are typed'], [['risk', 'accuracy'], 'a risk could be over all examples or over those outside the set. Count the errors outside it, and pass --errors']], help: 'the predictor is rebuilt from this many of the --n examples' },
} satisfies FieldTable;

// biome-ignore format: a line a field
export const ONE_DRAW = {
  drawnWeights: { read: read.text, argument: '<file>', group: 'draw', path: true, needs: ['posterior'], excludes: BESIDE_ONE_DRAW, implies: () => ({ bound: 'one-draw' }), help: 'bound this one network, which was drawn from the posterior' },
  logRatio: { read: read.number((value) => value > Number.NEGATIVE_INFINITY, 'a number, or inf'), argument: '<nats>', group: 'cost', excludes: [...BESIDE_ONE_DRAW, [['posterior', 'drawnWeights'], 'the log-ratio is computed from the drawn weights, the prior and the posterior']], implies: () => ({ bound: 'one-draw' }), help: 'ln(posterior density/prior density) at the one drawn network' },
} satisfies FieldTable;

// biome-ignore format: a line a field
export const DIVERGENCE = {
  kl: { read: read.cost, argument: '<nats>', group: 'cost', excludes: COMPUTED, help: 'KL(posterior‖prior), summed over all weights' },
  klBits: { read: read.cost, argument: '<bits>', group: 'cost', excludes: COMPUTED, help: 'the KL in bits' },
  klPerN: { read: read.cost, argument: '<nats>', group: 'cost', excludes: COMPUTED, help: 'the KL divided by the n that the bound uses' },
  posterior: { read: read.posterior, argument: '<file|rule>', path: true, help: 'a file or, with --losses, optimal (default), prior, erm or gibbs:BETA' },
  normalizePosterior: { read: read.toggle, needs: ['losses'], excludes: [[['normalize'], 'that scales the prior too']], help: "scale the posterior's weights alone to sum to 1" },
} satisfies FieldTable;

// biome-ignore format: a line a field
export const PRIOR = {
  prior: { read: read.text, argument: '<file>', group: 'cost', path: true, needs: ['losses', 'posterior'], help: 'the prior (default with --losses: uniform)' },
  normalize: { read: read.toggle, needs: ['losses'], excludes: [[['regularization'], 'that prior is normalized already']], help: 'scale given weights to sum to 1: the prior then lists the whole class' },
  regularization: { read: read.nonNegative, argument: '<strength>', group: 'cost', needs: ['losses'], help: 'prior ∝ exp(−strength·penalty), from a penalty column' },
  logNormalizer: { read: read.finite, argument: '<lnZ>', needs: ['regularization'], help: 'ln Z of that prior, if the class is larger than the list' },
  priorExamples: { read: read.whole(0), argument: '<count>', help: 'how many of the --n examples trained the prior' },
} satisfies FieldTable;

// biome-ignore format: a line a field
export const LAMBDA = {
  lambda: { read: read.lambdas, argument: '<values>', group: 'lambda', help: "Catoni's λ: a value, a list (1,2,5) or a schedule (ln(n))" },
  inverseTemperature: { read: read.lambdas, argument: '<values>', group: 'lambda', help: 'n/λ, which many papers call λ' },
} satisfies FieldTable;

// biome-ignore format: a line a field
export const CERTIFICATE = {
  delta: { read: read.failureProbability, argument: '<delta>', group: 'level', help: 'failure probability (default: 0.05)' },
  confidence: { read: confidence, argument: '<share>', group: 'level', help: '1 − delta, such as 99%' },
  bound: { read: read.text, argument: '<id>', help: 'the bound that is the certificate; pacbound explain lists them' },
  union: { read: atLeastOne, argument: '<count>', help: 'how many runs, priors or settings were tried' },
} satisfies FieldTable;

// biome-ignore format: a line a field
export const SCOPE = {
  maxLoss: { read: read.positive, argument: '<M>', help: 'losses lie in [0, M] (default: 1)' },
  twoSided: { read: read.toggle, help: 'also bound the risk from below' },
} satisfies FieldTable;

// biome-ignore format: a line a field
export const LOOKS = {
  anytime: { read: read.toggle, implies: () => ({ bound: 'occam-anytime' }), help: 'a bound that stays valid however often you look as examples arrive' },
} satisfies FieldTable;

// biome-ignore format: a line a field
export const MACRO = {
  macro: { read: read.toggle, needs: ['by'], implies: () => ({ bound: 'macro' }), help: 'bound the plain mean over the slices of --by' },
} satisfies FieldTable;

// biome-ignore format: a line a field
export const METRIC = {
  metric: { read: metricName, argument: '<name>', needs: ['label'], excludes: [[['maxLoss'], 'a metric lies between 0 and 1'], [['n'], 'the predictions say how many examples it is about']], help: 'with --label: bound precision, recall or f1' },
  positive: { read: className, argument: '<label>', needs: ['metric'], help: 'the class that the metric is about (default: 1, or true)' },
} satisfies FieldTable;

// biome-ignore format: a line a field
export const VOTE = {
  vote: { read: read.toggle, help: 'bound the weighted majority vote (0-1 loss)' },
  outOfBag: { read: read.toggle, needs: ['losses'], excludes: [[['n', 'priorExamples'], 'each member has its own examples']], help: 'a missing cell means that the member was trained on that example' },
} satisfies FieldTable;

// biome-ignore format: a line a field
export const DRAWS = {
  mcSamples: { read: read.whole(1), argument: '<count>', group: 'estimate', excludes: [EXACT], help: 'weight draws behind the risk, each scored on all n examples' },
  draws: { read: read.text, argument: '<file>', group: 'estimate', path: true, excludes: [EXACT, [['risk', 'accuracy', 'errors'], 'the draws give the risk']], help: 'a loss matrix with a column a weight draw' },
  drawRisks: { read: read.text, argument: '<file>', group: 'estimate', path: true, excludes: [EXACT, [['risk', 'accuracy', 'errors'], 'the draws give the risk'], [['label'], 'the file holds risks, and no predictions']], help: 'the empirical risk of each weight draw' },
  freshDraws: { read: read.toggle, needs: ['mcSamples', 'draws', 'data'], help: 'each example had weight draws of its own' },
  mcBound: { read: read.oneOf(['kl', 'gaffke']), argument: '<name>', needs: ['mcSamples', 'draws', 'drawRisks'], help: 'kl, or gaffke (default with --draw-risks): the bound on the mean of the draws' },
  exactRisk: { read: read.toggle, group: 'estimate', excludes: [EXACT], help: 'the risk is the exact mean over the posterior' },
  mcDelta: { read: read.failureProbability, argument: '<delta>', needs: ['mcSamples', 'draws', 'drawRisks', 'subsample', 'data'], help: 'failure probability of the Monte Carlo estimate (default: 0.01)' },
} satisfies FieldTable;

// biome-ignore format: a line a field
export const SUBSAMPLE = {
  subsample: { read: read.whole(1), argument: '<count>', excludes: [[['losses'], 'it is for one hypothesis, whose risk is typed']], help: 'the risk was measured on this many of the --n examples, picked at random' },
} satisfies FieldTable;

// biome-ignore format: a line a field
export const PAIR = {
  baseline: { read: read.text, argument: '<name>', help: 'in one file: the model to beat' },
  candidate: { read: read.text, argument: '<name>', help: 'in one file: the new model' },
} satisfies FieldTable;

// biome-ignore format: a line a field
export const PREDICTOR = {
  data: { read: read.text, argument: '<file>', path: true, help: 'a table, LIBSVM, or JSON Lines of chains' },
  weights: { read: read.text, argument: '<file>', path: true, excludes: [[['priorSplit'], 'given weights may have seen the rows that would be set aside']], help: 'weights to certify as they are (default: fit them)' },
  bias: { read: read.toggle, help: 'append a feature that is always 1' },
  priorSplit: { read: properShare, argument: '<share>', help: 'share of the rows that learn the scaling and the prior' },
  seed: { read: read.whole(0, 2 ** 31 - 1), argument: '<seed>', help: 'seed of the split and the draws (default: 0)' },
  test: { read: read.text, argument: '<file>', path: true, help: 'data whose error rates are printed beside the bound' },
} satisfies FieldTable;

// biome-ignore format: a line a field
export const SCORES = {
  scores: { read: read.text, argument: '<file>', path: true, help: 'class scores or logits, candidate lists or chains' },
  beta: { read: read.positive, argument: '<beta>', help: 'inverse temperature of crf and softmax-margin (default: 1)' },
  hamming: { read: read.oneOf(['share', 'count']), argument: '<share|count>', help: 'wrong positions of a chain, as a share (default) or a count' },
} satisfies FieldTable;
