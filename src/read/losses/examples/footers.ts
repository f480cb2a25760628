/** Refuses a last row, such as "mean" or "total", that sums up the others. */
import { faultAt, flag, type InputError, type Place, words } from '../../../problem/errors.js';
import { footerFault, isFooterName, mayEndFooter } from '../../names.js';
import type { RowBlock } from '../row-block.js';

/** Below a row such as "mean", a footer may go on for so many rows such as "median" and "count". */
const MOST_TRAILING_ROWS = 5;

/** The last of some rows whose name is not one that only continues a footer. */
function lastTellingRow(rows: number, nameOf: (row: number) => string): number {
  let row = rows - 1;
  while (row > Math.max(0, rows - 1 - MOST_TRAILING_ROWS) && mayEndFooter(nameOf(row))) row--;
  return row;
}

/** Follows the end of the examples, whether or not a filter keeps the last of them. */
export class ExampleFooters {
  /** The error, if the rows so far end in a footer. */
  private pending: InputError | undefined;

  /** `line` is what an example is in the file. */
  constructor(
    private readonly columns: number[],
    private readonly line: 'row' | 'column',
  ) {}

  /** `isExcluded` tells whether the user has excluded a row by its name in that very column. */
  follow(block: RowBlock, isExcluded: (row: number, column: number) => boolean): void {
    if (block.rows === 0) return;
    const earlier = this.pending;
    this.pending = undefined;
    for (const column of this.columns) {
      const names = block.texts(column);
      const row = lastTellingRow(block.rows, (at) => names.text(at));
      const name = names.text(row);
      if (row === 0 && mayEndFooter(name)) this.pending ??= earlier;
      if (isFooterName(name) && !isExcluded(row, column))
        this.pending ??= faultAt(block.place(row, column), 'ambiguous', ...footerFault(name, this.line));
    }
    // A total may be out of range too, and the footer is the better explanation.
    if (block.isLast) this.finish();
  }

  finish(): void {
    if (this.pending) throw this.pending;
  }
}

/** The same for a file whose rows are hypotheses. */
export function refuseHypothesisFooter(titles: string[], placeOfLastRow: Place): void {
  if (titles.length < 2) return;
  const name = titles[lastTellingRow(titles.length, (row) => titles[row])];
  if (!isFooterName(name)) return;
  const [fault, remedy] = footerFault(name);
  throw faultAt(
    placeOfLastRow,
    'ambiguous',
    fault,
    words`${remedy} If it is a hypothesis, pass ${flag('layout')} matrix.`,
  );
}
