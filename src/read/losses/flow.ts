/** The steps between a layout and the sink: number the examples, fill in what is missing, and merge repeats. */
import { flag, InputError, type Place, words } from '../../problem/errors.js';
import { counted, grouped } from '../../problem/words.js';
import type { Block } from '../../statistics/block.js';
import { Grid } from './grid.js';
import type { Job } from './job.js';

/** Losses as a layout gives them: `examples` are slots of the current file, and a missing loss is NaN. */
export interface Part extends Omit<Block, 'least' | 'absent'> {
  place(row: number): Place;
}

const MERGED = { mean: 'the mean', best: 'the least', worst: 'the largest', independent: '' };

export class Flow {
  /** The rows behind the examples of the first hypothesis, where repeats were merged. */
  rows = 0;
  private grid: Grid | undefined;
  private missing = 0;

  constructor(private readonly job: Job) {}

  add({ rows, hypotheses, values, examples: slots, slices, place }: Part): void {
    const { purpose, takesMissing, groups, examples, sink } = this.job;
    if (rows === 0) return;
    const block: Block = { rows, hypotheses, values, examples: examples.numbersOf(slots, rows), slices };
    if (takesMissing) this.fill(block);
    const halved = purpose.paired === 'difference' && (hypotheses.length !== 2 || hypotheses[0] !== 0);
    if (!halved && !groups) return void sink.add(block);
    this.grid ??= new Grid(this.job);
    this.grid.add(block, place);
  }

  private fill(block: Block): void {
    const { values } = block;
    const count = block.rows * block.hypotheses.length;
    for (let i = 0; i < count; i++) {
      if (!Number.isNaN(values[i])) continue;
      if (this.job.purpose.outOfBag) {
        block.absent ??= new Uint8Array(count);
        block.absent[i] = 1;
      } else {
        block.least ??= values.slice(0, count);
        block.least[i] = 0;
        this.missing++;
      }
      values[i] = this.job.maxLoss;
    }
  }

  /** Passes on what was held. Call it once no later file can add to these examples. */
  flush(): void {
    const { grid } = this;
    if (!grid) return;
    this.grid = undefined;
    if (this.job.groups) this.checkRepeats(grid.counts);
    for (const block of grid.blocks()) this.job.sink.add(block);
  }

  private checkRepeats(counts: Uint32Array[]): void {
    const { reading, purpose, examples, remarks } = this.job;
    const { repeats = 'mean' } = reading;
    const [own, other] = counts;
    const odd =
      purpose.paired === 'difference' && repeats !== 'mean' ? own.findIndex((count, i) => count !== other[i]) : -1;
    if (odd >= 0) {
      const fault = `The baseline has ${counted(own[odd], 'row')} of ${examples.describe(odd)}, and the candidate ${grouped(other[odd])}.`;
      const remedy = words`The ${repeats} of more tries is not comparable. Give both equally many, or pass ${flag('repeats')} mean.`;
      throw new InputError('mismatch', fault, { remedy });
    }
    const rows = own.reduce((sum, count) => sum + count, 0);
    if (rows > 1 && own.length === 1)
      throw new InputError('ambiguous', `All ${grouped(rows)} rows have the same ${examples.id}, so it is no id.`, {
        remedy: words`Name the column of ids with ${flag('id')}.`,
      });
    const fewest = counts.reduce((least, column) => column.reduce((a, b) => Math.min(a, b), least), rows);
    const most = counts.reduce((largest, column) => column.reduce((a, b) => Math.max(a, b), largest), 0);
    if (fewest < most)
      remarks.note(
        'unequal-repeats',
        `The counts of repeats are unequal: an id has from ${grouped(fewest)} to ${grouped(most)} rows. Each id counts once.`,
      );
    if (this.rows > 0) return;
    this.rows = rows;
    remarks.assume(
      'per-id',
      `The result is about a new ${examples.id}, not a new row: ${counted(rows, 'row')} made ${counted(own.length, 'id')}, each with ${MERGED[repeats]} of its losses. The number of repeats did not depend on how they came out.`,
    );
  }

  finish(): void {
    this.flush();
    const { purpose, maxLoss, remarks } = this.job;
    const how =
      purpose.paired === 'difference'
        ? `for the upper end ${maxLoss} for the candidate and 0 for the baseline, and for a lower the reverse`
        : `${maxLoss} for an upper bound, and 0 for a lower`;
    if (this.missing > 0)
      remarks.note(
        'missing-values',
        `${counted(this.missing, 'missing loss', 'missing losses')} counted at the worst: ${how}.`,
      );
  }
}
