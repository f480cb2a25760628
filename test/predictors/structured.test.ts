import { describe, expect, test } from 'vitest';
import { Random } from '../../src/numeric/random.ts';
import { decodeOne } from '../../src/predictors/decoding.ts';
import { chainLosses, listLosses, SLACK_LIMIT } from '../../src/predictors/surrogates.ts';
import { countWrong, enumerate, mean, range, sum, vector } from './helpers.ts';

/** Every third chain has whole scores, so that it has ties, and every fourth forbids a transition. */
const CHAINS = range(120).map((seed) => {
  const random = new Random(seed);
  const [states, length] = [2 + random.below(3), 1 + random.below(5)];
  const scores = (size) => vector(random, size, 1.5).map((score) => (seed % 3 === 0 ? Math.round(score) : score));
  const chain = { states, unary: scores(states * length), transition: scores(states * states) };
  const truth = Uint32Array.from(range(length), () => random.below(states));
  if (seed % 4 === 0) {
    chain.transition[1] = Number.NEGATIVE_INFINITY;
    truth.sort().reverse();
  }
  return { chain, truth };
});

/** The definitions, term by term. */
function byDefinition(outputs, trueScore, beta) {
  const most = (term) =>
    Math.max(
      ...outputs.filter(({ score }) => Number.isFinite(score)).map(({ score, loss }) => term(loss, trueScore - score)),
    );
  const soft = (term) =>
    Math.log(sum(outputs.map(({ score, loss }) => Math.exp(beta * term(loss, trueScore - score))))) / beta;
  const best = Math.max(...outputs.map(({ score }) => score));
  return {
    task: Math.max(...outputs.filter(({ score }) => score === best).map(({ loss }) => loss)),
    perceptron: most((_, margin) => -margin),
    'hinge-margin': most((loss, margin) => loss - margin),
    'hinge-slack': most((loss, margin) => loss * (1 - margin)),
    crf: soft((_, margin) => -margin),
    'softmax-margin': soft((loss, margin) => loss - margin),
  };
}

describe('surrogates', () => {
  test.each([
    ['share', 1],
    ['count', 2.5],
  ])('of chains and of their listed labellings follow the definitions (%s, β = %d)', (hamming, beta) => {
    for (const { chain, truth } of CHAINS) {
      const outputs = enumerate(chain).map(({ labels, score }) => ({
        score,
        loss: countWrong(labels, truth) / (hamming === 'share' ? truth.length : 1),
      }));
      const label = outputs.findIndex(({ loss }) => loss === 0);
      const list = {
        scores: Float64Array.from(outputs, ({ score }) => score),
        losses: Float64Array.from(outputs, ({ loss }) => loss),
        label,
      };
      for (const losses of [chainLosses({ chain, truth }, beta, hamming), listLosses(list, beta)]) {
        for (const [id, value] of Object.entries(byDefinition(outputs, outputs[label].score, beta)))
          expect(losses[id], id).toBeCloseTo(value, 11);
        expect(Math.min(losses['hinge-margin'], losses['hinge-slack'])).toBeGreaterThanOrEqual(losses.task);
      }
    }
  });

  test('scores whose exponentials overflow leave crf at the perceptron loss', () => {
    const chain = { states: 2, unary: Float64Array.of(0, 4000, 0, 5000), transition: new Float64Array(4) };
    expect(chainLosses({ chain, truth: Uint32Array.of(0, 0) }, 3, 'share').crf).toBe(9000);
  });

  test.each([30, 300, 3000])('scores of about %d, whose scaled products underflow, give the sums of logs', (scale) => {
    for (const { chain: small, truth } of CHAINS) {
      const stretch = (scores) => scores.map((score) => scale * score);
      const chain = { ...small, unary: stretch(small.unary), transition: stretch(small.transition) };
      const all = enumerate(chain);
      const best = Math.max(...all.map(({ score }) => score));
      const total = sum(all.map(({ score }) => Math.exp(score - best)));
      const trueScore = all.find(({ labels }) => countWrong(labels, truth) === 0).score;
      expect(chainLosses({ chain, truth }, 1, 'share').crf).toBeCloseTo(best + Math.log(total) - trueScore, 9);
      const { map } = decodeOne({ chain });
      const errors = sum(all.map(({ labels, score }) => Math.exp(score - best) * countWrong(labels, map.labels)));
      expect(map.expectedLoss).toBeCloseTo(errors / total / truth.length, 9);
    }
  });

  test('hinge-slack drops no labelling that could win, on longer chains and for good and bad taggers', () => {
    for (const seed of range(60)) {
      const random = new Random(seed);
      const truth = Uint32Array.from(range(9), () => random.below(2));
      const unary = vector(random, 18).map((score, at) => score + (truth[at >> 1] === at % 2 ? (seed % 6) - 1 : 0));
      const chain = { states: 2, unary, transition: vector(random, 4) };
      const outputs = enumerate(chain).map(({ labels, score }) => ({ score, loss: countWrong(labels, truth) }));
      const expected = byDefinition(outputs, outputs.find(({ loss }) => loss === 0).score, 1)['hinge-slack'];
      expect(chainLosses({ chain, truth }, 1, 'count')['hinge-slack']).toBeCloseTo(expected, 11);
    }
  });

  test('a small crf loss keeps its digits', () => {
    expect(listLosses({ scores: Float64Array.of(50, 0), label: 0 }, 1).crf / Math.exp(-50)).toBeCloseTo(1, 12);
  });

  test('a chain too long for hinge-slack keeps the other losses', () => {
    const chain = { states: 2, unary: new Float64Array(2 * SLACK_LIMIT), transition: new Float64Array(4) };
    const losses = chainLosses({ chain, truth: new Uint32Array(SLACK_LIMIT) }, 1, 'share');
    expect(losses['hinge-slack']).toBeUndefined();
    expect(losses.crf).toBeCloseTo(SLACK_LIMIT * Math.LN2, 6);
  });
});

