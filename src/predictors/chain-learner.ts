/** Chain predictors under unit Gaussian noise on their weights. Their probit risk has no closed form, and is drawn. */
import { minimize, type Objective } from '../numeric/lbfgs.js';
import { padSum } from '../numeric/outward.js';
import type { Random } from '../numeric/random.js';
import { Sum } from '../numeric/sums.js';
import { descend } from './chain-descent.js';
import { type ChainModel, perturbed } from './chain-model.js';
import { bestFactor, divergence, objectiveOf, regularized, rescaled } from './goal.js';
import type { Learner, Progress } from './learner.js';

/** Each call starts its stream of random numbers anew. The stream for `certifying` shares none with the others. */
type Streams = (use: 'certifying' | 'fitting' | 'choosing') => Random;

const START = { steps: 60, tolerance: 1e-4 };
const ROUGH_DRAWS = 16;
const DECIDING_DRAWS = 100;
/** To rank weights, a draw need not score many more sequences than this. The draws take turns, so all are scored. */
const SEQUENCES_PER_ROUGH_DRAW = 100;

/** The draws behind a certificate. With `fresh`, each sequence has `count` of its own; otherwise all share them. */
export interface Draws {
  count: number;
  fresh: boolean;
}

export function chainLearner(model: ChainModel, draws: Draws, stream: Streams, progress: Progress): Learner {
  const meanError = (weights: Float64Array, count: number, random: Random, stage: string, stride = 1) => {
    const sum = new Sum();
    for (let draw = 1; draw <= count; draw++) {
      sum.add(model.error(perturbed(weights, random), draw % stride, stride));
      progress(`${stage}, draw ${draw} of ${count}`);
    }
    return sum.value / count;
  };
  const roughStride = Math.min(ROUGH_DRAWS, Math.max(1, Math.floor(model.truths.length / SEQUENCES_PER_ROUGH_DRAW)));
  /** All weights meet the same noise, so that few draws can rank them. */
  const roughRisk = (weights: Float64Array, count = ROUGH_DRAWS) =>
    meanError(weights, count, stream('choosing'), 'comparing weights', roughStride);
  const certifiedError = (weights: Float64Array) => {
    const random = stream('certifying');
    if (!draws.fresh) return meanError(weights, draws.count, random, 'measuring the risk');
    const report = (sequence: number) =>
      progress(`measuring the risk, sequence ${sequence + 1} of ${model.truths.length}`);
    return model.freshError(weights, draws.count, random, report);
  };
  return {
    error: (weights) => model.error(weights),
    risk: (weights) => Math.min(1, padSum(certifiedError(weights))),
    roughRisk,
    /** A CRF at its best scale, or what stochastic descent makes of it: whichever is better. */
    fit(goal, prior) {
      const n = model.truths.length;
      let passes = 0;
      const crfLoss: Objective = (weights, gradient) => {
        progress(`CRF fit, pass ${++passes}`);
        return model.crfLoss(weights, gradient);
      };
      const crf = minimize(objectiveOf(regularized(n, 1), crfLoss, prior), prior, START).point;
      const start = rescaled(crf, prior, bestFactor(goal, roughRisk, crf, prior, n).factor);
      const end = descend(model, goal, { start, prior }, stream('fitting'), progress);
      const worth = (weights: Float64Array) =>
        goal(roughRisk(weights, DECIDING_DRAWS), divergence(weights, prior)).value;
      return worth(end) < worth(start) ? end : start;
    },
  };
}
