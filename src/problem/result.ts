/** What the engine returns, and what `--format json` prints. Every field here is a promise to users' scripts. */
import type { ReadingSummary } from './reading-summary.js';
import type { Guess, Remark } from './remarks/remark.js';

export type { Guess, Remark };

export const SCHEMA_VERSION = 1;

/** Whose risk a bound speaks of. */
export type Subject = 'hypothesis' | 'randomized' | 'vote' | 'deterministic' | 'difference';

export interface Remarks {
  assumptions: Remark[];
  notes: Remark[];
  /** Present whenever a file was read. */
  guesses?: Guess[];
}

export type Metric = 'precision' | 'recall' | 'f1';

/** The resolved numbers behind a certificate: enough to recompute it with no file and no step applied twice. */
export interface Inputs {
  /** The examples that the bound uses, without any that trained the prior. */
  n: number;
  /** In [0, maxLoss], before any Monte Carlo correction. */
  risk: number;
  /** The candidate's risk less the baseline's. `risk` then is that too, and losses lie in [−maxLoss, maxLoss]. */
  difference?: number;
  /** Beside a difference, the observed risks of the baseline and of the candidate. */
  modelRisks?: number[];
  /** Present only for one hypothesis under 0-1 loss. */
  errors?: number;
  /** In nats. */
  kl?: number;
  /** ln(1/P(h)), in nats. */
  complexity?: number;
  /** ln (dQ/dP) at the one network that was drawn, in nats. */
  logRatio?: number;
  /** The examples that the predictor is rebuilt from. They are not in `n`, and their cost is in `complexity`. */
  compressionSet?: number;
  /** The certificate holds at every n at once. */
  anytime?: true;
  /** The certificate is on the mean of the slices' risks. `risk` is that mean, and `n` counts all slices. */
  macro?: true;
  /** Under `macro`, the losses of each slice. */
  strata?: Stratum[];
  /** `n`, `errors` and `risk` are those of the examples that this metric is about, and bounds are on 1 less it. */
  metric?: Metric;
  /** The losses are the top of this range less a score. */
  scoreRange?: [low: number, high: number];
  delta: number;
  union?: number;
  maxLoss?: number;
  twoSided?: boolean;
  /** Absent where Catoni's bounds use the default grid. */
  lambda?: number | number[];
  mcSamples?: number;
  /** Each example had `mcSamples` draws of its own. */
  freshDraws?: boolean;
  /** The risks of the draws, where Gaffke's bound corrects their mean. */
  drawHistogram?: Inputs['histogram'];
  /** The risk was measured on this many of the n examples. */
  subsample?: number;
  mcDelta?: number;
  /** δ is divided among this many slices. */
  slices?: number;
  /** What the lower end starts from, where missing losses make it differ. */
  lowerEnd?: Pick<Inputs, 'risk' | 'errors' | 'histogram' | 'drawHistogram' | 'strata' | 'lossShares'>;
  families?: number;
  gridIndex?: number;
  variance?: number;
  meanSquare?: number;
  excess?: number;
  tandem?: number;
  /** Half of the Brier score of a vote's shares of the classes. */
  halfBrier?: number;
  /** The examples on which the vote errs or is tied. Without predicted labels, those on which half of its weight errs. */
  voteErrors?: number;
  /** The distribution of the loss of a random example and a hypothesis that is drawn from the posterior. */
  lossShares?: LossShares;
  /** How often each loss occurred, or each cell of a grid. */
  histogram?: ({ values: number[] } | { cells: number[] }) & { counts: number[] };
}

/** Distinct losses in ascending order, and the share of each. The shares sum to 1. */
export interface LossShares {
  values: number[];
  shares: number[];
}

/** One slice's part in the mean over slices. */
export interface Stratum {
  name: string;
  n: number;
  risk: number;
  histogram: NonNullable<Inputs['histogram']>;
}

