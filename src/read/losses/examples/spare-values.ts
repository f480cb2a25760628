/** Follows the spare columns, for a value that two examples share although the first rows did not show it. */
import { withRoom } from '../../../numeric/sums.js';
import { repeatedValuesGuess } from '../../../problem/remarks/reading.js';
import type { Block } from '../../../statistics/block.js';
import type { SpareColumn } from '../detect/plan.js';
import type { RemarkCollector } from '../remarks.js';
import type { RowBlock } from '../row-block.js';
import type { Selection } from '../selection.js';
import { IdIndex, INDEX_FULL, NO_ID } from './ids/id-index.js';

/** Once a column has had so many different values, it is followed no further. */
const MOST_VALUES = 250_000;

/** What is known of one column. */
interface ValuesSoFar {
  index: IdIndex;
  /** By the number of a value: the first example that had it. */
  firstExamples: Uint32Array;
  /** The first value that a second example had too. */
  shared?: string;
}

export class SpareValues {
  /** By the column's title, so that shards go on where the last one ended. */
  private readonly columns = new Map<string, ValuesSoFar>();
  private hasGuessed = false;

  constructor(private readonly remarks: RemarkCollector) {}

  /** Forgets the values so far, for a file with examples of its own. */
  restart(): void {
    this.columns.clear();
  }

  /** `examples` has the number of each selected row's example, or of the first where they are in order. */
  follow(file: string, spare: SpareColumn, block: RowBlock, selection: Selection, examples: Block['examples']): void {
    const values = this.columns.get(spare.title) ?? { index: new IdIndex(), firstExamples: new Uint32Array(0) };
    this.columns.set(spare.title, values);
    const { index } = values;
    if (this.hasGuessed || index.size > MOST_VALUES) return;
    const texts = block.texts(spare.column);
    let nextNew = index.size;
    const numbers = index.addAll(selection, texts);
    values.firstExamples = withRoom(values.firstExamples, index.size);
    for (let i = 0; i < selection.count; i++) {
      const number = numbers ? numbers[i] : nextNew;
      const example = typeof examples === 'number' ? examples + i : examples[i];
      if (number === nextNew) values.firstExamples[nextNew++] = example;
      else if (number !== NO_ID && number !== INDEX_FULL && values.firstExamples[number] !== example)
        values.shared ??= texts.text(selection.rows[i]);
    }
    // A column with one value throughout, such as the model's name, groups nothing.
    if (values.shared === undefined || index.size < 2) return;
    this.remarks.guess(repeatedValuesGuess(file, spare, values.shared));
    this.hasGuessed = true;
  }
}
