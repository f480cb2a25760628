/** The slices of `--by`, numbered in the order in which they appear. */
import { similarSlices } from '../../../problem/remarks/reading.js';
import { lettersOf, plainText } from '../conditions.js';
import type { RemarkCollector } from '../remarks.js';

export class SliceNames {
  readonly names: string[] = [];
  /** By every spelling that was met, and by the plain form of each. */
  private readonly numbers = new Map<string, number>();

  numberOf(text: string): number {
    const known = this.numbers.get(text);
    if (known !== undefined) return known;
    const plain = plainText(text);
    let slice = this.numbers.get(plain);
    if (slice === undefined) {
      slice = this.names.length;
      // True and False keep the spelling that the file gave them.
      this.names.push(plain === 'true' || plain === 'false' ? text : plain);
    }
    this.numbers.set(plain, slice).set(text, slice);
    return slice;
  }

  /** "Math" beside "math" is more often a slip than two slices. In numbers, such as -1 and 1, punctuation counts. */
  noteSimilarNames(remarks: RemarkCollector): void {
    const byLetters = new Map<string, string>();
    for (const name of this.names) {
      const letters = lettersOf(name);
      if (!/\D/.test(letters)) continue;
      const similar = byLetters.get(letters);
      if (similar === undefined) byLetters.set(letters, name);
      else remarks.note(similarSlices(similar, name));
    }
  }
}
