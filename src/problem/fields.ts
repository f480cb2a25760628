/** The vocabulary. Flags, columns of --runs, fields of a claim and the library's inputs are all read from this table. */
import * as read from './readers.js';

export type Command =
  | 'occam'
  | 'holdout'
  | 'pac-bayes'
  | 'catoni'
  | 'compare'
  | 'sample-size'
  | 'probit'
  | 'surrogates'
  | 'decode'
  | 'check';

export interface FieldSpec<T = unknown> {
  read: read.Reader<T>;
  /** The placeholder in --help; none for a switch. */
  argument?: string;
  help: string;
  commands: readonly Command[];
  /** At most one field of a group may be given. */
  group?: string;
  /** Holds paths, which a claim gives relative to its own file. */
  path?: true;
  /** A statistic that a saved result carries in `inputs`. It has no flag. */
  saved?: true;
}

const SINGLE = ['occam', 'holdout'] as const;
const RANDOMIZED = ['pac-bayes', 'catoni', 'compare'] as const;
const OBSERVED = [...SINGLE, ...RANDOMIZED] as const;
const WITH_PRIOR = ['occam', ...RANDOMIZED] as const;
const CLASSES = ['occam', 'sample-size'] as const;
const DIVERGENCE = [...RANDOMIZED, 'sample-size'] as const;
const BOUNDING = [...OBSERVED, 'sample-size', 'probit'] as const;
const TABULAR = [...BOUNDING, 'surrogates', 'decode', 'check'] as const;

const share = read.quantity(({ log }) => log <= 0, 'between 0 and 1 (write 93.5% for a percentage)');
const classSize = read.quantity(({ value, log }) => log >= 0 && !(value % 1 > 0), 'a whole number, 1 or more', true);
const atLeastOne = read.number((value) => value >= 1 && Number.isInteger(value), 'a whole number, 1 or more', true);
const codeLength = read.number((value) => value >= 0, '0 or more', true);
const rate = read.number((value) => value >= 0 && value < 1, 'at least 0 and below 1');
const properShare = read.number((value) => value > 0 && value < 1, 'above 0 and below 1');

function statistic(reader: read.Reader<number>, help: string): FieldSpec<number> {
  return { read: reader, help, commands: BOUNDING, saved: true };
}

// biome-ignore format: a line a field keeps the table readable
const SAMPLE = {
  n: { read: read.whole(1), argument: '<count>', commands: OBSERVED, help: 'number of examples' },
  risk: { read: read.nonNegative, argument: '<q>', group: 'risk', commands: [...OBSERVED, 'sample-size'], help: 'empirical risk: the mean loss on the examples' },
  accuracy: { read: share, argument: '<share>', group: 'risk', commands: OBSERVED, help: '1 − the empirical risk' },
  errors: { read: read.whole(0), argument: '<count>', group: 'risk', commands: OBSERVED, help: 'number of errors, under 0-1 loss' },
  epsilon: { read: read.positive, argument: '<gap>', group: 'goal', commands: ['sample-size'], help: 'how far above the risk the bound may lie' },
  target: { read: read.positive, argument: '<bound>', group: 'goal', commands: ['sample-size'], help: 'the bound to reach' },
} satisfies Record<string, FieldSpec>;

