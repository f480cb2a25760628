/** Picks the rows of a file that are examples, and gives each its id and its slice. */

import { Keys } from '../../../formats/keys.js';
import { faultAt, flag, words } from '../../../problem/errors.js';
import { plainText } from '../conditions.js';
import type { KeyColumn, RowRoles } from '../detect/plan.js';
import type { RowBlock } from '../row-block.js';
import { type PickedRows, Selection } from '../selection.js';
import { CommonTexts } from './common-texts.js';
import { EMPTY_ROW, hasId, ID_JOINT } from './ids/arrivals.js';
import type { RowFilter } from './row-filter.js';
import type { SliceNames } from './slices.js';

export class RowSelector {
  /** The number of empty rows that were no examples. */
  emptyRowsPassedOver = 0;
  /** The number of rows so far in this pass, whether kept or not. */
  rowsSeen = 0;
  private readonly sliceTexts = new CommonTexts();
  private takesBlankLines: boolean;

  /** `fileName` is the text of the pseudo-column `file`. */
  constructor(
    private readonly roles: RowRoles,
    private readonly fileName: string,
    private readonly filter: RowFilter,
    private readonly sliceNames: SliceNames,
  ) {
    this.takesBlankLines = roles.emptyExamples === 'blank-lines-too';
  }

  /** `isWanted` is one more condition on a row. */
  select(block: RowBlock, isWanted?: (row: number) => boolean): Selection {
    const { id, slices } = this.roles;
    if (block.rowsBefore === 0) this.rowsSeen = 0;
    const selection = this.keepRows(block, isWanted);
    if (id) selection.ids = this.idsOf(block, id.columns);
    if (slices === 'file') selection.slices = this.fileAsSlices(selection.count);
    else if (typeof slices === 'number') selection.slices = this.slicesOf(block, selection, slices);
    return selection;
  }

  /** The id that these columns make in each row of the block. It is empty where none of the table's cells is filled. */
  idsOf(block: RowBlock, columns: KeyColumn[]): Keys {
    const [first] = columns;
    if (columns.length === 1 && first !== 'file') return block.texts(first);
    const parts = columns.map((column) => (column === 'file' ? undefined : block.texts(column)));
    const isFileAlone = columns.length === 1;
    const ids = new Keys(block.rows);
    for (let row = 0; row < block.rows; row++) {
      const texts = parts.map((part) => (part ? plainText(part.text(row)) : this.fileName));
      const isFilled = isFileAlone || texts.some((text, i) => text !== '' && parts[i] !== undefined);
      ids.put(row, isFilled ? texts.join(ID_JOINT) : '');
    }
    return ids;
  }

  private emptyExamplesOf({ rows, rowsBefore, emptyRows, isFirstPass }: RowBlock): RowBlock['emptyRows'] {
    if (emptyRows.length === 0) return emptyRows;
    // In a file with a blank line after each row, none of them is a missing value.
    if (rowsBefore === 0 && rows > 3 && emptyRows.length >= rows - 1) this.takesBlankLines = false;
    const mayBeExamples = this.roles.emptyExamples !== 'none' && this.filter.keepsEmptyRows;
    const examples = mayBeExamples ? emptyRows.filter(({ bare }) => bare || this.takesBlankLines) : [];
    if (isFirstPass) this.emptyRowsPassedOver += emptyRows.length - examples.length;
    return examples;
  }

  private keepRows(block: RowBlock, isWanted?: (row: number) => boolean): Selection {
    const emptyRows = this.emptyExamplesOf(block);
    if (this.filter.keepsAll && emptyRows.length === 0 && !isWanted) {
      const selection = Selection.whole(block, block.rows, this.rowsSeen);
      this.rowsSeen += block.rows;
      return selection;
    }
    const isKept = this.filter.keeperOf(block);
    const picked: Required<PickedRows> = { rows: [], positions: [], emptyLines: new Map() };
    let nextEmpty = 0;
    const pickEmptyRowsAbove = (row: number) => {
      for (; nextEmpty < emptyRows.length && emptyRows[nextEmpty].row === row; nextEmpty++) {
        picked.emptyLines.set(picked.rows.length, emptyRows[nextEmpty].line);
        picked.rows.push(EMPTY_ROW);
        picked.positions.push(this.rowsSeen++);
      }
    };
    for (let row = 0; row < block.rows; row++, this.rowsSeen++) {
      if (nextEmpty < emptyRows.length) pickEmptyRowsAbove(row);
      if (isWanted?.(row) === false || !isKept(row)) continue;
      picked.rows.push(row);
      picked.positions.push(this.rowsSeen);
    }
    pickEmptyRowsAbove(block.rows);
    return Selection.of(block, picked);
  }

  /** A file of which no row is kept makes no slice. */
  private fileAsSlices(rows: number): Uint32Array {
    const slices = new Uint32Array(rows);
    return rows > 0 ? slices.fill(this.sliceNames.numberOf(this.fileName)) : slices;
  }

  private slicesOf(block: RowBlock, selection: Selection, column: number): Uint32Array {
    const texts = block.texts(column);
    const slices = new Uint32Array(selection.count);
    for (let i = 0; i < selection.count; i++) {
      const row = selection.rows[i];
      if (!hasId(texts, row)) {
        const remedy = words`Fill it in: ${flag('by')} puts every example in a slice.`;
        throw faultAt(selection.place(i, column), 'value', 'the slice is missing.', remedy);
      }
      slices[i] = this.sliceNames.numberOf(this.sliceTexts.textOf(texts, row));
    }
    return slices;
  }
}
