/** A table that people may have laid out: titles above it, a header or none, empty rows, stray cells. */
import { flag, words } from '../../problem/errors.js';
import { titlesLeftOut } from '../../problem/remarks/formats.js';
import { counted } from '../../problem/words.js';
import { looseValue, markOf } from '../cells.js';
import { checkLimit } from '../limits.js';
import type { Gap, Row } from '../row.js';
import { Table } from '../table.js';
import { countTitles, type EarlyRow, isHeader, lacksRowNameCell, refuseCommentedRows } from './heading.js';
import { usedWidth } from './widths.js';

/** The number of first rows from which the header and the decimal mark are told. */
export const HEADING_ROWS = 200;

/** Each row of data makes up for this many empty rows, so that rare rows among endless empty ones meet the limit too. */
const EMPTY_ROWS_PER_ROW = 100;

/** Whether the cells are numbers in order, as the settings of a sweep are. */
function isOrdered(cells: string[]): boolean {
  const values = cells.map(looseValue);
  const rises = values.slice(1).every((value, i) => value > values[i]);
  const falls = values.slice(1).every((value, i) => value < values[i]);
  return (cells.length > 1 && rises) || (cells.length > 2 && falls);
}

export abstract class GridTable extends Table {
  /** The number of cells that every row must have. */
  protected width = 0;
  private emptyRows = 0;

  /** Empty rows wait in `trailing` until a row of data takes them. Those that are left there end the table. */
  protected addGap(gap: Gap): void {
    this.trailing.push(gap);
    checkLimit('emptyRows', ++this.emptyRows, this.name);
  }

  /** The empty rows since the last row of data. */
  protected takeGaps(): Gap[] | undefined {
    this.emptyRows = Math.max(0, this.emptyRows - EMPTY_ROWS_PER_ROW);
    return this.trailing.length > 0 ? this.trailing.splice(0) : undefined;
  }

  /** Finds the header, the width and the decimal mark, and returns the number of rows above the data. */
  protected readHeading(early: EarlyRow[], firstText: string, headerFlag?: 'yes' | 'no'): number {
    const titles = countTitles(early);
    if (titles > 0) this.notes.push(titlesLeftOut(this.name, titles, firstText));
    const top = early[titles];
    const topCells = top.cells.slice(0, usedWidth(top.cells));
    const below = early.slice(titles + 1).map(({ cells }) => cells);
    const hasHeader = headerFlag ? headerFlag === 'yes' : isHeader(top, below, this.name);
    const dataStart = hasHeader ? titles + 1 : titles;
    if (headerFlag !== 'yes') refuseCommentedRows(early, dataStart, this.name);
    if (hasHeader) this.header = lacksRowNameCell(top.cells, below) ? ['', ...topCells] : topCells;
    this.maybeHeader = !headerFlag && !hasHeader && isOrdered(topCells);
    this.width = (this.header ?? topCells).length;
    this.findMark(hasHeader ? below : [top.cells, ...below]);
    return dataStart;
  }

  /** Sets the decimal mark that the rows prove, if they prove one. */
  protected findMark(rows: string[][]): void {
    const marked = rows.map((cells) => cells.slice(0, 1000)).filter((cells) => /[.,]/.test(cells.join('')));
    const marks = new Set(marked.flatMap((cells) => cells.map(markOf)));
    if (marks.has(',') && (this.style.separator !== ',' || !marks.has('.'))) this.style.mark = ',';
    else this.style.mark = marks.has('.') ? '.' : undefined;
  }

  /** Takes the first rows of data. A blank line above them all is layout, and no empty row. */
  protected begin(rows: Row[]): void {
    if (rows.length > 0) rows[0].gaps = rows[0].gaps?.filter(({ bare }) => bare && this.header);
    this.ahead.push(...rows.map((row) => this.fitted(row)));
  }

  /** The row without empty cells beyond the table's width, or with a fault if it has another width. */
  protected fitted(row: Row): Row {
    const { width } = this;
    const { cells } = row;
    if (row.fault || cells.length === width) return row;
    if (cells.length > width && usedWidth(cells) <= width) return { ...row, cells: cells.slice(0, width) };
    const remedy =
      cells.length < width
        ? 'Complete the row: it may be cut off.'
        : words`Name every column, quote any cell that holds the separator, or pass ${flag('separator')}.`;
    const model = this.header ? 'header' : 'first row';
    return { ...row, fault: [`the row has ${counted(cells.length, 'cell')}, and the ${model} has ${width}. `, remedy] };
  }
}