// biome-ignore format: a line a field
const COMPLEXITY = {
  hypotheses: { read: classSize, argument: '<count>', group: 'cost', commands: CLASSES, help: 'size of the class, such as 2^64' },
  bits: { read: codeLength, argument: '<length>', group: 'cost', commands: CLASSES, help: 'length in a prefix-free code (for a measured size, use --model-file)' },
  priorMass: { read: share, argument: '<mass>', group: 'cost', commands: CLASSES, help: 'prior probability of the hypothesis' },
  complexity: { read: read.cost, argument: '<nats>', group: 'cost', commands: CLASSES, help: 'ln(1/prior probability)' },
  modelFile: { read: read.text, argument: '<file>', group: 'cost', path: true, commands: CLASSES, help: 'a compressed model, whose size is its complexity' },
  kl: { read: read.cost, argument: '<nats>', group: 'cost', commands: DIVERGENCE, help: 'KL(posterior‖prior), summed over all weights' },
  klBits: { read: read.cost, argument: '<bits>', group: 'cost', commands: DIVERGENCE, help: 'the KL in bits' },
  klPerN: { read: read.cost, argument: '<nats>', group: 'cost', commands: RANDOMIZED, help: 'the KL divided by the n that the bound uses' },
  prior: { read: read.text, argument: '<file>', group: 'cost', path: true, commands: WITH_PRIOR, help: 'the prior (default with --losses: uniform)' },
  posterior: { read: read.text, argument: '<file|rule>', path: true, commands: RANDOMIZED, help: 'a file or, with --losses, optimal (default), prior, erm or gibbs:BETA' },
  normalize: { read: read.toggle, commands: WITH_PRIOR, help: 'scale given weights to sum to 1' },
  regularization: { read: read.nonNegative, argument: '<strength>', group: 'cost', commands: WITH_PRIOR, help: 'prior ∝ exp(−strength·penalty), from a penalty column' },
  logNormalizer: { read: read.finite, argument: '<lnZ>', commands: WITH_PRIOR, help: 'ln Z of that prior, if the class is larger than the list' },
  lambda: { read: read.lambdas, argument: '<values>', group: 'lambda', commands: ['catoni', 'sample-size', 'probit'], help: "Catoni's λ: a value, a list (1,2,5) or a schedule (ln(n))" },
  inverseTemperature: { read: read.lambdas, argument: '<values>', group: 'lambda', commands: ['catoni'], help: 'n/λ, which many papers call λ' },
} satisfies Record<string, FieldSpec>;

// biome-ignore format: a line a field
const FILES = {
  losses: { read: read.texts, argument: '<files...>', group: 'risk', path: true, commands: OBSERVED, help: 'losses as a matrix, a summary or a long table; - reads stdin' },
  layout: { read: read.oneOf(['matrix', 'summary', 'long']), argument: '<name>', commands: OBSERVED, help: 'matrix, summary or long (default: told by content)' },
  transpose: { read: read.toggle, commands: OBSERVED, help: 'a row of the matrix is a hypothesis' },
  shards: { read: read.toggle, commands: OBSERVED, help: 'several files are more examples, not more hypotheses' },
  correct: { read: read.toggle, group: 'cells', commands: OBSERVED, help: 'cells are scores: the loss is 1 − cell' },
  label: { read: read.text, argument: '<column>', group: 'cells', commands: [...OBSERVED, 'probit', 'surrogates', 'decode'], help: 'the column of true labels' },
  column: { read: read.texts, argument: '<field=name...>', commands: [...OBSERVED, 'sample-size'], help: 'the column to read, as risk=val_err or by its name alone' },
  separator: { read: read.oneOf(['comma', 'semicolon', 'tab', 'space']), argument: '<name>', commands: TABULAR, help: 'comma, semicolon, tab or space (default: told by content)' },
  header: { read: read.oneOf(['yes', 'no']), argument: '<yes|no>', commands: [...OBSERVED, 'probit', 'surrogates', 'decode'], help: 'whether the first row holds names (default: told by content)' },
} satisfies Record<string, FieldSpec>;

// biome-ignore format: a line a field
const NETWORKS = {
  mcSamples: { read: read.whole(1), argument: '<count>', group: 'estimate', commands: [...RANDOMIZED, 'probit'], help: 'weight draws behind the risk, each scored on all n examples' },
  draws: { read: read.text, argument: '<file>', group: 'estimate', path: true, commands: RANDOMIZED, help: 'a loss matrix with a column a weight draw' },
  exactRisk: { read: read.toggle, group: 'estimate', commands: RANDOMIZED, help: 'the risk is the exact mean over the posterior' },
  mcDelta: { read: read.failureProbability, argument: '<delta>', commands: [...RANDOMIZED, 'probit'], help: 'failure probability of the Monte Carlo estimate (default: 0.01)' },
  priorExamples: { read: read.whole(0), argument: '<count>', commands: WITH_PRIOR, help: 'how many of the --n examples trained the prior' },
  priorStd: { read: read.positive, argument: '<sigma>', group: 'spread', commands: RANDOMIZED, help: 'standard deviation of a Gaussian prior' },
  priorGrid: { read: read.positivePair, argument: '<C,b>', group: 'spread', commands: RANDOMIZED, help: 'pick the prior variance from C·exp(−j/b), and pay for it' },
  posteriorStd: { read: read.nonNegative, argument: '<sigma>', commands: RANDOMIZED, help: 'standard deviation of a Gaussian posterior' },
  fixedTensors: { read: read.texts, argument: '<globs...>', commands: RANDOMIZED, help: 'tensors that do not depend on the data' },
  dropout: { read: rate, argument: '<rate>', commands: RANDOMIZED, help: 'dropout rate, in prior and posterior alike' },
  dropoutTensors: { read: read.texts, argument: '<globs...>', commands: RANDOMIZED, help: 'tensors whose weights dropout masks to zero' },
} satisfies Record<string, FieldSpec>;

