/** Binary and multiclass linear predictors under unit Gaussian noise on their weights. */
import { dot, minimize, type Objective } from '../numeric/lbfgs.js';
import { normalCdf } from '../numeric/normal.js';
import { LEAST_RISK, padSum } from '../numeric/outward.js';
import { Sum } from '../numeric/sums.js';
import { type Features, rowLengths } from './features.js';
import { fittingLosses } from './fitting-losses.js';
import { type Goal, objectiveOf, regularized } from './goal.js';
import type { Learner, Progress } from './learner.js';
import { probitLoss } from './probit-loss.js';
import { GradientSum, scorer } from './scorer.js';

const START = { steps: 200, tolerance: 1e-3 };
const FINISH = { steps: 2000, tolerance: 1e-9 };

const lengthOf = (vector: Float64Array) => Math.sqrt(dot(vector, vector));

export class LinearLearner implements Learner {
  private readonly features: Features;
  private readonly labels: Uint32Array;
  private readonly outputs: number;
  private readonly progress: Progress;
  private readonly lengths: Float64Array;
  private readonly losses: ReturnType<typeof fittingLosses>;

  /** `outputs` is the number of weight vectors: 1 for a binary predictor, else one for each class. */
  constructor(features: Features, labels: Uint32Array, outputs: number, progress: Progress) {
    this.features = features;
    this.labels = labels;
    this.outputs = outputs;
    this.progress = progress;
    this.lengths = rowLengths(features);
    this.losses = fittingLosses(outputs);
  }

  /** The mean of a loss of the scores over ‖x‖. A row of zeros has no scores, and counts as an error. */
  private mean(weights: Float64Array, loss: (scores: Float64Array, label: number, row: number) => number): number {
    const { labels, lengths, outputs } = this;
    const score = scorer(this.features, weights, outputs);
    const scores = new Float64Array(outputs);
    const sum = new Sum();
    for (let row = 0; row < labels.length; row++) {
      score(row, scores, 0);
      for (let output = 0; output < outputs; output++) scores[output] /= lengths[row];
      sum.add(lengths[row] > 0 ? loss(scores, labels[row], row) : 1);
    }
    return sum.value / labels.length;
  }

  error(weights: Float64Array): number {
    return this.mean(weights, (scores, label) =>
      this.outputs === 1
        ? Number((2 * label - 1) * scores[0] <= 0)
        : Number(scores.some((score, rival) => rival !== label && score >= scores[label])),
    );
  }

  risk(weights: Float64Array): number {
    const { offset } = this.features;
    const shift = offset ? lengthOf(offset) : 0;
    const norm = lengthOf(weights);
    const risk = this.mean(weights, (scores, label, row) => {
      // The terms of a score may cancel, and their rounding stays behind in it.
      const doubt = padSum(0, norm * (1 + (2 * shift) / this.lengths[row]));
      return this.outputs === 1 ? normalCdf(doubt - (2 * label - 1) * scores[0]) : probitLoss(scores, label, doubt);
    });
    return Math.min(1, Math.max(LEAST_RISK, padSum(risk)));
  }

  roughRisk(weights: Float64Array): number {
    const slopes = new Float64Array(this.outputs);
    return this.mean(weights, (scores, label) => this.losses.probit(scores, label, slopes));
  }

  /** The mean of one of the fitting losses, with its gradient. */
  meanLoss(kind: 'probit' | 'convex'): Objective {
    const { features, labels, lengths, outputs } = this;
    const loss = this.losses[kind];
    const slopes = new Float64Array(outputs);
    return (weights, gradient) => {
      const sum = new GradientSum(features, gradient, outputs);
      const value = this.mean(weights, (scores, label, row) => {
        const one = loss(scores, label, slopes);
        sum.addAll(row, slopes, 0, 1 / (lengths[row] * labels.length));
        return one;
      });
      sum.finish();
      return value;
    };
  }

  /** The goal is not convex, so it is descended from the prior and from a convex fit, and the better end is kept. */
  fit(goal: Goal, prior: Float64Array): Float64Array {
    const reported = (stage: string, objective: Objective): Objective => {
      let passes = 0;
      return (weights, gradient) => {
        const value = objective(weights, gradient);
        this.progress(`${stage}, pass ${++passes}: ${value.toPrecision(6)}`);
        return value;
      };
    };
    const convex = objectiveOf(regularized(this.labels.length, 1), this.meanLoss('convex'), prior);
    const probit = objectiveOf(goal, this.meanLoss('probit'), prior);
    const start = minimize(reported('logistic fit', convex), prior, START).point;
    const fromConvex = minimize(reported('probit fit 1 of 2', probit), start, FINISH);
    const fromPrior = minimize(reported('probit fit 2 of 2', probit), prior, FINISH);
    return fromConvex.value < fromPrior.value ? fromConvex.point : fromPrior.point;
  }
}
