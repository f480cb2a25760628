/** Stochastic gradient descent on the probit objective of a chain model. */
import type { Objective } from '../numeric/lbfgs.js';
import type { Random } from '../numeric/random.js';
import { type ChainModel, perturbed } from './chain-model.js';
import { rowLengths } from './features.js';
import { divergence, type Goal } from './goal.js';
import type { Progress } from './learner.js';
import { GradientSum } from './scorer.js';
import { Viterbi } from './viterbi.js';

/** A step makes this many draws of the weights, and scores each on as many sequences. */
const BATCH = 8;
const LEAST_STEPS = 400;
const EPOCHS = 20;
/** The size of the first step, in units of the noise on a weight. */
const FIRST_RATE = 0.1;
/** The bonus for a wrong position, in units of the noise on its score. The bias grows with its square. */
const NUDGE = 0.4;

/**
 * Estimates the probit risk and its gradient on a batch. The gradient is the difference between the labellings that win
 * when errors earn a bonus and when they pay it (McAllester, Hazan & Keshet 2010). Unlike loss × noise, its variance does
 * not grow with the number of weights.
 */
export function batchRisk(model: ChainModel, random: Random): Objective {
  const { features, states, truths } = model;
  const lengths = rowLengths(features);
  // A position's score also carries the noise of two transitions.
  const bonus = NUDGE * Math.hypot(lengths.reduce((sum, length) => sum + length) / lengths.length, Math.SQRT2);
  const viterbi = new Viterbi();
  const [worse, better] = [new Uint32Array(model.longest), new Uint32Array(model.longest)];
  return (weights, gradient) => {
    const sum = new GradientSum(features, gradient, states);
    const moves = model.transitionsIn(gradient);
    let risk = 0;
    for (let draw = 0; draw < BATCH; draw++) {
      const chainOf = model.chains(perturbed(weights, random));
      for (let pick = 0; pick < BATCH; pick++) {
        const sequence = random.below(truths.length);
        const truth = truths[sequence];
        const chain = chainOf(sequence);
        const most = viterbi.solve(chain, truth, bonus, worse).wrong;
        const fewest = viterbi.solve(chain, truth, -bonus, better).wrong;
        const share = 1 / (2 * truth.length * BATCH * BATCH);
        risk += (most + fewest) * share;
        if (most === fewest) continue;
        model.addPath(sum, moves, sequence, worse, share / bonus);
        model.addPath(sum, moves, sequence, better, -share / bonus);
      }
    }
    sum.finish();
    return risk;
  };
}

/** Adam, at a rate that falls to 0. */
export function descend(
  model: ChainModel,
  goal: Goal,
  { start, prior }: { start: Float64Array; prior: Float64Array },
  random: Random,
  progress: Progress,
): Float64Array {
  const steps = Math.max(LEAST_STEPS, Math.ceil((EPOCHS * model.truths.length) / BATCH ** 2));
  const estimate = batchRisk(model, random);
  const weights = start.slice();
  const gradient = new Float64Array(weights.length);
  const meanSlopes = new Float64Array(weights.length);
  const meanSquares = new Float64Array(weights.length);
  let risk = 0;
  for (let step = 1; step <= steps; step++) {
    // The goal's slopes are taken at a running mean, since one batch may hold no error at all.
    risk += (estimate(weights, gradient) - risk) / Math.min(step, 20);
    const { value, riskSlope, klSlope } = goal(risk, divergence(weights, prior));
    const rate = FIRST_RATE * (1 - step / steps);
    for (let i = 0; i < weights.length; i++) {
      const slope = riskSlope * gradient[i] + klSlope * (weights[i] - prior[i]);
      meanSlopes[i] += (slope - meanSlopes[i]) / Math.min(step, 10);
      meanSquares[i] += (slope * slope - meanSquares[i]) / Math.min(step, 200);
      if (meanSquares[i] > 0) weights[i] -= (rate * meanSlopes[i]) / Math.sqrt(meanSquares[i]);
    }
    progress(`probit fit, step ${step} of ${steps}: ${value.toPrecision(3)}`);
  }
  return weights;
}
