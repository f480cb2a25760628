/** From examples to the risk and the KL of a Gaussian posterior, which is given or fitted. */
import { padSum } from '../numeric/outward.js';
import { chainLearner, type Draws } from '../predictors/chain-learner.js';
import { ChainModel } from '../predictors/chain-model.js';
import { countExamples, type Examples, pickExamples } from '../predictors/examples.js';
import { featuresOf, learnScaling, type Scaling } from '../predictors/features.js';
import { bestFactor, divergence } from '../predictors/goal.js';
import type { Learner, Progress } from '../predictors/learner.js';
import { LinearLearner } from '../predictors/linear.js';
import {
  countWeights,
  MOST_WEIGHTS,
  type Predictor,
  type PredictorShape,
  shapeFor,
  widened,
} from '../predictors/predictor.js';
import { InputError } from '../problem/errors.js';
import type { Data } from '../problem/problem.js';
import { noRescalingHelps, priorSplit, rescalingHelps } from '../problem/remarks/predictors.js';
import type { Remark, Result } from '../problem/result.js';
import { counted, grouped } from '../problem/words.js';
import { boundGoal, checkOptions, fittingGoal, type ProbitOptions, splitRows, streamOf } from './probit-options.js';

const DEFAULT_DRAWS = 2000;
/** A fresh draw counts once for each sequence, so far fewer are needed. */
const DEFAULT_FRESH_DRAWS = 20;

interface ProbitTask {
  examples: Examples;
  /** Certified as it is. Without it, one is fitted. */
  given?: Predictor;
  /** With the classes of `examples`. Sparse rows may be wider. */
  test?: Examples;
  /** Use only this many of the examples, drawn with the seed. */
  rows?: number;
}

/** The flags, the n of the bound, and the draws that measure the risk of chains. */
type Run = ProbitOptions & { n: number; draws: Draws; progress: Progress };

function checkSize(shape: PredictorShape): void {
  const weights = countWeights(shape);
  if (weights <= MOST_WEIGHTS) return;
  const fault = `${counted(shape.width, 'feature')} make ${grouped(weights)} weights, and the limit is ${grouped(MOST_WEIGHTS)}.`;
  throw new InputError('limit', fault, { remedy: 'Number the features without gaps, or hash them to fewer.' });
}

function learnerOf(examples: Examples, shape: PredictorShape & { scaling?: Scaling }, run: Run): Learner {
  const { rows, labels, sequences } = examples;
  const features = featuresOf({ ...rows, width: shape.width }, shape.bias, shape.scaling);
  if (!sequences) return new LinearLearner(features, labels, shape.outputs, run.progress);
  const model = new ChainModel(features, labels, sequences, shape.outputs);
  return chainLearner(model, run.draws, (use) => streamOf(run, use), run.progress);
}

/** The predictor before its fit: weights at the centre of the prior. */
function untrained(examples: Examples, priorRows: Uint32Array, run: Run): Predictor {
  const shape = shapeFor(examples, run.bias === true);
  checkSize(shape);
  const origin = new Float64Array(countWeights(shape));
  if (priorRows.length === 0) return { ...shape, priorRows, prior: origin, weights: origin };
  const aside = pickExamples(examples, priorRows);
  const scaling = learnScaling(aside.rows);
  const prior = learnerOf(aside, { ...shape, scaling }, run).fit(fittingGoal(run, priorRows.length, run.n), origin);
  return { ...shape, scaling, priorRows, prior, weights: prior };
}

function testRates(test: Examples, predictor: Predictor, run: Run): Result['test'] {
  const width = Math.max(predictor.width, test.rows.width);
  checkSize({ ...predictor, width });
  const wide = widened(predictor, width);
  const learner = learnerOf(test, wide, run);
  return { n: countExamples(test), error: learner.error(wide.weights), risk: learner.risk(wide.weights) };
}

/** Only the length of the weights sets how much the noise matters, and few trainers choose it for a bound. */
function rescalingNote(learner: Learner, { weights, prior, priorRows, chain }: Predictor, run: Run): Remark {
  const goal = boundGoal(run, run.n);
  const now = goal(learner.roughRisk(weights), divergence(weights, prior)).value;
  const { factor, value } = bestFactor(goal, (scaled) => learner.roughRisk(scaled), weights, prior, run.n);
  if (!(value < 0.995 * now)) return noRescalingHelps();
  return rescalingHelps({ factor, bound: value, hasLearntPrior: priorRows.length > 0, isDrawn: chain });
}

export function measureProbit(task: ProbitTask, fields: ProbitOptions, progress: Progress) {
  const { examples, given, test, rows } = task;
  checkOptions(fields, examples.sequences !== undefined, rows);
  const { priorRows, boundRows } = splitRows(fields, countExamples(examples), rows, given?.priorRows);
  const n = boundRows.length;
  const goal = fittingGoal(fields, n);
  const fresh = fields.freshDraws === true;
  const draws = { count: fields.mcSamples ?? (fresh ? DEFAULT_FRESH_DRAWS : DEFAULT_DRAWS), fresh };
  const run = { ...fields, n, draws, progress };
  const start = given ?? untrained(examples, priorRows, run);
  const learner = learnerOf(pickExamples(examples, boundRows), start, run);
  const predictor = given ?? { ...start, weights: learner.fit(goal, start.prior) };
  const risk = learner.risk(predictor.weights);
  const kl = padSum(divergence(predictor.weights, predictor.prior));
  const data: Data = {
    measured: { n, risk, kl, ...(predictor.chain && { mcSamples: draws.count }) },
    split: priorRows.length > 0,
    details: {
      ...(fields.lambda && { objective: goal(risk, kl).value }),
      ...(test && { test: testRates(test, predictor, run) }),
    },
    notes: [
      ...(priorRows.length > 0 ? [priorSplit(priorRows.length, n)] : []),
      ...(given ? [rescalingNote(learner, given, run)] : []),
    ],
  };
  return { data, predictor };
}
