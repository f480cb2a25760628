/** Sequences scored by weights: a vector for each state, and then the matrix of transitions. */
import type { Random } from '../numeric/random.js';
import { Sum } from '../numeric/sums.js';
import { type Chain, type Labels, relativeTo } from './chain.js';
import type { Features } from './features.js';
import { ForwardBackward } from './forward-backward.js';
import { GradientSum, scorer } from './scorer.js';
import { narrowing, noisyChains } from './sequence-noise.js';
import { Viterbi } from './viterbi.js';

/** A draw from the posterior N(weights, I). */
export function perturbed(weights: Float64Array, random: Random): Float64Array {
  const draw = new Float64Array(weights.length);
  for (let i = 0; i < draw.length; i++) draw[i] = weights[i] + random.normal();
  return draw;
}

export class ChainModel {
  readonly features: Features;
  readonly states: number;
  readonly truths: Labels[];
  readonly longest: number;
  private readonly sequences: Uint32Array;
  private readonly viterbi = new Viterbi();
  /** For each length of a sequence, a view of the one buffer that holds unary scores. */
  private readonly unaries: Float64Array[] = [];

  constructor(features: Features, labels: Labels, sequences: Uint32Array, states: number) {
    this.features = features;
    this.states = states;
    this.sequences = sequences;
    this.truths = Array.from(sequences.subarray(1), (end, i) => labels.subarray(sequences[i], end));
    this.longest = this.truths.reduce((most, truth) => Math.max(most, truth.length), 0);
    const buffer = new Float64Array(this.longest * states);
    for (const { length } of this.truths) this.unaries[length] ??= buffer.subarray(0, length * states);
  }

  /** The part of a vector of weights, or of its gradient, that belongs to the transitions. */
  transitionsIn(vector: Float64Array): Float64Array {
    return vector.subarray(this.states * this.features.width);
  }

  /** Returns a function from a sequence to its chain, which lasts until the next one is made. */
  chains(weights: Float64Array): (sequence: number) => Chain {
    const { states, sequences, unaries } = this;
    const score = scorer(this.features, weights, states);
    const transition = this.transitionsIn(weights);
    return (sequence) => {
      const length = sequences[sequence + 1] - sequences[sequence];
      const unary = unaries[length];
      for (let position = 0; position < length; position++)
        score(sequences[sequence] + position, unary, position * states);
      return { states, unary, transition };
    };
  }

  /** The mean share of wrong positions in the best-scoring labellings: of all sequences, or of every `stride`-th. */
  error(weights: Float64Array, first = 0, stride = 1): number {
    const { truths } = this;
    const chainOf = this.chains(weights);
    const sum = new Sum();
    for (let i = first; i < truths.length; i += stride)
      sum.add(this.viterbi.solve(chainOf(i), truths[i]).wrong / truths[i].length);
    return sum.value / Math.ceil((truths.length - first) / stride);
  }

  /** The mean share of wrong positions under N(weights, I), where each sequence has `draws` draws of its own. */
  freshError(weights: Float64Array, draws: number, random: Random, onSequence: (sequence: number) => void): number {
    const { truths, sequences } = this;
    const chainOf = this.chains(weights);
    const narrowed = narrowing(this.features);
    const sum = new Sum();
    for (const [sequence, truth] of truths.entries()) {
      const drawChain = noisyChains(narrowed(sequences[sequence], sequences[sequence + 1]), chainOf(sequence), random);
      for (let draw = 0; draw < draws; draw++) {
        sum.add(this.viterbi.solve(drawChain(), truth).wrong / truth.length);
        onSequence(sequence);
      }
    }
    return sum.value / (truths.length * draws);
  }

  /** Adds `factor` times the gradient of a labelling's score. */
  addPath(sum: GradientSum, moves: Float64Array, sequence: number, path: Labels, factor: number): void {
    for (let position = 0; position < this.truths[sequence].length; position++) {
      sum.add(this.sequences[sequence] + position, path[position], factor);
      if (position > 0) moves[path[position - 1] * this.states + path[position]] += factor;
    }
  }

  /** The mean of −ln p(truth), with its gradient. */
  crfLoss(weights: Float64Array, gradient: Float64Array): number {
    const { states, truths } = this;
    const chainOf = this.chains(weights);
    const sum = new GradientSum(this.features, gradient, states);
    const moves = this.transitionsIn(gradient);
    const sums = new ForwardBackward({ states, transition: this.transitionsIn(weights) });
    let loss = 0;
    for (const [sequence, truth] of truths.entries()) {
      const { marginals, logPartition } = sums.marginals(relativeTo(chainOf(sequence), truth).unary, moves);
      loss += logPartition;
      for (let position = 0; position < truth.length; position++)
        sum.addAll(this.sequences[sequence] + position, marginals, position * states, 1);
      this.addPath(sum, moves, sequence, truth, -1);
    }
    sum.finish();
    for (let i = 0; i < gradient.length; i++) gradient[i] /= truths.length;
    return loss / truths.length;
  }
}
