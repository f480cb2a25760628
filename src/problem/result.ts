/** What the engine returns, and what `--format json` prints. Every field here is a promise to users' scripts. */

export const SCHEMA_VERSION = 1;

/** Whose risk a bound speaks of. */
export type Subject = 'hypothesis' | 'randomized' | 'vote' | 'deterministic' | 'difference';

export interface Remark {
  id: string;
  text: string;
  /** An assumption in a few words, where its id does not settle them. */
  readonly brief?: string;
}

/** The words are for a table alone: they are not enumerable, and so are in no JSON. */
export function briefly(brief: string | undefined, remark: Remark): Remark {
  return Object.defineProperty(remark, 'brief', { value: brief });
}

export interface Remarks {
  assumptions: Remark[];
  notes: Remark[];
}

/** The resolved numbers behind a certificate: enough to recompute it with no file and no step applied twice. */
export interface Inputs {
  /** The examples that the bound uses, without any that trained the prior. */
  n: number;
  /** In [0, maxLoss], before any Monte Carlo correction. */
  risk: number;
  /** The candidate's risk less the baseline's. `risk` then is that too, and losses lie in [−maxLoss, maxLoss]. */
  difference?: number;
  /** Present only for one hypothesis under 0-1 loss. */
  errors?: number;
  /** In nats. */
  kl?: number;
  /** ln(1/P(h)), in nats. */
  complexity?: number;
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
  lowerEnd?: Pick<Inputs, 'risk' | 'errors' | 'histogram' | 'drawHistogram'>;
  families?: number;
  gridIndex?: number;
  variance?: number;
  meanSquare?: number;
  excess?: number;
  tandem?: number;
  /** How often each loss occurred, or each cell of a grid. */
  histogram?: ({ values: number[] } | { cells: number[] }) & { counts: number[] };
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
}

export interface Certificate extends Row {
  confidence: number;
  hypothesis?: string;
  /** The worst slice, which the certificate is about. */
  slice?: string;
  /** A lower bound on 1 − risk, where scores or an accuracy were read. */
  accuracy?: number;
}

/** A part of the failure probability, and the choices among which it was divided. */
export interface BudgetEntry {
  id: 'bound' | 'monte-carlo';
  delta: number;
  splits?: { id: 'union' | 'families' | 'prior-grid' | 'lambda' | 'sides' | 'slices'; ways: number }[];
}

interface Outcome extends Remarks {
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

export interface Slice extends Pick<Row, 'risk' | 'value' | 'lower'> {
  name: string;
  n: number;
}

export interface Result extends Outcome {
  command: 'occam' | 'holdout' | 'pac-bayes' | 'catoni' | 'compare' | 'probit' | 'diff';
  inputs: Inputs;
  certificate: Certificate;
  /** The certificate's value as a sum. */
  parts: { risk: number; monteCarlo: number; complexity: number };
  bounds: Row[];
  /** They have an `n` where theirs differ. */
  hypotheses?: { name: string; risk: number; complexity: number; value: number; lower?: number | null; n?: number }[];
  posterior?: { name: string; risk: number; prior: number; mass: number }[];
  /** One line on what was read. */
  reading?: string;
  slices?: Slice[];
  /** A bound on the mean of the slices' risks. */
  macro?: number;
  /** `wins` counts the examples on which a model has the smaller loss. */
  models?: Record<'baseline' | 'candidate', { name: string; risk: number; wins: number }>;
  /** About how many examples would show the candidate to be better, where these only suggest it. */
  examplesToTell?: number;
  tensors?: TensorReading[];
  /** The regularized probit objective. */
  objective?: number;
  /** Rates on the data of `probit --test`: of the weights themselves, and under the noise. */
  test?: { n: number; error: number; risk: number };
}

export interface PlanInputs extends Pick<Inputs, 'kl' | 'complexity' | 'delta' | 'union' | 'maxLoss' | 'lambda'> {
  risk?: number;
  epsilon: number;
  /** The bound to reach; absent where no risk is expected. */
  target?: number;
  /** The chance of success that was asked for. */
  power?: number;
}

export interface PlanRow extends Pick<Row, 'id' | 'family' | 'subject' | 'lambda'> {
  n: number;
  /** In a plan for a power: the most errors that still reach the target. */
  maxErrors?: number;
}

export interface Plan extends Outcome {
  command: 'sample-size';
  inputs: PlanInputs;
  /** `power` is the chance that the plan succeeds, for a 0-1 loss whose true risk is the expected one. */
  certificate: PlanRow & { confidence: number; power?: number };
  bounds: PlanRow[];
}

export type Verdict = 'holds' | 'rounded' | 'understated' | 'over-limit';

/** What a finding repeats of its claim. */
export interface Claimed {
  name: string;
  reported: number;
  /** Where an accuracy is claimed, `reported` is 1 less it. */
  reportedAccuracy?: number;
  max?: number;
  source?: string;
  note?: string;
  file?: string;
  line?: number;
}

export interface Finding extends Claimed {
  bound: string;
  verdict: Verdict;
  recomputed: number;
  /** The slips that reproduce an understated value. */
  causes: Remark[];
  /** The n at which an understated claim would hold; null if there is none. */
  holdsAtN?: number | null;
  /** Tighter bounds of the same family that do support an understated claim. */
  supportedBy?: { id: string; value: number }[];
  /** Set where the fault is in what else a saved result states, and not in its value. */
  fault?: string;
}

export interface CheckResult {
  schemaVersion: typeof SCHEMA_VERSION;
  command: 'check';
  passed: boolean;
  claims: Finding[];
  notes: Remark[];
}

export interface SurrogateResult {
  schemaVersion: typeof SCHEMA_VERSION;
  command: 'surrogates';
  inputs: { n: number; beta: number; hamming?: 'share' | 'count' };
  losses: { id: string; mean: number }[];
  skipped: { id: string; reason: string }[];
  notes: Remark[];
}

export interface Labelling {
  labels: number[];
  expectedLoss: number;
}

export interface DecodeResult {
  schemaVersion: typeof SCHEMA_VERSION;
  command: 'decode';
  sequences: { map: Labelling; marginal: Labelling }[];
  notes: Remark[];
}