describe('decoding', () => {
  test('of a chain, or of its listed distribution, finds the likeliest and the safest of all labellings', () => {
    let differing = 0;
    for (const { chain } of CHAINS.filter(({ chain, truth }) => chain.states ** truth.length < 300)) {
      const all = enumerate(chain);
      const total = sum(all.map(({ score }) => Math.exp(score)));
      const probabilities = Float64Array.from(all, ({ score }) => Math.exp(score) / total);
      const expected = (guess) =>
        sum(all.map(({ labels }, i) => probabilities[i] * countWrong(labels, guess))) / guess.length;
      const safest = Math.min(...all.map(({ labels }) => expected(labels)));
      for (const { map, marginal } of [{ chain }, { outputs: all.map(({ labels }) => labels), probabilities }].map(
        decodeOne,
      )) {
        expect(all.find(({ labels }) => countWrong(labels, map.labels) === 0).score).toBe(
          Math.max(...all.map(({ score }) => score)),
        );
        expect(map.expectedLoss).toBeCloseTo(expected(map.labels), 12);
        expect(expected(marginal.labels)).toBeCloseTo(safest, 12);
        expect(marginal.expectedLoss).toBeCloseTo(safest, 12);
        expect(marginal.expectedLoss).toBeLessThanOrEqual(map.expectedLoss);
        differing += Number(map.expectedLoss > safest + 1e-9);
      }
    }
    expect(differing).toBeGreaterThan(10);
  });

  test('an output that is listed twice has the sum of its probabilities', () => {
    const { map } = decodeOne({ outputs: [[0], [1], [1]], probabilities: Float64Array.of(0.4, 0.3, 0.3) });
    expect(map).toEqual({ labels: [1], expectedLoss: 0.4 });
  });

  test('independent positions each take their mode', () => {
    const { map, marginal } = decodeOne({
      marginals: [Float64Array.of(0.25, 0.75), Float64Array.of(0.5, 0.125, 0.375)],
    });
    expect([map, marginal]).toEqual(new Array(2).fill({ labels: [1, 0], expectedLoss: mean([0.25, 0.5]) }));
  });
});
