/** One bound on one set of inputs. */
import type { Bound, Evidence } from '../bounds/bound.js';
import { defaultLambdas } from '../bounds/catoni.js';
import { metricLoss } from '../bounds/metric.js';
import { roundDown, roundUp, stretched } from '../numeric/outward.js';
import type { Text } from '../problem/errors.js';
import type { Inputs, Row } from '../problem/result.js';
import { grouped } from '../problem/words.js';
import { rangeOf, savedIn } from '../statistics/statistic.js';
import { correctedRisk } from './estimate.js';
import { boundNats } from './ledger.js';

/** What the predictor pays, in nats, for having been chosen after the data was seen. */
function costOf({ logRatio, kl, complexity }: Inputs): number {
  if (logRatio !== undefined) return Math.max(0, logRatio);
  return kl ?? complexity ?? Number.POSITIVE_INFINITY;
}

export function evidenceOf(inputs: Inputs): Evidence {
  return {
    n: inputs.n,
    risk: correctedRisk(inputs),
    cost: costOf(inputs),
    lambda: 1,
    errors: inputs.errors,
    inputs,
  };
}

export function lambdasOf({ lambda, n }: Inputs): number[] {
  return typeof lambda === 'number' ? [lambda] : (lambda ?? defaultLambdas(n));
}

export function natsFor(bound: Bound, inputs: Inputs): number {
  return boundNats(bound, inputs) + (bound.overhead?.(inputs.n) ?? 0);
}

/** Why the bound cannot be used on these inputs, if it cannot. */
export function refusal(bound: Bound, inputs: Inputs, evidence = evidenceOf(inputs)): Text | undefined {
  const lacking = bound.needs?.find((statistic) => savedIn(inputs, statistic) === undefined);
  if (lacking) return lacking.lacking;
  if (!bound.plannedLambda) return bound.refuses?.(evidence);
  return bound.refuses?.({ ...evidence, lambda: Math.max(...lambdasOf(inputs)) });
}

/** The bound before rounding and capping. It leaves the best λ in `evidence`. */
export function rawUpper(bound: Bound, inputs: Inputs, evidence: Evidence, nats: number): number {
  if (!bound.plannedLambda) return bound.upper(evidence, nats);
  let least = Number.POSITIVE_INFINITY;
  let best: number | undefined;
  for (const lambda of lambdasOf(inputs)) {
    evidence.lambda = lambda;
    if (bound.refuses?.(evidence)) continue;
    const value = bound.upper(evidence, nats);
    if (value < least || best === undefined) [least, best] = [value, lambda];
  }
  evidence.lambda = best ?? 1;
  return least;
}

/** With no example or an infinite cost, the bound is vacuous and its formula could give NaN. */
export function isVacuousOutright({ fixedWeights }: Bound, { n, cost }: Evidence): boolean {
  return n === 0 || (cost === Number.POSITIVE_INFINITY && !fixedWeights);
}

/** The upper bound in [0, M], rounded outward. */
export function upperValue(
  bound: Bound,
  inputs: Inputs,
  evidence = evidenceOf(inputs),
  nats = natsFor(bound, inputs),
): number {
  const raw = isVacuousOutright(bound, evidence) ? 1 : rawUpper(bound, inputs, evidence, nats);
  if (Number.isNaN(raw)) throw new Error(`${bound.id} gave NaN for ${JSON.stringify(inputs)}`);
  return stretched(roundUp(metricLoss(Math.min(1, raw), inputs.metric)), rangeOf(inputs), 1);
}

/** The inputs that the lower end starts from. They differ only where losses were missing. */
export function atLowerEnd(inputs: Inputs): Inputs {
  return inputs.lowerEnd ? { ...inputs, ...inputs.lowerEnd } : inputs;
}

export function lowerValue(bound: Bound, given: Inputs): number | null {
  if (!bound.lower) return null;
  if (given.n === 0) return rangeOf(given).low;
  const inputs = atLowerEnd(given);
  const evidence = evidenceOf(inputs);
  const raw = bound.lower({ ...evidence, risk: correctedRisk(inputs, 'lower') }, natsFor(bound, inputs));
  return stretched(roundDown(metricLoss(Math.max(0, raw), inputs.metric), evidence.risk), rangeOf(inputs), -1);
}

function costName({ logRatio, kl }: Inputs): string {
  if (logRatio !== undefined) return 'log-ratio';
  return kl === undefined ? 'complexity' : 'KL';
}

function vacuousCause(bound: Bound, inputs: Inputs, { cost, risk, n }: Evidence): string {
  const term = costName(inputs);
  if (n === 0)
    return inputs.metric ? `no example counts toward the ${inputs.metric}` : 'no example is left for the bound';
  if (bound.fixedWeights) return `the vote has too few right answers for this δ and n = ${grouped(n)}`;
  if (cost === Number.POSITIVE_INFINITY)
    return inputs.kl === undefined ? 'the prior gives the hypothesis no mass' : 'the KL is infinite';
  if (risk >= 1) return 'the empirical risk is the largest possible';
  if (cost > n / 2) return `the ${term} is too large for n = ${grouped(n)}`;
  return `at this risk, ${term} and δ, the formula exceeds the largest loss for n = ${grouped(n)}`;
}

export function rowOf(bound: Bound, inputs: Inputs): Row {
  const evidence = evidenceOf(inputs);
  if (bound.plannedLambda) evidence.lambda = Math.max(...lambdasOf(inputs));
  const value = upperValue(bound, inputs, evidence);
  const { id, family } = bound;
  const subject = inputs.difference === undefined ? bound.subject : 'difference';
  const risk = bound.observed
    ? bound.observed(evidence) * (inputs.maxLoss ?? 1)
    : metricLoss(inputs.risk, inputs.metric);
  const row: Row = { id, family, subject, value, vacuous: value >= (inputs.maxLoss ?? 1), risk };
  if (row.vacuous) row.cause = vacuousCause(bound, inputs, evidence);
  if (inputs.twoSided) row.lower = lowerValue(bound, inputs);
  if (bound.plannedLambda) {
    row.lambda = evidence.lambda;
    row.inverseTemperature = inputs.n / evidence.lambda;
  }
  return row;
}