// biome-ignore format: a line a field
const PREDICTORS = {
  data: { read: read.text, argument: '<file>', path: true, commands: ['probit'], help: 'a table, LIBSVM, or JSON Lines of chains' },
  weights: { read: read.text, argument: '<file>', path: true, commands: ['probit'], help: 'weights to certify as they are (default: fit them)' },
  bias: { read: read.toggle, commands: ['probit'], help: 'append a feature that is always 1' },
  priorSplit: { read: properShare, argument: '<share>', commands: ['probit'], help: 'share of the rows that learn the scaling and the prior' },
  seed: { read: read.whole(0, 2 ** 31 - 1), argument: '<seed>', commands: ['probit'], help: 'seed of the split and the draws (default: 0)' },
  test: { read: read.text, argument: '<file>', path: true, commands: ['probit'], help: 'data whose error rates are printed beside the bound' },
  scores: { read: read.text, argument: '<file>', path: true, commands: ['surrogates', 'decode'], help: 'class scores, candidate lists or chains' },
  beta: { read: read.positive, argument: '<beta>', commands: ['surrogates'], help: 'inverse temperature of crf and softmax-margin (default: 1)' },
  hamming: { read: read.oneOf(['share', 'count']), argument: '<share|count>', commands: ['surrogates'], help: 'wrong positions of a chain, as a share (default) or a count' },
} satisfies Record<string, FieldSpec>;

// biome-ignore format: a line a field
const CERTIFICATE = {
  delta: { read: read.failureProbability, argument: '<delta>', commands: BOUNDING, help: 'failure probability (default: 0.05)' },
  bound: { read: read.text, argument: '<id>', commands: BOUNDING, help: 'the bound that is the certificate; pacbound explain lists them' },
  union: { read: atLeastOne, argument: '<count>', commands: BOUNDING, help: 'how many runs, priors or settings were tried' },
  maxLoss: { read: read.positive, argument: '<M>', commands: [...OBSERVED, 'sample-size'], help: 'losses lie in [0, M] (default: 1)' },
  twoSided: { read: read.toggle, commands: [...OBSERVED, 'probit'], help: 'also bound the risk from below' },
  vote: { read: read.toggle, commands: ['pac-bayes', 'compare'], help: 'bound the weighted majority vote (0-1 loss)' },
} satisfies Record<string, FieldSpec>;

const STATISTICS = {
  families: statistic(read.whole(1), 'the certificate is the least of this many families'),
  gridIndex: statistic(read.whole(1), 'the j of the prior variance picked from --prior-grid'),
  variance: statistic(read.nonNegative, 'unbiased sample variance of the loss'),
  meanSquare: statistic(read.nonNegative, 'mean of the squared loss'),
  excess: statistic(read.nonNegative, 'mean of max(0, loss − M/2)'),
  tandem: statistic(read.nonNegative, 'mean squared weight of the voters that err'),
};

/** The table in the sections that --help shows. */
export const SECTIONS: Record<string, Record<string, FieldSpec>> = {
  Sample: SAMPLE,
  Predictor: PREDICTORS,
  'Prior and complexity': COMPLEXITY,
  Certificate: CERTIFICATE,
  Files: FILES,
  'Networks and draws': NETWORKS,
};

const TABLE = { ...SAMPLE, ...COMPLEXITY, ...FILES, ...NETWORKS, ...PREDICTORS, ...CERTIFICATE, ...STATISTICS };

/** The values that the readers of a table give. Absent means not given: defaults are applied later. */
export type ValuesOf<Table extends Record<string, Pick<FieldSpec, 'read'>>> = {
  [Name in keyof Table]?: ReturnType<Table[Name]['read']>;
};

export type FieldName = keyof typeof TABLE;
export type Fields = ValuesOf<typeof TABLE>;
export const FIELDS: Record<FieldName, FieldSpec> = TABLE;
