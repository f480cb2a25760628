import type { Text } from '../problem/errors.js';
import type { Hypotheses } from '../problem/problem.js';
import type { Inputs, Remark, Subject } from '../problem/result.js';
import { rangeOf, type Statistic, savedIn } from '../statistics/statistic.js';

/** What a formula sees. Losses are scaled to [0, 1], and the risk is already corrected for Monte Carlo error. */
export interface Evidence {
  n: number;
  risk: number;
  /** The complexity c of a hypothesis, the KL of a posterior, or the log-ratio of one draw, in nats. */
  cost: number;
  /** One value of λ, for the bounds that have it. */
  lambda: number;
  /** Whole in a certificate; a plan uses the real number risk·n. */
  errors: number | undefined;
  /** Where the statistics are kept. */
  inputs: Inputs;
}

/** A symbol of a formula, with its value. */
export interface Term {
  symbol: string;
  meaning: string;
  value: number;
}

/** One entry of the catalogue. Tables, plans, checks, `explain` and the reference page all read these. */
export interface Bound {
  id: string;
  /** Bounds of one family follow from one random event, so the least of them is valid for free. */
  family: string;
  subject: Subject;
  /** The command whose table lists it. */
  command: 'occam' | 'pac-bayes' | 'catoni' | 'probit';
  summary: string;
  formula: string;
  conditions?: string;
  source: string;
  /** What every result that rests on it must say. */
  caveat?: Remark;
  /** What it alone assumes, where it is the certificate. */
  assumption?: Remark;
  /** Among many hypotheses it is computed only when it is asked for. */
  costly?: true;
  /** No table or plan has it unless it is asked for. */
  onRequest?: true;
  /** Where it is asked for, a table has no other row. */
  alone?: true;

  /** What it needs of the losses beside their mean. Its formulas get these from `statisticOf`. */
  needs?: Statistic[];
  /** What makes it tighter where the losses are known, although it works from their mean too. */
  prefers?: Statistic[];
  /** The log term that is added to ln(1/δ), such as ln ξ(n). */
  overhead?(n: number): number;
  /** Why the bound cannot be used, if it cannot. */
  refuses?(evidence: Evidence): Text | undefined;
  /** `nats` is ln(1/δ) with every choice paid for, plus the overhead. The result is not yet rounded or capped. */
  upper(evidence: Evidence, nats: number): number;
  lower?(evidence: Evidence, nats: number): number;
  /** The symbols of `formula` other than n, q, K, c, k, λ, δ and the logarithm whose value is `nats`. */
  terms?(evidence: Evidence, nats: number): Term[];
  /** The empirical risk that it starts from, in [0, 1], where that is not the mean over the posterior. */
  observed?(evidence: Evidence): number;
  /** It holds only for a posterior that was fixed before the data, and in return pays no KL. */
  fixedWeights?: true;
  /** It does not pay the complexity that its inputs hold. */
  ignoresComplexity?: true;
  /** A two-sided bound gives each side half of δ. */
  paysPerSide?: true;
  /** It inverts a tail or a gambler's wealth, so its formula has no term in δ that could be left out. */
  noLogTerm?: true;
  /** It is Catoni's bound at its best λ, and its term in n is the price of that choice. */
  atBestLambda?: true;
  /** It holds for all n at once. */
  anytime?: true;
  /** Its gap does not depend on the risk, so a plan needs none. */
  gapOnly?: true;
  /** Marks a bound with a λ, and gives the λ that reaches `target` with the fewest examples. */
  plannedLambda?(risk: number, target: number): number;
  /** How its best posterior is found, where that is not the Gibbs posterior that minimizes the bound itself. */
  posterior?: 'as-kl' | 'joint-errors' | 'stakes';
}

export function needsTwoExamples({ n }: Evidence): string | undefined {
  return n < 2 ? 'needs n ≥ 2' : undefined;
}

/** A statistic that the bound needs, for losses in [0, 1]. */
export function statisticOf<Value>({ inputs }: Evidence, statistic: Statistic<Value>): Value {
  return statistic.inUnits(savedIn(inputs, statistic) as Value, rangeOf(inputs));
}

/** What was gathered of these hypotheses for the bound. */
export function gatheredFor({ needs = [] }: Bound, { statistics }: Hypotheses): Hypotheses['statistics'] {
  return statistics.filter(({ name }) => needs.some((statistic) => statistic.name === name));
}

export function isAffordable({ id, costly }: Bound, asked: string | undefined): boolean {
  return !costly || id === asked;
}

/** The entries of a bound of the form risk ∓ gap. */
export function symmetric(
  gap: (evidence: Evidence, nats: number) => number,
): Pick<Bound, 'upper' | 'lower' | 'gapOnly'> {
  return {
    upper: (evidence, nats) => evidence.risk + gap(evidence, nats),
    lower: (evidence, nats) => evidence.risk - gap(evidence, nats),
    gapOnly: true,
  };
}
