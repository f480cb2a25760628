/** Losses of one example with their slopes, made for speed. No certificate rests on them. */
import { dot } from '../numeric/lbfgs.js';
import { normalCdf, normalDensity } from '../numeric/normal.js';
import { largest } from '../numeric/sums.js';

/** Overwrites `slopes` with the derivative by each score. A lone score speaks for label 1 against label 0. */
export type FittingLoss = (scores: Float64Array, label: number, slopes: Float64Array) => number;

/** Cells of the table in a unit of z. */
const CELLS = 32;
/** A lead beyond this decides the contest, but for 1e-10. */
const DECISIVE = 9;
const NOISE_REACH = 5;
const TABLE_REACH = DECISIVE + NOISE_REACH;

/** For each cell, the four coefficients of the cubic that matches Φ and φ at its ends. */
function cubicsOfCdf(): Float64Array {
  const cubics = new Float64Array(4 * (2 * TABLE_REACH * CELLS + 1));
  for (let at = 0; at < cubics.length; at += 4) {
    const left = at / 4 / CELLS - TABLE_REACH;
    const right = left + 1 / CELLS;
    const rise = normalCdf(right) - normalCdf(left);
    const [enter, leave] = [normalDensity(left) / CELLS, normalDensity(right) / CELLS];
    cubics.set([normalCdf(left), enter, 3 * rise - 2 * enter - leave, enter + leave - 2 * rise], at);
  }
  return cubics;
}

/**
 * At each node, multiplies `wins` by Φ and writes φ/Φ (for a cell's width) into `ratios`. The nodes start at `place` and
 * lie whole cells apart, so they share their place within a cell, and the loop holds no call and no rounding.
 */
function contest(cubics: Float64Array, place: number, stride: number, wins: Float64Array, ratios: Float64Array): void {
  const cell = place | 0;
  const part = place - cell;
  for (let node = 0, at = 4 * cell; node < wins.length; node++, at = (at + stride) | 0) {
    const cubic = part * cubics[at + 3];
    const quadratic = cubics[at + 2] + cubic;
    const linear = cubics[at + 1] + part * quadratic;
    const cdf = cubics[at] + part * linear;
    wins[node] *= cdf;
    ratios[node] = (linear + part * (quadratic + cubic)) / cdf;
  }
}

/** The trapezoid rule, to an absolute error below 1e-5. */
function multiclassProbit(classes: number): FittingLoss {
  const step = classes <= 16 ? 0.5 : 0.25;
  const nodes = (2 * NOISE_REACH) / step + 1;
  const stride = 4 * step * CELLS;
  const cubics = cubicsOfCdf();
  const densities = new Float64Array(nodes).map((_, node) => normalDensity(node * step - NOISE_REACH));
  const total = densities.reduce((sum, density) => sum + density);
  const masses = densities.map((density) => density / total);
  const wins = new Float64Array(nodes);
  const ratios = Array.from({ length: classes }, () => new Float64Array(nodes));
  const rivals = new Uint32Array(classes);
  return (scores, label, slopes) => {
    let contested = 0;
    for (let node = 0; node < nodes; node++) wins[node] = masses[node];
    for (let rival = 0; rival < classes; rival++) slopes[rival] = 0;
    for (let rival = 0; rival < classes; rival++) {
      const lead = scores[label] - scores[rival];
      if (rival === label || lead >= DECISIVE) continue;
      if (!(lead > -DECISIVE)) return 1;
      contest(cubics, (lead + DECISIVE) * CELLS, stride, wins, ratios[contested]);
      rivals[contested++] = rival;
    }
    for (let i = 0; i < contested; i++) {
      const slope = CELLS * dot(wins, ratios[i]);
      slopes[rivals[i]] = slope;
      slopes[label] -= slope;
    }
    let loss = 0;
    for (let node = 0; node < nodes; node++) loss += masses[node] - wins[node];
    return loss;
  };
}

const binaryProbit: FittingLoss = (scores, label, slopes) => {
  const sign = 2 * label - 1;
  slopes[0] = -sign * normalDensity(scores[0]);
  return normalCdf(-sign * scores[0]);
};

const logistic: FittingLoss = (scores, label, slopes) => {
  const sign = 2 * label - 1;
  const margin = sign * scores[0];
  slopes[0] = -sign / (1 + Math.exp(margin));
  return Math.max(0, -margin) + Math.log1p(Math.exp(-Math.abs(margin)));
};

const crossEntropy: FittingLoss = (scores, label, slopes) => {
  const most = largest(scores);
  let total = 0;
  for (let i = 0; i < scores.length; i++) {
    slopes[i] = Math.exp(scores[i] - most);
    total += slopes[i];
  }
  for (let i = 0; i < scores.length; i++) slopes[i] /= total;
  slopes[label] -= 1;
  return most - scores[label] + Math.log(total);
};

export function fittingLosses(outputs: number): { probit: FittingLoss; convex: FittingLoss } {
  return outputs === 1
    ? { probit: binaryProbit, convex: logistic }
    : { probit: multiclassProbit(outputs), convex: crossEntropy };
}
