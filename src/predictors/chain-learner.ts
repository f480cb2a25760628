/** Chain predictors under unit Gaussian noise on their weights. Their probit risk has no closed form, and is drawn. */
import { minimize, type Objective } from '../numeric/lbfgs.js';
import { padSum } from '../numeric/outward.js';
import type { Random } from '../numeric/random.js';
import { Sum } from '../numeric/sums.js';
import { descend } from './chain-descent.js';
import { type ChainModel, perturbed } from './chain-model.js';
import { bestFactor, divergence, type Goal, objectiveOf, regularized, rescaled } from './goal.js';
import type { Learner, Progress } from './learner.js';

/** Each call starts its stream anew. `certifying` must share no numbers with the others. */
export interface Draws {
  count: number;
  certifying: () => Random;
  fitting: () => Random;
  choosing: () => Random;
}

const START = { steps: 60, tolerance: 1e-4 };
const ROUGH_DRAWS = 16;
const DECIDING_DRAWS = 100;

export class ChainLearner implements Learner {
  private readonly model: ChainModel;
  private readonly draws: Draws;
  private readonly progress: Progress;

  constructor(model: ChainModel, draws: Draws, progress: Progress) {
    this.model = model;
    this.draws = draws;
    this.progress = progress;
  }

  private meanError(weights: Float64Array, count: number, random: Random, stage: string): number {
    const sum = new Sum();
    for (let draw = 1; draw <= count; draw++) {
      sum.add(this.model.error(perturbed(weights, random)));
      this.progress(`${stage}, draw ${draw} of ${count}`);
    }
    return sum.value / count;
  }

  error(weights: Float64Array): number {
    return this.model.error(weights);
  }

  risk(weights: Float64Array): number {
    return Math.min(
      1,
      padSum(this.meanError(weights, this.draws.count, this.draws.certifying(), 'measuring the risk')),
    );
  }

  /** All weights meet the same noise, so that few draws can rank them. */
  roughRisk(weights: Float64Array, count = ROUGH_DRAWS): number {
    return this.meanError(weights, count, this.draws.choosing(), 'comparing weights');
  }

  /** A CRF at its best scale, or what stochastic descent makes of it: whichever is better. */
  fit(goal: Goal, prior: Float64Array): Float64Array {
    const { model, progress } = this;
    const n = model.truths.length;
    let passes = 0;
    const crfLoss: Objective = (weights, gradient) => {
      progress(`CRF fit, pass ${++passes}`);
      return model.crfLoss(weights, gradient);
    };
    const crf = minimize(objectiveOf(regularized(n, 1), crfLoss, prior), prior, START).point;
    const start = rescaled(crf, prior, bestFactor(goal, (weights) => this.roughRisk(weights), crf, prior, n).factor);
    const end = descend(model, goal, { start, prior }, this.draws.fitting(), progress);
    const worth = (weights: Float64Array) =>
      goal(this.roughRisk(weights, DECIDING_DRAWS), divergence(weights, prior)).value;
    return worth(end) < worth(start) ? end : start;
  }
}
