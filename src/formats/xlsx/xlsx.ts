/** A sheet of an Excel workbook as a table. */
import { faultAt } from '../../problem/errors.js';
import type { Content, OpenOptions } from '../content.js';
import { GridTable } from '../delimited/grid.js';
import { pickSheet } from '../sheets.js';
import type { Row } from '../table.js';
import { NO_VALUE, type SheetRow, sheetRows } from './sheet.js';
import { readWorkbook } from './workbook.js';

const ALL_ZERO = 'its formulas are all 0, and seem never to have been computed.';
const RECOMPUTE = 'Open the workbook in a spreadsheet program and save it, or write values in place of formulas.';

class SheetTable extends GridTable {
  private readonly later: AsyncIterator<SheetRow[], number>;
  private held: Iterator<SheetRow> = [].values();
  private lastLine = 0;
  /** The last line that was written, known at the end. */
  private end = -1;
  /** The empty columns to the left of the table. */
  private margin = 0;

  constructor(name: string, rows: AsyncIterator<SheetRow[], number>) {
    super(name);
    this.later = rows;
  }

  protected override async load(): Promise<boolean> {
    if (this.end >= 0) return false;
    const next = await this.later.next();
    if (next.done) this.end = next.value;
    else this.held = next.value.values();
    return true;
  }

  async open({ header }: OpenOptions, uncomputed: boolean): Promise<this> {
    const first: SheetRow[] = [];
    while (first.length < 200) {
      const { done, value } = this.held.next();
      if (!done) first.push(value);
      else if (!(await this.load())) break;
    }
    if (first.length === 0) throw this.noRows();
    // A title may stand further left than the table.
    const wide = first.filter(({ cells }) => cells.filter(Boolean).length > 1);
    const indent = ({ cells }: SheetRow) => cells.findIndex(Boolean);
    this.margin = Math.min(...(2 * wide.length > first.length ? wide : first).map(indent));
    const width = Math.max(...first.map(({ cells }) => cells.length)) - this.margin;
    const lines = first.map((row, i) => {
      const cells = Array.from({ length: width }, (_, at) => row.cells[Math.min(this.margin, indent(row)) + at] ?? '');
      return { cells, line: row.line, comment: false, blankAfter: first[i + 1]?.line > row.line + 1 };
    });
    const start = this.readHeading(lines, first[0].cells.filter(Boolean).join(', '), header);
    const data = first.slice(start);
    // XlsxWriter stores 0 for every formula, and that would be read as no loss.
    const results = data.flatMap(({ cells, formulas = [] }) => formulas.map((column) => cells[column]));
    if (uncomputed && results.length > 0 && results.every((result) => Number(result) === 0 || result === 'FALSE'))
      throw faultAt({ file: this.name }, 'format', ALL_ZERO, RECOMPUTE);
    this.lastLine = first[start - 1]?.line ?? first[0].line;
    this.begin(data.map((row) => this.rowOf(row)));
    return this;
  }

  private passTo(line: number): void {
    while (++this.lastLine < line) this.addGap({ line: this.lastLine, bare: true });
    this.lastLine = line;
  }

  private rowOf({ cells: all, line, formulas }: SheetRow): Row {
    this.passTo(line);
    const cells = this.margin > 0 ? all.slice(this.margin) : all;
    while (cells.length < this.width) cells.push('');
    const row: Row = { cells, line, gaps: this.takeGaps() };
    const unsaved = formulas?.find((column) => all[column] === NO_VALUE);
    if (unsaved !== undefined)
      row.fault = `the formula in ${this.columnName(unsaved - this.margin)} has no saved value. ${RECOMPUTE}`;
    else if (cells.length > this.width || all.findIndex(Boolean) < this.margin)
      row.fault = 'a cell lies beside the table. Give its column a name, or remove it.';
    return row;
  }

  protected read(): Row | undefined {
    const { done, value } = this.held.next();
    if (!done) return this.rowOf(value);
    if (this.end > this.lastLine) this.passTo(this.end + 1);
    return undefined;
  }
}

export async function openXlsx({ name, entries = [] }: Content, options: OpenOptions): Promise<SheetTable> {
  const workbook = await readWorkbook(entries, name);
  const filled = [];
  for (const sheet of workbook.sheets)
    if (options.sheet !== undefined || !(await sheetRows(sheet.entry, workbook).next()).done) filled.push(sheet);
  const { entry } = pickSheet(filled, options, name, 'sheet');
  return new SheetTable(name, sheetRows(entry, workbook)).open(options, workbook.uncomputed);
}
