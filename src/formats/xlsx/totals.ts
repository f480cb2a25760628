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

/** What the formula of a total sums up. */
export type Summed = 'its own column' | 'the rows above' | 'its own row';

/** A formula with the areas that it refers to. */
interface ParsedFormula extends Formula {
  areas: CellArea[];
}

/** The areas that hold cells of a formula's column in other rows than its own. */
function areasInOwnColumn({ areas, line, column }: ParsedFormula): CellArea[] {
  return areas.filter(
    ({ left, right, top, bottom }) => left <= column && column <= right && (top !== line || bottom !== line),
  );
}

/** `Table1[loss]` is the whole column of a table, and `Table1[[#This Row],[loss]]` is one cell of it. */
function namesWholeColumn({ text }: Formula, title: string | undefined): boolean {
  return Boolean(title) && text.includes(`[${title}]`) && !text.includes(`,[${title}]`);
}

function sumsOwnColumn(formula: ParsedFormula): boolean {
  const own = areasInOwnColumn(formula);
  // One cell can be the start of an area whose end is computed, as in `B2:OFFSET(…)`.
  return own.length > 1 || (own.length === 1 && formula.text.includes(':'));
}

function sumsOwnRow({ areas, line }: ParsedFormula): boolean {
  return areas.some(({ top, bottom, left, right }) => top === line && bottom === line && right > left);
}

/**
 * Finds the formulas of totals. Some columns refer upward in every row, as the count `=MAX(A$1:A1)+1` does. Such a
 * column shows it in its very first row, which no total is.
 */
export class TotalFormulas {
  private readonly referToThemselves = new Set<number>();
  private readonly referUpward = new Set<number>();

  constructor(
    private readonly sheet: string,
    /** The line of the first row of data. */
    private readonly firstLine: number,
    private readonly isTurned: boolean,
  ) {}

  /** Call it on the rows of data in turn. `title` is that of the cell's column. */
  summedBy(cell: FormulaCell, line: number, title?: string): Summed | undefined {
    const { column } = cell;
    const formula = { ...cell.formula, areas: areasIn(cell.formula.text, this.sheet) };
    if (this.isTurned && sumsOwnRow(formula)) return 'its own row';
    const namesItsColumn = namesWholeColumn(formula, title);
    if (line === this.firstLine) {
      const startsAbove = ({ top }: CellArea) => top < line;
      if (namesItsColumn || areasInOwnColumn(formula).some(startsAbove)) this.referToThemselves.add(column);
      if (formula.areas.some(startsAbove)) this.referUpward.add(column);
    }
    if (!this.referToThemselves.has(column) && (namesItsColumn || sumsOwnColumn(formula))) return 'its own column';
    const holdsRowsAbove = ({ top, bottom }: CellArea) =>
      top <= this.firstLine && bottom > this.firstLine && bottom === formula.line - 1;
    return !this.referUpward.has(column) && formula.areas.some(holdsRowsAbove) ? 'the rows above' : undefined;
  }
}
