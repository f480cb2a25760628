/** Holds losses until all that belong together have come: the repeats of an id, or the two sides of a difference. */
import { withRoom } from '../../numeric/sums.js';
import { faultAt, flag, InputError, type Place, words } from '../../problem/errors.js';
import { grouped, quote } from '../../problem/words.js';
import type { Block } from '../../statistics/block.js';
import type { Job, Reading } from './job.js';

const MOST_CELLS = 2e8;

interface Column {
  most: Float64Array;
  /** Kept from the first unknown loss on. */
  least?: Float64Array;
  counts: Uint32Array;
}

function merge(rule: Reading['repeats'], held: number, count: number, loss: number): number {
  if (count === 0) return loss;
  return rule === 'mean' ? held + loss : rule === 'best' ? Math.min(held, loss) : Math.max(held, loss);
}

export class Grid {
  private readonly columns = new Map<number, Column>();
  /** Each example's slice, plus 1. */
  private slices = new Uint32Array(0);
  private size = 0;

  constructor(private readonly job: Job) {}

  add(block: Block, place: (row: number) => Place): void {
    const { repeats } = this.job.reading;
    const { rows, hypotheses, values, least, examples, slices } = block;
    const numbers = typeof examples === 'number' ? new Uint32Array(rows).map((_, row) => examples + row) : examples;
    let size = 0;
    for (let row = 0; row < rows; row++) size = Math.max(size, numbers[row] + 1);
    this.size = Math.max(this.size, size);
    for (let i = 0; i < hypotheses.length; i++) {
      const column = this.columnFor(hypotheses[i], size);
      if (least) column.least ??= column.most.slice();
      const { most, least: lows, counts } = column;
      for (let row = 0, at = i; row < rows; row++, at += hypotheses.length) {
        const example = numbers[row];
        const count = counts[example]++;
        most[example] = merge(repeats, most[example], count, values[at]);
        if (lows) lows[example] = merge(repeats, lows[example], count, (least ?? values)[at]);
      }
    }
    if (!slices) return;
    this.slices = withRoom(this.slices, size);
    for (let row = 0; row < rows; row++) {
      this.slices[numbers[row]] ||= slices[row] + 1;
      const slice = this.slices[numbers[row]] - 1;
      if (slice === slices[row]) continue;
      const [here, there] = [slices[row], slice].map((number) => quote(this.job.slices.names[number]));
      const fault = `the example is in the slice ${here} here, and in ${there} before.`;
      const remedy = words`An example lies in one slice: correct the column of ${flag('by')}.`;
      throw faultAt(place(row), 'mismatch', fault, remedy);
    }
  }

  private columnFor(hypothesis: number, size: number): Column {
    const column = this.columns.get(hypothesis) ?? { most: new Float64Array(0), counts: new Uint32Array(0) };
    if (this.columns.set(hypothesis, column).size * this.size > MOST_CELLS) {
      const fault = `More than ${grouped(MOST_CELLS)} losses would have to be held in memory, which is the limit.`;
      throw new InputError('limit', fault, { remedy: 'Group the rows first, in a database.' });
    }
    column.most = withRoom(column.most, size);
    column.least &&= withRoom(column.least, size);
    column.counts = withRoom(column.counts, size);
    return column;
  }

  /** How many rows went into each example: for each hypothesis, in the order of their numbers. */
  get counts(): Uint32Array[] {
    return this.hypotheses.map((hypothesis) => this.columnFor(hypothesis, this.size).counts.subarray(0, this.size));
  }

  private get hypotheses(): number[] {
    return [...this.columns.keys()].sort((a, b) => a - b);
  }

  /** Every hypothesis on every example, a block at a time. */
  *blocks(): Generator<Block> {
    const { hypotheses } = this;
    const { reading, maxLoss } = this.job;
    const columns = hypotheses.map((hypothesis) => this.columnFor(hypothesis, this.size));
    const width = columns.length;
    const capacity = Math.ceil(2 ** 15 / width);
    const [values, examples] = [new Float64Array(capacity * width), new Uint32Array(capacity)];
    const least = columns.some((column) => column.least) ? values.slice() : undefined;
    const slices = this.slices.length > 0 ? examples.slice() : undefined;
    for (let example = 0; example < this.size; ) {
      let rows = 0;
      for (; example < this.size && rows < capacity; example++) {
        // The shards of a difference that had both sides in each row did not come this way.
        if (columns[0].counts[example] === 0) continue;
        for (let i = 0; i < width; i++) {
          const { most, least: lows = most, counts } = columns[i];
          if (counts[example] === 0) throw new Error('A hypothesis lacks an example that another has.');
          const divisor = reading.repeats === 'mean' ? counts[example] : 1;
          values[rows * width + i] = Math.min(maxLoss, most[example] / divisor);
          if (least) least[rows * width + i] = Math.min(maxLoss, lows[example] / divisor);
        }
        if (slices) slices[rows] = this.slices[example] - 1;
        examples[rows++] = example;
      }
      if (rows > 0) yield { rows, hypotheses, values, least, examples, slices };
    }
  }
}
