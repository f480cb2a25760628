import { expect, test } from 'vitest';
import { measureProbit } from '../../src/engine/probit.ts';
import { minimize } from '../../src/numeric/lbfgs.ts';
import { Random } from '../../src/numeric/random.ts';
import { batchRisk } from '../../src/predictors/chain-descent.ts';
import { chainLearner } from '../../src/predictors/chain-learner.ts';
import { ChainModel } from '../../src/predictors/chain-model.ts';
import { pickExamples } from '../../src/predictors/examples.ts';
import { featuresOf, learnScaling } from '../../src/predictors/features.ts';
import { divergence, leastBound, rescaled } from '../../src/predictors/goal.ts';
import {
  countWrong,
  dot,
  enumerate,
  examplesOf,
  largestDifference,
  mean,
  numericGradient,
  range,
  silent,
  vector,
} from './helpers.ts';

const STATES = 3;

/** Sticky states, each seen through a noisy indicator. */
function sequencesOf(count, seed) {
  const random = new Random(seed);
  return range(count).map(() => {
    let state = random.below(STATES);
    const labels = range(1 + random.below(4)).map(() => {
      if (random.uniform() < 0.3) state = random.below(STATES);
      return state;
    });
    return {
      labels,
      features: labels.map((label) => vector(random, STATES, 0.6).map((noise, i) => noise + Number(i === label))),
    };
  });
}

function examplesFrom(sequences) {
  const joined = (name) => sequences.flatMap((sequence) => sequence[name]);
  return examplesOf(
    joined('features'),
    joined('labels'),
    STATES,
    sequences.map(({ labels }) => labels.length),
  );
}

function modelOf(sequences, centred = false) {
  const { rows, labels, sequences: starts } = examplesFrom(sequences);
  return new ChainModel(featuresOf(rows, centred, centred ? learnScaling(rows) : undefined), labels, starts, STATES);
}

const sizeOf = ({ features }) => STATES * (features.width + STATES);

function learnerOf(model, count, seed = 0, fresh = false) {
  const stream = (use) => new Random(seed, ['certifying', 'fitting', 'choosing'].indexOf(use));
  return chainLearner(model, { count, fresh }, stream, silent);
}

test('the drawn risk is the mean Hamming loss of noisy weights, by enumeration', () => {
  const sequences = sequencesOf(5, 1);
  const random = new Random(9);
  const weights = vector(random, 2 * STATES * STATES);
  const errorOf = (drawn) =>
    mean(
      sequences.map(({ features, labels }) => {
        const unary = features.flatMap((x) => range(STATES).map((state) => dot(x, drawn.subarray(state * STATES))));
        const all = enumerate({ states: STATES, unary, transition: drawn.subarray(STATES * STATES) });
        return (
          countWrong(all.reduce((best, next) => (next.score > best.score ? next : best)).labels, labels) / labels.length
        );
      }),
    );
  const learner = learnerOf(modelOf(sequences), 20_000);
  const draws = range(1500).map(() => weights.map((weight) => weight + random.normal()));
  const errors = draws.map(errorOf);
  expect(
    largestDifference(
      draws.map((drawn) => learner.error(drawn)),
      errors,
    ),
  ).toBeLessThan(1e-15);
  expect(Math.abs(learner.risk(weights) - mean(errors))).toBeLessThan(0.02);
});

test.each([
  ['as they are', false],
  ['centred, with a bias', true],
])('fresh draws estimate the same risk as shared ones, on sparse features %s', (_, centred) => {
  // Each sequence uses two of twelve features. Centred, the other ten are not 0, and their noise must still count.
  const random = new Random(11);
  const sequences = sequencesOf(6, 10).map(({ labels }, i) => ({
    labels,
    features: labels.map(() => range(12).map((column) => (column >> 1 === i ? 1 + random.uniform() : 0))),
  }));
  const model = modelOf(sequences, centred);
  const weights = learnerOf(model, 1).fit(leastBound(600, 3), new Float64Array(sizeOf(model)));
  const shrunk = weights.map((weight) => weight / 3);
  const [shared, fresh] = [false, true].map((isFresh) => learnerOf(model, 15_000, 0, isFresh).risk(shrunk));
  expect(shared).toBeGreaterThan(0.05);
  expect(Math.abs(fresh - shared)).toBeLessThan(0.005);
});

test('fresh draws are independent from one sequence to the next', () => {
  // Under one shared draw, 400 copies of a sequence would all be right or all be wrong.
  const model = modelOf(new Array(400).fill({ labels: [0], features: [[1, 0, 0]] }));
  const risk = learnerOf(model, 1, 0, true).risk(new Float64Array(sizeOf(model)));
  expect(Math.abs(risk - 2 / 3)).toBeLessThan(0.08);
});

test('the gradient of the CRF loss matches finite differences', () => {
  const model = modelOf(sequencesOf(8, 2), true);
  const weights = vector(new Random(3), sizeOf(model));
  const gradient = new Float64Array(sizeOf(model));
  const loss = (point, into) => model.crfLoss(point, into);
  loss(weights, gradient);
  expect(largestDifference(gradient, numericGradient(loss, weights))).toBeLessThan(1e-8);
});

test('the stochastic gradient has the mean of loss × noise', () => {
  const model = modelOf(sequencesOf(6, 4), true);
  const random = new Random(5);
  const weights = vector(random, sizeOf(model), 0.5);
  const estimate = batchRisk(model, random);
  const ours = range(1000).map(() => {
    const gradient = new Float64Array(sizeOf(model));
    estimate(weights, gradient);
    return gradient;
  });
  const plain = range(15_000).map(() => {
    const noise = vector(random, sizeOf(model));
    const [up, down] = [1, -1].map((sign) => model.error(weights.map((weight, i) => weight + sign * noise[i])));
    return noise.map((part) => (part * (up - down)) / 2);
  });
  const [left, right] = [ours, plain].map((all) => weights.map((_, i) => mean(all.map((gradient) => gradient[i]))));
  const difference = left.map((value, i) => value - right[i]);
  expect(Math.sqrt(dot(difference, difference) / dot(right, right))).toBeLessThan(0.1);
});

test('the fit has a smaller bound than a CRF at any scale', () => {
  const model = modelOf(sequencesOf(100, 6));
  const learner = learnerOf(model, 1500);
  const goal = leastBound(100, 3);
  const origin = new Float64Array(sizeOf(model));
  const bound = (weights) => goal(learner.risk(weights), divergence(weights, origin)).value;
  const crf = minimize((point, gradient) => model.crfLoss(point, gradient), origin, {
    steps: 30,
    tolerance: 1e-4,
  }).point;
  const scaled = [0.5, 0.7, 0.85, 1, 1.4].map((factor) => bound(rescaled(crf, origin, factor)));
  expect(bound(learner.fit(goal, origin))).toBeLessThan(Math.min(...scaled));
});

test('the draws of the certificate have no part in the fit, and a sequence is one example', () => {
  const examples = examplesFrom(sequencesOf(20, 7));
  const [few, many] = [10, 50].map((mcSamples) => measureProbit({ examples }, { mcSamples, priorSplit: 0.25 }, silent));
  expect(few.predictor.weights).toEqual(many.predictor.weights);
  expect(few.data.measured).toMatchObject({ n: 15, mcSamples: 10 });
  expect(few.data.measured.risk).not.toBe(many.data.measured.risk);
});

test('picking examples keeps sequences whole', () => {
  const sequences = sequencesOf(6, 8);
  expect(pickExamples(examplesFrom(sequences), Uint32Array.of(1, 4))).toEqual(
    examplesFrom([sequences[1], sequences[4]]),
  );
});
