/** A table that people may have laid out: titles above it, a header or none, empty rows, stray cells. */
import { flag, words } from '../../problem/errors.js';
import { titlesLeftOut } from '../../problem/remarks/formats.js';
import { counted } from '../../problem/words.js';
import { looseValue, markOf } from '../cells.js';
import { checkLimit } from '../limits.js';
import { type Gap, type Row, Table } from '../table.js';
import { countTitles, isHeader, type Line, lacksRowNameCell, refuseCommentedRows, usedWidth } from './heading.js';

/** The number of first rows from which the header and the decimal mark are told. */
export const HEADING_ROWS = 200;

/** Numbers in order, as the settings of a sweep are. */
function isOrdered(cells: string[]): boolean {
  const steps = (sign: number) =>
    cells.every((cell, i) => !i || sign * looseValue(cell) > sign * looseValue(cells[i - 1]));
  return cells.length > 1 && (steps(1) || (cells.length > 2 && steps(-1)));
}

export abstract class GridTable extends Table {
  protected width = 0;
  /** Each row of data pays off a few, so that rare rows among endless empty ones meet the limit too. */
  private empties = 0;

  protected addGap(gap: Gap): void {
    this.trailing.push(gap);
    checkLimit('emptyRows', ++this.empties, this.name);
  }

  protected takeGaps(): Gap[] | undefined {
    this.empties = Math.max(0, this.empties - 100);
    return this.trailing.length > 0 ? this.trailing.splice(0) : undefined;
  }

  /** Finds the header, the width and the decimal mark, and returns the number of lines above the data. */
  protected readHeading(lines: Line[], firstText: string, header?: 'yes' | 'no'): number {
    const titles = countTitles(lines);
    if (titles > 0) this.notes.push(titlesLeftOut(this.name, titles, firstText));
    const top = lines[titles];
    const rows = lines.slice(titles + 1).map(({ cells }) => cells);
    const names = top.cells.slice(0, usedWidth(top.cells));
    const named = header ? header === 'yes' : isHeader(top, rows, this.name);
    if (header !== 'yes') refuseCommentedRows(lines, named ? titles + 1 : titles, this.name);
    if (named) this.header = lacksRowNameCell(top.cells, rows) ? ['', ...names] : names;
    else rows.unshift(top.cells);
    this.maybeHeader = !header && !named && isOrdered(names);
    this.width = (this.header ?? names).length;
    this.findMark(rows);
    return named ? titles + 1 : titles;
  }

  protected findMark(rows: string[][]): void {
    const marked = rows.map((cells) => cells.slice(0, 1000)).filter((cells) => /[.,]/.test(cells.join('')));
    const marks = new Set(marked.flatMap((cells) => cells.map(markOf)));
    const commas = marks.has(',') && (this.style.separator !== ',' || !marks.has('.'));
    this.style.mark = commas ? ',' : marks.has('.') ? '.' : undefined;
  }

  /** Takes the first rows of data. A blank line above them all is layout, and no empty row. */
  protected begin(rows: Row[]): void {
    if (rows.length > 0) rows[0].gaps = rows[0].gaps?.filter(({ bare }) => bare && this.header);
    this.ahead.push(...rows.map((row) => this.fitted(row)));
  }

  protected fitted(row: Row): Row {
    const { width } = this;
    const { cells } = row;
    if (row.fault || cells.length === width) return row;
    if (cells.length > width && usedWidth(cells) <= width) return { ...row, cells: cells.slice(0, width) };
    const remedy =
      cells.length < width
        ? 'Complete the row: it may be cut off.'
        : words`Name every column, quote any cell that holds the separator, or pass ${flag('separator')}.`;
    const fault = `the row has ${counted(cells.length, 'cell')}, and the ${this.header ? 'header' : 'first row'} has ${width}. `;
    return { ...row, fault: [fault, remedy] };
  }
}
