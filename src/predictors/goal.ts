/** What a fit minimizes: a function of the empirical risk and of the KL from the prior. */
import { klUpper, klUpperSlopes } from '../numeric/kl.js';
import type { Objective } from '../numeric/lbfgs.js';
import { logXi } from '../numeric/moments.js';
import { logSpaced, minimizeOnGrid } from '../numeric/search.js';
import { Sum } from '../numeric/sums.js';

export type Goal = (risk: number, kl: number) => { value: number; riskSlope: number; klSlope: number };

/** The `kl` bound. `nats` is ln(1/δ). */
export function leastBound(n: number, nats: number): Goal {
  const overhead = logXi(n) + nats;
  return (risk, kl) => {
    const positive = Math.max(risk, 1e-300);
    const value = klUpper(positive, (kl + overhead) / n);
    const slopes = klUpperSlopes(positive, value);
    return { value, riskSlope: slopes.risk, klSlope: slopes.budget / n };
  };
}

export function regularized(n: number, lambda: number): Goal {
  return (risk, kl) => ({ value: risk + (lambda * kl) / n, riskSlope: 1, klSlope: lambda / n });
}

/** KL(N(weights, I)‖N(prior, I)) */
export function divergence(weights: Float64Array, prior: Float64Array): number {
  const sum = new Sum();
  for (let i = 0; i < weights.length; i++) sum.add((weights[i] - prior[i]) ** 2);
  return sum.value / 2;
}

/** The goal as a function of the weights, given the risk as one. */
export function objectiveOf(goal: Goal, risk: Objective, prior: Float64Array): Objective {
  return (weights, gradient) => {
    const { value, riskSlope, klSlope } = goal(risk(weights, gradient), divergence(weights, prior));
    for (let i = 0; i < weights.length; i++) gradient[i] = riskSlope * gradient[i] + klSlope * (weights[i] - prior[i]);
    return value;
  };
}

/** prior + factor·(weights − prior) */
export function rescaled(weights: Float64Array, prior: Float64Array, factor: number): Float64Array {
  return weights.map((weight, i) => prior[i] + factor * (weight - prior[i]));
}

/** The factor for `rescaled` that is best for the goal, among those whose KL is from 0.001 to 10n. */
export function bestFactor(
  goal: Goal,
  risk: (weights: Float64Array) => number,
  weights: Float64Array,
  prior: Float64Array,
  n: number,
): { factor: number; value: number } {
  const kl = divergence(weights, prior);
  const valueAt = (factor: number) => goal(risk(rescaled(weights, prior, factor)), kl * factor * factor).value;
  if (kl < 1e-290) return { factor: 1, value: valueAt(1) };
  const { at, value } = minimizeOnGrid(valueAt, logSpaced(Math.sqrt(0.001 / kl), Math.sqrt((10 * n) / kl), 12), 12);
  return { factor: at, value };
}
