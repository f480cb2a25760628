/** A sheet of an Excel workbook as a table. */
import { faultAt } from '../../problem/errors.js';
import { mergedLosses, totalsKept, zeroFormulas } from '../../problem/remarks/formats.js';
import { counted } from '../../problem/words.js';
import type { Batch, Wanted } from '../batch.js';
import type { Content, TableOptions } from '../content.js';
import { GridTable, HEADING_ROWS } from '../delimited/grid.js';
import type { Row } from '../row.js';
import { pickSheet } from '../sheets.js';
import type { ZipEntry } from '../zip.js';
import { MergedCells } from './merged-cells.js';
import { type FormulaCell, type SheetRow, sheetRows } from './sheet.js';
import { TotalFormulas, totalsLines } from './totals.js';
import { readWorkbook, type Sheet, type Workbook } from './workbook.js';

const RECOMPUTE =
  'Recalculate the whole workbook in a spreadsheet program and save it, or write values in place of formulas.';

interface RowWithFormulas extends Row {
  formulas?: FormulaCell[];
}

/** What is known of a sheet before its rows are read. */
interface OpenSheet extends Sheet {
  workbook: Workbook;
  merged: MergedCells;
  totalsLines: Set<number>;
}

const isZero = (text: string) => text === 'FALSE' || Number(text) === 0;

/** The number of empty cells before the first that is not. */
const indentOf = ({ cells }: SheetRow) => cells.findIndex(Boolean);

/** The number of empty columns to the left of the table. A title may stand further left than the table does. */
function marginOf(rows: SheetRow[]): number {
  const wide = rows.filter(({ cells }) => cells.filter(Boolean).length > 1);
  return Math.min(...(2 * wide.length > rows.length ? wide : rows).map(indentOf));
}

class SheetTable extends GridTable {
  private readonly later: AsyncIterator<SheetRow[], number>;
  private atHand: Iterator<SheetRow> = [].values();
  /** The line of the last row that was read. */
  private lastLine = 0;
  /** The last line that has a cell of text, even of empty text. It is undefined until the sheet has ended. */
  private lastWrittenLine: number | undefined;
  private margin = 0;
  private totals: TotalFormulas | undefined;
  /** For each used column that has formulas with a result: their number, and whether all the results are 0. */
  private readonly results = new Map<number, { count: number; areAllZero: boolean }>();

  constructor(
    name: string,
    private readonly sheet: OpenSheet,
    private readonly options: TableOptions,
  ) {
    super(name);
    this.later = sheetRows(sheet.part, sheet.workbook);
  }

  protected override async load(): Promise<boolean> {
    if (this.lastWrittenLine !== undefined) return false;
    const next = await this.later.next();
    if (next.done) this.lastWrittenLine = next.value;
    else this.atHand = next.value.values();
    return true;
  }

  private nextSheetRow(): SheetRow | undefined {
    const row: SheetRow | undefined = this.atHand.next().value;
    if (row) this.sheet.merged.fill(row);
    return row;
  }

  async open(): Promise<this> {
    const { options } = this;
    const first: SheetRow[] = [];
    while (first.length < HEADING_ROWS) {
      const row = this.nextSheetRow();
      if (row) first.push(row);
      else if (!(await this.load())) break;
    }
    if (first.length === 0) throw this.noRows();
    this.margin = marginOf(first);
    const width = Math.max(...first.map(({ cells }) => cells.length)) - this.margin;
    const lines = first.map((row, i) => {
      const start = Math.min(this.margin, indentOf(row));
      const cells = Array.from({ length: width }, (_, column) => row.cells[start + column] ?? '');
      return { cells, line: row.line, isComment: false, hasBlankBelow: first[i + 1]?.line > row.line + 1 };
    });
    const linesAbove = this.readHeading(lines, first[0].cells.filter(Boolean).join(', '), options.header);
    const data = first.slice(linesAbove);
    this.lastLine = first[linesAbove - 1]?.line ?? first[0].line;
    // In a sheet of masses, a last `=1-SUM(B2:B9)` is a real entry.
    if (options.sideSheet === undefined)
      this.totals = new TotalFormulas(this.sheet.title, data[0]?.line, options.transpose === true);
    this.begin(data.map((row) => this.rowOf(row)));
    return this;
  }

  /** Counts the lines between the last row and this line as empty rows. */
  private passTo(line: number): void {
    for (let empty = this.lastLine + 1; empty < line; empty++) this.addGap({ line: empty, bare: true });
    this.lastLine = line;
  }

