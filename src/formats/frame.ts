/** A table without its rows: the header, the place that was reached, and how to read a cell or refuse it there. */
import { type ErrorCode, faultAt, type InputError, type Place, type Text } from '../problem/errors.js';
import { foldName, nameKey, quote } from '../problem/words.js';
import { type Cell, cellText, isMissing, type NumberStyle, numberOf, withPoint } from './cells.js';

export class Frame {
  readonly name: string;
  header: string[] | undefined;
  /** The line of the current row, or 0 where it has none. */
  line = 0;
  /** The number of the current row, from 1. */
  row = 0;
  style: NumberStyle = { separator: ',' };
  /** Whether a place names the row as well, since one line of JSON may hold them all. */
  placesNameRows = false;
  /** Whether the format tells text from numbers, as JSON and Parquet do. In CSV every cell is written as text. */
  hasTypes = false;
  /** The titles of the header as `foldName` gives them, made when they are first needed. */
  private readonly folded: string[] = [];
  /** Gives a better name for a row than its number, such as the entry of an archive that held it. */
  rowName?: (row: number) => string | undefined;

  constructor(name: string) {
    this.name = name;
  }

  get hasDecimalCommas(): boolean {
    return this.style.mark === ',' && this.style.separator !== ',';
  }

  /** `column "loss"`, or `column 3` where it has no title. */
  columnName(column: number): string {
    const title = this.header?.[column];
    return `column ${title ? quote(title) : column + 1}`;
  }

  /** A place in the current row. */
  at(column?: number, line = this.line, row = this.row): Place {
    return {
      file: this.name,
      line: line || undefined,
      part: this.placesNameRows && row > 0 ? (this.rowName?.(row) ?? `row ${row}`) : undefined,
      column: column === undefined ? undefined : this.header?.[column] || column + 1,
    };
  }

  /** An error at a column of the current row. */
  error(code: ErrorCode, column: number | undefined, fault: Text, remedy?: Text): InputError {
    return faultAt(this.at(column), code, fault, remedy);
  }

  /** Whether the file itself says that the cell is text, as JSON does of `"1.10"`. */
  isTypedText(cell: Cell): boolean {
    return this.hasTypes && typeof cell === 'string';
  }

  /** A cell as it is spelt in an id, a slice or a condition. */
  keyText(cell: Cell, _column: number): string {
    return cellText(cell);
  }

  /** A cell's text with a decimal point. It need not be a number. */
  decimal(cell: string, column: number, isCount = false): string {
    const text = withPoint(cell, this.style, isCount);
    if (text !== undefined) return text;
    const readings = `${cell.replace(/[.,]/, '')} or ${Number(cell.replace(',', '.'))}`;
    const remedy = 'Write it without a separator of thousands, or with fewer decimals.';
    throw this.error('ambiguous', column, `${quote(cell)} could be ${readings}.`, remedy);
  }

  /** A cell's value. It may be infinite, and anything that is no number is refused. */
  number(cell: Cell, column: number, isCount = false): number {
    let value = Number.NaN;
    if (typeof cell === 'string') value = numberOf(this.decimal(cell, column, isCount));
    else if (typeof cell !== 'object') value = Number(cell);
    if (!Number.isNaN(value)) return value;
    if (isMissing(cell)) throw this.missing(cell, column);
    throw this.error('value', column, `${quote(cellText(cell))} is not a number.`, 'Correct it, or remove its column.');
  }

  /** A cell as a name. Any text or number will do, and an empty cell is refused. */
  text(cell: Cell, column: number): string {
    const text = cellText(cell);
    if (text === '') throw this.missing(cell, column);
    return nameKey(text);
  }

  missing(cell: Cell, column: number): InputError {
    const shown = cell === undefined || cell === '' ? '' : ` (${cell})`;
    const remedy = 'Fill it in: leaving rows out could bias the result.';
    return this.error('value', column, `the value is missing${shown}.`, remedy);
  }

  /** The columns whose header is one of these known names, trimmed and in any case. */
  columnsNamed(...names: string[]): number[] {
    const { header = [], folded } = this;
    // A very long title is no known name, and would be slow to fold.
    for (const title of header.slice(folded.length)) folded.push(title.length > 1000 ? title : foldName(title));
    const wanted = names.map(foldName);
    const found: number[] = [];
    for (let column = 0; column < folded.length; column++) if (wanted.includes(folded[column])) found.push(column);
    return found;
  }
}
