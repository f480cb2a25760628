/** The most probable labelling, and the one with the fewest expected errors. */
import { argMax, Sum } from '../numeric/sums.js';
import type { Labelling } from '../problem/predictor-results.js';
import type { Chain } from './chain.js';
import { ForwardBackward } from './forward-backward.js';
import { Viterbi } from './viterbi.js';

/** Probabilities sum to 1. */
export type Distribution =
  | { chain: Chain }
  /** Independent positions, a row each. */
  | { marginals: Float64Array[] }
  /** Labellings of one length. One that is listed twice has the sum of its probabilities. */
  | { outputs: number[][]; probabilities: Float64Array };

export interface Decoded {
  map: Labelling;
  marginal: Labelling;
}

/** `chance` is the probability of a label at a position. */
function labelling(labels: number[], chance: (position: number, label: number) => number): Labelling {
  const sum = new Sum();
  for (const [position, label] of labels.entries()) sum.add(Math.max(0, 1 - chance(position, label)));
  return { labels, expectedLoss: sum.value / labels.length };
}

function fromMarginals(rows: Float64Array[], map?: number[]): Decoded {
  const chance = (position: number, label: number) => rows[position][label];
  const modes = rows.map(argMax);
  return { map: labelling(map ?? modes, chance), marginal: labelling(modes, chance) };
}

function fromChain(chain: Chain): Decoded {
  const { states, unary } = chain;
  const path = new Uint32Array(unary.length / states);
  new Viterbi().solve(chain, undefined, 0, path);
  const { marginals } = new ForwardBackward(chain).marginals(unary);
  const rows = Array.from(path, (_, position) => marginals.subarray(position * states, (position + 1) * states));
  return fromMarginals(rows, Array.from(path));
}

/** The total probability of each key, and the first output that has the most probable one. */
function tally<Key>(keys: Key[], probabilities: Float64Array): { masses: Map<Key, number>; top: number } {
  const masses = new Map<Key, number>();
  for (const [i, key] of keys.entries()) masses.set(key, (masses.get(key) ?? 0) + probabilities[i]);
  return { masses, top: argMax(keys.map((key) => masses.get(key) as number)) };
}

function fromOutputs(outputs: number[][], probabilities: Float64Array): Decoded {
  const labelsAt = (position: number) => outputs.map((output) => output[position]);
  const positions = outputs[0].map((_, position) => tally(labelsAt(position), probabilities));
  const chance = (position: number, label: number) => positions[position].masses.get(label) as number;
  const modes = positions.map(({ top }, position) => outputs[top][position]);
  const likeliest = outputs[tally(outputs.map(String), probabilities).top];
  return { map: labelling(likeliest, chance), marginal: labelling(modes, chance) };
}

function decoded(distribution: Distribution): Decoded {
  if ('chain' in distribution) return fromChain(distribution.chain);
  if ('marginals' in distribution) return fromMarginals(distribution.marginals);
  return fromOutputs(distribution.outputs, distribution.probabilities);
}

function withLoss(guess: Labelling, truth: number[]): Labelling {
  const wrong = guess.labels.filter((label, position) => label !== truth[position]).length;
  return { ...guess, loss: wrong / truth.length };
}

/** With the `truth`, each labelling has its loss too. */
export function decodeOne(distribution: Distribution, truth?: number[]): Decoded {
  const { map, marginal } = decoded(distribution);
  return truth ? { map: withLoss(map, truth), marginal: withLoss(marginal, truth) } : { map, marginal };
}
