/** Remembers the slice of each example, where several rows or files speak of one example. */
import { withRoom } from '../../../numeric/sums.js';
import { faultAt, flag, type Place, words } from '../../../problem/errors.js';
import { quote } from '../../../problem/words.js';

export class ExampleSlices {
  /** By example: the number of its slice plus 1, or 0 while that is unknown. */
  private slices = new Uint32Array(0);

  constructor(private readonly names: readonly string[]) {}

  /** Refuses an example that was in another slice before. */
  record(examples: Uint32Array, slices: Uint32Array, rows: number, place: (row: number) => Place): void {
    for (let row = 0; row < rows; row++) {
      const example = examples[row];
      if (example >= this.slices.length) this.slices = withRoom(this.slices, example + 1);
      this.slices[example] ||= slices[row] + 1;
      const earlier = this.slices[example] - 1;
      if (earlier === slices[row]) continue;
      const fault = `the example is in the slice ${quote(this.names[slices[row]])} here, and in ${quote(this.names[earlier])} before.`;
      const remedy = words`An example lies in one slice: correct the column of ${flag('by')}. If equal ids in two slices are different examples, add that column to ${flag('id')}.`;
      throw faultAt(place(row), 'mismatch', fault, remedy);
    }
  }

  /** The slices of these examples, unless one of them is unknown. */
  slicesOf(examples: Uint32Array, rows: number): Uint32Array | undefined {
    const slices = new Uint32Array(rows);
    for (let row = 0; row < rows; row++) {
      if (!this.slices[examples[row]]) return undefined;
      slices[row] = this.slices[examples[row]] - 1;
    }
    return slices;
  }
}
