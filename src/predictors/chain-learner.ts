/** Chain predictors under unit Gaussian noise on their weights. Their probit risk has no closed form, and is drawn. */
import { minimize, type Objective } from '../numeric/lbfgs.js';
import { padSum } from '../numeric/outward.js';
import type { Random } from '../numeric/random.js';
import { Sum } from '../numeric/sums.js';
import { descend } from './chain-descent.js';
import { type ChainModel, perturbed } from './chain-model.js';
import { bestFactor, divergence, objectiveOf, regularized, rescaled } from './goal.js';
import type { Learner, Progress } from './learner.js';

/** Each call starts a stream anew. That for `certifying` must share no numbers with the others. */
type Streams = (use: 'certifying' | 'fitting' | 'choosing') => Random;

const START = { steps: 60, tolerance: 1e-4 };
const ROUGH_DRAWS = 16;
const DECIDING_DRAWS = 100;

/** `draws` is the number of draws behind a certificate. */
export function chainLearner(model: ChainModel, draws: number, stream: Streams, progress: Progress): Learner {
  const meanError = (weights: Float64Array, count: number, random: Random, stage: string) => {
    const sum = new Sum();
    for (let draw = 1; draw <= count; draw++) {
      sum.add(model.error(perturbed(weights, random)));
      progress(`${stage}, draw ${draw} of ${count}`);
    }
    return sum.value / count;
  };
  /** All weights meet the same noise, so that few draws can rank them. */
  const roughRisk = (weights: Float64Array, count = ROUGH_DRAWS) =>
    meanError(weights, count, stream('choosing'), 'comparing weights');
  return {
    error: (weights) => model.error(weights),
    risk: (weights) => Math.min(1, padSum(meanError(weights, draws, stream('certifying'), 'measuring the risk'))),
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
