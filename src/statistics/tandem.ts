/** How often two voters, each drawn from the posterior, err together. */
import { weightedSum, withRoom } from '../numeric/sums.js';
import { InputError } from '../problem/errors.js';
import { nonNegative } from '../problem/readers.js';
import { grouped } from '../problem/words.js';
import type { Statistic } from './statistic.js';

/** The matrix of joint errors has this many rows and columns at most. */
const MOST_VOTERS = 4000;
const NO_WORDS = new Int32Array(0);

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** A set of examples for each voter, a bit each, so that voters may arrive in any order and from any file. */
class ExampleSets {
  private readonly sets: Int32Array[] = [];

  add(voter: number, example: number): void {
    const word = Math.floor(example / 32);
    if (!(word < this.sets[voter]?.length)) this.sets[voter] = withRoom(this.sets[voter] ?? NO_WORDS, word + 1);
    this.sets[voter][word] |= 1 << (example % 32);
  }

  inBoth(voter: number, otherVoter: number): number {
    const [one, other] = [this.sets[voter] ?? NO_WORDS, this.sets[otherVoter] ?? NO_WORDS];
    let both = 0;
    for (let i = 0, length = Math.min(one.length, other.length); i < length; i++) both += countBits(one[i] & other[i]);
    return both;
  }
}

/** For each voter, the chance that it errs together with a voter drawn from `masses`. */
export function jointWith(jointErrors: Float64Array, masses: Float64Array): Float64Array {
  const size = masses.length;
  const joint = new Float64Array(size);
  for (let row = 0; row < size; row++) {
    const mass = masses[row];
    if (mass > 0) for (let h = 0, at = row * size; h < size; h++, at++) joint[h] += mass * jointErrors[at];
  }
  return joint;
}

export const tandem: Statistic<number> = {
  name: 'tandem',
  aligned: true,
  lacking: 'needs per-example 0-1 losses, with an example that is common to each pair of voters',
  read: nonNegative,
  inUnits: (value) => value,
  gather() {
    const [wrong, skipped] = [new ExampleSets(), new ExampleSets()];
    return {
      add({ hypothesis, values, start, stride, count, firstRow, examples }) {
        if (hypothesis >= MOST_VOTERS)
          throw new InputError('limit', `at most ${grouped(MOST_VOTERS)} hypotheses can vote.`, {
            field: 'vote',
            remedy: 'Keep fewer voters.',
          });
        for (let i = 0; i < count; i++)
          if (values[start + i * stride] > 0) wrong.add(hypothesis, examples ? examples[firstRow + i] : firstRow + i);
      },
      skip: (hypothesis, example) => skipped.add(hypothesis, example),
      finish(n, zeroOne) {
        if (!zeroOne) return undefined;
        const size = n.length;
        const pairs = new Float64Array(size * size);
        const gaps = n.map((_, voter) => skipped.inBoth(voter, voter));
        let fewest = n[0];
        for (let row = 0; row < size; row++)
          for (let column = 0; column <= row; column++) {
            const shared = n[row] - gaps[column] + skipped.inBoth(row, column);
            fewest = Math.min(fewest, shared);
            pairs[row * size + column] = wrong.inBoth(row, column) / shared;
            pairs[column * size + row] = pairs[row * size + column];
          }
        if (fewest === 0) return undefined;
        return { pairs, n: fewest, under: (masses) => Math.min(1, weightedSum(masses, jointWith(pairs, masses))) };
      },
    };
  },
};
