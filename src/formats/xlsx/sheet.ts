/** The rows of a worksheet that are not empty, with their cells as text. */
import { damaged } from '../limits.js';
import type { ZipEntry } from '../zip.js';
import { Runs, type Workbook } from './workbook.js';
import { visitXml, type XmlVisitor } from './xml.js';

export interface SheetRow {
  /** From column A to the last cell that is not empty. */
  cells: string[];
  line: number;
  /** The columns that hold formulas. */
  formulas?: number[];
}

/** The cell of a formula that has never been computed. */
export const NO_VALUE = '=?';

/** `C4` is in column 2. */
function columnOf(reference: string): number {
  let column = 0;
  for (let i = 0; reference.charCodeAt(i) > 64; i++) column = 26 * column + (reference.charCodeAt(i) & 31);
  return column - 1;
}

/** Returns the last line with text, even empty text, which is how pandas writes NaN. */
export async function* sheetRows(entry: ZipEntry, { strings, formats }: Workbook): AsyncGenerator<SheetRow[], number> {
  let lastText = 0;
  const rows: SheetRow[] = [];
  const runs = new Runs();
  let row: SheetRow = { cells: [], line: 0 };
  let [column, type, style, value] = [-1, 'n', 0, ''];
  const broken = () => damaged({ file: entry.place.file, line: row.line }, 'a cell or a row is out of place');
  const textOf = (): string => {
    if (type === 'inlineStr') return runs.take();
    if (value === '') return row.formulas?.at(-1) === column && type !== 'str' ? NO_VALUE : '';
    if (type === 'n') return (formats[style] ?? String)(Number(value));
    if (type === 'b') return value === '1' || value === 'true' ? 'TRUE' : 'FALSE';
    return type === 's' ? strings[Number(value)] : value;
  };
  const visitor: XmlVisitor = {
    open(tag, attribute) {
      if (tag === 'c') {
        const reference = attribute('r');
        column = reference ? columnOf(reference) : column + 1;
        if (!(column >= row.cells.length && column < 2 ** 14)) throw broken();
        type = attribute('t') ?? 'n';
        if (type === 'inlineStr' || type === 's') lastText = row.line;
        style = Number(attribute('s') ?? 0);
        value = '';
      } else if (tag === 'row') {
        const line = Number(attribute('r') ?? row.line + 1);
        if (!(line > row.line)) throw broken();
        row = { cells: [], line };
        column = -1;
      } else runs.open(tag);
    },
    close(tag, text) {
      if (tag === 'v') value = text.trim();
      else if (tag === 'c') {
        // A double would not keep a whole number past 2⁵³.
        const cell = type === 'n' && /^-?\d{16,}$/.test(value) ? value : textOf();
        if (cell === undefined) throw broken();
        if (cell === '') return;
        while (row.cells.length < column) row.cells.push('');
        row.cells.push(cell);
      } else if (tag === 'f') {
        row.formulas ??= [];
        row.formulas.push(column);
      } else if (tag === 'sheetData') {
        // Sparklines and data bars follow, and their formulas are no cell's.
        row = { cells: [], line: row.line };
      } else if (tag !== 'row') runs.close(tag, text);
      else if (row.cells.length > 0) rows.push(row);
    },
  };
  for await (const _ of visitXml(entry, visitor)) if (rows.length > 0) yield rows.splice(0);
  return lastText;
}
