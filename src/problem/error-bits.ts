import { InputError } from './errors.js';
import { grouped } from './words.js';

/** The matrix of joint errors has this many rows and columns at most. */
const MOST_VOTERS = 4000;

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Which examples each voter gets wrong, a bit each, so that voters may arrive in any order and from any file. */
export class ErrorBits {
  private readonly voters: Int32Array[] = [];

  add(voter: number, example: number, losses: Float64Array, start: number, stride: number, count: number): void {
    if (voter >= MOST_VOTERS)
      throw new InputError('limit', `--vote takes at most ${grouped(MOST_VOTERS)} hypotheses. Keep fewer voters.`);
    const needed = Math.ceil((example + count) / 32);
    let words = this.voters[voter] ?? new Int32Array(needed);
    if (words.length < needed) {
      const larger = new Int32Array(Math.ceil(1.5 * needed));
      larger.set(words);
      words = larger;
    }
    this.voters[voter] = words;
    for (let i = 0; i < count; i++)
      if (losses[start + i * stride] > 0) words[Math.floor((example + i) / 32)] |= 1 << ((example + i) % 32);
  }

  jointShares(n: number): Float64Array {
    const size = this.voters.length;
    const shares = new Float64Array(size * size);
    this.voters.forEach((one, row) => {
      for (let column = 0; column <= row; column++) {
        const other = this.voters[column];
        const length = Math.min(one.length, other.length);
        let both = 0;
        for (let i = 0; i < length; i++) both += countBits(one[i] & other[i]);
        shares[row * size + column] = both / n;
        shares[column * size + row] = both / n;
      }
    });
    return shares;
  }
}