export interface Row {
  id: string;
  family: string;
  subject: Subject;
  value: number;
  vacuous: boolean;
  /** Why the bound is vacuous. */
  cause?: string;
  /** The empirical risk that this row starts from. */
  risk: number;
  /** With `twoSided`; null where the bound has no lower end. */
  lower?: number | null;
  lambda?: number;
  /** n/λ */
  inverseTemperature?: number;
  /** All of its inputs, where it may rest on another hypothesis, posterior or n than the certificate. */
  inputs?: Inputs;
}

export interface Certificate extends Row {
  confidence: number;
  hypothesis?: string;
  /** The worst slice, which the certificate is about. */
  slice?: string;
  /** A lower bound on 1 − risk, where scores or an accuracy were read. */
  accuracy?: number;
  /** With a range of scores, a lower bound on the mean score, or on the candidate's gain. */
  score?: number;
}

/** A part of the failure probability, and the choices among which it was divided. */
export interface BudgetEntry {
  id: 'bound' | 'monte-carlo';
  delta: number;
  splits?: { id: 'union' | 'families' | 'prior-grid' | 'lambda' | 'sides' | 'slices'; ways: number }[];
}

export interface Outcome extends Remarks {
  schemaVersion: typeof SCHEMA_VERSION;
  budget: BudgetEntry[];
  skipped: { id: string; reason: string }[];
}

/** How one parameter of a network was read. */
export interface TensorReading {
  name: string;
  weights: number;
  posterior: string;
  prior: string;
  kl: number;
}

/** One of several hypotheses or slices, each with its own value of the certificate's bound. */
interface Entry extends Pick<Row, 'risk' | 'value' | 'lower'> {
  name: string;
  /** Its statistics, where the bound needs more than its risk and they are not those of the result's `inputs`. */
  inputs?: Partial<Inputs>;
}

export interface Slice extends Entry {
  n: number;
}

/** Under `macro` a slice has no bound of its own. */
export interface UnboundedSlice extends Pick<Slice, 'name' | 'n' | 'risk'> {
  value?: undefined;
  lower?: undefined;
}

/** The slices that have bounds of their own. */
export function boundedSlices({ slices }: Pick<Result, 'slices'>): Slice[] | undefined {
  return slices?.every((slice) => slice.value !== undefined) ? (slices as Slice[]) : undefined;
}

export interface ListedHypothesis extends Entry {
  complexity: number;
  /** Present where the hypotheses differ in their n. */
  n?: number;
  /** Present under regularization. */
  penalty?: number;
}

/** The empirical risks of a vote. */
export interface VoteRisks {
  /** The weighted mean of the members' risks. */
  members: number;
  /** How often two members, each drawn by its weight, err together. */
  tandem?: number;
  /** The vote's own, where the predicted labels show it. A tie counts as an error. */
  vote?: number;
  /** In its place, from losses alone: how often half of the weight errs. */
  voteAtMost?: number;
}

export interface Result extends Outcome {
  command: 'occam' | 'holdout' | 'pac-bayes' | 'catoni' | 'compare' | 'probit' | 'diff';
  inputs: Inputs;
  certificate: Certificate;
  /** The certificate's value as a sum. */
  parts: { risk: number; monteCarlo: number; complexity: number };
  bounds: Row[];
  hypotheses?: ListedHypothesis[];
  posterior?: { name: string; risk: number; prior: number; mass: number }[];
  /** One line on what was read. */
  reading?: string;
  read?: ReadingSummary;
  /** The class that `inputs.metric` is about. */
  positive?: string;
  slices?: Slice[] | UnboundedSlice[];
  /** A bound on the mean of the slices' risks. */
  macro?: number;
  /** `wins` counts the examples on which a model has the smaller loss. */
  models?: Record<'baseline' | 'candidate', { name: string; risk: number; wins: number }>;
  /** About how many examples would show the candidate to be better, where these only suggest it. */
  examplesToTell?: number;
  /** Where two models with 0-1 losses cannot be told apart: the observed numbers that a plan for a new test takes. */
  toPlan?: { difference: number; disagreement: number };
  voteRisks?: VoteRisks;
  tensors?: TensorReading[];
  /** The regularized probit objective. */
  objective?: number;
  /** Rates on the data of `probit --test`: of the weights themselves, and under the noise. */
  test?: { n: number; error: number; risk: number };
}