  private rowOf(sheetRow: SheetRow): RowWithFormulas {
    const { line, formulas } = sheetRow;
    this.passTo(line);
    const cells = this.margin > 0 ? sheetRow.cells.slice(this.margin) : sheetRow.cells;
    while (cells.length < this.width) cells.push('');
    const row: RowWithFormulas = { cells, line, gaps: this.takeGaps(), formulas };
    if (cells.length > this.width || indentOf(sheetRow) < this.margin)
      row.fault = 'a cell lies beside the table. Give its column a name, or remove it.';
    return row;
  }

  protected read(): Row | undefined {
    const row = this.nextSheetRow();
    if (row) return this.rowOf(row);
    const { lastWrittenLine = 0 } = this;
    if (lastWrittenLine > this.lastLine) this.passTo(lastWrittenLine + 1);
    return undefined;
  }

  /** Formulas are checked as their rows are taken, since only then is it known which columns are used. */
  protected override nextRow(): Row | undefined {
    const row: RowWithFormulas | undefined = super.nextRow();
    if (!row) {
      if (this.lastWrittenLine !== undefined) this.questionZeros();
      return undefined;
    }
    if (this.sheet.totalsLines.has(row.line)) this.meetTotal(row, 'this is the total row of a table', 'row');
    else for (const cell of row.formulas ?? []) this.checkFormula(row, cell);
    return row;
  }

  /** A loss that is merged down several rows was judged once, and would count as several examples. */
  override async *batches(wanted: Wanted): AsyncGenerator<Batch> {
    yield* super.batches(wanted);
    if (!this.options.numbersAreSeparate) return;
    const merged = wanted.numbers.find((column) => this.sheet.merged.filledColumns.has(column + this.margin));
    if (merged !== undefined) this.guesses.push(mergedLosses(this.name, this.columnName(merged)));
  }

  private checkFormula(row: Row, cell: FormulaCell): void {
    const column = cell.column - this.margin;
    if (!this.isUsed(column)) return;
    const summed = this.totals?.summedBy(cell, row.line, this.header?.[column]);
    if (summed) {
      const sign = `the formula in ${this.columnName(column)} sums up ${summed}`;
      this.meetTotal(row, sign, summed === 'its own row' ? 'column' : 'row');
    }
    if (!cell.hasSavedValue) row.fault ??= `the formula in ${this.columnName(column)} has no saved value. ${RECOMPUTE}`;
    const result = row.cells[column] as string | undefined;
    if (!result) return;
    const { count = 0, areAllZero = true } = this.results.get(column) ?? {};
    this.results.set(column, { count: count + 1, areAllZero: areAllZero && isZero(result) });
  }

  private meetTotal(row: Row, sign: string, holder: 'row' | 'column'): void {
    if (!this.allowsTotals) row.fault ??= `${sign}, and is no example. Remove that ${holder}.`;
    else if (!this.notes.some(({ id }) => id === 'footer')) this.notes.push(totalsKept(this.name, row.line));
  }

  /** XlsxWriter and others save 0 as the result of every formula, and that would be read as no loss. */
  private questionZeros(): void {
    const zeros = [...this.results].filter(([, { areAllZero }]) => areAllZero);
    this.results.clear();
    if (zeros.length === 0) return;
    const [[column, { count }]] = zeros;
    if (this.sheet.workbook.asksToBeComputed) {
      const fault = `every result of its ${counted(count, 'formula')} is 0, and they seem never to have been computed.`;
      throw faultAt(this.at(column, 0), 'format', fault, RECOMPUTE);
    }
    const columns = zeros.map(([column]) => this.header?.[column] || String(column + 1));
    this.guesses.push(zeroFormulas(this.name, columns));
  }
}

async function sheetsWithData(workbook: Workbook): Promise<Sheet[]> {
  const filled: Sheet[] = [];
  for (const sheet of workbook.sheets) {
    const firstRows = await sheetRows(sheet.part, workbook).next();
    if (!firstRows.done) filled.push(sheet);
  }
  return filled;
}

/** `main` is the part of the archive that lists the sheets. */
export async function openXlsx({ name, entries = [] }: Content, main: ZipEntry, options: TableOptions) {
  const workbook = await readWorkbook(entries, main);
  const offered = options.sheet === undefined ? await sheetsWithData(workbook) : workbook.sheets;
  const sheet = pickSheet(offered, options, name, 'sheet');
  const merged = await MergedCells.of(sheet.part);
  const totals = await totalsLines(sheet.part, workbook.parts);
  return new SheetTable(name, { ...sheet, workbook, merged, totalsLines: totals }, options).open();
}
