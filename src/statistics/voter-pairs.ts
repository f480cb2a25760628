/** What the statistics of pairs of voters have in common. */
import { countCommonBits } from '../numeric/bits.js';
import { weightedSum, withRoom } from '../numeric/sums.js';
import { InputError } from '../problem/errors.js';
import type { Gathered } from '../problem/problem.js';
import { grouped } from '../problem/words.js';

/** A matrix of pairs has this many rows and columns at most. */
const MOST_VOTERS = 4000;
const NO_WORDS = new Int32Array(0);

export function checkVoterLimit(voter: number): void {
  if (voter < MOST_VOTERS) return;
  throw new InputError('limit', `at most ${grouped(MOST_VOTERS)} hypotheses can vote.`, {
    field: 'vote',
    remedy: 'Keep fewer voters.',
  });
}

/** A set of examples for each voter, with one bit for each example. Voters may arrive in any order and from any file. */
export class ExampleSets {
  private readonly sets: Int32Array[] = [];

  add(voter: number, example: number): void {
    const word = Math.floor(example / 32);
    const set = this.sets[voter] ?? NO_WORDS;
    if (word >= set.length) this.sets[voter] = withRoom(set, word + 1);
    this.sets[voter][word] |= 1 << (example % 32);
  }

  inBoth(voter: number, otherVoter: number): number {
    return countCommonBits(this.sets[voter] ?? NO_WORDS, this.sets[otherVoter] ?? NO_WORDS);
  }
}

/** For each voter, its mean loss in a pair with a voter that is drawn from `masses`. */
export function jointWith(pairs: Float64Array, masses: Float64Array): Float64Array {
  const size = masses.length;
  const joint = new Float64Array(size);
  for (let row = 0; row < size; row++) {
    const mass = masses[row];
    if (mass > 0) for (let h = 0, at = row * size; h < size; h++, at++) joint[h] += mass * pairs[at];
  }
  return joint;
}

/**
 * The mean loss of each pair over the examples that neither voter skipped, or undefined if some pair has no such
 * example. `n` holds each voter's number of examples, and `totalLoss` is called with the later voter first.
 */
export function pairMeans(
  n: Float64Array,
  skipped: ExampleSets,
  totalLoss: (voter: number, earlierVoter: number) => number,
): Gathered<number> | undefined {
  const size = n.length;
  const pairs = new Float64Array(size * size);
  const skips = n.map((_, voter) => skipped.inBoth(voter, voter));
  let fewest = n[0];
  for (let row = 0; row < size; row++)
    for (let column = 0; column <= row; column++) {
      const shared = n[row] - skips[column] + skipped.inBoth(row, column);
      fewest = Math.min(fewest, shared);
      pairs[row * size + column] = totalLoss(row, column) / shared;
      pairs[column * size + row] = pairs[row * size + column];
    }
  if (fewest === 0) return undefined;
  return { pairs, n: fewest, under: (masses) => Math.min(1, weightedSum(masses, jointWith(pairs, masses))) };
}
