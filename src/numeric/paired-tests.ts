/**
 * Tests of "this model is no better than that one", from their losses on the same examples. Each gives the logarithm of
 * a p-value, which is never below the exact one.
 */
import { logBinomialAtMost } from './binomial.js';
import { descend, type Rule } from './descent-path.js';
import { padLogChance } from './outward.js';

const RULE: Rule = { step: 0.25, tolerance: 1e-11, reach: 8 };

/** The exact sign test, for a model that is the better one on `wins` examples and the worse one on `defeats`. */
export function signTest(wins: number, defeats: number): number {
  return padLogChance(logBinomialAtMost(defeats, wins + defeats, 0.5));
}

/**
 * Gaffke's tail is Pr[G₀ + Σ dᵢGᵢ > 0] for exponential variables G. It is the integral of M(s)/s through the saddle
 * point, where M(s) = 1/((1 − s)·Π(1 − s·dᵢ)). With the tilt t = s/(1 − s), a difference d has the rate
 * s·d/(1 − s·d) = t·d/(1 + t·(1 − d)), and the rates add up to 1 at the saddle point. G₀ has the rate t.
 */
function saddleTilt(differences: Float64Array, start: number): number {
  // No rate is below −½, so the root lies in this bracket.
  let [low, high] = [0, 1 + differences.length / 2];
  let tilt = Math.min(start, high);
  for (let steps = 0; steps < 200; steps++) {
    let excess = tilt - 1;
    let slope = 1;
    for (let i = 0; i < differences.length; i++) {
      const damping = 1 / (1 + tilt * (1 - differences[i]));
      excess += tilt * differences[i] * damping;
      slope += differences[i] * damping * damping;
    }
    if (excess > 0) high = tilt;
    else low = tilt;
    const next = tilt - excess / slope;
    // Newton's steps double the digits, so the point after so short a step is as good as doubles allow.
    if (slope > 0 && Math.abs(next - tilt) < 1e-8 * tilt) return next;
    tilt = slope > 0 && next > low && next < high ? next : (low + high) / 2;
  }
  throw new Error("the saddle point of Gaffke's tail was not found");
}

function logTail(differences: Float64Array, tilt: number): number {
  // The first two rates are those of G₀ and of the pole 1/s.
  const rates = new Array<number>(differences.length + 2).fill(-1);
  rates[0] = tilt;
  let logPeak = Math.log1p(tilt);
  let curvature = tilt * tilt + 1;
  for (let i = 0; i < differences.length; i++) {
    const rate = (tilt * differences[i]) / (1 + tilt * (1 - differences[i]));
    rates[i + 2] = rate;
    logPeak += Math.log1p(rate);
    curvature += rate * rate;
  }
  const counts = rates.slice().fill(1);
  return logPeak + Math.log(descend(rates, counts, curvature, RULE).integral);
}

/** The sum and the sum of squares of the differences, with G₀'s difference of 1 among them. */
interface Moments {
  sum: number;
  squares: number;
}

/** Chernoff's bound on the log tail. For d ≤ 1, −ln(1 − s·d) is at most s·d + d²·(−ln(1 − s) − s). */
function logTailAtMost({ sum, squares }: Moments): number {
  const tilt = Math.max(0, -sum / squares);
  const s = tilt / (1 + tilt);
  return s * sum + squares * (Math.log1p(tilt) - s);
}

/**
 * An estimate of the log tail that errs on the low side. For d ≥ −1, −ln(1 − s·d) is at least s·d + d²·(s − ln(1 + s)),
 * which bounds ln M from below. The tail is M at the saddle point over a factor that grows no faster than ln M.
 */
function lowEstimateOfLogTail({ sum, squares }: Moments): number {
  const lead = Math.max(0, Math.min(0.5, -sum / squares));
  const s = lead / (1 - lead);
  const logPeak = s * sum + squares * (s - Math.log1p(s));
  return logPeak - Math.log(5 * (2 - logPeak));
}

/** The logarithms of the strictest and the loosest level that a p-value will be compared with. */
export interface Levels {
  strictest: number;
  loosest: number;
}

const EVERY_LEVEL: Levels = { strictest: Number.NEGATIVE_INFINITY, loosest: 0 };

/**
 * Gaffke's test on the differences of the losses, each in [−1, 1] and negative where the model is the better one. On
 * differences of −1, 0 and 1 it is the sign test. A p-value that is plainly below or above all the `levels` is only
 * bounded from above, which takes one pass.
 */
export function gaffkeTest(differences: Float64Array, levels = EVERY_LEVEL): number {
  let sum = 0;
  let squares = 0;
  for (let i = 0; i < differences.length; i++) {
    sum += differences[i];
    squares += differences[i] * differences[i];
  }
  // With no lead on average the tail is above ½, where no test rejects.
  if (sum >= 0) return 0;
  const moments = { sum: sum + 1, squares: squares + 1 };
  const atMost = padLogChance(logTailAtMost(moments));
  if (atMost < levels.strictest || lowEstimateOfLogTail(moments) > levels.loosest) return atMost;
  const start = Math.max(-moments.sum / moments.squares, 1 / Math.sqrt(moments.squares));
  return padLogChance(logTail(differences, saddleTilt(differences, start)));
}
