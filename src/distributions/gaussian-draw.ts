/** ρ = ln(dQ/dP) at one draw of the weights from a diagonal Gaussian Q, summed in one pass over blocks of weights. */
import { chiSquareTails } from '../numeric/chi-square.js';
import { normalCdf } from '../numeric/normal.js';
import { padSum } from '../numeric/outward.js';
import { Sum } from '../numeric/sums.js';
import type { Gaussians } from './gaussian.js';

/** Stored weights. Each lies within its `rounding` of the weight that was drawn. */
export interface DrawnBlock {
  values: Float64Array;
  rounding: Float64Array;
}

/** A true draw is refused with a chance of no more than a few times this. */
const IMPLAUSIBLE = 1e-9;

/** z stands for a weight's distance from a mean, in standard deviations. */
export class DrawSums {
  /** The weights with a spread under both Gaussians. Any other makes ρ infinite. */
  weights = 0;
  /** Σ z² under the prior, from which ρ at another common prior variance follows. */
  priorSquares = 0;
  /** The least and the largest Σ z² under the posterior of any weights that round to the stored ones. */
  leastSquares = 0;
  mostSquares = 0;
  private readonly total = new Sum();
  /** The size of the terms that cancel in the total, whose rounding stays behind in it. */
  private cancelled = 0;
  private isInfinite = false;
  /** While every weight equals its mean: the log of the chance that a draw would round to that. */
  private logChanceOfMean: number | undefined = 0;

  add(drawn: DrawnBlock, posterior: Gaussians, prior: Gaussians, count: number): void {
    const { values, rounding } = drawn;
    let weights = 0;
    let priorSquares = 0;
    let leastSquares = 0;
    let mostSquares = 0;
    let cancelled = 0;
    for (let i = 0; i < count; i++) {
      const scale = 1 / posterior.deviation[i];
      const priorScale = 1 / prior.deviation[i];
      const z = (values[i] - posterior.mean[i]) * scale;
      const priorZ = (values[i] - prior.mean[i]) * priorScale;
      const logNarrowing = Math.log(prior.deviation[i] * scale);
      const logRatio = logNarrowing + ((priorZ - z) * (priorZ + z)) / 2;
      // The log ratio is quadratic in the weight, so its slope and its curvature say how much rounding can hide.
      const slope = Math.abs(priorZ * priorScale - z * scale);
      const curvature = Math.abs(priorScale * priorScale - scale * scale);
      const term = logRatio + rounding[i] * (slope + (rounding[i] * curvature) / 2);
      if (!Number.isFinite(term)) {
        this.isInfinite = true;
        continue;
      }
      this.total.add(term);
      const doubt = rounding[i] * scale;
      const nearest = Math.max(0, Math.abs(z) - doubt);
      const farthest = Math.abs(z) + doubt;
      weights++;
      priorSquares += priorZ * priorZ;
      leastSquares += nearest * nearest;
      mostSquares += farthest * farthest;
      cancelled += 1 + Math.abs(logNarrowing) + farthest * farthest + priorZ * priorZ;
    }
    this.weights += weights;
    this.priorSquares += priorSquares;
    this.leastSquares += leastSquares;
    this.mostSquares += mostSquares;
    this.cancelled += cancelled;
    this.compareWithMean(drawn, posterior, count);
  }

  private compareWithMean({ values, rounding }: DrawnBlock, { mean, deviation }: Gaussians, count: number): void {
    for (let i = 0; i < count && this.logChanceOfMean !== undefined; i++) {
      if (values[i] !== mean[i]) this.logChanceOfMean = undefined;
      else this.logChanceOfMean += Math.log1p(-2 * normalCdf(-rounding[i] / deviation[i]));
    }
  }

  /** Whether the weights are the posterior's mean, and rounding cannot explain that. */
  get isTheMean(): boolean {
    // A network has up to a thousand tensors, and each is tested.
    return this.logChanceOfMean !== undefined && this.logChanceOfMean < Math.log(IMPLAUSIBLE / 1000);
  }

  /** ρ, with what rounding may hide, and moved up by the error of the sum. */
  get logRatio(): number {
    if (this.isInfinite) return Number.POSITIVE_INFINITY;
    const { value } = this.total;
    return value + (padSum(Math.abs(value), 4 * this.cancelled) - Math.abs(value));
  }
}

/**
 * Where the weights of a whole network lie too near the posterior's mean or too far from it to be a draw, gives their
 * root mean square distance in standard deviations, which for a draw is about 1.
 */
export function implausibleDistance(parts: DrawSums[]): number | undefined {
  const total = (key: 'weights' | 'leastSquares' | 'mostSquares') => parts.reduce((sum, part) => sum + part[key], 0);
  const [weights, least, most] = [total('weights'), total('leastSquares'), total('mostSquares')];
  if (weights === 0) return undefined;
  if (chiSquareTails(weights, most).below < IMPLAUSIBLE) return Math.sqrt(most / weights);
  if (chiSquareTails(weights, least).above < IMPLAUSIBLE) return Math.sqrt(least / weights);
  return undefined;
}
