/** Tells the rows of a sheet that sum up other rows. Counted as examples, they would make a bound too small. */
import type { ZipEntry } from '../zip.js';
import type { Parts } from './parts.js';
import { areaOf, areasIn, type CellArea } from './references.js';
import type { Formula, FormulaCell } from './sheet.js';
import { readXml } from './xml.js';

/** The lines that Excel keeps as the "total row" of a table in the sheet. */
export async function totalsLines(sheet: ZipEntry, parts: Parts): Promise<Set<number>> {
  const lines = new Set<number>();
  for (const { kind, part } of await parts.linksFrom(sheet)) {
    if (kind !== 'table') continue;
    await readXml(part, {
      open(tag, attribute) {
        if (tag === 'table' && Number(attribute('totalsRowCount')) > 0)
          lines.add(areaOf(attribute('ref') ?? '').bottom);
      },
    });
  }
  return lines;
}

/** A formula that refers to several cells of its own column, and where they lie. */
type ColumnSum = 'of-rows-above' | 'of-rows-below' | 'of-named-column';

const isOneCell = ({ top, bottom, left, right }: CellArea) => top === bottom && left === right;

function columnSumOf({ text, line, column }: Formula, areas: CellArea[], title?: string): ColumnSum | undefined {
  // `Table1[loss]` is the whole column of a table, and `Table1[[#This Row],[loss]]` is one cell of it.
  if (title && text.includes(`[${title}]`) && !text.includes(`,[${title}]`)) return 'of-named-column';
  const own = areas.filter(
    ({ left, right, top, bottom }) => left <= column && column <= right && !(top === line && bottom === line),
  );
  if (own.length === 0 || (own.length === 1 && isOneCell(own[0]) && !text.includes(':'))) return undefined;
  return own.some(({ top }) => top < line) ? 'of-rows-above' : 'of-rows-below';
}

function sumsOwnRow({ line, column }: Formula, areas: CellArea[]): boolean {
  const own = areas.filter(({ top, bottom, left }) => top === line && bottom === line && left !== column);
  return own.some(({ left, right }) => right > left);
}

/** Finds the formulas that sum up their own column, or their own row where the table is turned. */
export class TotalFormulas {
  /** Columns such as a count `=MAX(A$1:A1)+1`, whose very first row looks up the column. Their rows are no totals. */
  private readonly runningColumns = new Set<number>();

  constructor(
    private readonly sheet: string,
    /** The line of the first row of data. */
    private readonly firstLine: number,
    private readonly isTurned: boolean,
  ) {}

  /** Call it on the rows of data in turn. `title` is that of the cell's column. */
  summedUp({ column, formula }: FormulaCell, line: number, title?: string): 'column' | 'row' | undefined {
    const areas = areasIn(formula.text, this.sheet);
    if (this.isTurned && sumsOwnRow(formula, areas)) return 'row';
    const sum = columnSumOf(formula, areas, title);
    if (sum === undefined) return undefined;
    if (line === this.firstLine && sum !== 'of-rows-below') this.runningColumns.add(column);
    return this.runningColumns.has(column) ? undefined : 'column';
  }
}
